//! What inputs should give: `NAME.answers.toml` for `NAME.txt`, and the file of small examples.
//!
//! The code that reads and compares answers is shared with the toolkit's example tests. This module
//! adds the writing.

use std::path::Path;

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::formats::answers::{self as shared, GUESS, part_index};
pub use super::formats::answers::{is_param_name, letters, matches, path_beside, tidy};
use super::formats::decode::unify_line_ends;
use super::formats::small;
pub use super::formats::variable::{PARAM_PREFIX, param_variable};
use super::text::{self, LineEnds};
use crate::base::error::{FileContext, Result};
use crate::base::puzzle::Part;
use crate::base::{files, words};

#[derive(Clone, Debug, Default)]
pub struct Answers(shared::Answers);

impl Answers {
    /// A missing file holds no answers.
    pub fn load(path: &Path) -> Result<Self> {
        let hint = "an answer looks like part1 = \"15\", and parameters go under a line [params]";
        let answers = Self::parse(&read_text(path)?).cannot("understand", path);
        answers.map_err(|error| error.hint(hint))
    }

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        shared::Answers::parse(text).map(Self)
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

    pub fn known_or_guessed(&self, part: Part) -> Option<&str> {
        self.get(part).or(self.guess(part))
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

/// An answer on one line.
pub fn on_one_line(answer: &str) -> String {
    letters(answer).unwrap_or_else(|| words::brief(answer))
}

/// Sets or clears one part's answer, and drops its guess. The rest of the file stays, comments
/// included.
pub fn record(path: &Path, part: Part, answer: Option<&str>) -> Result<()> {
    let mut document = read(path)?;
    let key = key_of(document.as_table(), part);
    set(document.as_table_mut(), &key, answer.unwrap_or_default());
    remove_guess(&mut document, part);
    files::replace_text(path, &document.to_string())
}

/// The input and the answers of each small example. A missing file holds none.
pub fn load_small(path: &Path) -> Result<Vec<(String, Answers)>> {
    let hint = "a small example looks like \"1122\" = 3, under a line [part1] or [part2]";
    let examples = small::parse(&read_text(path)?).cannot("understand", path);
    let examples = examples.map_err(|error| error.hint(hint))?.into_iter();
    Ok(examples
        .map(|(input, answers)| (input, Answers(answers)))
        .collect())
}

/// Sets a small example's answer for one part, or removes the example from that part.
pub fn record_small(path: &Path, part: Part, input: &str, answer: Option<&str>) -> Result<()> {
    let mut document = read(path)?;
    let part = key_of(document.as_table(), part);
    let pairs = document[&part]
        .or_insert(toml_edit::table())
        .as_table_like_mut();
    let pairs = pairs
        .ok_or(format!("`{part}` is not a table"))
        .cannot("understand", path)?;
    let known = pairs.iter().find(|(key, _)| unify_line_ends(key) == input);
    let key = known.map_or(input, |(key, _)| key).to_string();
    match answer {
        Some(answer) => set(pairs, &key, answer),
        None => drop(pairs.remove(&key)),
    }
    files::replace_text(path, document.to_string().trim_start())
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
    let key = key_of(guesses, part);
    set(guesses, &key, guess);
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

fn set(table: &mut dyn TableLike, key: &str, answer: &str) {
    let slot = table.entry(key).or_insert(Item::None);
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
    Ok(text::from_file(path, LineEnds::Lf)? + "\n")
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

    #[test]
    fn parameters_are_text_and_a_guess_is_no_answer() {
        let answers = Answers::parse("part1 = 1\n[params]\nrow = 1_0\nmax-y = 'a b'\non = true\n[guess]\npart1 = 2\npart2 = 3").unwrap();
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
            assert!(
                Answers::parse(text).unwrap_err().starts_with(message),
                "{text}"
            );
        }
    }

    #[test]
    fn small_examples_are_read_back_as_they_were_recorded() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("day01.small.toml");
        std::fs::write(&path, "\u{feff}# Mine.\r\n[Part_1]\r\n").unwrap();
        let inputs = ["", "1122", "1.5", "a\nb", "\"= #\\", " é ", "[part2]"];
        let (mut random, mut model) = (
            fastrand::Rng::with_seed(4),
            std::collections::BTreeMap::new(),
        );
        for _ in 0..100 {
            let (part, input) = (
                Part::BOTH[random.usize(..2)],
                inputs[random.usize(..inputs.len())],
            );
            let answer = [None, Some("3"), Some("b d")][random.usize(..3)];
            record_small(&path, part, input, answer).unwrap();
            model.insert((part, input), answer);
            let read = load_small(&path).unwrap();
            for (&(part, input), &answer) in &model {
                let example = read.iter().find(|(text, _)| text == input);
                assert_eq!(example.and_then(|(_, answers)| answers.get(part)), answer);
            }
        }
        assert!(
            files::read(&path)
                .unwrap()
                .starts_with("\u{feff}# Mine.\r\n[Part_1]\r\n")
        );
    }

    #[test]
    fn a_slip_among_the_small_examples_is_named() {
        for (text, message) in [
            ("'12' = 3", "`12` is not [part1]"),
            ("[part3]\n'12' = 3", "`part3` is not [part1]"),
            (
                "[part1]\n1.5 = 3",
                "the input that starts `1.` needs quotes",
            ),
            ("[part1]\n'12' = 1.5", "the answer for \"12\" is neither"),
            ("[part1]\n'12' = 1\n'12' = 2", "TOML parse error at line 3"),
        ] {
            assert!(
                small::parse(text).unwrap_err().starts_with(message),
                "{text}"
            );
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
            record(&path, Part::One, Some("6")).unwrap();
            let answers = Answers::load(&path).unwrap();
            assert_eq!(answers.0.guesses, [None, Some("5".into())]);
            drop_guess(&path, Part::Two).unwrap();
            assert_eq!(files::read(&path).unwrap(), before.replace("\"\"", "\"6\""));
        }
    }
}
