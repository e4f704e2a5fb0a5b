//! The options that several commands share, and the plain values that they stand for.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::steps::solving::Solving;
use crate::base::error;
use crate::base::puzzle::{Day, Part, Year};
use crate::build::{BuildOptions, Profile, Query};
use crate::report::Format;
use crate::store::{Input, InputChoice, Source, answers};

#[derive(Args, Clone, Default)]
pub struct Scope {
    /// The year [default: the project's, or that of the default day]
    #[arg(short, long)]
    pub year: Option<Year>,
    /// The project's Cargo.toml [default: the nearest]
    #[arg(long, value_name = "PATH", display_order = 100)]
    pub manifest_path: Option<PathBuf>,
}

#[derive(Args, Clone, Default)]
pub struct Which {
    /// The day, such as 2, 02 or day2 [default: the one whose crate you are in, or the one that you
    /// last opened, or the highest]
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
    /// Set a parameter for the input that -i names
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = param)]
    #[arg(requires = "input", conflicts_with = "example")]
    pub params: Vec<(String, String)>,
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
    /// Also show the input's size, its first and last lines, Cargo's output, and each solver's command
    #[arg(short, long)]
    pub verbose: bool,
}

impl Selection {
    pub fn query(&self) -> Query {
        Query {
            year: self.which.scope.year,
            day: self.which.day,
            part: self.part,
            variant: self.variant.clone(),
        }
    }

    pub fn input_choice(&self) -> error::Result<InputChoice> {
        Ok(match &self.input {
            Some(path) => InputChoice::Given(Source::given(path)?, self.params.clone()),
            None if self.example => InputChoice::Examples,
            None => InputChoice::Own,
        })
    }
}

impl Settings {
    /// `optimised` is the profile to use without `--debug`.
    pub fn build_options(&self, optimised: Profile) -> BuildOptions {
        let features = self.features.iter().flat_map(|list| list.split([',', ' ']));
        BuildOptions {
            profile: if self.debug { Profile::Dev } else { optimised },
            debug_info: self.profile,
            features: features
                .filter(|name| !name.is_empty())
                .map(String::from)
                .collect(),
            verbose: self.verbose,
        }
    }

    /// How solvers are run on these `inputs`.
    pub fn solving(&self, format: Format, inputs: &[Input]) -> Solving<'static> {
        Solving {
            format,
            supervision: format.supervision(self.timeout),
            has_several_examples: inputs.iter().filter(|input| input.is_example).count() > 1,
            unopened: None,
        }
    }
}

fn param(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=')
        .filter(|(name, _)| answers::is_param_name(name))
        .map(|(name, value)| (name.into(), value.into()))
        .ok_or("expected a name and a value, such as row=10")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above zero")
}
