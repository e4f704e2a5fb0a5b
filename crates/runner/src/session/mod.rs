//! Running days for the user: choosing their inputs, and showing each outcome as it comes.

mod inputs;
mod runner;

use std::path::PathBuf;
use std::time::Duration;

pub use self::inputs::{Inputs, for_each_day};
pub use self::runner::Runner;

/// What the user asks a day to run on.
#[derive(Clone, PartialEq, Eq)]
pub enum InputChoice {
    /// The user's own input, or the examples if there is none.
    Own,
    Examples,
    /// The file that `-i` names, where `-` is standard input.
    Given(PathBuf),
}

/// How solvers are run.
#[derive(Clone, Copy, Default)]
pub struct RunOptions {
    pub timeout: Option<Duration>,
    pub verbose: bool,
}
