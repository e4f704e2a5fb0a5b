//! A puzzle's examples: which parts run on which, and changing their answers.

use std::path::PathBuf;

use super::answers::{self, Answers};
use super::{Input, PuzzleFiles, Source};
use crate::base::error::Result;
use crate::base::files;
use crate::base::puzzle::Part;

/// What a part does with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// It runs, and a failure is a fault.
    Counts,
    /// It may run so that the user sees the result, which fails, blocks and delays nothing.
    IsOnlyShown,
    IsSkipped,
}

/// An example counts only where it has an answer or a guess. One that has none at all is shown,
/// and so is the first for a part that no example counts for.
fn uses(examples: &[&Answers], part: Part) -> Vec<Use> {
    let counts = |answers: &Answers, part| answers.known_or_guessed(part).is_some();
    let any_counts = examples.iter().any(|answers| counts(answers, part));
    let use_of = |(index, answers): (usize, &&Answers)| {
        let is_blank = !Part::BOTH.iter().any(|&part| counts(answers, part));
        if counts(answers, part) {
            Use::Counts
        } else if is_blank || index == 0 && !any_counts {
            Use::IsOnlyShown
        } else {
            Use::IsSkipped
        }
    };
    examples.iter().enumerate().map(use_of).collect()
}

impl PuzzleFiles<'_> {
    /// The examples, the main one first. The empty one that `new` leaves is among them only if
    /// there is no other.
    pub fn load_examples(&self) -> Result<Vec<Input>> {
        let mut examples = Vec::new();
        for path in self.example_files() {
            examples.push(self.load(Source::File(path))?);
        }
        for (text, answers) in answers::load_small(&self.small_examples())? {
            let source = Source::Small(self.small_examples(), text);
            let text = self.read_text(&source)?;
            examples.push(Input::new(source, text, answers));
        }
        if !examples.iter().all(Input::is_placeholder) {
            examples.retain(|example| !example.is_placeholder());
        }
        for part in Part::BOTH {
            let answers = Vec::from_iter(examples.iter().map(|example| &example.answers));
            for (usage, example) in uses(&answers, part).into_iter().zip(&mut examples) {
                example.uses[part.index()] = usage;
            }
        }
        Ok(examples)
    }

    /// The files among the examples that name this day but that nothing reads, such as `day6b.txt`.
    pub fn misnamed_examples(&self) -> Vec<PathBuf> {
        let main = self.example(None);
        let mut read = self.example_files();
        let beside = read
            .iter()
            .chain([&main])
            .map(|file| answers::path_beside(file));
        read.extend(Vec::from_iter(beside.chain([self.small_examples()])));
        // Some file systems ignore letter case.
        let read = Vec::from_iter(read.iter().flat_map(|file| file.canonicalize()));
        let is_misnamed = |file: &PathBuf| {
            let name = files::name(file).to_lowercase();
            let after_word = name.strip_prefix("day").unwrap_or_default();
            let number = after_word.split(|c: char| !c.is_ascii_digit()).next();
            number.is_some_and(|number| number.parse() == Ok(self.puzzle.day))
                && (name.ends_with(".txt") || name.ends_with(".toml"))
                && file.canonicalize().is_ok_and(|file| !read.contains(&file))
        };
        let found = files::list(main.parent().unwrap_or(&main));
        found.into_iter().filter(is_misnamed).collect()
    }

    /// Sets an example's answer for a part, or clears it. Either way, its guess is gone.
    pub fn set_example_answer(
        &self,
        example: &Source,
        part: Part,
        answer: Option<&str>,
    ) -> Result<()> {
        self.create_year_folder()?;
        match example {
            Source::File(path) => answers::record(&answers::path_beside(path), part, answer),
            Source::Small(path, text) => answers::record_small(path, part, text, answer),
            Source::Stdin => unreachable!("standard input is never an example"),
        }
    }
}

#[test]
fn an_example_counts_only_where_it_has_an_answer_or_a_guess() {
    use Use::*;
    let table: [(&[&str], &[Use]); 7] = [
        (&["part2 = 1"], &[Counts]),
        (&["guess.part2 = 1"], &[Counts]),
        (&[""], &[IsOnlyShown]),
        (&["part1 = 1", "part1 = 2"], &[IsOnlyShown, IsSkipped]),
        (&["part1 = 1", "part2 = 2"], &[IsSkipped, Counts]),
        (
            &["guess.part1 = 1", "guess.part2 = 2"],
            &[IsSkipped, Counts],
        ),
        (&["part2 = 1", "params.row = 1"], &[Counts, IsOnlyShown]),
    ];
    for (files, expected) in table {
        let answers = Vec::from_iter(files.iter().map(|text| Answers::parse(text).unwrap()));
        assert_eq!(
            uses(&Vec::from_iter(&answers), Part::Two),
            expected,
            "{files:?}"
        );
    }
}
