//! `cargo aoc submit`: send an answer, unless it could only cost a penalty.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use clap::Args;

use super::open;
use super::options::{Selection, Settings};
use crate::account::day::{self, Purpose};
use crate::account::{guess, reading};
use crate::cargo::Profile;
use crate::catalog::Catalog;
use crate::error::{Exit, Result};
use crate::puzzle::Part;
use crate::report::Format;
use crate::select::Query;
use crate::session::{Inputs, Runner};
use crate::site::{self, Site};
use crate::solve::Outcome;
use crate::store::{Input, PuzzleFiles};
use crate::submit::{self, Candidate, Refusal, Sent};
use crate::ui;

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
    /// Sit out a cool-down, then send the answer
    #[arg(long)]
    pub wait: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn submit(args: &Submit) -> Result<Exit> {
    let selection = &args.selection;
    if !selection.params.is_empty() {
        return Err(Refusal::Parameters.into());
    } else if selection.example || selection.input.is_some() {
        return Err(Refusal::OtherInput.into());
    }
    let project = open(&selection.which.scope)?;
    let purpose = match args.answer {
        Some(_) => Purpose::SubmitTyped,
        None => Purpose::SubmitSolved,
    };
    let puzzle = day::choose(
        &project,
        selection.which.scope.year,
        selection.which.day,
        purpose,
    )?;
    site::ensure_open(puzzle)?;
    let site = Site::new(&project)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let part = selection
        .part
        .map_or_else(|| submit::open_part(&site, &puzzle_files), Ok)?;

    let input;
    let mut outcomes = Vec::new();
    let candidate = match &args.answer {
        _ if !puzzle.has(part) => Candidate::last_star(),
        Some(typed) => Candidate::typed(&puzzle_files, part, typed)?,
        None => {
            (input, outcomes) = solve(&puzzle_files, part, args)?;
            guess::settle(&puzzle_files, &mut outcomes)?;
            Candidate::solved(&puzzle_files, part, &input, &outcomes)?
        }
    };
    let sent = send(&site, &puzzle_files, &candidate, args)?;
    let exit = sent.show(&candidate);
    if matches!(sent, Sent::Right) {
        // The star is earned whether or not these work.
        let warn = |error| ui::warning(&error);
        guess::settle(&puzzle_files, &mut outcomes).unwrap_or_else(warn);
        if part == Part::One {
            let flags = project.flags_for(puzzle);
            let retry = format!("`cargo aoc read {flags} -p 2` shows part 2");
            reading::begin_part_two(&puzzle_files, &retry).unwrap_or_else(warn);
        }
    }
    Ok(exit)
}

/// Runs the part on its examples and on the user's own input.
fn solve(puzzle_files: &PuzzleFiles, part: Part, args: &Submit) -> Result<(Input, Vec<Outcome>)> {
    let (project, settings) = (puzzle_files.project, &args.settings);
    let query = Query {
        day: Some(puzzle_files.puzzle.day),
        part: Some(part),
        ..args.selection.query()
    };
    let day = Catalog::new(project, query, settings.recipe(Profile::Release)).one()?;
    let inputs = Inputs::new(project, &day, settings.verbose);
    let input = inputs.own()?.ok_or(Refusal::EmptyInput)?;
    submit::ensure_own(puzzle_files, &input)?;

    let runner = Runner::new(project, settings.run_options(), Format::Lines);
    let round = runner.round(&day, &inputs.filled_examples()?, Some(&input))?;
    Ok((input, [round.examples, round.real].concat()))
}

/// Sends the answer, after asking about a guess and sitting out a cool-down where that is called for.
fn send(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    candidate: &Candidate,
    args: &Submit,
) -> Result<Sent> {
    let (mut is_confirmed, mut waits) = (false, 0);
    loop {
        let sent = submit::send(site, puzzle_files, candidate, |refusal| match refusal {
            Refusal::CoolDown { .. } => args.force && !args.wait,
            Refusal::GuessMismatch { .. } => args.force || is_confirmed,
            _ => args.force,
        })?;
        match (&sent, sent.cool_down()) {
            (Sent::Refused(doubt @ Refusal::GuessMismatch { .. }), _) if confirm(doubt) => {
                is_confirmed = true;
            }
            (_, Some(seconds)) if args.wait && waits < submit::MOST_WAITS => {
                sit_out(seconds);
                waits += 1;
            }
            _ => return Ok(sent),
        }
    }
}

/// Asks whether to send an answer in spite of `doubt`. Without a terminal, the reply is no.
fn confirm(doubt: &Refusal) -> bool {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    ui::note(doubt);
    ui::say("The guess may be wrong. Send your answer anyway? [y/N]");
    let reply = io::stdin().lines().next().and_then(Result::ok);
    reply.is_some_and(|reply| ["y", "yes"].contains(&reply.trim().to_lowercase().as_str()))
}

fn sit_out(seconds: u64) {
    ui::say(format_args!(
        "Waiting {} for the cool-down to end",
        ui::wait(seconds)
    ));
    let end = site::now() + seconds;
    while let left @ 1.. = end.saturating_sub(site::now()) {
        ui::progress(format!("Sending in {}", ui::wait(left)));
        thread::sleep(Duration::from_millis(100));
    }
}
