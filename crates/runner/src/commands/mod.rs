//! One module per command, with its arguments. No module below these sees a clap type.

mod bench;
mod check;
mod completions;
mod credentials;
mod input;
mod leaderboard;
mod new;
mod options;
mod read;
mod run;
mod start;
mod status;
mod submit;
mod watch;

use clap::{Parser, Subcommand};

use self::options::{Scope, Which};
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::solve::Outcome;
use crate::{scaffold, ui};

/// Runs Advent of Code solutions. Without a command, it runs the day that -d names, or the highest.
#[derive(Parser)]
#[command(
    name = "cargo-aoc",
    bin_name = "cargo aoc",
    version,
    max_term_width = 100
)]
#[command(args_override_self = true, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::Run,
}

#[derive(Subcommand)]
enum Command {
    /// Begin a puzzle: wait for it, create its day, show it, then watch
    Start(start::Start),
    /// Run the examples, then the input, on every save
    Watch(watch::Watch),
    /// Compare every day with its examples and recorded answers
    Check(check::Check),
    /// Time generators and solvers
    Bench(bench::Bench),
    /// Add a day, by default the one after the highest
    New(Which),
    /// Make a workspace with its first day
    Init(new::Init),
    /// Store or show the token that the site knows you by
    Credentials(credentials::Credentials),
    /// Download an input, by default today's or the highest day's
    Input(input::Download),
    /// Show a puzzle's text
    Read(read::Read),
    /// Send an answer to the site
    Submit(submit::Submit),
    /// Show a year's code, inputs and stars
    Status(status::Status),
    /// Show a private leaderboard
    Leaderboard(leaderboard::Leaderboard),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

pub fn dispatch(cli: Cli) -> Result<Exit> {
    match cli.command {
        None => run::run(cli.run),
        Some(Command::Start(args)) => start::start(&args),
        Some(Command::Watch(args)) => watch::watch(&args),
        Some(Command::Check(args)) => check::check(&args),
        Some(Command::Bench(args)) => bench::bench(&args),
        Some(Command::New(args)) => new::new(&args),
        Some(Command::Init(args)) => new::init(&args),
        Some(Command::Credentials(args)) => credentials::credentials(&args),
        Some(Command::Input(args)) => input::input(&args),
        Some(Command::Read(args)) => read::read(&args),
        Some(Command::Submit(args)) => submit::submit(&args),
        Some(Command::Status(args)) => status::status(&args),
        Some(Command::Leaderboard(args)) => leaderboard::leaderboard(&args),
        Some(Command::Completions { shell }) => Ok(completions::completions(shell)),
    }
}

fn open(scope: &Scope) -> Result<Project> {
    let project = Project::open(scope.manifest_path.as_deref())?;
    scaffold::make_room_for_inputs(&project).unwrap_or_else(|error| ui::warning(&error));
    Ok(project)
}

/// Closes a command that went on past its errors: shows them, and gives the worst exit code.
fn conclude<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, errors: &[Error]) -> Exit {
    errors.iter().for_each(ui::error);
    let failure = outcomes
        .into_iter()
        .any(|outcome| outcome.status.is_bad())
        .then_some(Exit::Failure);
    errors
        .iter()
        .map(|error| error.exit)
        .chain(failure)
        .max()
        .unwrap_or_default()
}
