//! Catching the solver list that `aoc_lib!` writes.
//!
//! The macro saves it as `target/aoc/completed.json` under rustc's working folder: in the user's
//! crate, where it is litter, and where their own builds and their editor write the same file.
//! So Cargo calls rustc through this program, which gives each day's compilation a working
//! folder of its own, beside the library that the list describes.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use super::SolverList;
use crate::error::{Error, FileContext, Result};
use crate::project::config;
use crate::{files, process};

/// Set while we are the wrapper. It holds the user's own wrapper, or nothing.
const INNER: &str = "CARGO_AOC_INNER_WRAPPER";
const LIST: &str = "target/aoc/completed.json";

pub fn install(cargo: &mut Command, crate_dir: &Path) -> Result<()> {
    let runner = env::current_exe().cannot("find", Path::new("cargo-aoc"))?;
    cargo
        .env("RUSTC_WRAPPER", runner)
        .env(INNER, config::rustc_wrapper(crate_dir).unwrap_or_default());
    Ok(())
}

pub fn is_called_by_cargo() -> bool {
    env::var_os(INNER).is_some()
}

/// Runs `args`, which are rustc and its arguments.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    let inner = env::var_os(INNER).filter(|wrapper| !wrapper.is_empty());
    let mut words = inner.iter().chain(&args);
    let mut rustc = Command::new(
        words
            .next()
            .ok_or_else(|| Error::setup(format!("unset {INNER}")))?,
    );
    rustc.args(words);
    if let Some(folder) = working_folder(&args) {
        // A crate that has lost its `aoc_lib!` must not keep its old list.
        let _ = fs::remove_file(folder.join(LIST));
        files::create_folder(&folder)?;
        rustc.current_dir(folder);
    }
    process::hand_over(&mut rustc)
}

/// The folder for this compilation, if it is of a crate that uses aoc-runner.
fn working_folder(args: &[OsString]) -> Option<PathBuf> {
    let args: Vec<&str> = args.iter().filter_map(|arg| arg.to_str()).collect();
    let values = |option| {
        args.windows(2)
            .filter(move |pair| pair[0] == option)
            .map(|pair| pair[1])
    };
    values("--extern").find(|library| library.contains("libaoc_runner-"))?;
    let name = values("--crate-name").next()?;
    let suffix = values("-C")
        .find_map(|option| option.strip_prefix("extra-filename="))
        .unwrap_or_default();
    Some(Path::new(values("--out-dir").next()?).join(format!("lib{name}{suffix}.aoc")))
}

/// The list written when `library`, an rlib, was compiled.
pub fn solver_list(library: &Path) -> Option<SolverList> {
    files::load_cache(&library.with_extension("aoc").join(LIST))
}
