//! Saving a page's code blocks as examples, with guesses of their answers.

use std::path::{Path, PathBuf};

use super::Page;
use super::guess::{Block, Clues};
use crate::base::error::{Error, Result};
use crate::base::puzzle::Part;
use crate::base::{files, words};
use crate::store::answers::{self, Answers};
use crate::store::text::{self, LineEnds};
use crate::store::{Input, PuzzleFiles, Source};

/// A block that is now an example.
pub struct Saved {
    pub block: usize,
    pub file: PathBuf,
    /// It is false if the file held the block already.
    pub is_new: bool,
    pub guesses: Vec<(Part, String)>,
}

pub fn clues(puzzle_files: &PuzzleFiles, page: &Page) -> Clues {
    let input = text::from_file(&puzzle_files.input, LineEnds::Lf).ok();
    Clues::new(page, input.as_deref())
}

/// Saves a part's likely example and guesses its answer, unless the user has seen to that.
pub fn save_likely(puzzle_files: &PuzzleFiles, page: &Page, part: Part) -> Result<Option<Saved>> {
    let mut examples = puzzle_files.load_examples()?;
    examples.retain(|example| !example.text.trim().is_empty());
    let has_value = |example: &Input| example.answers.known_or_guessed(part).is_some();
    if examples.iter().any(has_value)
        || !puzzle_files.puzzle.has(part)
        || page.description(part).is_none()
    {
        return Ok(None);
    }
    let clues = clues(puzzle_files, page);
    let new = clues
        .likely_block(part)
        .filter(|_| part == Part::Two || examples.is_empty());
    let mut already_saved = examples
        .iter()
        .filter_map(|example| clues.block_with(&example.text));
    let block = new.or(already_saved.next());
    block
        .map(|block| save(puzzle_files, &clues, block, &[part]))
        .transpose()
}

/// Saves a code block as an example, and guesses its answers.
pub fn save_block(puzzle_files: &PuzzleFiles, clues: &Clues, number: usize) -> Result<Saved> {
    save(puzzle_files, clues, numbered(clues, number)?, &Part::BOTH)
}

/// Makes a code block the example of a part, in place of the one that was guessed.
pub fn replace_block(
    puzzle_files: &PuzzleFiles,
    clues: &Clues,
    number: usize,
    part: Part,
) -> Result<Saved> {
    let block = numbered(clues, number)?;
    for (path, text) in filled_files(puzzle_files)? {
        if block.holds(&text) || clues.block_with(&text).is_none() {
            continue;
        }
        let answers_file = answers::path_beside(&path);
        answers::drop_guess(&answers_file, part)?;
        // A mere copy of another block, with no answer or parameter, can be emptied without loss.
        let left = Answers::load(&answers_file)?;
        if left.is_empty() && left.params().is_empty() && left.guess(Part::One).is_none() {
            answers::drop_guess(&answers_file, Part::Two)?;
            files::replace(&path, "")?;
        }
    }
    save(puzzle_files, clues, block, &[part])
}

fn numbered(clues: &Clues, number: usize) -> Result<&Block> {
    let block = clues.blocks.iter().find(|block| block.number == number);
    block.ok_or_else(|| {
        let count = words::count(clues.blocks.len(), "code block");
        Error::setup(format!("there is no block {number}: the page has {count}"))
    })
}

/// The path and the text of each example file that holds something.
fn filled_files(puzzle_files: &PuzzleFiles) -> Result<Vec<(PathBuf, String)>> {
    let filled = |example: Input| match example.source {
        Source::File(path) if !example.text.trim().is_empty() => Some((path, example.text)),
        _ => None,
    };
    Ok(puzzle_files
        .load_examples()?
        .into_iter()
        .filter_map(filled)
        .collect())
}

/// Puts a block into the first example that is empty or missing, unless one holds it already.
fn save(puzzle_files: &PuzzleFiles, clues: &Clues, block: &Block, parts: &[Part]) -> Result<Saved> {
    let filled = filled_files(puzzle_files)?;
    let holder = filled.iter().find(|(_, text)| block.holds(text));
    let file = match holder {
        Some((path, _)) => path.clone(),
        None => {
            let is_free = |path: &Path| filled.iter().all(|(taken, _)| taken != path);
            let further =
                (block.number..).map(|name| puzzle_files.example(Some(&name.to_string())));
            let main = std::iter::once(puzzle_files.example(None));
            let mut places = main.chain(puzzle_files.example_files()).chain(further);
            let path = places
                .find(|path| is_free(path))
                .expect("the names never run out");
            puzzle_files.create_year_folder()?;
            files::replace(&path, &block.text)?;
            path
        }
    };

    let answers_file = answers::path_beside(&file);
    let (known, history) = (Answers::load(&answers_file)?, puzzle_files.load_history()?);
    let mut guesses = Vec::new();
    for &part in parts {
        let is_settled = known.get(part).is_some() || history.has_star(part);
        if let Some(guess) = clues.likely_answer(block, part).filter(|_| !is_settled) {
            answers::record_guess(&answers_file, part, guess)?;
            guesses.push((part, guess.into()));
        }
    }
    Ok(Saved {
        block: block.number,
        file,
        is_new: holder.is_none(),
        guesses,
    })
}
