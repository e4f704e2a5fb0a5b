//! Guessing from its source which days a crate holds.
//!
//! The guess only decides which crates to build. It errs towards too many days: `cfg` and macros
//! mean that only the compiler knows, and its list is the one that runs.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::DayCrate;
use super::lexer::Lexeme::{Mark, Text, Word};
use super::lexer::{Lexeme, tokens};
use crate::files;
use crate::puzzle::{Day, Year};
use crate::stamps::Stamps;

#[derive(Default, Serialize, Deserialize)]
pub struct Scan {
    /// In order. Empty if the source does not say.
    pub years: Vec<Year>,
    /// In order.
    pub days: Vec<Day>,
    pub has_solvers: bool,
    /// A macro makes solvers, or the source is broken, so there may be more than `days`.
    pub is_open: bool,
    pub solvers_in_binary: Option<PathBuf>,
    pub stamps: Stamps,
}

impl Scan {
    pub fn of(krate: &DayCrate) -> Self {
        let started = SystemTime::now();
        let mut library = krate
            .library
            .as_deref()
            .map(Findings::from_root)
            .unwrap_or_default();
        let mut solvers_in_binary = None;
        if library.days.is_empty() && !library.may_hide_days {
            for path in &krate.binaries {
                let binary = Findings::from_root(path);
                if !binary.days.is_empty() {
                    solvers_in_binary = Some(path.clone());
                }
                library.paths.extend(binary.paths);
            }
        }
        let has_solvers = !library.days.is_empty() || library.may_hide_days;
        // With `aoc_lib!` and no attribute in sight, another crate's macro may hold them.
        let is_open = library.may_hide_days || !has_solvers && !library.years.is_empty();
        if is_open {
            library.days.append(&mut library.mentioned_days);
        }
        if has_solvers && library.years.is_empty() {
            let mut numbers = krate.name.split(|c: char| !c.is_ascii_digit());
            library
                .years
                .extend(numbers.find_map(|number| number.parse::<Year>().ok()));
        }
        Self {
            years: library.years.into_iter().collect(),
            days: library.days.into_iter().collect(),
            has_solvers,
            is_open,
            solvers_in_binary,
            stamps: Stamps::take(library.paths, started),
        }
    }

    /// The crate's only day, where the source leaves no room for another.
    pub fn sole_day(&self) -> Option<Day> {
        self.days
            .first()
            .copied()
            .filter(|_| self.days.len() == 1 && !self.is_open)
    }
}

#[derive(Default)]
struct Findings {
    years: BTreeSet<Year>,
    /// Days named in an `aoc(..)` attribute.
    days: BTreeSet<Day>,
    /// Days named anywhere, such as in a macro's arguments.
    mentioned_days: BTreeSet<Day>,
    may_hide_days: bool,
    /// The files and folders that were read.
    paths: Vec<PathBuf>,
}

impl Findings {
    /// Reads a crate root and every file that it may bring in: those that a word names, as
    /// `mod` does, or that a string leads to, as `#[path]`, `include!` and `automod::dir!` do.
    fn from_root(root: &Path) -> Self {
        let mut findings = Self::default();
        let mut unread = BTreeSet::new();
        findings.collect_files(root.parent().unwrap_or(root), &mut unread);
        unread.remove(root);

        let mut queue = vec![root.to_path_buf()];
        while let Some(path) = queue.pop() {
            let bytes = fs::read(&path).unwrap_or_default();
            let (source, ..) = encoding_rs::UTF_8.decode(&bytes);
            let tokens: Vec<Lexeme> = tokens(&source)
                .into_iter()
                .map(|(_, token)| token)
                .collect();
            findings.note(&tokens);

            let mut words = HashSet::new();
            let mut texts = Vec::new();
            for token in &tokens {
                match *token {
                    Word(word) => drop(words.insert(word)),
                    Text(text) if !text.is_empty() => texts.push(text),
                    _ => {}
                }
            }
            queue.extend(unread.extract_if(.., |file| {
                let folder = file.parent().unwrap_or(file);
                let stem = files::name(file).trim_end_matches(".rs");
                words.contains(if stem == "mod" {
                    files::name(folder)
                } else {
                    stem
                }) || texts
                    .iter()
                    .any(|text| file.ends_with(text) || folder.ends_with(text))
            }));
            let named = texts.iter().filter(|text| text.ends_with(".rs"));
            let named = named.filter_map(|text| path.with_file_name(text).canonicalize().ok());
            queue.extend(named.filter(|file| *file != path && !findings.paths.contains(file)));
            findings.paths.push(path);
        }
        findings
    }

    fn collect_files(&mut self, folder: &Path, found: &mut BTreeSet<PathBuf>) {
        self.paths.push(folder.into());
        for path in files::list(folder) {
            let name = files::name(&path);
            if name.ends_with(".rs") {
                found.insert(path);
            } else if path.symlink_metadata().is_ok_and(|file| file.is_dir())
                && !(name.starts_with('.') || name == "target" || path.join("Cargo.toml").exists())
            {
                self.collect_files(&path, found);
            }
        }
    }

    fn note(&mut self, tokens: &[Lexeme]) {
        let day = |word: &str| {
            word.starts_with("day")
                .then(|| word.parse::<Day>().ok())
                .flatten()
        };
        for start in 0..tokens.len() {
            match tokens[start..] {
                [
                    Word("aoc_lib"),
                    Mark('!'),
                    _,
                    Word("year"),
                    Mark('='),
                    Word(year),
                    ..,
                ] => {
                    self.years.extend(year.parse::<Year>());
                }
                // A macro's variable, or a stray quote that may have made strings of attributes.
                [Word("aoc"), Mark('('), Mark('$' | '['), ..] | [Mark('"'), ..] => {
                    self.may_hide_days = true
                }
                [Word("aoc"), Mark('('), Word(word), ..] => self.days.extend(day(word)),
                [Word(word), next, ..] if next != Mark(':') => {
                    self.mentioned_days.extend(day(word))
                }
                _ => {}
            }
        }
    }
}
