//! Finds, builds and runs Advent of Code solutions written with `aoc-runner`.
//!
//! Data flows one way: `cli` (arguments), `project`, `select`, `build`, `solve`, `report`.
//! The modules of `commands` string those steps together. The library exists so that `xtask`
//! can call the same code as the `cargo-aoc` binary; its only interface is [`main`].

mod account;
mod bench;
mod cargo;
mod catalog;
mod cli;
mod commands;
mod error;
mod files;
mod night;
mod paths;
mod process;
mod project;
mod puzzle;
mod report;
mod scaffold;
mod select;
mod session;
mod site;
mod solve;
mod store;
mod submit;
mod ui;
mod watcher;

use std::ffi::OsString;
use std::process::ExitCode;

/// Carries out a command line, given without the program's name.
pub fn main(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().collect();
    let result = if cargo::wrapper::is_called_by_cargo() {
        cargo::wrapper::run(args)
    } else {
        commands::dispatch(cli::parse(args)).map(|exit| ExitCode::from(exit as u8))
    };
    ui::wipe_progress();
    result.unwrap_or_else(|error| {
        ui::error(&error);
        ExitCode::from(error.exit as u8)
    })
}
