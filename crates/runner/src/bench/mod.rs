//! Benchmarks: checking a day's solvers, timing them, and comparing them with an earlier run.

mod baseline;
mod change;
mod comparison;
pub mod criterion;
mod estimate;
pub mod machine;
pub mod readme;
mod sampling;
mod series;
mod totals;

use std::path::PathBuf;

pub use self::baseline::Baselines;
pub use self::change::{Change, Significance};
pub use self::comparison::Effort;
pub use self::estimate::Estimate;
pub use self::sampling::Sampler;
pub use self::totals::DayTimes;
use crate::base::files;
use crate::project::{Function, Project};
use crate::run::Outcome;

/// The two things that are timed for each solver, in the order of every pair in this module.
pub const PHASES: [&str; 2] = ["generator", "solver"];

/// One solver on one input.
pub struct Entry {
    pub outcome: Outcome,
    pub input_bytes: usize,
    /// The file that holds the solver.
    source: Option<PathBuf>,
    /// It is `None` if the source shows none. One that a macro makes is taken to serve the whole day.
    generator: Option<Function>,
    /// One for each of [`PHASES`]. A solver that was wrong or gave no answer has neither.
    pub timings: [Option<Timing>; 2],
}

impl Entry {
    pub fn is_timed(&self) -> bool {
        self.total_ns().is_some()
    }

    /// The median time of each of [`PHASES`].
    fn medians(&self) -> [Option<f64>; 2] {
        let timings = self.timings.each_ref();
        timings.map(|timing| Some(timing.as_ref()?.estimate.ns))
    }

    pub fn total_ns(&self) -> Option<f64> {
        totals::sum(self.medians())
    }
}

/// What was measured of a generator or a solver.
pub struct Timing {
    /// Nanoseconds per call.
    samples: Vec<f64>,
    pub estimate: Estimate,
    /// `None` if the baseline has no figure to compare with.
    pub change: Option<Change>,
}

/// Where a project's baselines and report are kept. Several projects may share a target folder.
fn folder(project: &Project) -> PathBuf {
    let name = files::digest(&project.root);
    project.work_dir.join("bench").join(name)
}
