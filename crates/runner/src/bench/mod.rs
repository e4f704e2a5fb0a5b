//! Benchmarks: launchers take the samples, Criterion turns them into estimates, and the last
//! run's samples say what has changed.

mod baseline;
mod criterion;
pub mod report;
mod sampling;

use std::path::PathBuf;

use serde::Serialize;

pub use self::criterion::Criterion;
pub use self::sampling::{Effort, sample};
use crate::error::Result;
use crate::project::Project;
use crate::solve::Outcome;

/// A call that takes longer is timed three times, too few for Criterion.
const SLOW_NS: f64 = 1e9;

/// One solver on one input. A solver that was wrong or gave no answer has no timings.
pub struct Entry {
    pub outcome: Outcome,
    pub input_bytes: usize,
    /// Equal between runs whose figures can be compared.
    pub identity: String,
    pub generator: Option<Timing>,
    pub solver: Option<Timing>,
}

impl Entry {
    pub fn timings(&self) -> impl Iterator<Item = (&'static str, &Timing)> {
        [("generator", &self.generator), ("solver", &self.solver)]
            .into_iter()
            .filter_map(|(phase, timing)| Some((phase, timing.as_ref()?)))
    }

    fn timings_mut(&mut self) -> impl Iterator<Item = (&'static str, &mut Timing)> {
        [
            ("generator", &mut self.generator),
            ("solver", &mut self.solver),
        ]
        .into_iter()
        .filter_map(|(phase, timing)| Some((phase, timing.as_mut()?)))
    }

    /// Whether a first call did far more work than the calls that were timed, as it does when a
    /// static holds the result. Cold caches alone cost well under a millisecond.
    pub fn seems_to_remember(&self) -> bool {
        let firsts = [self.outcome.generator_ns, self.outcome.solver_ns];
        firsts
            .into_iter()
            .zip([&self.generator, &self.solver])
            .any(|(first, timing)| {
                first
                    .zip(timing.as_ref())
                    .is_some_and(|(first, timing)| first as f64 > 20.0 * timing.estimate.ns + 1e6)
            })
    }

    pub fn total_ns(&self) -> Option<f64> {
        self.timings()
            .map(|(_, timing)| timing.estimate.ns)
            .reduce(|a, b| a + b)
    }
}

#[derive(Default)]
pub struct Timing {
    /// Nanoseconds per call.
    samples: Vec<f64>,
    pub estimate: Estimate,
    /// `None` on the first run.
    pub change: Option<Change>,
}

impl Timing {
    pub fn is_direct(&self) -> bool {
        self.samples.len() < criterion::FEWEST_SAMPLES
    }

    /// The sample that `fraction` of the others lie below.
    fn quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.samples.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[((sorted.len() - 1) as f64 * fraction).round() as usize]
    }
}

/// The median, within its 95% confidence interval or, if timed directly, its samples' range.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub ns: f64,
    pub low: f64,
    pub high: f64,
}

#[derive(Clone, Copy, PartialEq, Debug, Serialize)]
#[serde(untagged)]
pub enum Change {
    WithinNoise,
    /// 0.3 is 30% slower.
    By(f64),
}

/// Fills in the estimates and changes. Returns Criterion's report, if there is one.
pub fn analyse(
    entries: &mut [Entry],
    criterion: &Criterion,
    project: &Project,
) -> Result<Option<PathBuf>> {
    for (_, timing) in entries.iter_mut().flat_map(Entry::timings_mut) {
        timing.estimate = Estimate {
            ns: timing.quantile(0.5),
            low: timing.quantile(0.0),
            high: timing.quantile(1.0),
        };
    }
    let report = criterion.estimate(entries, project)?;
    baseline::compare(entries, &project.work_dir.join("bench-baseline.json"))?;
    Ok(report)
}
