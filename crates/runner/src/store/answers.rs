//! `NAME.answers.toml`: what the input `NAME.txt` should give.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::text::{self, LineEnds};
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::puzzle::Part;

/// `day01.small` keeps its ending, so that it does not share the answers of `day01.txt`.
pub fn path_beside(input: &Path) -> PathBuf {
    let name = if super::is_text(input) {
        input.with_extension("")
    } else {
        input.into()
    };
    name.with_added_extension("answers.toml")
}

const GUESS: &str = "guess";

/// How the name of every parameter's environment variable starts.
#[allow(dead_code)]
pub const PARAM_PREFIX: &str = "AOC_PARAM_";

/// The environment variable that carries a parameter: `AOC_PARAM_ROW` for `row`.
#[allow(dead_code)]
pub fn param_variable(name: &str) -> String {
    PARAM_PREFIX.to_string() + &name.to_ascii_uppercase().replace('-', "_")
}

/// Whether `name` is made of letters, digits, `_` and `-`, as a parameter's must be.
pub fn is_param_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    !name.is_empty() && name.chars().all(is_allowed)
}

#[derive(Clone, Debug, Default)]
pub struct Answers {
    known: [Option<String>; 2],
    guesses: [Option<String>; 2],
    params: Vec<(String, String)>,
}

impl Answers {
    /// A missing file holds no answers.
    pub fn load(path: &Path) -> Result<Self> {
        let problem = |key: &str, what: &str| {
            Error::setup(format!("{}: `{key}` {what}", files::show(path)))
                .hint("an answers file has lines such as part1 = \"15\" and part2 = 12")
        };
        let set = |slots: &mut [Option<String>; 2], key: &str, item: &Item| {
            let part = part_named(key).ok_or_else(|| problem(key, "is not part1 or part2"))?;
            let answer = match item.as_value() {
                Some(Value::String(text)) => tidy(text.value()),
                Some(Value::Integer(number)) => number.value().to_string(),
                _ => return Err(problem(key, "is neither a string nor a whole number")),
            };
            if slots[part.index()].is_some() {
                return Err(problem(key, "repeats a part"));
            }
            slots[part.index()] = Some(answer).filter(|answer| !answer.is_empty());
            Ok(())
        };
        let mut answers = Self::default();
        for (key, item) in read(path)?.iter() {
            match (key, item.as_table_like()) {
                (GUESS, Some(table)) => {
                    for (key, item) in table.iter() {
                        set(&mut answers.guesses, key, item)?;
                    }
                }
                ("params", Some(table)) => {
                    for (name, item) in table.iter() {
                        let text = match item.as_value().filter(|_| is_param_name(name)) {
                            Some(Value::String(text)) => text.value().clone(),
                            Some(Value::Integer(number)) => number.value().to_string(),
                            Some(Value::Float(number)) => number.value().to_string(),
                            Some(Value::Boolean(flag)) => flag.value().to_string(),
                            _ => return Err(problem(name, "is not a parameter")),
                        };
                        answers.params.push((name.into(), text));
                    }
                }
                _ => set(&mut answers.known, key, item)?,
            }
        }
        Ok(answers)
    }

    /// The part's known answer, which is never a guess.
    pub fn get(&self, part: Part) -> Option<&str> {
        self.known[part.index()].as_deref()
    }

    /// The part's guessed answer, unless its answer is known.
    #[allow(dead_code)]
    pub fn guess(&self, part: Part) -> Option<&str> {
        let guess = self.guesses[part.index()].as_deref();
        guess.filter(|_| self.get(part).is_none())
    }

    /// The `[params]` table, as pairs of name and text.
    #[allow(dead_code)]
    pub fn params(&self) -> &[(String, String)] {
        &self.params
    }

    /// Whether no answer is known. Guesses and parameters do not count.
    pub fn is_empty(&self) -> bool {
        self.known.iter().all(Option::is_none)
    }
}

/// Sets one part's answer and drops its guess. The rest of the file stays, comments included.
pub fn record(path: &Path, part: Part, answer: &str) -> Result<()> {
    let mut document = read(path)?;
    set(document.as_table_mut(), part, answer);
    remove_guess(&mut document, part);
    files::replace(path, document.to_string())
}

/// Sets one part's guess.
#[allow(dead_code)]
pub fn record_guess(path: &Path, part: Part, guess: &str) -> Result<()> {
    let mut document = read(path)?;
    if !document.contains_key(GUESS) {
        // The file's last comments stay above the table, since they may be answers to fill in.
        let comments = document.trailing().as_str().unwrap_or_default().trim_end();
        let mut table = Table::new();
        table
            .decor_mut()
            .set_prefix(format!("{comments}\n\n").replace("\n\n\n", "\n\n"));
        document.set_trailing("");
        document[GUESS] = table.into();
    }
    let guesses = document[GUESS].as_table_like_mut();
    let guesses = guesses
        .ok_or("`guess` is not a table")
        .cannot("understand", path)?;
    set(guesses, part, guess);
    files::replace(path, document.to_string())
}

/// Drops one part's guess, if it has one.
#[allow(dead_code)]
pub fn drop_guess(path: &Path, part: Part) -> Result<()> {
    let mut document = read(path)?;
    if remove_guess(&mut document, part) {
        files::replace(path, document.to_string())?;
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
        document.set_trailing(format!("{}\n", comments.trim_end()));
    }
    was_there
}

/// The part's key as the file spells it.
fn key_of(table: &dyn TableLike, part: Part) -> String {
    let mut keys = table.iter().map(|(key, _)| key);
    keys.find(|key| part_named(key) == Some(part))
        .map_or_else(|| format!("part{part}"), String::from)
}

fn read(path: &Path) -> Result<DocumentMut> {
    if !path.exists() {
        return Ok(DocumentMut::new());
    }
    (text::from_file(path, LineEnds::Unify)?.text + "\n")
        .parse::<DocumentMut>()
        .cannot("understand", path)
}

fn part_named(key: &str) -> Option<Part> {
    key.to_lowercase().replace(['_', '-'], "").parse().ok()
}

/// An answer without the blank space that is no part of it. A drawing keeps its indentation.
pub fn tidy(answer: &str) -> String {
    let lines: Vec<&str> = answer
        .lines()
        .map(str::trim_end)
        .skip_while(|line| line.is_empty())
        .collect();
    let text = lines.join("\n");
    if text.trim_end().contains('\n') {
        text.trim_end()
    } else {
        text.trim()
    }
    .into()
}

/// The capitals that a drawing shows, with `?` for one that is not in the known fonts.
pub fn letters(drawing: &str) -> Option<String> {
    // The heights of the site's two fonts.
    if ![6, 10].contains(&drawing.lines().count()) {
        return None;
    }
    let rows: Vec<Vec<char>> = drawing.lines().map(|row| row.chars().collect()).collect();
    // The reader wants an even rectangle of `#` and `.`, wider than it is high.
    let width = rows.iter().map(Vec::len).max()?.max(rows.len()) + 1;
    let is_lit = |pixel: Option<&char>| pixel.is_some_and(|pixel| !" .·_░⬛".contains(*pixel));
    let row = |row: &Vec<char>| {
        (0..width)
            .map(|x| if is_lit(row.get(x)) { '#' } else { '.' })
            .collect::<String>()
    };
    let picture = rows.iter().map(row).collect::<Vec<_>>().join("\n");
    advent_ocr::ocr(picture.as_str()).filter(|letters| letters.chars().any(|letter| letter != '?'))
}

/// Whether a tidy answer is the expected one. A drawing counts as the letters that it shows;
/// `None` if only letters that we cannot read could tell.
pub fn matches(answer: &str, expected: &str) -> Option<bool> {
    let Some(letters) = letters(answer).filter(|_| answer != expected) else {
        return Some(answer == expected);
    };
    let fits = letters.len() == expected.len()
        && letters
            .chars()
            .zip(expected.chars())
            .all(|(a, b)| a == b || a == '?');
    if fits && letters.contains('?') {
        None
    } else {
        Some(fits)
    }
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
}
