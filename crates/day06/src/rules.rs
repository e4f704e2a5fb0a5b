//! What a stream is, and where its marker ends. The tests hold the fast search to this.

use itertools::Itertools;
use toolkit::{BOM, InputError};

/// How many letters are read when the last `length` of them first all differ.
pub fn marker_end(stream: &[u8], length: usize) -> Option<usize> {
    let start = stream
        .windows(length)
        .position(|run| run.iter().all_unique())?;
    Some(start + length)
}

/// The input's one line of letters. Capitals will do if all are: in a mix, it would be unclear
/// whether `a` and `A` differ.
pub fn stream(input: &[u8]) -> Result<&[u8], InputError> {
    let stream = trim(input);
    if stream.iter().all(u8::is_ascii_uppercase) {
        return Ok(stream);
    }
    let Some(at) = stream.iter().position(|byte| !byte.is_ascii_lowercase()) else {
        return Ok(stream);
    };
    let rest = stream[at..].trim_ascii_start();
    Err(if matches!(stream[at], b'\n' | b'\r') {
        InputError::at(input, rest, "expected all the letters on one line")
    } else {
        InputError::at(
            input,
            &stream[at..],
            format!(
                "expected only the letters a-z, but character {} is not one",
                at + 1
            ),
        )
    })
}

/// The input without a byte order mark, and without white space around it.
pub(crate) fn trim(input: &[u8]) -> &[u8] {
    input
        .strip_prefix(BOM.as_bytes())
        .unwrap_or(input)
        .trim_ascii()
}
