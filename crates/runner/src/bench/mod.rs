//! Benchmarks: checking a day's solvers, timing them, and comparing them with an earlier run.

mod baseline;
mod change;
mod contest;
pub mod criterion;
mod estimate;
mod machine;
mod outline;
pub mod readme;
pub mod report;
mod sampling;
mod series;
mod totals;

use std::path::PathBuf;

pub use self::baseline::Baselines;
use self::change::Change;
pub use self::contest::Effort;
use self::estimate::Estimate;
use self::outline::Generator;
pub use self::sampling::Sampler;
use crate::files;
use crate::project::Project;
use crate::solve::Outcome;

/// The two things that are timed for each solver, in the order of every pair in this module.
const PHASES: [&str; 2] = ["generator", "solver"];

/// One solver on one input.
pub struct Entry {
    pub outcome: Outcome,
    /// The first call in a process does far more work than the calls that were timed.
    pub seems_to_remember: bool,
    input_bytes: usize,
    /// The file that holds the solver.
    source: Option<PathBuf>,
    generator: Generator,
    /// One for each of [`PHASES`]. A solver that was wrong or gave no answer has neither.
    timings: [Option<Timing>; 2],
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

    fn total_ns(&self) -> Option<f64> {
        totals::sum(self.medians())
    }
}

/// What was measured of a generator or a solver.
struct Timing {
    /// Nanoseconds per call.
    samples: Vec<f64>,
    estimate: Estimate,
    /// `None` if the baseline has no figure to compare with.
    change: Option<Change>,
}

/// Where a project's baselines and report are kept. Several projects may share a target folder.
fn folder(project: &Project) -> PathBuf {
    let name = files::digest(&project.root);
    project.work_dir.join("bench").join(name)
}
