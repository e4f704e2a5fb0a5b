//! What only a day's source can tell: which file holds a solver, and which generator feeds it.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::catalog::BuiltDay;
use crate::macros::Solver;
use crate::project::lexer::Lexeme::{Mark, Word};
use crate::project::lexer::{Lexeme, tokens};
use crate::puzzle::{Day, Part};

/// Tells one of a day's generators from the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Generator {
    Function {
        file: PathBuf,
        name: String,
    },
    /// The source shows none. If a macro makes one, it is taken to serve the whole day.
    Unseen,
}

/// A part and the name of a variant, as an attribute gives them.
type Slot = (Part, Option<String>);

#[derive(Default)]
pub struct Outline {
    files: HashMap<Slot, PathBuf>,
    generators: HashMap<Slot, Generator>,
}

impl Outline {
    pub fn of(day: &BuiltDay) -> Self {
        let mut outline = Self::default();
        let is_rust = |path: &&PathBuf| path.extension().is_some_and(|end| end == "rs");
        // The sources include those of the crates that this one depends on.
        let sources = day.launcher.sources.iter().filter(is_rust);
        let (own, others): (Vec<_>, Vec<_>) =
            sources.partition(|path| path.starts_with(&day.krate.dir));
        for file in others.into_iter().chain(own) {
            let source = fs::read_to_string(file).unwrap_or_default();
            if source.contains("aoc") {
                outline.read(file, &source, day.puzzle.day);
            }
        }
        outline
    }

    pub fn file_of(&self, solver: &Solver) -> Option<PathBuf> {
        self.files.get(&(solver.part, solver.name.clone())).cloned()
    }

    /// As in the macros, a variant without a generator of its own name has its part's.
    pub fn generator_of(&self, solver: &Solver) -> Generator {
        let names = [solver.name.clone(), None].into_iter();
        let mut found = names.filter_map(|name| self.generators.get(&(solver.part, name)));
        found.next().cloned().unwrap_or(Generator::Unseen)
    }

    fn read(&mut self, file: &Path, source: &str, day: Day) {
        let tokens: Vec<Lexeme> = tokens(source).into_iter().map(|(_, token)| token).collect();
        for start in 0..tokens.len() {
            match &tokens[start..] {
                [Word("aoc"), Mark('('), rest @ ..] => {
                    self.files
                        .extend(slots(rest, day).map(|slot| (slot, file.into())));
                }
                [Word("aoc_generator"), Mark('('), rest @ ..] => {
                    let name = rest.windows(2).find_map(|pair| match pair {
                        [Word("fn"), Word(name)] => Some(name.to_string()),
                        _ => None,
                    });
                    let generator = Generator::Function {
                        file: file.into(),
                        name: name.unwrap_or_default(),
                    };
                    self.generators
                        .extend(slots(rest, day).map(|slot| (slot, generator.clone())));
                }
                _ => {}
            }
        }
    }
}

/// What an attribute's arguments, `DAY, PART, NAME`, claim of `day`. Without a valid part, they
/// claim both.
fn slots(arguments: &[Lexeme], day: Day) -> impl Iterator<Item = Slot> {
    let arguments = arguments.iter().take_while(|&&token| token != Mark(')'));
    let mut words = arguments.filter_map(|token| match *token {
        Word(word) => Some(word),
        _ => None,
    });
    let is_of_day = words.next().is_some_and(|word| word.parse() == Ok(day));
    let only: Option<Part> = words.next().and_then(|word| word.parse().ok());
    let name = words.next().map(String::from);
    let parts = Part::BOTH
        .into_iter()
        .filter(move |&part| is_of_day && only.is_none_or(|only| only == part));
    parts.map(move |part| (part, name.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generators_are_shared_as_the_macros_share_them() {
        let apart =
            "#[aoc_generator(day1, part1)] fn a() {} #[aoc_generator(day1, part2)] fn b() {}";
        let stacked = "#[aoc_generator(day1, part1)] #[aoc_generator(day1, part2)] pub fn a() {}";
        let named =
            "#[aoc_generator(day1)] fn a() {} #[aoc_generator(day1, part2, Fast)] fn b() {}";
        let elsewhere = "// #[aoc_generator(day1, part2)]\n#[aoc_generator(day2, part2)] fn b() {}";
        for (source, variant, is_shared) in [
            (apart, None, false),
            (stacked, None, true),
            (named, None, true),
            (named, Some("Other"), true),
            (named, Some("Fast"), false),
            (elsewhere, None, true),
        ] {
            let (mut outline, day) = (Outline::default(), Day::FIRST);
            outline.read(Path::new("lib.rs"), source, day);
            let [first, second] = Part::BOTH.map(|part| {
                let name = variant.map(String::from);
                outline.generator_of(&Solver { day, part, name })
            });
            assert_eq!(first == second, is_shared, "{source} {variant:?}");
        }
    }
}
