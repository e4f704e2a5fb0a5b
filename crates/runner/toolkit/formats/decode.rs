//! Turning a file's bytes into the text that a solver sees.

use std::borrow::Cow;

/// Reads UTF-8, or UTF-16 with a byte order mark, and drops the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let valid = text.split('\u{fffd}').next().unwrap_or_default();
        let line = valid.split('\n').count();
        return Err(format!("line {line} is not valid UTF-8 or UTF-16"));
    }
    Ok(text)
}

/// The text with LF for CRLF, and without its final line ends.
pub fn unify_line_ends(text: &str) -> String {
    text.trim_end_matches(['\r', '\n']).replace("\r\n", "\n")
}
