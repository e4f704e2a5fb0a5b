//! Small programs of our own, which Cargo builds in the target folder with the project's
//! configuration.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::launcher::Variables;
use super::messages::Messages;
use crate::base::error::{Error, Exit, Result};
use crate::base::{files, process};
use crate::project::Workspace;

const PRINTER_MANIFEST: &str = r#"package = { name = "aoc-variables", version = "0.0.0", edition = "2021" }
bin = [{ name = "aoc-variables", path = "main.rs" }]
[workspace]
"#;

const PRINTER: &str = r#"fn main() {
    for (name, value) in std::env::vars_os() {
        print!("{}={}\0", name.to_string_lossy(), value.to_string_lossy());
    }
}
"#;

/// Builds a program in `dir`, whose `manifest` names `main.rs`, and returns its path.
pub fn helper_program(
    config_dir: &Path,
    dir: &Path,
    name: &str,
    manifest: &str,
    source: &str,
    verbose: bool,
) -> Result<PathBuf> {
    let mut command = prepare("build", config_dir, dir, manifest, source)?;
    let messages = Messages::of(&mut command, name, verbose)?;
    let executable = messages
        .artifacts
        .iter()
        .find_map(|artifact| artifact.executable.clone());
    executable.ok_or_else(|| messages.failure(name, ""))
}

/// The variables that `[env]` in Cargo's configuration adds or changes. To learn them, we let
/// `cargo run` start a program that prints its environment.
pub(super) fn configured_variables(workspace: &Workspace) -> Result<Variables> {
    if !workspace.configures_variables() {
        return Ok(Variables::new());
    }
    let dir = workspace.work_dir().join("variables");
    let output = process::output(&mut prepare(
        "run",
        &workspace.here,
        &dir,
        PRINTER_MANIFEST,
        PRINTER,
    )?)?;
    if !output.status.success() {
        let error = Error::new(
            Exit::Build,
            "Cargo cannot run a program with this project's [env]",
        );
        return Err(error.with_output(output.stderr));
    }
    let printed = String::from_utf8_lossy(&output.stdout);
    let pairs = printed.split('\0').filter_map(|pair| pair.split_once('='));
    let is_new = |&(name, value): &(&str, &str)| {
        !name.is_empty() && env::var_os(name).is_none_or(|ours| ours.to_string_lossy() != value)
    };
    Ok(pairs
        .filter(is_new)
        .map(|(name, value)| (name.into(), value.into()))
        .collect())
}

/// Writes the package, and returns the Cargo command for it.
fn prepare(
    subcommand: &str,
    config_dir: &Path,
    dir: &Path,
    manifest: &str,
    source: &str,
) -> Result<Command> {
    files::replace(&dir.join("Cargo.toml"), manifest)?;
    files::replace(&dir.join("main.rs"), source)?;
    let lock_file = dir.join("Cargo.lock");
    if files::read_toml(&lock_file).is_err() {
        let _ = fs::remove_file(&lock_file);
    }
    let mut command = process::cargo(config_dir);
    command
        .arg(subcommand)
        .arg("--manifest-path")
        .arg(dir.join("Cargo.toml"));
    command.arg("--target-dir").arg(dir.join("target"));
    // A configuration that moves the project's lock file must not send ours there.
    command.env("CARGO_RESOLVER_LOCKFILE_PATH", lock_file);
    Ok(command)
}
