//! Reading an answers file, and comparing an answer with it.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Value};

use super::variable::param_variable;

/// The name of the table of guessed answers.
pub const GUESS: &str = "guess";

/// The answers file of an input. Only the ending `.txt` is dropped, so that `day01.small` does not
/// share the answers of `day01.txt`.
pub fn path_beside(input: &Path) -> PathBuf {
    let name = if input.extension().is_some_and(|ending| ending == "txt") {
        input.with_extension("")
    } else {
        input.into()
    };
    name.with_added_extension("answers.toml")
}

/// What an answers file says. The arrays hold part 1 and part 2.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub known: [Option<String>; 2],
    pub guesses: [Option<String>; 2],
    /// Pairs of name and text.
    pub params: Vec<(String, String)>,
}

impl Answers {
    pub fn parse(text: &str) -> Result<Self, String> {
        let document = text.parse::<DocumentMut>();
        let mut answers = Self::default();
        for (key, item) in document.map_err(|cause| cause.to_string())?.iter() {
            let problem = |key: &str, what| format!("`{key}` {what}");
            match item.as_table_like() {
                Some(table) if key == GUESS => {
                    for (key, item) in table.iter() {
                        add_answer(&mut answers.guesses, key, item)
                            .map_err(|what| problem(key, what))?;
                    }
                }
                Some(table) if key.eq_ignore_ascii_case("params") => {
                    for (key, item) in table.iter() {
                        add_param(&mut answers.params, key, item)
                            .map_err(|what| problem(key, what))?;
                    }
                }
                Some(_) => return Err(problem(key, "is not [params] or [guess]")),
                None => {
                    add_answer(&mut answers.known, key, item).map_err(|what| problem(key, what))?
                }
            }
        }
        Ok(answers)
    }
}

pub(super) fn add_answer(
    answers: &mut [Option<String>; 2],
    key: &str,
    item: &Item,
) -> Result<(), &'static str> {
    let slot = &mut answers[part_index(key).ok_or("is not part1 or part2")?];
    let answer = match item.as_value() {
        Some(Value::String(text)) => tidy(text.value()),
        Some(Value::Integer(number)) => number.value().to_string(),
        _ => return Err("is neither a string nor a whole number"),
    };
    if slot.is_some() {
        return Err("repeats a part");
    }
    *slot = Some(answer).filter(|answer| !answer.is_empty());
    Ok(())
}

fn add_param(
    params: &mut Vec<(String, String)>,
    name: &str,
    item: &Item,
) -> Result<(), &'static str> {
    if part_index(name).is_some() {
        return Err("is an answer, so it must stand above [params]");
    } else if !is_param_name(name) {
        return Err("is no name for a parameter: use letters, digits, `_` and `-`");
    } else if params
        .iter()
        .any(|(other, _)| param_variable(other) == param_variable(name))
    {
        return Err("repeats a parameter");
    }
    let text = match item.as_value() {
        Some(Value::String(text)) if !text.value().contains('\0') => text.value().clone(),
        Some(Value::Integer(number)) => number.value().to_string(),
        Some(Value::Float(number)) => number.value().to_string(),
        Some(Value::Boolean(flag)) => flag.value().to_string(),
        _ => return Err("is not text, a number, true or false"),
    };
    params.push((name.into(), text));
    Ok(())
}

/// 0 for a key such as `part1` or `Part_1`, and 1 for part 2.
pub fn part_index(key: &str) -> Option<usize> {
    match key.to_lowercase().replace(['_', '-'], "").as_str() {
        "part1" | "1" => Some(0),
        "part2" | "2" => Some(1),
        _ => None,
    }
}

/// Whether `name` is made of letters, digits, `_` and `-`, as a parameter's must be.
pub fn is_param_name(name: &str) -> bool {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_-".contains(c);
    !name.is_empty() && name.chars().all(is_allowed)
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

/// Whether a tidy answer is the expected one. A drawing counts as the letters that it shows.
/// The result is `None` if it depends on a letter that cannot be read.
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
