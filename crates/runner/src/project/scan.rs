//! Guessing from its source which days a crate holds.
//!
//! The guess only decides which crates to build. It errs towards too many days: `cfg` and macros
//! mean that only the compiler knows, and its list is the one that runs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::lexer::Lexeme::{Mark, Text, Word};
use super::lexer::{Lexeme, tokens};
use crate::files;
use crate::puzzle::{Day, Year};

pub struct Scan {
    /// In order. Empty if the source does not say.
    pub years: Vec<Year>,
    /// In order.
    pub days: Vec<Day>,
    pub has_solvers: bool,
    /// A macro makes solvers, or the source is broken, so there may be more than `days`.
    pub is_open: bool,
    /// Nothing in the source could add a day or switch one off, so the compiler would agree.
    pub is_exact: bool,
    pub solvers_in_binary: Option<PathBuf>,
}

impl Scan {
    pub fn of(name: &str, library: Option<&Path>, binaries: &[PathBuf]) -> Self {
        let mut library = library.map(Findings::from_root).unwrap_or_default();
        let mut solvers_in_binary = None;
        if library.days.is_empty() && !library.may_hide_days {
            for path in binaries {
                let binary = Findings::from_root(path);
                if !binary.days.is_empty() {
                    solvers_in_binary = Some(path.clone());
                }
            }
        }
        let has_solvers = !library.days.is_empty() || library.may_hide_days;
        // With `aoc_lib!` and no attribute in sight, another crate's macro may hold them.
        let is_open = library.may_hide_days || !has_solvers && !library.years.is_empty();
        if is_open {
            library.days.append(&mut library.mentioned_days);
        }
        if has_solvers && library.years.is_empty() {
            let mut numbers = name.split(|c: char| !c.is_ascii_digit());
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
            is_exact: !is_open && !library.has_conditions,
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
    /// Some of the code that was read may not be compiled.
    has_conditions: bool,
    /// The files that were read.
    paths: Vec<PathBuf>,
}

impl Findings {
    /// Reads a crate root and every file that it may bring in: those that a word names, as
    /// `mod` does, or that a string leads to, as `#[path]`, `include!` and `automod::dir!` do.
    fn from_root(root: &Path) -> Self {
        let mut findings = Self::default();
        let mut unread = BTreeSet::from_iter(files::walk(root.parent().unwrap_or(root)));
        unread.retain(|file| files::name(file).ends_with(".rs"));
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

            let texts = tokens.iter().filter_map(|token| match *token {
                Text(text) if !text.is_empty() => Some(text),
                _ => None,
            });
            let texts: Vec<&str> = texts.collect();
            queue.extend(unread.extract_if(.., |file| {
                let folder = file.parent().unwrap_or(file);
                let module = match files::name(file) {
                    "mod.rs" => files::name(folder),
                    name => name.trim_end_matches(".rs"),
                };
                let is_declared = tokens
                    .windows(3)
                    .any(|words| words == [Word("mod"), Word(module), Mark(';')]);
                let may_be_meant = || {
                    tokens.contains(&Word(module))
                        || texts
                            .iter()
                            .any(|text| file.ends_with(text) || folder.ends_with(text))
                };
                let is_doubtful = !is_declared && may_be_meant();
                findings.has_conditions |= is_doubtful;
                is_declared || is_doubtful
            }));
            let named = texts.iter().filter(|text| text.ends_with(".rs"));
            let named = named.filter_map(|text| path.with_file_name(text).canonicalize().ok());
            queue.extend(named.filter(|file| *file != path && !findings.paths.contains(file)));
            findings.paths.push(path);
        }
        findings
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
                // The day comes from a macro's variable, or an unclosed quote may hide attributes
                // from the scan.
                [Word("aoc"), Mark('('), Mark('$' | '['), ..] | [Mark('"'), ..] => {
                    self.may_hide_days = true
                }
                [Word("aoc"), Mark('('), Word(word), ..] => self.days.extend(day(word)),
                [Word("cfg"), Mark('('), Word("test"), Mark(')'), ..] => {}
                [Word("cfg" | "cfg_attr" | "macro_rules"), ..] => self.has_conditions = true,
                [Word(word), next, ..] if next != Mark(':') => {
                    self.mentioned_days.extend(day(word))
                }
                _ => {}
            }
        }
    }
}
