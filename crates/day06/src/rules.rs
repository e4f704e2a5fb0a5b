//! Day 6 in everyday Rust. There is no generator: each part takes the bytes as they are.

use aoc_runner_derive::aoc;
use text::BOM;
use toolkit::InputError;

/// How many letters are read when the last 4 first all differ.
#[aoc(day6, part1, Rules)]
pub fn part1(input: &[u8]) -> Result<usize, InputError> {
    marker_end(input, 4)
}

/// How many letters are read when the last 14 first all differ.
#[aoc(day6, part2, Rules)]
pub fn part2(input: &[u8]) -> Result<usize, InputError> {
    marker_end(input, 14)
}

fn marker_end(input: &[u8], length: usize) -> Result<usize, InputError> {
    let stream = stream(input)?;
    let all_differ = |run: &[u8]| (1..length).all(|at| !run[..at].contains(&run[at]));
    let start = stream.windows(length).position(all_differ);
    start.map(|start| start + length).ok_or_else(|| {
        let cause = format!("no marker: expected {length} different letters in a row");
        InputError::at(input, stream, cause)
    })
}

/// The input's one line of letters. They may all be capitals, but not a mix of cases: it would be
/// unclear whether `a` and `A` differ.
fn stream(input: &[u8]) -> Result<&[u8], InputError> {
    let stream = trim(input);
    if stream.iter().all(u8::is_ascii_uppercase) {
        return Ok(stream);
    }
    let Some(at) = stream.iter().position(|byte| !byte.is_ascii_lowercase()) else {
        return Ok(stream);
    };
    let cause = match stream[at] {
        b'\n' | b'\r' => "expected all the letters on one line".to_owned(),
        _ => format!(
            "expected only the letters a-z, but character {} is not one",
            at + 1
        ),
    };
    Err(InputError::at(
        input,
        stream[at..].trim_ascii_start(),
        cause,
    ))
}

/// The input without a byte order mark, and without white space around it.
pub(crate) fn trim(input: &[u8]) -> &[u8] {
    input
        .strip_prefix(BOM.as_bytes())
        .unwrap_or(input)
        .trim_ascii()
}

#[cfg(test)]
toolkit::test_examples!();
