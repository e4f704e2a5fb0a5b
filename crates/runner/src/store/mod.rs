//! The files that belong to a puzzle: its input, examples, answers, history and page.

pub mod answers;
pub mod backup;
mod examples;
pub mod history;
mod input;
mod privacy;
mod records;
pub mod text;

/// The toolkit's example tests read the same formats, so the runner compiles its code for them.
#[path = "../../toolkit/formats"]
mod formats {
    pub mod answers;
    pub mod decode;
    pub mod small;
    pub mod variable;
}

use std::fs::File;
use std::path::{Path, PathBuf};

pub use self::examples::Use;
pub use self::input::{Input, InputChoice, Source};
pub use self::records::Replaced;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::puzzle::Puzzle;
use crate::build::BuiltDay;
use crate::project::{CLASSIC_INPUTS, DayCrate, INPUTS, Project};

const EXAMPLES: &str = "examples";
const HISTORY: &str = "history.toml";

/// Where one puzzle's files are, or will be.
pub struct PuzzleFiles<'a> {
    pub project: &'a Project,
    pub puzzle: Puzzle,
    /// The user's own input.
    pub input: PathBuf,
    /// The crate that has the puzzle's code, or would get it.
    krate: Option<&'a DayCrate>,
}

impl<'a> PuzzleFiles<'a> {
    pub fn new(project: &'a Project, puzzle: Puzzle) -> Self {
        Self::of_crate(
            project,
            puzzle,
            project
                .crate_with(puzzle)
                .or(project.year_crate(puzzle.year))
                .or(project.root_crate()),
        )
    }

    pub fn of_day(day: &BuiltDay<'a>) -> Self {
        Self::of_crate(day.project, day.puzzle, Some(day.krate))
    }

    fn of_crate(project: &'a Project, puzzle: Puzzle, krate: Option<&'a DayCrate>) -> Self {
        let mut files = Self {
            project,
            puzzle,
            input: PathBuf::new(),
            krate,
        };
        let mut places = files.input_places().into_iter();
        files.input = places
            .find(|path| files::exists(path))
            .unwrap_or_else(|| files.place_for_download());
        files
    }

    /// Where the input is looked for, in order. cargo-aoc names it `day1.txt`, but people who save
    /// it by hand often write `day01.txt`.
    fn input_places(&self) -> Vec<PathBuf> {
        let classic = self.classic_input();
        let padded = classic
            .as_ref()
            .map(|path| path.with_file_name(format!("{}.txt", self.stem())));
        [Some(self.usual_input()), classic, padded]
            .into_iter()
            .flatten()
            .collect()
    }

    /// Whether an example was pasted where the user's own input belongs.
    pub fn input_is_an_example(&self) -> bool {
        let text = |path: &Path| text::from_file(path, text::LineEnds::Lf).ok();
        let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
        // No encoding makes a text four times as long, so a large input need not be read again.
        let could_match = |example: &&PathBuf| size(example) > size(&self.input) / 4;
        self.example_files()
            .iter()
            .filter(could_match)
            .any(|example| text(example) == text(&self.input))
    }

    fn place_for_download(&self) -> PathBuf {
        let has_classic_dir = self.classic_dir().is_some_and(|dir| dir.is_dir());
        // A cargo-aoc project may have no inputs yet, but its `aoc_main!` will look there.
        let is_classic_project = || {
            self.project
                .year_crate(self.puzzle.year)
                .is_some_and(|krate| krate.is_classic)
                && !files::list(&self.year_dir())
                    .iter()
                    .any(|path| is_text(path))
        };
        self.classic_input()
            .filter(|_| has_classic_dir || is_classic_project())
            .unwrap_or_else(|| self.usual_input())
    }

    /// The folder in which cargo-aoc would keep the inputs of all years.
    fn classic_dir(&self) -> Option<PathBuf> {
        self.krate.map(DayCrate::classic_inputs)
    }

    fn classic_input(&self) -> Option<PathBuf> {
        let Puzzle { year, day } = self.puzzle;
        let folder = self.classic_dir()?.join(year.to_string());
        Some(folder.join(format!("day{day}.txt")))
    }

    fn usual_input(&self) -> PathBuf {
        self.year_dir().join(format!("{}.txt", self.stem()))
    }

    fn year_dir(&self) -> PathBuf {
        self.project
            .root
            .join(INPUTS)
            .join(self.puzzle.year.to_string())
    }

    /// How the names of the puzzle's files start, such as `day02`.
    pub fn stem(&self) -> String {
        format!("day{:02}", self.puzzle.day)
    }

    /// Waits for other commands that change the project's answers and histories.
    pub fn lock(&self) -> Result<File> {
        files::lock(&self.project.work_dir.join("site.lock"), "command")
    }

    pub fn has_input(&self) -> bool {
        files::exists(&self.input)
    }

    pub fn answers(&self) -> PathBuf {
        answers::path_beside(&self.input)
    }

    /// The history is beside the input, unless it stayed behind when the user moved the input.
    pub fn history(&self) -> PathBuf {
        let inputs = std::iter::once(self.input.clone()).chain(self.input_places());
        let mut places = inputs.map(|input| input.with_extension(HISTORY));
        places
            .find(|path| path.exists())
            .unwrap_or(self.input.with_extension(HISTORY))
    }

    pub fn page(&self) -> PathBuf {
        self.input.with_extension("html")
    }

    /// The first example, or with a name a further one.
    pub fn example(&self, name: Option<&str>) -> PathBuf {
        let suffix = name.map(|name| format!("-{name}")).unwrap_or_default();
        self.year_dir()
            .join(EXAMPLES)
            .join(format!("{}{suffix}.txt", self.stem()))
    }

    pub fn small_examples(&self) -> PathBuf {
        self.example(None).with_extension(formats::small::ENDING)
    }

    /// The examples that have a file each, the unnamed one first.
    pub fn example_files(&self) -> Vec<PathBuf> {
        let first = self.example(None);
        let mut examples = self.named_in(&self.year_dir().join(EXAMPLES));
        examples.splice(..0, first.exists().then_some(first));
        examples
    }

    /// Other people's inputs: `dayDD-NAME.txt`, with answers beside it.
    pub fn other_inputs(&self) -> Vec<PathBuf> {
        let mut inputs = self.named_in(&self.year_dir());
        inputs.retain(|input| answers::path_beside(input).exists());
        inputs
    }

    fn named_in(&self, folder: &Path) -> Vec<PathBuf> {
        let prefix = format!("{}-", self.stem());
        files::list(folder)
            .into_iter()
            .filter(|path| is_text(path) && files::name(path).starts_with(&prefix))
            .collect()
    }

    /// Fails if a file in a folder for inputs was probably meant to be this puzzle's input.
    pub fn refuse_misnamed_input(&self) -> Result<()> {
        let year = self.puzzle.year;
        let is_default_year = self.project.year(None).is_ok_and(|usual| usual == year);
        let folders = [INPUTS, CLASSIC_INPUTS].map(|name| self.project.root.join(name));
        let mut candidates = Vec::new();
        for folder in folders.iter().chain(&self.classic_dir()) {
            candidates.extend(files::list(&folder.join(year.to_string())));
            if is_default_year {
                candidates.extend(files::list(folder));
            }
        }
        candidates.retain(|path| path.is_file());
        let known = self.other_inputs();
        let is_meant =
            |path: &&PathBuf| !known.contains(path) && could_name(files::name(path), self.puzzle);
        let Some(found) = candidates.iter().find(is_meant) else {
            return Ok(());
        };
        let message = format!(
            "{} has no input, but {} looks like it",
            self.puzzle,
            files::show(found)
        );
        Err(Error::setup(message).hint(format!("move it to {}", files::show(&self.input))))
    }
}

fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "txt")
}

/// Whether a file name reads as "the input of `puzzle`": `day2.txt`, `02.in`, `Day_02.txt.txt`,
/// or what a browser calls any day's download.
fn could_name(name: &str, puzzle: Puzzle) -> bool {
    const WORDS: [&str; 9] = [
        "", "aoc", "d", "day", "in", "input", "puzzle", "text", "txt",
    ];
    let name = name.to_lowercase();
    let only_plain_words = name
        .split(|c: char| !c.is_alphabetic())
        .all(|word| WORDS.contains(&word));
    // A browser marks a second download "(1)".
    let original = name.split('(').next().unwrap_or_default();
    let mut numbers = original
        .split(|c: char| !c.is_ascii_digit())
        .filter(|number| !number.is_empty() && number.parse() != Ok(puzzle.year));
    only_plain_words
        && numbers.next().map_or(name.starts_with("input"), |number| {
            number.parse() == Ok(puzzle.day)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_people_give_an_input() {
        let puzzle = Puzzle {
            year: "2022".parse().unwrap(),
            day: "2".parse().unwrap(),
        };
        for name in [
            "day2.txt",
            "02.in",
            "Day_02.txt.txt",
            "day02",
            "2022-02.txt",
            "input (1).txt",
            "day02 (1).txt",
        ] {
            assert!(could_name(name, puzzle), "{name}");
        }
        for name in [
            "day12.txt",
            "day20.txt",
            "day02.answers.toml",
            "day02.html",
            "day02.txt.1.bak",
            "2022",
            "examples",
        ] {
            assert!(!could_name(name, puzzle), "{name}");
        }
    }
}
