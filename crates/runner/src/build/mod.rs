//! From a project's crates to launchers: programs that can call each of a crate's solvers.
//!
//! Cargo is the authority on builds. It builds the days inside the user's own workspace, so
//! the project's configuration, profiles, patches and lock file apply without being read here.

mod cargo;
mod days;
mod freshness;
mod helper;
mod hints;
mod launcher;
mod messages;
mod missing;
mod solver;
pub mod wrapper;

pub use self::days::{Builder, BuiltDay, Days, Query};
pub use self::helper::helper_program;
pub use self::solver::Solver;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    Dev,
    #[default]
    Release,
    Bench,
}

impl Profile {
    fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Bench => "bench",
        }
    }

    /// Cargo keeps release and bench builds in one folder, and cleans them together.
    fn folder(self) -> &'static str {
        match self {
            Self::Dev => "debug",
            Self::Release | Self::Bench => "release",
        }
    }
}

/// Everything that the command line can change about a build.
#[derive(Clone, Debug, Default, Hash)]
pub struct BuildOptions {
    pub profile: Profile,
    pub debug_info: bool,
    /// Each is `NAME` or `CRATE/NAME`, and goes to the crates that have it.
    pub features: Vec<String>,
    /// Whether Cargo's own output is shown.
    pub verbose: bool,
}
