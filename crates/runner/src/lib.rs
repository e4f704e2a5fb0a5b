//! Finds, builds and runs Advent of Code solutions written with `aoc-runner`.
//!
//! Data flows one way: `cli` (arguments), `project`, `select`, `build`, `solve`, `report`.
//! The modules of `commands` string those steps together. The library exists so that `xtask`
//! can call the same code as the `cargo-aoc` binary; its only interface is [`main`].

mod bench;
mod build;
mod cli;
mod commands;
mod data;
mod error;
mod files;
mod process;
mod project;
mod puzzle;
mod report;
mod saves;
mod scaffold;
mod select;
mod site;
mod solve;
mod stamps;
mod ui;

use std::ffi::OsString;
use std::process::ExitCode;

/// Carries out a command line, given without the program's name.
pub fn main(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().collect();
    let result = if build::wrapper::is_called_by_cargo() {
        build::wrapper::run(args)
    } else {
        commands::dispatch(cli::parse(args)).map(|exit| ExitCode::from(exit as u8))
    };
    ui::wipe_progress();
    result.unwrap_or_else(|error| {
        ui::error(&error);
        ExitCode::from(error.exit as u8)
    })
}
