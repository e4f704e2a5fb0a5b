//! Running several days at once, while showing what they give in order.

use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Runner;
use crate::error::Result;
use crate::process::{Held, Prints, Supervision};
use crate::solve::{Job, Outcome};

/// A job, with where its prints and its outcome go.
type Errand<'a> = (Job<'a>, Held, Sender<Result<Outcome>>);

impl Runner<'_> {
    /// Runs each day's jobs, and calls `on_day` with the day's index and outcomes, in order.
    ///
    /// A day's own jobs run one after another, since its solvers may share files. Under a time
    /// limit the days do too, so that no solver runs out of time for want of a core.
    pub fn days(&self, days: &[Vec<Job>], mut on_day: impl FnMut(usize, Result<Vec<Outcome>>)) {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let lanes = cores.min(days.len());
        if lanes < 2 || self.supervision.timeout.is_some() {
            for (index, jobs) in days.iter().enumerate() {
                on_day(index, self.jobs(jobs.iter().copied()));
            }
            return;
        }
        let errand = |&job| {
            let (held, (sender, receiver)) = (Held::default(), mpsc::channel());
            ((job, held.clone(), sender), (job, held, receiver))
        };
        let (errands, awaited): (Vec<Vec<Errand>>, Vec<Vec<_>>) = days
            .iter()
            .map(|jobs| jobs.iter().map(errand).unzip())
            .unzip();
        let queue = Mutex::new(errands.into_iter());
        let next_day = || queue.lock().expect("no holder panics").next();
        thread::scope(|scope| {
            for _ in 0..lanes {
                scope.spawn(|| {
                    std::iter::from_fn(next_day)
                        .flatten()
                        .for_each(|e| self.errand(e))
                });
            }
            for (index, jobs) in awaited.into_iter().enumerate() {
                let mut results: Vec<Result<Outcome>> = Vec::new();
                for (job, held, receiver) in jobs {
                    let announced = self.announce(job);
                    held.release();
                    let result = announced.and(receiver.recv().expect("every errand is run"));
                    if let Ok(outcome) = &result {
                        let previous = results.last().and_then(|result| result.as_ref().ok());
                        self.format.show(outcome, previous);
                    }
                    results.push(result);
                }
                on_day(index, results.into_iter().collect());
            }
        });
    }

    fn errand(&self, (job, held, sender): Errand) {
        let prints = Prints::InTurn(&held);
        let _ = sender.send(job.solve(Supervision {
            prints,
            ..self.supervision
        }));
    }
}
