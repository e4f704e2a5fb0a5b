//! `cargo aoc submit`: send an answer, unless it could only cost a penalty.

use console::style;

use clap::Args;

use super::open;
use super::options::{Selection, Settings};
use crate::account::records;
use crate::cargo::Profile;
use crate::catalog::Catalog;
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::puzzle::{Part, Puzzle};
use crate::report::Format;
use crate::session::Inputs;
use crate::session::Runner;
use crate::site::{self, Reply, Site};
use crate::solve::{self, Status};
use crate::store::PuzzleFiles;
use crate::store::answers::{self, Answers};
use crate::store::history::{History, Submission, Verdict};
use crate::submit::guards;
use crate::ui;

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

/// An answer, and a reason to hold it back that `--force` overrides.
struct Candidate {
    answer: String,
    doubt: Option<String>,
}

pub fn submit(args: &Submit) -> Result<Exit> {
    let selection = &args.selection;
    let part = selection.part.expect("the command line requires a part");
    if selection.example || selection.input.is_some() {
        return Err(not_sent(
            Exit::Setup,
            "an answer from an example or another input would be wrong",
        )
        .hint("leave out -e and -i to solve your own input"));
    }
    let project = open(&selection.which.scope)?;
    let puzzle = selection.which.puzzle(&project)?;
    site::ensure_open(puzzle)?;
    if args.answer.is_some() && selection.which.day.is_none() {
        ensure_latest(&project, puzzle)?;
    }
    let site = Site::new(&project)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    // An answers file that cannot be read must stop us before the site accepts anything.
    Answers::load(&puzzle_files.answers())?;

    let Candidate { answer, doubt } = match &args.answer {
        _ if !puzzle.has(part) => Candidate {
            answer: records::LAST_STAR.into(),
            doubt: None,
        },
        Some(typed) => typed_in(typed, &puzzle_files, part)?,
        None => computed(&project, puzzle, part, args)?,
    };
    ensure_one_line(&answer)?;

    let _turn = puzzle_files.lock()?;
    let mut history = History::load(&puzzle_files.history())?;
    let objection = |history: &History| {
        doubt
            .clone()
            .or_else(|| guards::objection(history, part, &answer, site::now()))
            .filter(|_| !args.force)
    };
    if part == Part::Two && history.accepted(Part::One).is_none() && objection(&history).is_none() {
        // Part 1 may have been solved in the browser. Without the page we only know less.
        if let Err(error) = records::fetch_page(&site, &puzzle_files, &mut history) {
            ui::note(format!(
                "could not compare with part 1's answer: {}",
                error.message
            ));
        }
    }
    if let Some(accepted) = history.accepted(part) {
        return Ok(already_solved(part, &answer, accepted));
    } else if let Some(reason) = objection(&history) {
        return Err(
            not_sent(Exit::Failure, &reason).hint("if you know better, --force sends it anyway")
        );
    }

    ui::say(format_args!("Sending {answer} for {puzzle} part {part}"));
    let reply = site.submit(puzzle, part, &answer);
    let read = format!("cargo aoc read {} --refresh", project.flags_for(puzzle));
    let advice = format!("nothing was recorded; `{read}` shows whether the answer counted");
    let reply = reply.map_err(|error| error.hint(advice))?;
    take_reply(reply, &site, &puzzle_files, &mut history, part, answer)
}

fn take_reply(
    reply: Reply,
    site: &Site,
    puzzle_files: &PuzzleFiles,
    history: &mut History,
    part: Part,
    answer: String,
) -> Result<Exit> {
    let now = site::now();
    let judged = |verdict| Submission {
        part,
        answer: answer.clone(),
        verdict,
        time: Some(now),
    };
    match reply {
        Reply::Right => {
            ui::out(
                style(format!("{answer} is the right answer *"))
                    .green()
                    .bold(),
            );
            records::record(puzzle_files, history, judged(Verdict::Right))?;
            if part == Part::One {
                ui::note(format!(
                    "`cargo aoc read {} -p 2` shows what comes next",
                    puzzle_files.project.flags_for(puzzle_files.puzzle)
                ));
            }
            Ok(Exit::Success)
        }
        Reply::Wrong {
            verdict,
            wait,
            is_someone_elses,
        } => {
            ui::out(
                style(format!(
                    "{answer} is {}. Wait {} before the next try",
                    verdict.in_words(),
                    ui::wait(wait)
                ))
                .red()
                .bold(),
            );
            if is_someone_elses {
                ui::note(
                    "it is right for someone else's input; `cargo aoc input --force` checks that yours is this account's",
                );
            }
            history.wait_until = Some(now + wait);
            records::record(puzzle_files, history, judged(verdict))?;
            Ok(Exit::Failure)
        }
        Reply::TooSoon { wait } => {
            ui::out(format_args!(
                "{answer} was not judged: the cool-down has {} left to wait",
                ui::wait(wait)
            ));
            history.wait_until = Some(now + wait);
            records::save(puzzle_files, history).map(|()| Exit::Failure)
        }
        Reply::WrongLevel => {
            records::fetch_page(site, puzzle_files, history)
                .map(drop)
                .unwrap_or_else(|error| ui::warning(&error));
            let not_open = || {
                Error::new(
                    Exit::Failure,
                    format!(
                        "{answer} was not judged: part {part} is solved already, or not open yet"
                    ),
                )
            };
            Ok(already_solved(
                part,
                &answer,
                history.accepted(part).ok_or_else(not_open)?,
            ))
        }
    }
}

fn already_solved(part: Part, answer: &str, accepted: &str) -> Exit {
    let (remark, exit) = if answer == accepted {
        (String::new(), Exit::Success)
    } else {
        (format!(", not {answer}"), Exit::Failure)
    };
    ui::out(format_args!(
        "Part {part} is already solved: the site accepted {accepted}{remark}"
    ));
    exit
}

fn typed_in(typed: &str, puzzle_files: &PuzzleFiles, part: Part) -> Result<Candidate> {
    let answer = answers::tidy(typed);
    let mut doubt = None;
    for example in puzzle_files.examples() {
        if Answers::load(&answers::path_beside(&example))?.get(part) == Some(&answer) {
            doubt = Some(format!("{answer} is the example's answer"));
        }
    }
    Ok(Candidate { answer, doubt })
}

/// Runs the part on its examples and on the user's own input.
fn computed(project: &Project, puzzle: Puzzle, part: Part, args: &Submit) -> Result<Candidate> {
    let mut selection = args.selection.clone();
    selection.which.day = Some(puzzle.day);
    let day = Catalog::new(
        project,
        selection.query(),
        args.settings.recipe(Profile::Release),
    )
    .one()?;
    let inputs = Inputs::new(project, &day, args.settings.verbose);
    let input = inputs
        .own()?
        .filter(|input| !input.text.is_empty())
        .ok_or_else(|| {
            not_sent(Exit::Setup, "your input is empty")
                .hint("`cargo aoc input --force` downloads it again")
        })?;
    let examples = inputs.filled_examples()?;
    if examples
        .iter()
        .any(|example| example.text.lines().eq(input.text.lines()))
    {
        return Err(not_sent(
            Exit::Setup,
            &format!("{} holds the example, not your input", input.name),
        )
        .hint("`cargo aoc input --force` downloads yours"));
    }

    let runner = Runner::new(project, args.settings.run_options(), Format::Lines);
    let on_examples = runner.each(&day, &examples)?;
    let outcomes = runner.each(&day, &[input])?;
    let answer = outcomes.iter().find_map(|outcome| outcome.answer.clone());
    let answer = answer.ok_or_else(|| not_sent(Exit::Failure, "the solver gave no answer"))?;
    // Being `wrong` on the input means little here: the answers file may hold a mistake.
    let crashed = outcomes
        .iter()
        .find(|outcome| matches!(outcome.status, Status::Failed | Status::Timeout));
    let failing = on_examples
        .iter()
        .find(|outcome| outcome.status.is_bad())
        .map(|outcome| format!("the example {} fails", outcome.input));
    let crashed = crashed.map(|outcome| format!("the variant {} fails", outcome.solver.variant()));
    Ok(Candidate {
        answer,
        doubt: failing.or(solve::disagreement(&outcomes, part)).or(crashed),
    })
}

/// A typed answer does not say which day it is for, and a later input makes that a guess.
fn ensure_latest(project: &Project, puzzle: Puzzle) -> Result<()> {
    let mut later = puzzle.year.puzzles().filter(|&other| other > puzzle);
    let Some(later) = later.rfind(|&other| PuzzleFiles::new(project, other).has_input()) else {
        return Ok(());
    };
    let (day, later) = (puzzle.day, later.day);
    let doubt = format!("day {day} is the highest with code, but day {later} has an input");
    Err(not_sent(Exit::Setup, &doubt).hint("name the day with -d"))
}

fn ensure_one_line(answer: &str) -> Result<()> {
    if answer.is_empty() {
        Err(not_sent(Exit::Setup, "the answer is empty"))
    } else if answer.contains(char::is_control) {
        let letters = answers::letters(answer).unwrap_or("LETTERS".into());
        Err(
            not_sent(Exit::Setup, "the answer is more than one line of text").hint(format!(
                "if it draws letters, type them: add {letters} to this command"
            )),
        )
    } else {
        Ok(())
    }
}

fn not_sent(exit: Exit, reason: &str) -> Error {
    Error::new(exit, format!("nothing was sent: {reason}"))
}
