//! Running several days at once, while their results are taken in order.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::{Job, Outcome};
use crate::base::error::Result;
use crate::base::process::{HeldPrints, Prints, Supervision};

/// A job that is running, or soon will be.
pub struct Pending<'a> {
    pub job: Job<'a>,
    prints: HeldPrints,
    outcome: Receiver<Result<Outcome>>,
}

impl Pending<'_> {
    /// Lets the solver's prints through, and waits for its outcome.
    pub fn wait(self) -> Result<Outcome> {
        self.prints.release();
        self.outcome.recv().expect("every job is run")
    }
}

/// Starts each day's jobs, and hands them to `take_results`.
///
/// A day's own jobs run one after another, since its solvers may share files. Under a time limit
/// the days do too, so that no solver runs out of time for want of a core.
pub fn in_parallel<'a>(
    days: &[Vec<Job<'a>>],
    supervision: Supervision,
    take_results: impl FnOnce(Vec<Vec<Pending<'a>>>),
) {
    let both_ends = |job: Job<'a>| {
        let (prints, (sender, outcome)) = (HeldPrints::default(), mpsc::channel());
        (
            (job, prints.clone(), sender),
            Pending {
                job,
                prints,
                outcome,
            },
        )
    };
    let of_day = |jobs: &Vec<Job<'a>>| jobs.iter().copied().map(both_ends).unzip();
    let (queue, pending): (Vec<Vec<_>>, Vec<Vec<_>>) = days.iter().map(of_day).unzip();
    let queue = Mutex::new(queue.into_iter());
    let next_day = || queue.lock().expect("no holder panics").next();
    let work = || {
        for (job, prints, sender) in std::iter::from_fn(next_day).flatten() {
            let prints = Prints::Held(&prints);
            let _ = sender.send(job.solve(Supervision {
                prints,
                ..supervision
            }));
        }
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        for _ in 0..supervision.timeout.map_or(cores.min(days.len()), |_| 1) {
            scope.spawn(work);
        }
        take_results(pending);
    });
}
