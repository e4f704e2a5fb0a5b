//! Taking samples, in rounds that are each a new process.
//!
//! A sample is far shorter than the time slice of a busy system, so most samples are never
//! interrupted. Samples from one process are not independent, since they share its memory layout
//! and the machine's load. So each round counts as one measurement.

use std::time::Duration;

use super::Times;
use super::estimate::{Estimate, FEWEST_FOR_INTERVAL};
use crate::base::error::Result;
use crate::base::process::Supervision;
use crate::run::{Failure, Job};

/// How long a sample lasts, unless a single call takes longer.
const SAMPLE_NS: f64 = 200e3;
/// The calls that a launcher makes to warm up.
const WARM_UP_CALLS: u64 = 4;

/// The samples of one function.
pub struct Series {
    /// The quickest call known, which decides how many samples a round takes. It is `None` for a
    /// generator that does not exist.
    cost_ns: Option<f64>,
    /// The samples of each round, in nanoseconds per call.
    rounds: Vec<Vec<f64>>,
}

impl Series {
    fn new(cost_ns: Option<f64>) -> Self {
        Self {
            cost_ns,
            rounds: Vec::new(),
        }
    }

    fn samples_in(&self, round_ns: f64) -> u64 {
        self.cost_ns
            .map_or(0, |cost| (round_ns / cost.max(SAMPLE_NS)).ceil() as u64)
    }

    fn add(&mut self, samples: Vec<f64>) {
        if let Some(cost) = self.cost_ns {
            self.cost_ns = Some(cost.min(quickest(&samples)));
            self.rounds.push(samples);
        }
    }

    pub fn samples(&self) -> Vec<f64> {
        self.rounds.concat()
    }

    /// The quickest sample of each round, which is the best measure since noise only adds time.
    pub fn quickest(&self) -> impl Iterator<Item = f64> {
        self.rounds.iter().map(|samples| quickest(samples))
    }

    pub fn estimate(&self) -> Option<Estimate> {
        match self.rounds.len() {
            0 => None,
            1..FEWEST_FOR_INTERVAL => Some(Estimate::of(&self.samples())),
            _ => {
                let medians = self.rounds.iter().map(|samples| Estimate::of(samples).ns);
                Some(Estimate::of(&medians.collect::<Vec<_>>()))
            }
        }
    }
}

fn quickest(samples: &[f64]) -> f64 {
    samples.iter().copied().fold(f64::INFINITY, f64::min)
}

/// The samples of one build of a solver and its generator.
pub struct Samples {
    pub generator: Series,
    pub solver: Series,
}

impl Samples {
    pub fn new(expected: Times) -> Self {
        Self {
            generator: Series::new(expected.generator),
            solver: Series::new(Some(expected.solver)),
        }
    }

    /// Runs one process, which samples each function for `round_ns`. `timeout` is for one call.
    pub fn add_round(
        &mut self,
        job: Job,
        round_ns: f64,
        timeout: Option<Duration>,
    ) -> Result<Result<(), Failure>> {
        let generator = self.generator.samples_in(round_ns);
        let solver = self.solver.samples_in(round_ns);
        // A sample of many quick calls may last longer than the limit for one call.
        let timeout = timeout.map(|limit| {
            let per_sample = limit.saturating_add(Duration::from_millis(10));
            per_sample.saturating_mul((generator + solver + WARM_UP_CALLS) as u32)
        });
        let supervision = Supervision {
            timeout,
            ..Supervision::SILENT
        };
        let samples = job.sample([generator, solver, SAMPLE_NS as u64], supervision)?;
        Ok(samples.map(|[generator, solver]| {
            self.generator.add(generator);
            self.solver.add(solver);
        }))
    }
}
