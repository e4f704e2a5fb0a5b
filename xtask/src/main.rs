//! This repository's chores: `cargo xtask TASK`.

use std::env;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK

Tasks:
  ci  Check the format, lint, build the docs and run the tests";

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some("ci") if args.len() == 1 => ci(),
        _ => {
            eprintln!("{USAGE}");
            ExitCode::from(2)
        }
    }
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
