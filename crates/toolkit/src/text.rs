//! Reading text the plain way.

/// The byte order mark, with which some editors start a file.
pub const BOM: &str = "\u{feff}";

/// The input without a byte order mark before it or white space after it.
///
/// ```
/// assert_eq!(toolkit::content("\u{feff} 1\r\n2\r\n\r\n"), " 1\r\n2");
/// ```
#[inline]
pub fn content(input: &str) -> &str {
    input.strip_prefix(BOM).unwrap_or(input).trim_ascii_end()
}
