//! Checking a day's answers, then timing the solvers that passed.

use std::time::Duration;

use super::{Entry, SLOW_NS, Timing, criterion};
use crate::catalog::BuiltDay;
use crate::error::Result;
use crate::files;
use crate::process::{Prints, Supervision};
use crate::project::Project;
use crate::solve::{self, Failure, Job, Outcome, Status};
use crate::store::Input;
use crate::ui;

/// How long a quick function is measured.
#[derive(Clone, Copy)]
pub struct Effort {
    /// Each round is a new process, and the solvers take turns. So the samples show the luck of
    /// memory layout, and a busy moment falls on all alike.
    rounds: u64,
    samples: u64,
    sample_ns: u64,
}

impl Effort {
    pub const QUICK: Self = Self {
        rounds: 10,
        samples: 50,
        sample_ns: 3_000_000,
    };
    pub const LONG: Self = Self {
        rounds: 20,
        samples: 200,
        sample_ns: 15_000_000,
    };

    /// The samples to take in all of a function whose first call took `cost_ns`.
    fn samples_for(self, cost_ns: u64) -> u64 {
        match cost_ns {
            0 => 0,
            // The first call is the third sample.
            _ if cost_ns as f64 > SLOW_NS => 2,
            _ => (self.samples * self.sample_ns / cost_ns)
                .clamp(criterion::FEWEST_SAMPLES as u64, self.samples),
        }
    }

    /// The arguments of a launcher in one round, unless it sits that round out.
    fn plan(self, outcome: &Outcome, round: u64) -> Option<[u64; 3]> {
        let costs = [outcome.generator_ns?, outcome.solver_ns?];
        // Every round pays for a generator call and a warm-up, which slow functions cannot afford.
        let rounds = (self.samples * self.sample_ns / (costs[0] + costs[1])).clamp(1, self.rounds);
        let [generator, solver] = costs.map(|cost| (self.samples_for(cost) + round) / rounds);
        (round < rounds).then_some([generator, solver, self.sample_ns])
    }
}

/// `build` tells apart builds whose figures should not be compared.
pub fn sample(
    project: &Project,
    day: &BuiltDay,
    input: &Input,
    effort: Effort,
    timeout: Option<Duration>,
    build: &str,
) -> Result<Vec<Entry>> {
    let solvers = day.solvers.iter().filter(|solver| input.suits(solver.part));
    let jobs: Vec<Job> = solvers
        .map(|solver| Job {
            project,
            day,
            solver,
            input,
        })
        .collect();
    ui::progress(format!("Checking {}", day.puzzle));
    let supervision = Supervision {
        prints: Prints::Nowhere,
        timeout,
        cancel: None,
    };
    let outcomes = jobs
        .iter()
        .map(|job| job.solve(supervision))
        .collect::<Result<Vec<_>>>()?;

    let text = files::digest(&input.text);
    let mut entries: Vec<Entry> = outcomes
        .iter()
        .map(|outcome| {
            let mut outcome = outcome.clone();
            // With nothing recorded, there is no telling which variant is right.
            if outcome.status == Status::Solved
                && let Some(quarrel) = solve::disagreement(&outcomes, outcome.solver.part)
            {
                (outcome.status, outcome.error) = (Status::Wrong, Some(quarrel));
            }
            let is_fit = matches!(outcome.status, Status::Solved | Status::Correct);
            let timing = |cost: Option<u64>| {
                let cost = cost.filter(|&cost| is_fit && cost > 0)? as f64;
                Some(Timing {
                    samples: (cost > SLOW_NS).then_some(cost).into_iter().collect(),
                    ..Timing::default()
                })
            };
            Entry {
                input_bytes: input.text.len(),
                identity: files::digest((&day.krate.dir, &outcome.solver, &text, build)),
                generator: timing(outcome.generator_ns),
                solver: timing(outcome.solver_ns),
                outcome,
            }
        })
        .collect();

    for round in 0..effort.rounds {
        for (job, entry) in jobs
            .iter()
            .zip(&mut entries)
            .filter(|(_, entry)| entry.solver.is_some())
        {
            let Some(plan) = effort.plan(&entry.outcome, round) else {
                continue;
            };
            ui::progress(format!(
                "Timing {}, round {} of {}",
                entry.outcome.title(),
                round + 1,
                effort.rounds
            ));
            // The limit is for one call, and a sample of quick calls has a length of its own.
            let per_sample = timeout
                .map(|limit| limit.saturating_add(Duration::from_nanos(4 * effort.sample_ns)));
            let timeout =
                per_sample.map(|limit| limit.saturating_mul((plan[0] + plan[1] + 4) as u32));
            match job.sample(
                plan,
                Supervision {
                    timeout,
                    ..supervision
                },
            )? {
                Ok(samples) => {
                    for (samples, timing) in samples
                        .into_iter()
                        .zip([&mut entry.generator, &mut entry.solver])
                    {
                        if let Some(timing) = timing {
                            timing.samples.extend(samples);
                        }
                    }
                }
                Err(Failure { status, cause }) => {
                    (entry.outcome.status, entry.outcome.error) =
                        (status, Some(format!("when called again, {cause}")));
                    (entry.generator, entry.solver) = (None, None);
                }
            }
        }
    }
    Ok(entries)
}
