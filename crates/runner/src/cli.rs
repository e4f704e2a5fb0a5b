//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::puzzle::{Day, Part, Year};

/// Runs Advent of Code solutions. Without a command: one day, by default the highest.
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
    pub command: Option<Command>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the examples, then the input, on every save
    Watch(Watch),
    /// Compare every day with its examples and recorded answers
    Check(Check),
    /// Time generators and solvers
    Bench(Bench),
    /// Add a day, by default the one after the highest
    New(Which),
    /// Make a workspace with its first day
    Init(Init),
    /// Store or show the token that the site knows you by
    Credentials(Credentials),
    /// Download an input, by default today's or the highest day's
    Input(Download),
    /// Show a puzzle's text
    Read(Read),
    /// Send an answer to the site
    Submit(Submit),
    /// Show a year's code, inputs and stars, offline
    Status(Scope),
    /// Print a shell's completion script for `cargo-aoc`
    Completions { shell: clap_complete::Shell },
}

#[derive(Args, Clone, Default)]
pub struct Scope {
    /// The year [default: the project's]
    #[arg(short, long)]
    pub year: Option<Year>,
    /// The project's Cargo.toml [default: the nearest]
    #[arg(long, value_name = "PATH", display_order = 100)]
    pub manifest_path: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct Which {
    /// The day: 2, 02 or day2
    #[arg(short, long)]
    pub day: Option<Day>,
    #[command(flatten)]
    pub scope: Scope,
}

/// Which solvers run, and on what.
#[derive(Args, Clone, Default)]
pub struct Selection {
    #[command(flatten)]
    pub which: Which,
    /// Only this part: 1 or 2
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Only the solver of this name; `default` is the unnamed one
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Use this input; `-` is standard input
    #[arg(short, long, value_name = "FILE", conflicts_with = "example")]
    pub input: Option<PathBuf>,
    /// Use the day's examples
    #[arg(short, long)]
    pub example: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct Every {
    /// Every day, of every year unless -y names one
    #[arg(short, long, conflicts_with_all = ["day", "input"])]
    pub all: bool,
}

/// How solvers are built and run.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Building and running")]
pub struct Settings {
    /// Build with the dev profile
    #[arg(long)]
    pub debug: bool,
    /// Add debug info, for a profiler
    #[arg(long)]
    pub profile: bool,
    /// Features of the day's crate to turn on
    #[arg(short = 'F', long, value_name = "LIST")]
    pub features: Vec<String>,
    /// Stop a solver that runs longer
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Also show the input's size and ends, Cargo's output, and each solver's command
    #[arg(short, long)]
    pub verbose: bool,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Create the day first, if it is missing
    #[arg(short, long, conflicts_with = "all")]
    pub generate: bool,
    /// Print one JSON object per solver and input
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Record the present answers of real inputs, for parts that have none
    #[arg(long, conflicts_with_all = ["variant", "example"])]
    pub accept: bool,
    /// Print one JSON object per solver and input
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Bench {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Measure for twenty times as long, for more exact figures
    #[arg(long)]
    pub long: bool,
    /// Open Criterion's report in a browser
    #[arg(short, long)]
    pub open: bool,
    /// Changes nothing: generators are always timed
    #[arg(short, long)]
    pub generator: bool,
    /// Print one JSON object per solver
    #[arg(long)]
    pub json: bool,
    /// Print a table for a README
    #[arg(long, conflicts_with = "json")]
    pub markdown: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Init {
    /// The folder to make
    pub dir: PathBuf,
    /// The workspace's year [default: the latest event, or from November the coming one]
    #[arg(short, long)]
    pub year: Option<Year>,
}

#[derive(Args)]
pub struct Credentials {
    /// The site's `session` cookie; `-` asks for it without showing it
    // Several words, so that a paste with spaces is not echoed in a usage error.
    pub token: Vec<String>,
}

#[derive(Args)]
pub struct Download {
    #[command(flatten)]
    pub which: Which,
    /// Every open day of the year
    #[arg(short, long, conflicts_with_all = ["day", "wait"])]
    pub all: bool,
    /// Also create the day, if it is missing
    #[arg(short, long)]
    pub generate: bool,
    /// Count down to the unlock; without -d, to the next one
    #[arg(long)]
    pub wait: bool,
    /// Download again; if the input differs, the old files become backups
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Read {
    #[command(flatten)]
    pub which: Which,
    /// Only this part: 1 or 2
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Store code block N as an example of the day
    #[arg(long, value_name = "N")]
    pub save_example: Option<usize>,
    /// Fetch the page again, as after solving a part in the browser
    #[arg(long)]
    pub refresh: bool,
}

#[derive(Args)]
#[command(mut_arg("part", |arg| arg.required(true).help("The part to answer: 1 or 2")))]
// These two are accepted only so that the refusal can say why.
#[command(mut_arg("input", |arg| arg.hide(true)), mut_arg("example", |arg| arg.hide(true)))]
pub struct Submit {
    /// The answer [default: what the solver gives for your input]
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub selection: Selection,
    /// Send an answer that looks wrong or early
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub settings: Settings,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above zero")
}

/// Parses the arguments, or exits with usage text.
pub fn parse(mut args: Vec<OsString>) -> Cli {
    // Cargo passes the name of its subcommand.
    if args.first().is_some_and(|first| first == "aoc") {
        args.remove(0);
    }
    // Options count on either side of a command, so the command moves to the front.
    if let Some(position) = command_position(&args) {
        if let Some(advice) = advice_for(&args[position].to_string_lossy()) {
            Cli::command()
                .error(clap::error::ErrorKind::InvalidSubcommand, advice)
                .exit();
        }
        args[..=position].rotate_right(1);
    }
    Cli::parse_from(std::iter::once("cargo-aoc".into()).chain(args))
}

/// For a word that stands where a command would, and was meant as something else.
fn advice_for(word: &str) -> Option<String> {
    if word.parse::<Day>().is_ok() {
        Some(format!("a day needs its option: -d {word}"))
    } else if word.contains(['.', '/', '\\']) {
        Some(format!("an input needs its option: -i {word}"))
    } else {
        (word == "run").then(|| "running needs no command: leave out `run`".into())
    }
}

/// The first word that is neither an option nor an option's value.
fn command_position(args: &[OsString]) -> Option<usize> {
    let cli = Cli::command();
    let valued = || {
        cli.get_arguments()
            .filter(|option| option.get_action().takes_values())
    };
    let mut position = 0;
    loop {
        let word = args.get(position)?.to_string_lossy();
        let value_follows = if let Some(long) = word.strip_prefix("--") {
            valued().any(|option| option.get_long() == Some(long))
        } else if let Some(letters) = word.strip_prefix('-') {
            let first_valued =
                letters.find(|c| valued().any(|option| option.get_short() == Some(c)));
            first_valued.is_some_and(|index| index + 1 == letters.len())
        } else {
            return Some(position);
        };
        position += 1 + usize::from(value_follows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn an_option_s_value_is_no_command() {
        let position =
            |line: &str| command_position(&line.split(' ').map(OsString::from).collect::<Vec<_>>());
        assert_eq!(position("-d 2 bench"), Some(2));
        assert_eq!(position("-d2 --part=1 bench"), Some(2));
        assert_eq!(position("-vi input bench"), Some(2));
        assert_eq!(position("--input input"), None);
    }
}
