//! What a crate's source says about its days.
//!
//! It errs towards too many days: `cfg` and macros mean that only the compiler knows, and its list
//! is the one that runs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use super::lexer::Lexeme::{Mark, Text, Word};
use super::lexer::{Lexeme, tokens};
use crate::base::files;
use crate::base::puzzle::{Day, Part, Year};

/// How code writes a CR that it expects in its input. A line of progress, such as `"\r{done}"`,
/// has none of these.
const CARRIAGE_RETURNS: [&str; 4] = [r"\r\n", r"\n\r", r"'\r'", r#""\r""#];

#[derive(Default)]
pub struct Scan {
    /// It is empty if the source does not say.
    pub years: BTreeSet<Year>,
    pub days: BTreeSet<Day>,
    /// The days that share a file with a `todo!()`.
    pub unfinished_days: BTreeSet<Day>,
    pub has_solvers: bool,
    /// Whether the source holds one of the [`CARRIAGE_RETURNS`].
    pub mentions_carriage_return: bool,
    /// A macro makes solvers, or the source is broken, so there may be more than `days`.
    may_hide_days: bool,
    /// Some of the code that was read may not be compiled.
    has_conditions: bool,
    /// Days named anywhere, such as in a macro's arguments.
    mentioned_days: BTreeSet<Day>,
    solvers: HashMap<Role, Function>,
    generators: HashMap<Role, Function>,
}

/// What an attribute says that its function is for: a day, a part, and perhaps a variant's name.
type Role = (Day, Part, Option<String>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub file: PathBuf,
    name: String,
}

impl Scan {
    /// Scans the crate of this `name`, from its `root` file.
    pub fn of(name: &str, root: Option<&Path>) -> Self {
        let mut scan = Self::default();
        root.inspect(|root| scan.read_crate(root));
        scan.has_solvers = !scan.days.is_empty() || scan.may_hide_days;
        // With `aoc_lib!` and no attribute in sight, another crate's macro may hold them.
        scan.may_hide_days |= !scan.has_solvers && !scan.years.is_empty();
        if scan.may_hide_days {
            scan.days.append(&mut scan.mentioned_days);
        }
        if scan.has_solvers && scan.years.is_empty() {
            let mut numbers = name.split(|c: char| !c.is_ascii_digit());
            let named_year = numbers.find_map(|number| number.parse::<Year>().ok());
            scan.years.extend(named_year);
        }
        scan
    }

    /// Whether nothing in the source could add a day or switch one off, so the compiler would agree.
    pub fn is_exact(&self) -> bool {
        !self.may_hide_days && !self.has_conditions
    }

    pub fn solver(&self, day: Day, part: Part, name: Option<String>) -> Option<&Function> {
        self.solvers.get(&(day, part, name))
    }

    /// As in the macros, a variant without a generator of its own name has its part's.
    pub fn generator(&self, day: Day, part: Part, name: Option<String>) -> Option<&Function> {
        let of = |name| self.generators.get(&(day, part, name));
        of(name).or(of(None))
    }

    /// The crate's only day, where the source leaves no room for another.
    pub fn sole_day(&self) -> Option<Day> {
        self.days
            .first()
            .copied()
            .filter(|_| self.days.len() == 1 && !self.may_hide_days)
    }

    /// Reads a crate root and every file that it may bring in: those that a word names, as
    /// `mod` does, or that a string leads to, as `#[path]`, `include!` and `automod::dir!` do.
    fn read_crate(&mut self, root: &Path) {
        let mut unread = BTreeSet::from_iter(files::walk(root.parent().unwrap_or(root)));
        unread.retain(|file| files::name(file).ends_with(".rs"));
        unread.remove(root);

        let (mut queue, mut seen) = (vec![root.to_path_buf()], Vec::new());
        while let Some(path) = queue.pop() {
            let bytes = fs::read(&path).unwrap_or_default();
            let (source, ..) = encoding_rs::UTF_8.decode(&bytes);
            let tokens: Vec<Lexeme> = tokens(&source)
                .into_iter()
                .map(|(_, token)| token)
                .collect();
            self.mentions_carriage_return |=
                CARRIAGE_RETURNS.iter().any(|form| source.contains(form));
            self.read_file(&path, &tokens);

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
                self.has_conditions |= is_doubtful;
                is_declared || is_doubtful
            }));
            let named = texts.iter().filter(|text| text.ends_with(".rs"));
            let named = named.filter_map(|text| path.with_file_name(text).canonicalize().ok());
            queue.extend(named.filter(|file| *file != path && !seen.contains(file)));
            seen.push(path);
        }
    }

    fn read_file(&mut self, file: &Path, tokens: &[Lexeme]) {
        let has_todo = tokens.contains(&Word("todo"));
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
                [Word("aoc"), Mark('('), Word(word), ..] => {
                    self.days.extend(day(word));
                    self.unfinished_days.extend(day(word).filter(|_| has_todo));
                    self.solvers.extend(roles(file, &tokens[start + 2..]));
                }
                [Word("aoc_generator"), Mark('('), ref rest @ ..] => {
                    self.generators.extend(roles(file, rest));
                }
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

fn day(word: &str) -> Option<Day> {
    word.parse().ok().filter(|_| word.starts_with("day"))
}

/// Reads an attribute from its arguments, `DAY, PART, NAME`, to its function's name. One that
/// names no part is for both.
fn roles(file: &Path, tokens: &[Lexeme]) -> Vec<(Role, Function)> {
    let arguments = tokens.iter().take_while(|&&token| token != Mark(')'));
    let mut words = arguments.filter_map(|token| match *token {
        Word(word) => Some(word),
        _ => None,
    });
    let name = tokens.windows(2).find_map(|pair| match *pair {
        [Word("fn"), Word(name)] => Some(name.into()),
        _ => None,
    });
    let (Some(day), Some(name)) = (words.next().and_then(day), name) else {
        return Vec::new();
    };
    let only: Option<Part> = words.next().and_then(|word| word.parse().ok());
    let (variant, file) = (words.next().map(String::from), file.into());
    let function = Function { file, name };
    let parts = only.map_or(Part::BOTH.into(), |part| vec![part]);
    let with_role = |part| ((day, part, variant.clone()), function.clone());
    parts.into_iter().map(with_role).collect()
}

#[test]
fn generators_are_shared_as_the_macros_share_them() {
    let apart = "#[aoc_generator(day1, part1)] fn a() {} #[aoc_generator(day1, part2)] fn b() {}";
    let stacked = "#[aoc_generator(day1, part1)] #[aoc_generator(day1, part2)] pub fn a() {}";
    let named = "#[aoc_generator(day1)] fn a() {} #[aoc_generator(day1, part2, Fast)] fn b() {}";
    let elsewhere = "// #[aoc_generator(day1, part2)]\n#[aoc_generator(day2, part2)] fn b() {}";
    for (source, variant, is_shared) in [
        (apart, None, false),
        (stacked, None, true),
        (named, None, true),
        (named, Some("Other"), true),
        (named, Some("Fast"), false),
        (elsewhere, None, true),
    ] {
        let mut scan = Scan::default();
        let tokens = Vec::from_iter(tokens(source).into_iter().map(|(_, token)| token));
        scan.read_file(Path::new("lib.rs"), &tokens);
        let [first, second] =
            Part::BOTH.map(|part| scan.generator(Day::FIRST, part, variant.map(String::from)));
        assert_eq!(first == second, is_shared, "{source} {variant:?}");
    }
}
