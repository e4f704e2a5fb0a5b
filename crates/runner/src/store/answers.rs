//! `NAME.answers.toml`: what the input `NAME.txt` should give.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Value};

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

#[derive(Clone, Debug, Default)]
pub struct Answers([Option<String>; 2]);

impl Answers {
    /// A missing file holds no answers.
    pub fn load(path: &Path) -> Result<Self> {
        let mut answers = Self::default();
        for (key, item) in read(path)?.iter() {
            let problem = |what| {
                Error::setup(format!("{}: `{key}` {what}", files::show(path)))
                    .hint("an answers file has lines such as part1 = \"15\" and part2 = 12")
            };
            let part = part_named(key).ok_or_else(|| problem("is not part1 or part2"))?;
            let answer = match item.as_value() {
                Some(Value::String(text)) => tidy(text.value()),
                Some(Value::Integer(number)) => number.value().to_string(),
                _ => return Err(problem("is neither a string nor a whole number")),
            };
            if answers.get(part).is_some() {
                return Err(problem("repeats a part"));
            }
            answers.0[part.index()] = Some(answer).filter(|answer| !answer.is_empty());
        }
        Ok(answers)
    }

    pub fn get(&self, part: Part) -> Option<&str> {
        self.0[part.index()].as_deref()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Option::is_none)
    }
}

/// Sets one part's answer, keeping the rest of the file, comments included.
pub fn record(path: &Path, part: Part, answer: &str) -> Result<()> {
    let mut document = read(path)?;
    let key = document
        .iter()
        .map(|(key, _)| key)
        .find(|key| part_named(key) == Some(part));
    let key = key.map_or_else(|| format!("part{part}"), String::from);
    let mut value = Value::from(answer);
    if let Some(old) = document.get(&key).and_then(|item| item.as_value()) {
        *value.decor_mut() = old.decor().clone();
    }
    document[&key] = value.into();
    files::replace(path, document.to_string())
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
