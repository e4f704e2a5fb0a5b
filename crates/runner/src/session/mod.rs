//! Running days for the user: choosing their inputs, and showing each outcome as it comes.

mod accept;
mod checker;
mod inputs;
mod parallel;
mod round;
mod runner;

use std::path::PathBuf;
use std::time::Duration;

pub use self::checker::{CheckRequest, Findings, check};
pub use self::inputs::{Inputs, for_each_day};
pub use self::runner::Runner;

/// What the user asks a day to run on.
#[derive(Clone, PartialEq, Eq)]
pub enum InputChoice {
    /// The user's own input, or the examples if there is none.
    Own,
    Examples,
    /// The file that `-i` names, where `-` is standard input.
    Given {
        path: PathBuf,
        /// The name and value of each `--param`.
        params: Vec<(String, String)>,
    },
}

/// How solvers are run.
#[derive(Clone, Copy, Default)]
pub struct RunOptions {
    pub timeout: Option<Duration>,
    pub verbose: bool,
}
