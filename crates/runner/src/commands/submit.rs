//! `cargo aoc submit`: send an answer, unless it could only cost a penalty.

use std::io::{self, IsTerminal};

use clap::Args;

use super::options::{Selection, Settings, Which};
use super::steps::sending::{self, User, Wait};
use super::steps::{fetching, solving};
use super::{count_down, open};
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{Part, UnixTime};
use crate::base::terminal::keyboard;
use crate::build::{Builder, BuiltDay, Profile, Query};
use crate::project::{Choice, Need, Project};
use crate::report::{self, Format};
use crate::run::{Job, Outcome};
use crate::site::{self, Site};
use crate::store::{Input, PuzzleFiles, Use};
use crate::submit::{self, Candidate, Refusal};

#[derive(Args)]
#[command(mut_arg("part", |arg| arg.help("The part to answer: 1 or 2 [default: the first without a star]")))]
// These three are accepted only so that the refusal can say why.
#[command(mut_arg("input", |arg| arg.hide(true)), mut_arg("example", |arg| arg.hide(true)))]
#[command(mut_arg("params", |arg| arg.hide(true)))]
pub struct Submit {
    /// The answer [default: what the solver gives for your input]
    #[arg(allow_negative_numbers = true)]
    pub answer: Option<String>,
    #[command(flatten)]
    pub selection: Selection,
    /// Send the answer even if it looks wrong or a cool-down is running
    #[arg(long)]
    pub force: bool,
    /// Wait for a cool-down to end, then send the answer
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn submit(mut args: Submit) -> Result<Exit> {
    let Submit {
        selection,
        settings,
        ..
    } = &args;
    if !selection.params.is_empty() {
        return Err(Refusal::Parameters.into());
    } else if selection.example || selection.input.is_some() {
        return Err(Refusal::OtherInput.into());
    }
    let project = open(&selection.which.scope)?;
    let mut builder = Builder::new(&project, settings.build_options(Profile::Release));
    if args.answer.is_some() {
        refuse_puzzle_in_doubt(&project, &selection.which)?;
    }
    let puzzle = builder.puzzle(
        selection.which.scope.year,
        selection.which.day,
        Need::Solver,
    )?;
    site::ensure_open(puzzle)?;
    let site = Site::new(&project)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let part = selection
        .part
        .map_or_else(|| submit::open_part(&site, &puzzle_files), Ok);
    let part = part.map_err(|error| error.hint("-p names the part without asking the site"))?;
    fetching::apply_history(&puzzle_files);

    let (inputs, outcomes);
    let candidate = match &args.answer {
        _ if !puzzle.has(part) => Candidate::last_star(),
        Some(typed) => Candidate::typed(&puzzle_files, part, typed)?,
        None => {
            let query = Query {
                part: Some(part),
                ..selection.query()
            };
            (inputs, outcomes) =
                solve(&builder.day(puzzle, &query)?, &puzzle_files, part, settings)?;
            Candidate::solved(&puzzle_files, part, &inputs[inputs.len() - 1], &outcomes)?
        }
    };
    Ok(sending::send(&site, &puzzle_files, candidate, &mut args)?.exit)
}

/// A run passes over an opened puzzle that has no code, so a typed answer could be for either.
fn refuse_puzzle_in_doubt(project: &Project, which: &Which) -> Result<()> {
    let choice = |need| project.choose(which.scope.year, which.day, need).ok();
    match choice(Need::Puzzle) {
        Some(Choice::Puzzle(opened)) if choice(Need::Solver) != Some(Choice::Puzzle(opened)) => {
            let message = format!(
                "nothing was sent: you last opened {opened}, but a run takes another puzzle"
            );
            let flags = format!("-y {} -d {}", opened.year, opened.day);
            Err(Error::setup(message).hint(format!("name the puzzle, as in {flags}")))
        }
        _ => Ok(()),
    }
}

/// Runs a part on the examples that count for it, and then on the user's own input.
fn solve(
    day: &BuiltDay,
    puzzle_files: &PuzzleFiles,
    part: Part,
    settings: &Settings,
) -> Result<(Vec<Input>, Vec<Outcome>)> {
    report::compiler_warnings(std::slice::from_ref(day), Format::Lines);
    fetching::input_if_possible(puzzle_files)?;
    let own = puzzle_files.load_own()?.ok_or(Refusal::EmptyInput)?;
    submit::ensure_own(puzzle_files, &own)?;
    let mut inputs = puzzle_files.load_examples()?;
    inputs.retain(|example| example.use_in(part) == Use::Counts);
    inputs.push(own);
    report::inputs::loaded(day, &inputs);
    let outcomes = settings
        .solving(Format::Lines, &inputs)
        .run(&Job::all(day, &inputs))?;
    solving::settle_guesses(puzzle_files, &outcomes)?;
    Ok((inputs, outcomes))
}

/// At the command line, the user speaks through the options, and on a terminal also by replying.
impl User for Submit {
    fn has_overruled(&self, objection: &Refusal) -> bool {
        self.force && !(self.wait && matches!(objection, Refusal::CoolDown { .. }))
    }

    fn has_saved(&mut self) -> bool {
        false
    }

    fn agrees(&mut self, reason: &str, question: &str) -> Result<Option<bool>> {
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            return Ok(None);
        }
        report::note(reason);
        let reply = keyboard::ask(&format!("{question} [y/N]"))?.unwrap_or_default();
        Ok(Some(["y", "yes"].contains(&reply.to_lowercase().as_str())))
    }

    fn wait_for_cool_down(&mut self, end: UnixTime, _answer: &str) -> Result<Wait> {
        if !self.wait {
            return Ok(Wait::Declined);
        }
        count_down(end, "the cool-down to end");
        Ok(Wait::Over)
    }

    fn explain(&self, refusal: Refusal) -> Exit {
        let error = refusal.into();
        report::error(&error);
        error.exit
    }
}
