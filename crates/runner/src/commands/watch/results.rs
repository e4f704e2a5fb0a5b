//! What the latest round has shown, and the jobs that it still runs behind the keys.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, Sender};

use crate::base::error::Result;
use crate::base::process::{HeldPrints, Prints, Supervision};
use crate::base::puzzle::Part;
use crate::commands::steps::solving::Solving;
use crate::report;
use crate::run::{Job, Outcome, Status};
use crate::store::Input;

#[derive(Default)]
pub struct RoundResults<'a> {
    /// What it ran on after the examples.
    pub input: Option<&'a Input>,
    pub outcomes: Vec<Outcome>,
    /// Whether Ctrl-C cut it short.
    pub was_stopped: bool,
    pub behind_keys: Option<(Solving<'a>, Receiver<Vec<Finished<'a>>>)>,
}

/// A job that has run behind the keys.
pub type Finished<'a> = (Job<'a>, HeldPrints, Result<Outcome>);

impl RoundResults<'_> {
    /// A part's answer for the input.
    pub fn answer(&self, part: Part) -> Option<&str> {
        let source = &self.input?.source;
        let mut outcomes = self.outcomes.iter().filter(|it| it.is_of(source, part));
        outcomes.find_map(|outcome| outcome.answer.as_deref())
    }

    /// Shows the outcomes that have come in behind the keys.
    pub fn update(&mut self) {
        let Some((solving, finished)) = &self.behind_keys else {
            return;
        };
        for (job, prints, outcome) in finished.try_iter().flatten() {
            let previous = self.outcomes.last();
            let outcome = solving.announce(job).and(outcome);
            if let Ok(outcome) = outcome.inspect_err(report::error) {
                if outcome.status != Status::Timeout {
                    prints.release();
                }
                solving.show(&outcome, previous);
                self.outcomes.push(outcome);
            }
        }
    }
}

/// Runs jobs until the round `is_over`. The variants of a part are sent together, so that `s` never
/// sees only some of them.
pub fn run_behind_keys<'a>(
    jobs: &[Job<'a>],
    solved: Option<Part>,
    usual: Supervision,
    is_over: &AtomicBool,
    results: Sender<Vec<Finished<'a>>>,
) {
    let mut silent = Supervision::SILENT;
    (silent.timeout, silent.cancel) = (usual.timeout, Some(is_over));
    let run = |&job: &Job<'a>| {
        let held = HeldPrints::default();
        // A solved part's prints are dropped, since they would push the open part's off the screen.
        let prints = if Some(job.solver.part) == solved {
            Prints::Nowhere
        } else {
            Prints::Held(&held)
        };
        let outcome = job.solve(Supervision { prints, ..silent });
        (job, held, outcome)
    };
    let are_variants =
        |a: &Job, b: &Job| a.input.source == b.input.source && a.solver.part == b.solver.part;
    for variants in jobs
        .chunk_by(are_variants)
        .take_while(|_| !silent.is_cancelled())
    {
        // Once the round is over, nobody receives this.
        let _ = results.send(variants.iter().map(run).collect());
    }
}
