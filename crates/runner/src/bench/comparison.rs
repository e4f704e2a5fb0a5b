//! Timing one solver in turns with its old code, until it is clear whether it has changed.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Timing;
use super::change::{self, Change, Significance};
use super::series::{Series, Turn, cost_ns};
use crate::base::error::Result;
use crate::base::process::Supervision;
use crate::base::terminal;
use crate::build::BuiltDay;
use crate::run::{Failure, Job, Outcome, Status};

const FEWEST_TURNS: usize = 10;
/// Further turns are this much longer, which gives a call more chances to run uninterrupted.
const EXTRA_TURN_STRETCH: f64 = 5.0;

/// Whether a solver and its generator take over a second, and so are called only a few times.
fn is_slow(first_call: &Outcome) -> bool {
    first_call_ns(first_call) > 1e9
}

fn first_call_ns(outcome: &Outcome) -> f64 {
    [outcome.generator_ns, outcome.solver_ns]
        .into_iter()
        .flatten()
        .sum::<u64>() as f64
}

/// How much is measured.
#[derive(Clone, Copy)]
pub struct Effort {
    /// How many turns a quick solver takes.
    turns: usize,
    /// How long a function is sampled in each turn.
    turn_ns: f64,
    /// The time that a solver may spend on further turns, while its change is unsettled.
    most_extra_time: Duration,
}

impl Effort {
    pub const QUICK: Self = Self {
        turns: 20,
        turn_ns: 4e6,
        most_extra_time: Duration::from_secs(10),
    };
    pub const LONG: Self = Self {
        turns: 100,
        turn_ns: 16e6,
        most_extra_time: Duration::from_secs(60),
    };

    fn turns_for(self, cost_ns: f64) -> usize {
        let affordable = 2.0 * self.turns as f64 * self.turn_ns / cost_ns;
        (affordable as usize).clamp(FEWEST_TURNS, self.turns)
    }
}

/// The baseline's code, while it is being timed again.
struct OldCode<'a> {
    day: BuiltDay<'a>,
    phases: [Option<Series>; 2],
}

/// A solver that is being timed, perhaps against its old code.
pub struct Comparison<'a> {
    pub outcome: Outcome,
    job: Job<'a>,
    effort: Effort,
    supervision: Supervision<'a>,
    phases: [Option<Series>; 2],
    /// The medians that the baseline holds.
    old_figures: [Option<f64>; 2],
    is_same_code: bool,
    old_code: Option<OldCode<'a>>,
    turns: usize,
    extra_time: Duration,
}

impl<'a> Comparison<'a> {
    /// `outcome` is that of a first call. Only a solver that passed is timed.
    pub fn new(
        job: Job<'a>,
        outcome: Outcome,
        effort: Effort,
        supervision: Supervision<'a>,
    ) -> Self {
        let has_passed = matches!(outcome.status, Status::Solved | Status::Correct);
        let firsts = [outcome.generator_ns, outcome.solver_ns];
        let mut phases =
            Series::of_phases(firsts.map(|ns| Some(ns.filter(|_| has_passed)? as f64)));
        for series in phases.iter_mut().flatten() {
            // Cold caches make no difference to so long a call, so it counts as a sample.
            if is_slow(&outcome) && series.cost_ns() > effort.turn_ns {
                series.add(vec![series.cost_ns()]);
            }
        }
        Self {
            outcome,
            job,
            effort,
            supervision,
            phases,
            old_figures: [None; 2],
            is_same_code: true,
            old_code: None,
            turns: 0,
            extra_time: Duration::ZERO,
        }
    }

    /// Sets the baseline's figures, and its launcher if that differs from the present one.
    pub fn compare_with(&mut self, figures: [Option<f64>; 2], launcher: Option<PathBuf>) {
        (self.old_figures, self.is_same_code) = (figures, launcher.is_none());
        let phases = Series::of_phases(figures);
        // Old code that was far slower is not run again, since its saved figures already show the
        // gain.
        let was_far_slower = cost_ns(&phases) > self.effort.turn_ns
            && change::is_beyond_drift(cost_ns(&phases), cost_ns(&self.phases));
        self.old_code = launcher.filter(|_| !was_far_slower).map(|executable| {
            let mut day = self.job.day.clone();
            day.launcher.executable = executable;
            OldCode { day, phases }
        });
    }

    fn planned_turns(&self) -> usize {
        match (is_slow(&self.outcome), &self.old_code) {
            (false, _) => self.effort.turns_for(first_call_ns(&self.outcome)),
            (true, None) => 2,
            // Two pairs would hardly ever settle a change.
            (true, Some(_)) => 3,
        }
    }

    pub fn wants_turn(&self) -> bool {
        let is_unsettled = |phase| {
            self.change(phase)
                .is_some_and(|change| change.significance == Significance::Unsettled)
        };
        let has_time_left =
            self.extra_time < self.effort.most_extra_time && self.turns < 10 * self.effort.turns;
        self.phases.iter().any(Option::is_some)
            && (self.turns < self.planned_turns() || has_time_left && (0..2).any(is_unsettled))
    }

    pub fn take_turn(&mut self) -> Result<()> {
        let (started, planned) = (Instant::now(), self.planned_turns());
        let is_extra_turn = self.turns >= planned;
        self.turns += 1;
        terminal::progress(if is_extra_turn {
            format!(
                "Timing {} again, to tell its change from noise",
                self.outcome.title()
            )
        } else {
            format!(
                "Timing {}, turn {} of {planned}",
                self.outcome.title(),
                self.turns
            )
        });
        let turn = Turn {
            length_ns: self.effort.turn_ns
                * if is_extra_turn {
                    EXTRA_TURN_STRETCH
                } else {
                    1.0
                },
            supervision: self.supervision,
        };
        // Going first may be an advantage, so the old code and the new alternate.
        if self.turns % 2 == 1 {
            self.time_old_code(turn);
            self.time_solver(turn)?;
        } else {
            self.time_solver(turn)?;
            self.time_old_code(turn);
        }
        if is_extra_turn {
            self.extra_time += started.elapsed();
        }
        Ok(())
    }

    fn time_solver(&mut self, turn: Turn) -> Result<()> {
        if let Err(Failure { status, cause, .. }) = turn.take(self.job, &mut self.phases)? {
            self.outcome.status = status;
            self.outcome.error = Some(format!("when called again, {cause}"));
            self.phases = [None, None];
        }
        Ok(())
    }

    /// Old code that no longer runs, say for lack of a file, leaves its figures to compare with.
    fn time_old_code(&mut self, turn: Turn) {
        let Some(OldCode { day, phases }) = &mut self.old_code else {
            return;
        };
        let job = Job { day, ..self.job };
        if !matches!(turn.take(job, phases), Ok(Ok(()))) {
            self.old_code = None;
        }
    }

    fn change(&self, phase: usize) -> Option<Change> {
        let new = self.phases[phase].as_ref()?;
        Some(match &self.old_code {
            Some(old_code) => {
                let pairs = old_code.phases[phase]
                    .as_ref()?
                    .quickest()
                    .zip(new.quickest());
                Change::of_pairs(&pairs.collect::<Vec<_>>())
            }
            None => Change::of_figures(
                self.old_figures[phase]?,
                new.estimate().ns,
                self.is_same_code,
            ),
        })
    }

    pub fn timings(&self) -> [Option<Timing>; 2] {
        std::array::from_fn(|phase| {
            let series = self.phases[phase].as_ref()?;
            Some(Timing {
                samples: series.samples(),
                estimate: series.estimate(),
                change: self.change(phase),
            })
        })
    }
}
