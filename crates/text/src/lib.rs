//! Reading lines and numbers strictly, however an editor has saved them.

/// The byte order mark, with which some editors start a file.
pub const BOM: &str = "\u{feff}";

/// The input without a byte order mark before it or white space after it.
///
/// ```
/// assert_eq!(text::content("\u{feff} 1\r\n2\r\n\r\n"), " 1\r\n2");
/// ```
#[inline]
pub fn content(input: &str) -> &str {
    let mut text = input;
    // With `if`, the compiler would make the text's address depend on its first bytes, and all
    // later reads would wait for those. With a loop it branches, and the CPU runs ahead.
    while let Some(rest) = text.strip_prefix(BOM) {
        text = rest;
    }
    text.trim_ascii_end()
}

/// The lines of `text` without the white space around them. LF, CRLF and a lone CR all end a line.
///
/// ```
/// assert!(text::lines("a \r\n\nb\rc").eq(["a", "", "b", "c"]));
/// ```
#[inline]
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.map(str::trim)
}

/// The [`lines`] that are not blank.
#[inline]
pub fn filled_lines(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !line.is_empty())
}

/// Reads a number that is all digits. The error is `expected` for any other text.
///
/// ```
/// assert_eq!(text::number("042", "expected a count"), Ok(42));
/// assert_eq!(text::number("+42", "expected a count"), Err("expected a count"));
/// ```
#[inline]
pub fn number(text: &str, expected: &'static str) -> Result<u64, &'static str> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(expected);
    }
    text.parse().or(Err("a number does not fit in 64 bits"))
}
