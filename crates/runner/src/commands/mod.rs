//! One module for each command, with its arguments. Only `commands` uses clap.

mod bench;
mod check;
mod cli;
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
mod steps;
mod submit;
mod watch;

use std::ffi::OsString;
use std::thread;
use std::time::Duration;

use clap::{Parser, Subcommand};

use self::options::{Scope, Which};
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{Puzzle, UnixTime};
use crate::base::{terminal, words};
use crate::build::{BuildOptions, Builder};
use crate::project::{Need, Project};
use crate::run::{Outcome, exit_code};
use crate::{report, scaffold, site};

/// Runs Advent of Code solutions. Without a command, it runs a day.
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
    #[command(mut_arg("day", |arg| arg.help("The day [default: the one after the highest]")))]
    New(Which),
    /// Make a workspace with its first day
    Init(new::Init),
    /// Store or show the token that the site knows you by
    Credentials(credentials::Credentials),
    /// Download an input
    Input(input::Download),
    /// Show a puzzle's text
    Read(read::Read),
    /// Send an answer to the site
    Submit(submit::Submit),
    /// Show a year's code, inputs and stars
    Status(status::Overview),
    /// Show a private leaderboard
    Leaderboard(leaderboard::Leaderboard),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

pub fn dispatch(args: Vec<OsString>) -> Result<Exit> {
    let cli = cli::parse(args);
    match cli.command {
        None => run::run(cli.run),
        Some(Command::Start(args)) => start::start(args),
        Some(Command::Watch(args)) => watch::watch(args),
        Some(Command::Check(args)) => check::check(&args),
        Some(Command::Bench(args)) => bench::bench(&args),
        Some(Command::New(args)) => new::new(&args),
        Some(Command::Init(args)) => new::init(&args),
        Some(Command::Credentials(args)) => credentials::credentials(&args),
        Some(Command::Input(args)) => input::input(&args),
        Some(Command::Read(args)) => read::read(&args),
        Some(Command::Submit(args)) => submit::submit(args),
        Some(Command::Status(args)) => status::status(&args),
        Some(Command::Leaderboard(args)) => leaderboard::leaderboard(&args),
        Some(Command::Completions { shell }) => Ok(completions::completions(shell)),
    }
}

fn open(scope: &Scope) -> Result<Project> {
    let project = Project::open(scope.manifest_path.as_deref())?;
    scaffold::exclude_input_folders(&project, report::did)
        .unwrap_or_else(|error| report::warning(&error));
    Ok(project)
}

/// Closes a command that went on past its errors: shows them, and gives the worst exit code.
fn conclude<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, errors: &[Error]) -> Exit {
    errors.iter().for_each(report::error);
    exit_code(outcomes, errors)
}

/// The puzzle that is meant by a command that runs no solver.
fn puzzle(project: &Project, which: &Which) -> Result<Puzzle> {
    let mut builder = Builder::new(project, BuildOptions::default());
    let Puzzle { year, day } = builder.puzzle(which.scope.year, which.day, Need::Puzzle)?;
    Puzzle::real(year, day)
}

/// Returns at the time `end`. `what` completes the words "Waiting for".
fn count_down(end: UnixTime, what: &str) {
    let left = || Some(end.saturating_sub(site::now())).filter(|&left| left > 0);
    left().inspect(|&left| report::say(format_args!("Waiting {} for {what}", words::wait(left))));
    while let Some(left) = left() {
        terminal::progress(format!("{} to go", words::wait(left)));
        thread::sleep(Duration::from_millis(100));
    }
}
