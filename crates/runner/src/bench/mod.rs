//! Benchmarks: checking a day's solvers, timing them, and comparing them with an earlier run.

mod baseline;
mod benchmark;
mod change;
pub mod criterion;
mod estimate;
pub mod machine;
pub mod readme;
mod sampling;
mod series;
mod totals;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub use self::baseline::Baselines;
pub use self::benchmark::Effort;
pub use self::change::{Change, Significance};
pub use self::estimate::Estimate;
pub use self::sampling::Sampler;
pub use self::totals::DayTimes;
use crate::base::files;
use crate::project::{Function, Project};
use crate::run::Outcome;

/// One solver on one input.
pub struct Entry {
    pub outcome: Outcome,
    pub input_bytes: usize,
    /// The file that holds the solver.
    source: Option<PathBuf>,
    /// The generator's function, if the source shows it. One that a macro makes is taken to serve
    /// the whole day.
    generator: Option<Function>,
    pub generator_timing: Option<Timing>,
    /// A solver that was wrong or gave no answer is not timed.
    pub solver_timing: Option<Timing>,
}

impl Entry {
    pub fn medians(&self) -> Option<Times> {
        Some(Times {
            generator: self.generator_timing.as_ref().map(|it| it.estimate.ns),
            solver: self.solver_timing.as_ref()?.estimate.ns,
        })
    }

    /// Both timings, each with its name in the JSON and in Criterion's report.
    pub fn named_timings(&self) -> [(&'static str, Option<&Timing>); 2] {
        [
            ("generator", self.generator_timing.as_ref()),
            ("solver", self.solver_timing.as_ref()),
        ]
    }
}

/// The nanoseconds that one call takes.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Times {
    generator: Option<f64>,
    solver: f64,
}

impl Times {
    pub fn total(self) -> f64 {
        self.generator.unwrap_or(0.0) + self.solver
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
