//! This repository's chores: `cargo xtask TASK`.

use std::env;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  ci                     Check the format, lint, build the docs and run the tests
  new-day [D] [-y YEAR]  Add a day, by default the one after the highest";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some("ci") if args.len() == 1 => ci(),
        Some("new-day") => {
            cargo_aoc_workspace::main(as_new(&args[1..]).into_iter().map(Into::into))
        }
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
}

/// `new-day`'s arguments as `cargo aoc` takes them: there, the day is not a bare word.
fn as_new(args: &[String]) -> Vec<&str> {
    let mut words = vec!["new"];
    for arg in args {
        let is_value = words
            .last()
            .is_some_and(|last| ["-y", "--year", "-d", "--day", "--manifest-path"].contains(last));
        if !is_value && !arg.starts_with('-') {
            words.push("--day");
        }
        words.push(arg);
    }
    words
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
        let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .args(step.split(' '))
            .env("RUSTDOCFLAGS", "-D warnings")
            .status();
        if !status.is_ok_and(|status| status.success()) {
            eprintln!("error: `cargo {step}` failed");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

#[test]
fn the_bare_word_is_the_day() {
    let translate = |line: &str| {
        as_new(
            &line
                .split_whitespace()
                .map(String::from)
                .collect::<Vec<_>>(),
        )
        .join(" ")
    };
    assert_eq!(translate(""), "new");
    assert_eq!(translate("7 -y 2023"), "new --day 7 -y 2023");
    assert_eq!(translate("-y 2023 7"), "new -y 2023 --day 7");
}
