//! This repository's chores: `cargo xtask TASK`.

mod runner;

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  aoc [ARGS]             Build the runner and start it; `cargo aoc` is short for this
  ci                     Check the format, lint, build the docs and run the tests
  new-day [D] [-y YEAR]  Add a day, by default the one after the highest";

fn main() -> ExitCode {
    let mut args = env::args_os().skip(1);
    match args.next().as_ref().and_then(|task| task.to_str()) {
        Some("aoc") => runner::run(args),
        Some("ci") if args.len() == 0 => ci(),
        Some("new-day") => runner::run(as_new(args)),
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// `new-day`'s arguments as `cargo aoc` takes them: there, the day is not a bare word.
fn as_new(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut words = vec![OsString::from("new")];
    for arg in args {
        let takes_value = ["-y", "--year", "-d", "--day", "--manifest-path"];
        let is_value = takes_value
            .iter()
            .any(|option| words.last().is_some_and(|last| last == option));
        if !is_value && !arg.to_string_lossy().starts_with('-') {
            words.push("--day".into());
        }
        words.push(arg);
    }
    words
}

fn cargo(words: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(words.split(' '));
    // These describe xtask's package. Some build scripts watch them, and would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

fn ci() -> ExitCode {
    let steps = [
        "fmt --all --check",
        "clippy --workspace --all-targets --locked -- -D warnings",
        "doc --workspace --no-deps",
        "test --workspace",
    ];
    for step in steps {
        eprintln!("$ cargo {step}");
        let status = cargo(step).env("RUSTDOCFLAGS", "-D warnings").status();
        if !status.is_ok_and(|status| status.success()) {
            eprintln!("error: `cargo {step}` failed");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn the_bare_word_is_the_day() {
    let translate =
        |line: &str| as_new(line.split_whitespace().map(OsString::from)).join(" ".as_ref());
    assert_eq!(translate(""), "new");
    assert_eq!(translate("7 -y 2023"), "new --day 7 -y 2023");
    assert_eq!(translate("-y 2023 7"), "new -y 2023 --day 7");
}
