//! Checking a day's answers, then timing the solvers that passed.

use std::time::Duration;

use super::Entry;
use super::baseline::{Baselines, Record};
use super::contest::{Contest, Effort, is_slow};
use super::outline::Outline;
use crate::catalog::BuiltDay;
use crate::error::Result;
use crate::process::{Prints, Supervision};
use crate::project::Project;
use crate::solve::{self, Job, Outcome, Status};
use crate::store::Input;
use crate::{files, ui};

pub struct Sampler<'a> {
    pub project: &'a Project,
    pub effort: Effort,
    /// The limit on one call.
    pub timeout: Option<Duration>,
    pub baselines: Baselines,
}

impl Sampler<'_> {
    /// Times a day's solvers on one input, compares them with the baseline, and records them.
    pub fn sample(&mut self, day: &BuiltDay, input: &Input) -> Result<Vec<Entry>> {
        let supervision = Supervision {
            prints: Prints::Nowhere,
            timeout: self.timeout,
            cancel: None,
        };
        let jobs = Job::all(self.project, day, input).filter(|job| input.suits(job.solver.part));
        let jobs: Vec<Job> = jobs.collect();
        let identities = identities(&jobs, input);

        ui::progress(format!("Checking {}", day.puzzle));
        let outcomes = check(&jobs, supervision)?;
        let launcher = self.baselines.keep_launcher(&day.launcher.executable)?;
        let mut contests = Vec::new();
        for ((&job, outcome), identity) in jobs.iter().zip(outcomes).zip(&identities) {
            let mut contest = Contest::new(job, outcome, self.effort, supervision);
            if let Some(record) = self.baselines.record_of(identity) {
                let is_other_code = record.launcher != launcher;
                let old_launcher =
                    is_other_code.then(|| self.baselines.launcher_path(&record.launcher));
                contest.compare_with(record.medians, old_launcher);
            }
            contests.push(contest);
        }

        // The solvers take turns, so that a busy moment slows all of them alike.
        while contests.iter().any(Contest::wants_turn) {
            for contest in contests.iter_mut().filter(|contest| contest.wants_turn()) {
                contest.take_turn()?;
            }
        }

        let outline = Outline::of(day);
        let mut entries = Vec::new();
        for ((job, contest), identity) in jobs.iter().zip(contests).zip(&identities) {
            let mut entry = Entry {
                seems_to_remember: false,
                input_bytes: input.text.len(),
                source: outline.file_of(job.solver),
                generator: outline.generator_of(job.solver),
                timings: contest.timings(),
                outcome: contest.outcome,
            };
            if entry.is_timed() {
                entry.seems_to_remember = seems_to_remember(&entry, *job, supervision)?;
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

/// Runs each job once. Variants that disagree with no recorded answer to decide between them
/// all count as wrong.
fn check(jobs: &[Job], supervision: Supervision) -> Result<Vec<Outcome>> {
    let outcomes = jobs.iter().map(|job| job.solve(supervision));
    let mut outcomes = outcomes.collect::<Result<Vec<_>>>()?;
    for index in 0..outcomes.len() {
        let disagreement = solve::disagreement(&outcomes, outcomes[index].solver.part);
        let outcome = &mut outcomes[index];
        if outcome.status == Status::Solved && disagreement.is_some() {
            (outcome.status, outcome.error) = (Status::Wrong, disagreement);
        }
    }
    Ok(outcomes)
}

/// Whether the first call in a process does far more work than later ones, as it does when a
/// static holds the result. A single call may merely have waited for a core, so the same must
/// happen in several more processes.
fn seems_to_remember(entry: &Entry, job: Job, supervision: Supervision) -> Result<bool> {
    /// Cold caches and fresh memory cost less than this.
    const COLD_START_NS: f64 = 1e6;

    let is_far_slower = |first: &Outcome| {
        let mut phases = [first.generator_ns, first.solver_ns]
            .into_iter()
            .zip(entry.medians());
        phases.any(|(first, median)| {
            first
                .zip(median)
                .is_some_and(|(first, median)| first as f64 > 20.0 * median + COLD_START_NS)
        })
    };
    if !is_far_slower(&entry.outcome) {
        return Ok(false);
    }
    // Waiting for a core hardly explains a whole second, and such a call is dear to repeat.
    let confirmations = if is_slow(&entry.outcome) { 1 } else { 5 };
    for _ in 0..confirmations {
        if !is_far_slower(&job.solve(supervision)?) {
            return Ok(false);
        }
    }
    Ok(true)
}
