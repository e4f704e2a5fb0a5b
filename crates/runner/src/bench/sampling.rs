//! Checking a day's answers, then timing the solvers that passed.

use super::Entry;
use super::baseline::{Baselines, Record};
use super::comparison::{Comparison, Effort};
use crate::base::error::Result;
use crate::base::process::Supervision;
use crate::base::{files, terminal};
use crate::build::{BuiltDay, Solver};
use crate::run::{self, Job, Outcome, Status};
use crate::store::Input;

pub struct Sampler {
    pub effort: Effort,
    /// Its time limit is for one call.
    pub supervision: Supervision<'static>,
    pub baselines: Baselines,
}

impl Sampler {
    /// Times a day's solvers on one input, compares them with the baseline, and records them.
    /// `as_in_a_run` is the same day with a run's overflow checks, where that is another build.
    pub fn sample(
        &mut self,
        day: &BuiltDay,
        as_in_a_run: Option<&BuiltDay>,
        input: &Input,
    ) -> Result<Vec<Entry>> {
        let jobs = Job::all(day, std::slice::from_ref(input));
        let identities = identities(&jobs, input);

        terminal::progress(format!("Checking {}", day.puzzle));
        let outcomes = check(&jobs, as_in_a_run, self.supervision)?;
        let supervision = Supervision {
            timeout: self.supervision.timeout,
            ..Supervision::SILENT
        };
        let launcher = self.baselines.keep_launcher(&day.launcher.executable)?;
        let mut comparisons = Vec::new();
        for ((&job, outcome), identity) in jobs.iter().zip(outcomes).zip(&identities) {
            let mut comparison = Comparison::new(job, outcome, self.effort, supervision);
            if let Some(record) = self.baselines.record_of(identity) {
                let is_other_code = record.launcher != launcher;
                let old_launcher =
                    is_other_code.then(|| self.baselines.launcher_path(&record.launcher));
                comparison.compare_with(record.medians, old_launcher);
            }
            comparisons.push(comparison);
        }

        // The solvers take turns, so that a busy moment slows all of them alike.
        while comparisons.iter().any(Comparison::wants_turn) {
            for comparison in comparisons
                .iter_mut()
                .filter(|comparison| comparison.wants_turn())
            {
                comparison.take_turn()?;
            }
        }

        let mut entries = Vec::new();
        for ((job, comparison), identity) in jobs.iter().zip(comparisons).zip(&identities) {
            let (scan, Solver { day, part, name }) = (&day.krate.scan, job.solver);
            let entry = Entry {
                input_bytes: input.text.len(),
                source: scan
                    .solver(*day, *part, name.clone())
                    .map(|function| function.file.clone()),
                generator: scan.generator(*day, *part, name.clone()).cloned(),
                timings: comparison.timings(),
                outcome: comparison.outcome,
            };
            if entry.is_timed() {
                let record = Record {
                    launcher: launcher.clone(),
                    medians: entry.medians(),
                };
                self.baselines.add(identity, &record);
            }
            entries.push(entry);
        }
        Ok(entries)
    }
}

/// For each job, a text that is equal between runs whose figures can be compared.
fn identities(jobs: &[Job], input: &Input) -> Vec<String> {
    let input = files::digest((&input.text, &input.params));
    let identity =
        |job: &Job| files::digest((job.day.puzzle, &job.day.krate.dir, job.solver, &input));
    jobs.iter().map(identity).collect()
}

/// Runs each job once as a run would, and if that gives an answer, once as it will be timed.
/// Variants that disagree with no recorded answer to decide between them all count as wrong.
fn check(
    jobs: &[Job],
    as_in_a_run: Option<&BuiltDay>,
    supervision: Supervision,
) -> Result<Vec<Outcome>> {
    let mut outcomes = Vec::new();
    for &job in jobs {
        let strict = as_in_a_run
            .map(|day| Job { day, ..job }.solve(supervision))
            .transpose()?;
        let failed =
            strict.filter(|strict| !matches!(strict.status, Status::Solved | Status::Correct));
        outcomes.push(failed.map_or_else(|| job.solve(supervision), Ok)?);
    }
    for (index, job) in jobs.iter().enumerate() {
        let disagreement = run::disagreement(&outcomes, &job.input.source, job.solver.part);
        let outcome = &mut outcomes[index];
        if outcome.status == Status::Solved && disagreement.is_some() {
            (outcome.status, outcome.error) = (Status::Wrong, disagreement);
        }
    }
    Ok(outcomes)
}
