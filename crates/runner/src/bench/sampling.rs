//! Checking a day's answers, then timing the solvers that passed.

use super::baseline::{Baselines, Record};
use super::benchmark::{Benchmark, Effort};
use super::{Entry, Times};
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
        terminal::progress(format!("Checking {}", day.puzzle));
        let mut outcomes = check(&jobs, as_in_a_run, self.supervision)?;

        let launcher = self.baselines.keep_launcher(&day.launcher.executable)?;
        let mut benchmarks = Vec::new();
        for (&job, outcome) in jobs.iter().zip(&outcomes) {
            benchmarks.push(self.benchmark(job, outcome, &launcher));
        }
        // Each round times every solver, so that a busy moment slows all of them alike.
        for round in 1..=self.effort.rounds {
            for (benchmark, outcome) in benchmarks.iter_mut().zip(&mut outcomes) {
                if let Some(running) = benchmark
                    && let Err(failure) = running.run_round(round, self.supervision.timeout)?
                {
                    outcome.status = failure.status;
                    outcome.error = Some(format!("when called again, {}", failure.cause));
                    *benchmark = None;
                }
            }
        }

        let mut entries = Vec::new();
        for ((&job, benchmark), outcome) in jobs.iter().zip(benchmarks).zip(outcomes) {
            let (scan, Solver { day, part, name }) = (&day.krate.scan, job.solver);
            let entry = Entry {
                outcome,
                input_bytes: input.text.len(),
                source: scan
                    .solver(*day, *part, name.clone())
                    .map(|function| function.file.clone()),
                generator: scan.generator(*day, *part, name.clone()).cloned(),
                generator_timing: benchmark.as_ref().and_then(Benchmark::generator_timing),
                solver_timing: benchmark.as_ref().and_then(Benchmark::solver_timing),
            };
            if let Some(medians) = entry.medians() {
                let launcher = launcher.clone();
                self.baselines.add(key(job), Record { launcher, medians });
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    /// Returns `None` unless the solver passed its check, which is the call that gave `outcome`.
    fn benchmark<'a>(
        &self,
        job: Job<'a>,
        outcome: &Outcome,
        launcher: &str,
    ) -> Option<Benchmark<'a>> {
        if !has_passed(outcome) {
            return None;
        }
        let first_call = Times {
            generator: outcome
                .generator_ns
                .filter(|&ns| ns > 0)
                .map(|ns| ns as f64),
            solver: outcome.solver_ns? as f64,
        };
        let mut benchmark = Benchmark::new(job, first_call, self.effort);
        if let Some(record) = self.baselines.record_of(&key(job)) {
            let old_day = (record.launcher != launcher).then(|| {
                let mut day = job.day.clone();
                day.launcher.executable = self.baselines.launcher_path(&record.launcher);
                day
            });
            benchmark.compare_with(record.medians, old_day);
        }
        Some(benchmark)
    }
}

/// A text that is equal between runs whose figures can be compared.
fn key(Job { day, solver, input }: Job) -> String {
    let input = files::digest((&input.text, &input.params));
    files::digest((day.puzzle, &day.krate.dir, solver, input))
}

fn has_passed(outcome: &Outcome) -> bool {
    matches!(outcome.status, Status::Solved | Status::Correct)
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
        let failed = strict.filter(|strict| !has_passed(strict));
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
