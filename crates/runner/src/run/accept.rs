//! Recording a solver's answer as the right one, for `check --accept`.

use std::path::PathBuf;

use super::Outcome;
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::Part;
use crate::store::answers::{self, Answers};
use crate::store::{Input, PuzzleFiles};

/// Records `answer` beside the input, unless something speaks against it, and returns the file.
/// `outcomes` are the day's, its examples' included.
pub fn record(
    puzzle_files: &PuzzleFiles,
    input: &Input,
    part: Part,
    answer: &str,
    outcomes: &[Outcome],
) -> Result<PathBuf> {
    let refuse = |reason: &str| {
        let message = format!("on {}, {reason}, so nothing is recorded", input.source);
        Err(Error::new(Exit::Failure, message))
    };
    let Some(path) = input.source.answers_file() else {
        return refuse("there is no file to keep answers beside");
    };
    let mut of_part = outcomes
        .iter()
        .filter(|outcome| outcome.solver.part == part);
    if of_part.any(|outcome| outcome.mismatch().is_some()) {
        return refuse(&format!("part {part} is in doubt while its example fails"));
    } else if input.text.is_empty() {
        return refuse("the file is empty");
    } else if input.is_own && puzzle_files.input_is_an_example() {
        return refuse("the file holds the example");
    }

    // While the solver ran, the input may have been replaced, or the site may have given a verdict.
    let _lock = puzzle_files.lock()?;
    if !puzzle_files.still_holds(input) {
        return refuse("the file changed while the solver ran");
    } else if Answers::load(&path)?.get(part) != input.answers.get(part) {
        return refuse(&format!(
            "another answer for part {part} was recorded meanwhile"
        ));
    } else if input.is_own
        && let Some(verdict) = puzzle_files.load_history()?.rules_out(part, answer)
    {
        return refuse(&verdict.against(answer));
    }
    answers::record(&path, part, Some(answer)).map(|()| path)
}
