//! Everything that knows Cargo.
//!
//! Cargo is the authority on builds. It builds the days inside the user's own workspace, so
//! the project's configuration, profiles, patches and lock file apply without being read here.

mod build;
mod freshness;
mod launcher;
mod messages;
mod metadata;
mod repeat;
mod side;
pub mod wrapper;

use std::env;
use std::path::{Path, PathBuf};

pub use self::build::launchers;
pub use self::launcher::Launcher;
pub use self::metadata::{Package, Workspace};
pub use self::side::side_program;

/// Every file that could configure Cargo in `dir`, present or not.
pub fn config_files(dir: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = dir.ancestors().map(|dir| dir.join(".cargo")).chain(home);
    folders
        .flat_map(|folder| [folder.join("config"), folder.join("config.toml")])
        .collect()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    Dev,
    #[default]
    Release,
    Bench,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Bench => "bench",
        }
    }
}

/// Everything that the command line can change about a build.
#[derive(Clone, Debug, Default, Hash)]
pub struct Recipe {
    pub profile: Profile,
    pub debug_info: bool,
    /// Each is `NAME` or `CRATE/NAME`, and goes to the crates that have it.
    pub features: Vec<String>,
    /// Show Cargo's own output and rustc's warnings.
    pub verbose: bool,
}
