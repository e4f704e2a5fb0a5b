//! An error that points at a line.

use std::error::Error;
use std::fmt;

/// How many characters of a line a message quotes.
const QUOTED: usize = 60;

/// Why an input was refused, and where.
///
/// ```
/// let input = "12\n3x\n45";
/// let error = toolkit::InputError::at(input, &input[4..5], "expected a digit");
/// assert_eq!(error.to_string(), r#"line 2, "3x": expected a digit"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError(String);

impl InputError {
    /// A fault of the input as a whole.
    #[cold]
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(cause.to_string())
    }

    /// A fault in the line where `piece` starts. The line's number is worked out from where `piece`
    /// lies in `input`, so a parser need not count lines.
    ///
    /// # Panics
    ///
    /// If `piece` is not a slice of `input`.
    #[cold]
    pub fn at<T: AsRef<[u8]> + ?Sized>(input: &T, piece: &T, cause: impl fmt::Display) -> Self {
        let input = input.as_ref();
        let offset = piece.as_ref().as_ptr().addr() - input.as_ptr().addr();
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let ends =
            (0..offset).filter(|&at| is_break(&input[at]) && !input[at..].starts_with(b"\r\n"));
        let (number, start) = ends.fold((1u64, 0), |(number, _), end| (number + 1, end + 1));
        let line = input[start..].split(is_break).next().unwrap_or_default();
        Self(format!("line {number}, {}: {cause}", quote(line)))
    }
}

/// The line in quotes, clipped, with whatever a terminal would hide or obey escaped.
fn quote(line: &[u8]) -> String {
    let line = String::from_utf8_lossy(line);
    let line = line.strip_prefix('\u{feff}').unwrap_or(&line);
    match line.char_indices().nth(QUOTED) {
        Some((end, _)) => format!("{:?}...", &line[..end]),
        None => format!("{line:?}"),
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for InputError {}

#[cfg(test)]
mod tests {
    use super::*;

    fn message(input: &str, offset: usize) -> String {
        InputError::at(input, &input[offset..], "bad").to_string()
    }

    #[test]
    fn finds_the_line_from_any_of_its_bytes() {
        let input = "ab\r\n\rcd";
        assert_eq!(message(input, 0), r#"line 1, "ab": bad"#);
        assert_eq!(message(input, 3), r#"line 1, "ab": bad"#);
        assert_eq!(message(input, 4), r#"line 2, "": bad"#);
        assert_eq!(message(input, 7), r#"line 3, "cd": bad"#);
    }

    #[test]
    fn escapes_control_characters() {
        assert_eq!(message("\x1b[2J\t", 0), r#"line 1, "\u{1b}[2J\t": bad"#);
    }

    #[test]
    fn clips_a_long_line_between_characters() {
        let expected = format!("line 1, \"{}\"...: bad", "é".repeat(QUOTED));
        assert_eq!(message(&"é".repeat(1000), 0), expected);
    }
}
