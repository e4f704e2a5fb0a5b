//! Finds, builds and runs Advent of Code solutions written with `aoc-runner`.
//!
//! `docs/architecture.md` lists the modules in the order in which they may use each other.

mod account;
mod bench;
mod cargo;
mod catalog;
mod cli;
mod commands;
mod error;
mod files;
mod macros;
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

fn main() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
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
