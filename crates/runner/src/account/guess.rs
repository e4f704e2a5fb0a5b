//! Saving examples from a puzzle's page, with guesses of their answers.

use std::path::{Path, PathBuf};

use super::clues::{Block, Clues};
use super::records;
use crate::error::{Error, Result};
use crate::puzzle::Part;
use crate::site::Page;
use crate::solve::Outcome;
use crate::store::PuzzleFiles;
use crate::store::answers::{self, Answers};
use crate::store::history::History;
use crate::store::text::{self, LineEnds};
use crate::{files, ui};

/// An example that holds something.
struct Example {
    path: PathBuf,
    text: String,
    answers: Answers,
}

impl Example {
    fn all(puzzle_files: &PuzzleFiles) -> Result<Vec<Self>> {
        let mut examples = Vec::new();
        for path in puzzle_files.examples() {
            examples.push(Self {
                text: text::from_file(&path, LineEnds::Unify)?.text,
                answers: Answers::load(&answers::path_beside(&path))?,
                path,
            });
        }
        examples.retain(|example| !example.text.trim().is_empty());
        Ok(examples)
    }

    fn has_value_for(&self, part: Part) -> bool {
        self.answers
            .get(part)
            .or(self.answers.guess(part))
            .is_some()
    }
}

fn clues(puzzle_files: &PuzzleFiles, page: &Page) -> Clues {
    let input = text::from_file(&puzzle_files.input, LineEnds::Unify).ok();
    Clues::new(page, input.as_ref().map(|input| input.text.as_str()))
}

/// Saves a part's likely example and guesses its answer, unless the user has seen to that.
pub fn save_likely(puzzle_files: &PuzzleFiles, page: &Page, part: Part) -> Result<()> {
    let examples = Example::all(puzzle_files)?;
    let is_seen_to = examples.iter().any(|example| example.has_value_for(part));
    if is_seen_to || !puzzle_files.puzzle.has(part) || page.description(part).is_none() {
        return Ok(());
    }
    let clues = clues(puzzle_files, page);
    let new = clues
        .likely_block(part)
        .filter(|_| part == Part::Two || examples.is_empty());
    let saved = || {
        examples
            .iter()
            .find_map(|example| clues.block_with(&example.text))
    };
    match new.or_else(saved) {
        Some(block) => adopt(puzzle_files, &clues, block, &[part]),
        None if examples.is_empty() => {
            let place = files::show(&puzzle_files.example(None));
            ui::note(format!(
                "found no example on the page; one can go in {place}"
            ));
            Ok(())
        }
        None => Ok(()),
    }
}

/// Saves a code block as an example, and guesses its answers.
pub fn save_block(puzzle_files: &PuzzleFiles, page: &Page, number: usize) -> Result<()> {
    let clues = clues(puzzle_files, page);
    adopt(puzzle_files, &clues, numbered(&clues, number)?, &Part::BOTH)
}

/// Makes a code block the example of a part, in place of the one that was guessed.
pub fn replace_block(
    puzzle_files: &PuzzleFiles,
    page: &Page,
    number: usize,
    part: Part,
) -> Result<()> {
    let clues = clues(puzzle_files, page);
    let block = numbered(&clues, number)?;
    for example in Example::all(puzzle_files)? {
        let Some(old) = clues
            .block_with(&example.text)
            .filter(|old| old.text != block.text)
        else {
            continue;
        };
        let answers_file = answers::path_beside(&example.path);
        answers::drop_guess(&answers_file, part)?;
        // An unedited block of which nothing is known holds none of the user's work.
        let is_worthless = example.answers.is_empty()
            && example.answers.params().is_empty()
            && (part == Part::One || !example.has_value_for(Part::One));
        if is_worthless {
            Part::BOTH
                .into_iter()
                .try_for_each(|part| answers::drop_guess(&answers_file, part))?;
            files::replace(&example.path, "")?;
            ui::say(format_args!(
                "Dropped block {} from {}",
                old.number,
                files::show(&example.path)
            ));
        }
    }
    adopt(puzzle_files, &clues, block, &[part])
}

fn numbered(clues: &Clues, number: usize) -> Result<&Block> {
    let block = clues.blocks.iter().find(|block| block.number == number);
    block.ok_or_else(|| {
        let count = ui::count(clues.blocks.len(), "code block");
        Error::setup(format!("there is no block {number}: the page has {count}"))
    })
}

fn adopt(puzzle_files: &PuzzleFiles, clues: &Clues, block: &Block, parts: &[Part]) -> Result<()> {
    let answers_file = answers::path_beside(&store(puzzle_files, block)?);
    let known = Answers::load(&answers_file)?;
    for &part in parts.iter().filter(|&&part| known.get(part).is_none()) {
        match clues.likely_answer(block, part) {
            Some(answer) => {
                answers::record_guess(&answers_file, part, answer)?;
                ui::out(format_args!("Guessed its answer for part {part}: {answer}"));
            }
            None if part == block.part => {
                ui::note(format!("its answers go in {}", files::show(&answers_file)));
            }
            None => {}
        }
    }
    Ok(())
}

/// Finds the example that holds a block, or else fills an empty one, or else adds one.
fn store(puzzle_files: &PuzzleFiles, block: &Block) -> Result<PathBuf> {
    let number = block.number;
    let examples = Example::all(puzzle_files)?;
    if let Some(same) = examples.iter().find(|example| block.holds(&example.text)) {
        ui::out(format_args!(
            "Block {number} is already saved as {}",
            files::show(&same.path)
        ));
        return Ok(same.path.clone());
    }
    let is_taken = |path: &Path| examples.iter().any(|example| example.path == path);
    let further = (number..).map(|suffix| puzzle_files.example(Some(&suffix.to_string())));
    let mut places = [puzzle_files.example(None)]
        .into_iter()
        .chain(puzzle_files.examples())
        .chain(further);
    let path = places
        .find(|path| !is_taken(path))
        .expect("the names never run out");
    puzzle_files.create_year_folder()?;
    files::replace(&path, &block.text)?;
    ui::out(format_args!(
        "Saved block {number} as {}",
        files::show(&path)
    ));
    Ok(path)
}

/// Records the user's own word for a part's answer, on the example that the part runs on.
pub fn set_answer(puzzle_files: &PuzzleFiles, part: Part, answer: &str) -> Result<()> {
    let examples = Example::all(puzzle_files)?;
    let example = examples
        .iter()
        .find(|example| example.answers.guess(part).is_some())
        .or(examples.iter().find(|example| example.has_value_for(part)))
        .or(examples.first())
        .ok_or_else(|| Error::setup("there is no example yet").hint("pick its block first"))?;
    confirm(&example.path, part, answer)
}

fn confirm(example: &Path, part: Part, answer: &str) -> Result<()> {
    let answers_file = answers::path_beside(example);
    answers::record(&answers_file, part, answer)?;
    ui::say(format_args!(
        "Recorded part{part} = {answer} in {}",
        files::show(&answers_file)
    ));
    Ok(())
}

/// Holds the examples' guesses against what the solvers gave, and brings `outcomes` up to date.
///
/// A guess that a solver reproduces becomes the answer. If the solver gives another value that
/// the part emphasises, that becomes the guess. It could be a step on the way to the answer, so
/// it stays a guess until the site has accepted what the same code gives for the input.
pub fn settle(puzzle_files: &PuzzleFiles, outcomes: &mut [Outcome]) -> Result<()> {
    if outcomes.iter().all(|outcome| outcome.guess.is_none()) {
        return Ok(());
    }
    let clues = records::cached_page(puzzle_files).map(|page| clues(puzzle_files, &page));
    let history = History::load(&puzzle_files.history())?;
    for example in Example::all(puzzle_files)? {
        for part in Part::BOTH {
            let is_about_it = |outcome: &Outcome| {
                outcome.solver.part == part && outcome.input == files::show(&example.path)
            };
            let results = outcomes.iter().filter(|outcome| is_about_it(outcome));
            let (Some(guess), Some(result)) = (example.answers.guess(part), agreed(results)) else {
                continue;
            };
            let real = outcomes
                .iter()
                .filter(|outcome| outcome.solver.part == part && !outcome.example);
            let is_accepted =
                agreed(real).is_some_and(|real| history.accepted(part) == Some(&real));
            let is_emphasised = clues
                .as_ref()
                .is_some_and(|clues| clues.emphasises(part, &result));
            let likeliest = clues
                .as_ref()
                .and_then(|clues| clues.likely_answer(clues.block_with(&example.text)?, part));
            let is_reproduced = answers::matches(&result, guess) == Some(true);
            let is_doubtful =
                is_emphasised && !is_accepted && likeliest.is_some_and(|value| value != result);
            if !is_reproduced && !is_emphasised {
                continue;
            } else if !is_doubtful {
                confirm(
                    &example.path,
                    part,
                    if is_reproduced { guess } else { &result },
                )?;
            } else if !is_reproduced {
                answers::record_guess(&answers::path_beside(&example.path), part, &result)?;
                ui::note(format!(
                    "part {part} emphasises {result} too, so that is now the guess"
                ));
            }
            for outcome in outcomes.iter_mut().filter(|outcome| is_about_it(outcome)) {
                outcome.guess = Some(result.clone());
            }
        }
    }
    Ok(())
}

/// The answer that all the variants gave, if they gave one and the same.
fn agreed<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<String> {
    let mut answers = outcomes.filter_map(|outcome| outcome.answer.as_ref());
    let first = answers.next()?;
    answers.all(|answer| answer == first).then(|| first.clone())
}
