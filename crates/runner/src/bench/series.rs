//! Taking samples, in turns that are each a new process.
//!
//! A sample is far shorter than the time slice of a busy system, so most samples are never
//! interrupted. Samples from one process are not independent, since they share its memory layout
//! and the machine's load. So each turn counts as one measurement.

use std::time::Duration;

use super::estimate::{Estimate, FEWEST_FOR_INTERVAL};
use super::totals;
use crate::base::error::Result;
use crate::base::process::Supervision;
use crate::run::{Failure, Job};

/// How long a sample lasts, unless a single call takes longer.
const SAMPLE_NS: f64 = 200e3;
/// The calls that a launcher makes to warm up.
const SPARE_CALLS: u64 = 4;

/// What has been measured of one function.
pub struct Series {
    /// The quickest call known, which decides how many samples a turn takes.
    cost_ns: f64,
    /// The samples of each turn, in nanoseconds per call.
    turns: Vec<Vec<f64>>,
}

impl Series {
    /// One for each phase that takes time.
    pub fn of_phases(costs: [Option<f64>; 2]) -> [Option<Self>; 2] {
        costs.map(|cost| {
            Some(Self {
                cost_ns: cost.filter(|&cost| cost > 0.0)?,
                turns: Vec::new(),
            })
        })
    }

    pub fn add(&mut self, samples: Vec<f64>) {
        self.cost_ns = samples.iter().copied().fold(self.cost_ns, f64::min);
        self.turns.push(samples);
    }

    pub fn cost_ns(&self) -> f64 {
        self.cost_ns
    }

    pub fn samples(&self) -> Vec<f64> {
        self.turns.concat()
    }

    /// The quickest sample of each turn, from the latest turn back. Noise only ever adds time.
    pub fn quickest(&self) -> impl Iterator<Item = f64> {
        let turns = self.turns.iter().rev();
        turns.map(|samples| samples.iter().copied().fold(f64::INFINITY, f64::min))
    }

    pub fn estimate(&self) -> Estimate {
        if self.turns.len() < FEWEST_FOR_INTERVAL {
            return Estimate::of(&self.samples());
        }
        let medians = self.turns.iter().map(|samples| Estimate::of(samples).ns);
        Estimate::of(&medians.collect::<Vec<_>>())
    }
}

/// The time of a generator and its solver together.
pub fn cost_ns(phases: &[Option<Series>; 2]) -> f64 {
    let costs = phases.iter().map(|series| Some(series.as_ref()?.cost_ns));
    totals::sum(costs).unwrap_or_default()
}

#[derive(Clone, Copy)]
pub struct Turn<'a> {
    /// How long each function is sampled.
    pub length_ns: f64,
    pub supervision: Supervision<'a>,
}

impl Turn<'_> {
    /// Runs one process, and adds its samples to `phases`.
    pub fn take(self, job: Job, phases: &mut [Option<Series>; 2]) -> Result<Result<(), Failure>> {
        let count =
            |series: &Series| (self.length_ns / series.cost_ns.max(SAMPLE_NS)).ceil() as u64;
        let [generator, solver] = phases
            .each_ref()
            .map(|series| series.as_ref().map_or(0, count));
        // The user's limit is for one call, while a sample of quick calls has a length of its own.
        let timeout = self.supervision.timeout.map(|limit| {
            let per_sample = limit.saturating_add(Duration::from_millis(10));
            per_sample.saturating_mul((generator + solver + SPARE_CALLS) as u32)
        });
        let supervision = Supervision {
            timeout,
            ..self.supervision
        };
        let samples = job.sample([generator, solver, SAMPLE_NS as u64], supervision)?;
        Ok(samples.map(|samples| {
            for (series, samples) in phases.iter_mut().zip(samples) {
                if let Some(series) = series {
                    series.add(samples);
                }
            }
        }))
    }
}
