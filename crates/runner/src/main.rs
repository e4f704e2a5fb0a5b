//! Finds, builds and runs Advent of Code solutions written with `aoc-runner`.
//!
//! `docs/architecture.md` lists the modules in the order in which they may use each other.

mod base;
mod bench;
mod build;
mod commands;
mod project;
mod report;
mod run;
mod scaffold;
mod site;
mod store;
mod submit;

use std::ffi::OsString;
use std::process::ExitCode;

fn main() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().skip(1).collect();
    let result = if build::wrapper::is_called_by_cargo() {
        build::wrapper::run(args)
    } else {
        commands::dispatch(args).map(|exit| ExitCode::from(exit as u8))
    };
    base::terminal::wipe_progress();
    result.unwrap_or_else(|error| {
        report::error(&error);
        ExitCode::from(error.exit as u8)
    })
}
