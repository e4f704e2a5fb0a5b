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

    fn holding(puzzle_files: &PuzzleFiles, block: &Block) -> Result<Option<PathBuf>> {
        let mut examples = Self::all(puzzle_files)?.into_iter();
        Ok(examples
            .find(|example| block.holds(&example.text))
            .map(|example| example.path))
    }

    fn has_value_for(&self, part: Part) -> bool {
        self.answers
            .get(part)
            .or(self.answers.guess(part))
            .is_some()
    }

    /// Weighs a part's guess against a solver's `result`, and returns what is now expected.
    ///
    /// A guess that the solver reproduces becomes the answer. Any other value that the part
    /// emphasises could be a step on the way to the answer, so it only becomes the guess, until
    /// the same code has earned the part's star.
    fn revise_guess(
        &self,
        part: Part,
        result: &str,
        clues: Option<&Clues>,
        has_star: bool,
    ) -> Result<Option<String>> {
        let Some(guess) = self.answers.guess(part) else {
            return Ok(None);
        };
        let answers_file = answers::path_beside(&self.path);
        let is_reproduced = answers::matches(result, guess) == Some(true);
        let is_emphasised = clues.is_some_and(|clues| clues.emphasises(part, result));
        let likeliest =
            clues.and_then(|clues| clues.likely_answer(clues.block_with(&self.text)?, part));
        let may_be_a_step =
            is_emphasised && !has_star && likeliest.is_some_and(|value| value != result);
        let expected = if is_emphasised { result } else { guess };
        if may_be_a_step {
            if !is_reproduced {
                answers::record_guess(&answers_file, part, result)?;
                ui::note(format!(
                    "the text of part {part} also highlights {result}, so that is now the guessed answer"
                ));
            }
        } else if is_reproduced || is_emphasised {
            confirm(&self.path, part, expected)?;
        } else if has_star {
            answers::drop_guess(&answers_file, part)?;
            return Ok(None);
        }
        Ok(Some(expected.into()))
    }
}

fn clues(puzzle_files: &PuzzleFiles, page: &Page) -> Clues {
    let input = text::from_file(&puzzle_files.input, LineEnds::Unify).ok();
    Clues::new(page, input.as_ref().map(|input| input.text.as_str()))
}

pub fn blocks(puzzle_files: &PuzzleFiles, page: &Page) -> Vec<Block> {
    clues(puzzle_files, page).blocks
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
        // Without a guessed answer, nothing would mark the block as a guess, and it could fail a check.
        Some(block) if new.is_some() && clues.likely_answer(block, part).is_none() => {
            let number = block.number;
            ui::note(format!(
                "block {number} may be the example, but its answer is not clear; the key e saves it"
            ));
            Ok(())
        }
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
    let block = numbered(&clues, number)?;
    if let Some(same) = Example::holding(puzzle_files, block)? {
        ui::out(format_args!(
            "Block {number} is already saved as {}",
            files::show(&same)
        ));
    }
    adopt(puzzle_files, &clues, block, &Part::BOTH)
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
        // An example that is still a copy of the page's block, and has no answer or parameter, can
        // be emptied without loss.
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
    let example = Example::holding(puzzle_files, block)?;
    let example = example.map_or_else(|| store(puzzle_files, block), Ok)?;
    let answers_file = answers::path_beside(&example);
    let known = Answers::load(&answers_file)?;
    for &part in parts.iter().filter(|&&part| known.get(part).is_none()) {
        match clues.likely_answer(block, part) {
            Some(answer) => {
                answers::record_guess(&answers_file, part, answer)?;
                let number = block.number;
                ui::out(format_args!(
                    "Guessed that block {number} gives {answer} in part {part}"
                ));
            }
            None if part == block.part => {
                ui::note(format!("its answers go in {}", files::show(&answers_file)));
            }
            None => {}
        }
    }
    Ok(())
}

/// Fills an empty example with a block, or else adds one.
fn store(puzzle_files: &PuzzleFiles, block: &Block) -> Result<PathBuf> {
    let number = block.number;
    let examples = Example::all(puzzle_files)?;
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
pub fn settle(puzzle_files: &PuzzleFiles, outcomes: &mut [Outcome]) -> Result<()> {
    if outcomes.iter().all(|outcome| outcome.guess.is_none()) {
        return Ok(());
    }
    let clues = records::cached_page(puzzle_files).map(|page| clues(puzzle_files, &page));
    let history = History::load(&puzzle_files.history())?;
    let examples = Example::all(puzzle_files)?;
    for part in Part::BOTH {
        let of_part = outcomes
            .iter_mut()
            .filter(|outcome| outcome.solver.part == part);
        let (mut on_examples, on_input): (Vec<_>, Vec<_>) =
            of_part.partition(|outcome| outcome.example);
        let has_star =
            agreed(&on_input).is_some_and(|answer| history.accepted(part) == Some(&answer));
        for example in &examples {
            let name = files::show(&example.path);
            let results: Vec<_> = on_examples
                .extract_if(.., |outcome| outcome.input == name)
                .collect();
            if let Some(result) = agreed(&results) {
                let guess = example.revise_guess(part, &result, clues.as_ref(), has_star)?;
                results
                    .into_iter()
                    .for_each(|outcome| outcome.guess = guess.clone());
            }
        }
    }
    Ok(())
}

/// The answer that the variants gave, if they gave one and the same.
fn agreed(outcomes: &[&mut Outcome]) -> Option<String> {
    let mut answers = outcomes
        .iter()
        .filter_map(|outcome| outcome.answer.as_ref());
    let first = answers.next()?;
    answers.all(|answer| answer == first).then(|| first.clone())
}
