//! `cargo aoc completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::error::Exit;
use crate::ui;

pub fn completions(shell: Shell) -> Exit {
    // clap's script for bash loses the subcommands of a program with a hyphen in its name.
    let name = if shell == Shell::Bash {
        "cargo_aoc"
    } else {
        "cargo-aoc"
    };
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command().name(name), name, &mut script);
    ui::out(String::from_utf8_lossy(&script).replace("default cargo_aoc", "default cargo-aoc"));
    Exit::Success
}
