//! Choosing what a day runs on.

use std::io::{self, IsTerminal};

use super::fetching;
use crate::base::error::{Error, Exit, Result};
use crate::base::{files, words};
use crate::build::BuiltDay;
use crate::report;
use crate::store::{Input, InputChoice, PuzzleFiles, Source};

/// Does `work` on each day with its inputs: those that were chosen, or the examples in place of an
/// input that cannot be had. Returns the errors of the days that have nothing to run on.
pub fn for_each_day<'a>(
    days: &'a [BuiltDay<'a>],
    choice: &InputChoice,
    mut work: impl FnMut(&'a BuiltDay<'a>, &[Input]) -> Result<()>,
) -> Result<Vec<Error>> {
    let (mut errors, mut without_input) = (Vec::<Error>::new(), Vec::new());
    for day in days {
        let puzzle_files = PuzzleFiles::of_day(day);
        // After one download has failed, the next would fail in the same way.
        let may_download =
            *choice == InputChoice::Own && errors.iter().all(|error| error.exit != Exit::Site);
        let downloaded = may_download.then(|| fetching::input_if_possible(&puzzle_files));
        match downloaded
            .transpose()
            .and_then(|_| load(&puzzle_files, choice))
        {
            Ok(inputs) => {
                report::inputs::loaded(day, &inputs);
                work(day, &inputs)?;
                if *choice == InputChoice::Own && !puzzle_files.has_input() {
                    without_input.push(puzzle_files);
                }
            }
            Err(error) => errors.push(error),
        }
    }
    if let [first, others @ ..] = &without_input[..] {
        let others = match others.len() {
            0 => String::new(),
            count => format!(" (likewise {})", words::count(count, "other day")),
        };
        report::note(format!(
            "{} has no input yet, so it ran on its example{others}",
            first.puzzle
        ));
        report::hint(report::inputs::advice(first));
    }
    Ok(errors)
}

fn load(puzzle_files: &PuzzleFiles, choice: &InputChoice) -> Result<Vec<Input>> {
    let examples = |also: &str| {
        let place = files::show(&puzzle_files.example(None));
        let none = Error::setup(format!("{} has {also}no example", puzzle_files.puzzle));
        let examples = puzzle_files.load_examples()?;
        let examples = Some(examples).filter(|examples| !examples.is_empty());
        examples.ok_or(none.hint(format!("save an example as {place}")))
    };
    match choice {
        InputChoice::Given(source, params) => {
            if *source == Source::Stdin && io::stdin().is_terminal() {
                let keys = if cfg!(windows) {
                    "Ctrl-Z, Enter"
                } else {
                    "Ctrl-D"
                };
                report::note(format!("paste the input, then press {keys}"));
            }
            Ok(vec![puzzle_files.load_given(source, params)?])
        }
        InputChoice::Examples => examples(""),
        InputChoice::Own => match puzzle_files.load_own()? {
            Some(own) => Ok(vec![own]),
            None => {
                puzzle_files.refuse_misnamed_input()?;
                examples("no input and ")
                    .map_err(|error| error.hint(report::inputs::advice(puzzle_files)))
            }
        },
    }
}
