//! Timing one solver, in alternation with its old code if that differs.

use std::time::Duration;

use super::change::{self, Change};
use super::series::{Samples, Series};
use super::{Times, Timing};
use crate::base::error::Result;
use crate::base::terminal;
use crate::build::BuiltDay;
use crate::run::{Failure, Job};

/// How much is measured.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many rounds a quick solver gets.
    pub(super) rounds: usize,
    /// How many rounds a solver gets that takes over a second.
    slow_rounds: usize,
    /// How long a function is sampled in each round.
    round_ns: f64,
}

impl Effort {
    pub const QUICK: Self = Self {
        rounds: 20,
        slow_rounds: 3,
        round_ns: 4e6,
    };
    pub const LONG: Self = Self {
        rounds: 100,
        slow_rounds: 10,
        round_ns: 16e6,
    };

    fn rounds_for(self, call_ns: f64) -> usize {
        if call_ns > 1e9 {
            return self.slow_rounds;
        }
        let affordable = 2.0 * self.rounds as f64 * self.round_ns / call_ns;
        (affordable as usize).clamp(10, self.rounds)
    }
}

pub struct Benchmark<'a> {
    job: Job<'a>,
    effort: Effort,
    first_call: Times,
    samples: Samples,
    /// The medians that the baseline holds.
    saved: Option<Times>,
    is_same_code: bool,
    /// The baseline's build and its samples, if it is being timed again.
    old_code: Option<(BuiltDay<'a>, Samples)>,
}

impl<'a> Benchmark<'a> {
    pub fn new(job: Job<'a>, first_call: Times, effort: Effort) -> Self {
        Self {
            job,
            effort,
            first_call,
            samples: Samples::new(first_call),
            saved: None,
            is_same_code: true,
            old_code: None,
        }
    }

    /// `old_day` is the build that `saved` was measured on, if that differs from the present one.
    pub fn compare_with(&mut self, saved: Times, old_day: Option<BuiltDay<'a>>) {
        self.saved = Some(saved);
        self.is_same_code = old_day.is_none();
        // Old code that was far slower is not run again, since its saved figures show the gain.
        let old_ns = saved.total();
        let was_far_slower = old_ns > self.effort.round_ns
            && change::is_beyond_drift(old_ns, self.first_call.total());
        if !was_far_slower {
            self.old_code = old_day.map(|day| (day, Samples::new(saved)));
        }
    }

    /// Runs the round of this number, counted from 1, unless the solver is too slow to get so many.
    pub fn run_round(
        &mut self,
        round: usize,
        timeout: Option<Duration>,
    ) -> Result<Result<(), Failure>> {
        let rounds = self.effort.rounds_for(self.first_call.total());
        if round > rounds {
            return Ok(Ok(()));
        }
        let title = self.job.solver.title();
        terminal::progress(format!("Timing {title}, round {round} of {rounds}"));

        // Going first may be an advantage, so the old code and the new alternate.
        let old_goes_first = round % 2 == 1;
        if old_goes_first {
            self.time_old_code(timeout);
        }
        let result = self
            .samples
            .add_round(self.job, self.effort.round_ns, timeout);
        if !old_goes_first {
            self.time_old_code(timeout);
        }
        result
    }

    /// Old code that no longer runs, say for lack of a file, leaves its figures to compare with.
    fn time_old_code(&mut self, timeout: Option<Duration>) {
        if let Some((day, samples)) = &mut self.old_code {
            let result = samples.add_round(Job { day, ..self.job }, self.effort.round_ns, timeout);
            if !matches!(result, Ok(Ok(()))) {
                self.old_code = None;
            }
        }
    }

    pub fn generator_timing(&self) -> Option<Timing> {
        let old = self.old_code.as_ref().map(|(_, old)| &old.generator);
        let saved_ns = self.saved.and_then(|saved| saved.generator);
        self.timing(&self.samples.generator, old, saved_ns)
    }

    pub fn solver_timing(&self) -> Option<Timing> {
        let old = self.old_code.as_ref().map(|(_, old)| &old.solver);
        let saved_ns = self.saved.map(|saved| saved.solver);
        self.timing(&self.samples.solver, old, saved_ns)
    }

    fn timing(&self, new: &Series, old: Option<&Series>, saved_ns: Option<f64>) -> Option<Timing> {
        let estimate = new.estimate()?;
        let change = saved_ns.map(|saved_ns| match old {
            Some(old) => Change::of_pairs(&Vec::from_iter(old.quickest().zip(new.quickest()))),
            None => Change::of_figures(saved_ns, estimate.ns, self.is_same_code),
        });
        Some(Timing {
            samples: new.samples(),
            estimate,
            change,
        })
    }
}
