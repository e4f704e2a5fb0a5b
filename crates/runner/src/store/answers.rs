//! `NAME.answers.toml`: what the input `NAME.txt` should give.
//!
//! The code that reads and compares answers is shared with the toolkit's example tests. This module
//! adds the writing.

#[path = "../../toolkit/answers.rs"]
mod shared;
#[path = "../../toolkit/variable.rs"]
mod variable;

use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use self::shared::{GUESS, part_index};
pub use self::shared::{is_param_name, letters, matches, path_beside, tidy};
pub use self::variable::{PARAM_PREFIX, param_variable};
use super::text::{self, LineEnds};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::puzzle::Part;

#[derive(Clone, Debug, Default)]
pub struct Answers(shared::Answers);

impl Answers {
    /// A missing file holds no answers.
    pub fn load(path: &Path) -> Result<Self> {
        let answers = shared::Answers::parse(&read_text(path)?).map_err(|cause| {
            Error::setup(format!("cannot understand {}: {cause}", files::show(path))).hint(
                "an answer looks like part1 = \"15\", and parameters go under a line [params]",
            )
        })?;
        Ok(Self(answers))
    }

    /// The part's known answer, which is never a guess.
    pub fn get(&self, part: Part) -> Option<&str> {
        self.0.known[part.index()].as_deref()
    }

    /// The part's guessed answer, unless its answer is known.
    pub fn guess(&self, part: Part) -> Option<&str> {
        let guess = self.0.guesses[part.index()].as_deref();
        guess.filter(|_| self.get(part).is_none())
    }

    /// The `[params]` table, as pairs of name and text.
    pub fn params(&self) -> &[(String, String)] {
        &self.0.params
    }

    /// Whether no answer is known. Guesses and parameters do not count.
    pub fn is_empty(&self) -> bool {
        self.0.known.iter().all(Option::is_none)
    }
}

/// Sets one part's answer and drops its guess. The rest of the file stays, comments included.
pub fn record(path: &Path, part: Part, answer: &str) -> Result<()> {
    let mut document = read(path)?;
    set(document.as_table_mut(), part, answer);
    remove_guess(&mut document, part);
    files::replace_text(path, &document.to_string())
}

/// Sets one part's guess.
pub fn record_guess(path: &Path, part: Part, guess: &str) -> Result<()> {
    let mut document = read(path)?;
    if !document.contains_key(GUESS) {
        // The file's last comments stay above the table, since they may be answers to fill in.
        let comments = document.trailing().as_str().unwrap_or_default().trim_end();
        let mut table = Table::new();
        table.decor_mut().set_prefix(format!("{comments}\n"));
        document.set_trailing("");
        document[GUESS] = table.into();
    }
    let guesses = document[GUESS].as_table_like_mut();
    let guesses = guesses
        .ok_or("`guess` is not a table")
        .cannot("understand", path)?;
    set(guesses, part, guess);
    files::replace_text(path, &document.to_string())
}

/// Drops one part's guess, if it has one.
pub fn drop_guess(path: &Path, part: Part) -> Result<()> {
    let mut document = read(path)?;
    if remove_guess(&mut document, part) {
        files::replace_text(path, &document.to_string())?;
    }
    Ok(())
}

fn set(table: &mut dyn TableLike, part: Part, answer: &str) {
    let key = key_of(table, part);
    let slot = table.entry(&key).or_insert(Item::None);
    let mut value = Value::from(answer);
    if let Some(old) = slot.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *slot = value.into();
}

/// Says whether there was a guess. The table goes with its last guess, but its comments stay.
fn remove_guess(document: &mut DocumentMut, part: Part) -> bool {
    let Some(guesses) = document.get_mut(GUESS).and_then(Item::as_table_like_mut) else {
        return false;
    };
    let was_there = guesses.remove(&key_of(guesses, part)).is_some();
    if guesses.is_empty()
        && let Some(Item::Table(table)) = document.remove(GUESS)
    {
        let above = table.decor().prefix().and_then(|text| text.as_str());
        let below = document.trailing().as_str();
        let comments = [above, below].map(Option::unwrap_or_default).concat();
        let lines = comments.trim_end().lines();
        document.set_trailing(lines.flat_map(|line| [line, "\n"]).collect::<String>());
    }
    was_there
}

/// The part's key as the file spells it.
fn key_of(table: &dyn TableLike, part: Part) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    keys.find(|key| part_index(key) == Some(part.index()))
        .map_or_else(|| format!("part{part}"), String::from)
}

fn read(path: &Path) -> Result<DocumentMut> {
    read_text(path)?
        .parse::<DocumentMut>()
        .cannot("understand", path)
}

fn read_text(path: &Path) -> Result<String> {
    if !path.exists() {
        return Ok(String::new());
    }
    Ok(text::from_file(path, LineEnds::Unify)?.text + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    const HL: &str = "#  # #\n#  # #\n#### #\n#  # #\n#  # #\n#  # ####";

    #[test]
    fn a_drawing_matches_its_letters() {
        assert_eq!(matches(HL, "HL"), Some(true));
        assert_eq!(matches(&HL.replace('#', "█"), "HL"), Some(true));
        assert_eq!(matches(HL, "HE"), Some(false));
        assert_eq!(matches(&HL.replace("#### #", "#### ##"), "HD"), None);
        assert_eq!(matches("1\n2\n3\n4\n5\n6", "HL"), Some(false));
    }

    #[test]
    fn tidying_keeps_a_drawing_s_shape() {
        assert_eq!(tidy("\n #  \r\n## \n\n"), " #\n##");
        assert_eq!(tidy(" 12\n"), "12");
    }

    fn load(text: &str) -> Result<Answers, String> {
        shared::Answers::parse(text).map(Answers)
    }

    #[test]
    fn parameters_are_text_and_a_guess_is_no_answer() {
        let answers = load("part1 = 1\n[params]\nrow = 1_0\nmax-y = 'a b'\non = true\n[guess]\npart1 = 2\npart2 = 3").unwrap();
        let params = answers
            .params()
            .iter()
            .map(|(name, text)| format!("{}={text}", param_variable(name)));
        assert!(params.eq([
            "AOC_PARAM_ROW=10",
            "AOC_PARAM_MAX_Y=a b",
            "AOC_PARAM_ON=true"
        ]));
        assert_eq!(Part::BOTH.map(|part| answers.get(part)), [Some("1"), None]);
        assert_eq!(
            Part::BOTH.map(|part| answers.guess(part)),
            [None, Some("3")]
        );
    }

    #[test]
    fn a_slip_in_a_table_is_named() {
        for (text, message) in [
            ("[params]\npart2 = 1", "`part2` is an answer"),
            ("[params]\nrow = 1\nROW = 2", "`ROW` repeats"),
            ("[params]\n'a=b' = 1", "`a=b` is no name"),
            ("[params]\nrow = [1]", "`row` is not text"),
            ("[param]\nrow = 1", "`param` is not [params]"),
            ("[guess]\nrow = 1", "`row` is not part1"),
        ] {
            assert!(load(text).unwrap_err().starts_with(message), "{text}");
        }
    }

    #[test]
    fn guesses_come_and_go_without_a_trace() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("day01.answers.toml");
        for before in [
            "part1 = \"\" # mine\n# part2 = 1\n",
            "part1 = \"\"\n\n[params]\nrow = 1\n",
        ] {
            std::fs::write(&path, before).unwrap();
            record_guess(&path, Part::One, "4").unwrap();
            record_guess(&path, Part::Two, "5").unwrap();
            assert!(files::read(&path).unwrap().starts_with(before));
            record(&path, Part::One, "6").unwrap();
            let answers = Answers::load(&path).unwrap();
            assert_eq!(answers.0.guesses, [None, Some("5".into())]);
            drop_guess(&path, Part::Two).unwrap();
            assert_eq!(files::read(&path).unwrap(), before.replace("\"\"", "\"6\""));
        }
    }
}
