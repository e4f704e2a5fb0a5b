//! One module per command, and `inputs` and `runner` for the steps that several share.

mod bench;
mod check;
mod completions;
mod credentials;
mod download;
mod inputs;
mod new;
mod read;
mod run;
mod runner;
mod status;
mod submit;
mod watch;

use crate::cli::{Cli, Command, Scope};
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::solve::Outcome;
use crate::ui;

pub fn dispatch(cli: Cli) -> Result<Exit> {
    match cli.command {
        None => run::run(cli.run),
        Some(Command::Watch(args)) => watch::watch(&args),
        Some(Command::Check(args)) => check::check(&args),
        Some(Command::Bench(args)) => bench::bench(&args),
        Some(Command::New(args)) => new::new(&args),
        Some(Command::Init(args)) => new::init(&args),
        Some(Command::Credentials(args)) => credentials::credentials(&args),
        Some(Command::Input(args)) => download::download(&args),
        Some(Command::Read(args)) => read::read(&args),
        Some(Command::Submit(args)) => submit::submit(&args),
        Some(Command::Status(args)) => status::status(&args),
        Some(Command::Completions { shell }) => Ok(completions::completions(shell)),
    }
}

fn open(scope: &Scope) -> Result<Project> {
    Project::open(scope.manifest_path.as_deref())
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
