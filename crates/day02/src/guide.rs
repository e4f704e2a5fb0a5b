//! Reading a guide line by line, as people type it. Every error message comes from here.

use text::filled_lines;
use toolkit::InputError;

use crate::game::{Hint, Round, Shape};

/// The rounds on the lines of `text`, which is a slice of `input`.
pub fn rounds(input: &str, text: &str) -> impl Iterator<Item = Result<Round, InputError>> {
    filled_lines(text)
        .filter(|line| !line.starts_with("//"))
        .map(move |line| round(line).map_err(|cause| InputError::at(input, line, cause)))
}

pub fn no_rounds() -> InputError {
    InputError::new("the guide has no rounds: expected lines like \"A Y\"")
}

fn round(line: &str) -> Result<Round, &'static str> {
    let (first, rest) = column(line);
    let rest = rest.trim_start();
    let (second, rest) = column(rest.strip_prefix(DELIMITERS).unwrap_or(rest).trim_start());

    let opponent = match first {
        "A" | "a" => Shape::Rock,
        "B" | "b" => Shape::Paper,
        "C" | "c" => Shape::Scissors,
        _ => return Err("expected A, B or C in the first column"),
    };
    let hint = match second {
        "X" | "x" => Hint::X,
        "Y" | "y" => Hint::Y,
        "Z" | "z" => Hint::Z,
        _ => return Err("expected X, Y or Z in the second column"),
    };
    if !rest.is_empty() {
        return Err("expected the line to end after the second column");
    }
    Ok(Round { opponent, hint })
}

/// What may stand between the columns, besides white space.
const DELIMITERS: [char; 2] = [',', ';'];

/// Splits `text` after its first column.
fn column(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
    text.split_at(end.unwrap_or(text.len()))
}
