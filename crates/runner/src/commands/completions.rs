//! `cargo aoc completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use crate::base::error::Exit;
use crate::report;

pub fn completions(shell: Shell) -> Exit {
    // clap completes `cargo-aoc`, and our additions extend that to `cargo aoc`. zsh needs none,
    // because Cargo's own completion calls `_cargo-aoc` there.
    report::out(match shell {
        Shell::Bash => bash_script() + include_str!("../../templates/completions.bash"),
        Shell::Fish => {
            script(shell, "cargo-aoc") + include_str!("../../templates/completions.fish")
        }
        _ => script(shell, "cargo-aoc"),
    });
    Exit::Success
}

/// clap's script for bash loses the subcommands of a program with a hyphen in its name. It also
/// splits a file's name at each space, so files are left to bash.
fn bash_script() -> String {
    script(Shell::Bash, "cargo_aoc")
        .replace("default cargo_aoc", "default cargo-aoc")
        .replace(r#"$(compgen -f "${cur}")"#, "")
}

fn script(shell: Shell, program: &'static str) -> String {
    let mut script = Vec::new();
    clap_complete::generate(
        shell,
        &mut Cli::command().name(program),
        program,
        &mut script,
    );
    String::from_utf8_lossy(&script).into_owned()
}
