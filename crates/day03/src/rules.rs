//! Day 3 in everyday Rust. There is no generator: each part takes the text as it is.

use aoc_runner_derive::aoc;
use itertools::Itertools;
use text::{content, filled_lines};
use toolkit::InputError;

/// The summed worth of the one letter in both halves of each line.
#[aoc(day3, part1, Rules)]
pub fn part1(input: &str) -> Result<u64, InputError> {
    lines(input)?
        .into_iter()
        .map(|line| in_both_halves(line).map_err(|cause| InputError::at(input, line, cause)))
        .sum()
}

/// The summed worth of the one letter in all three lines of each group.
#[aoc(day3, part2, Rules)]
pub fn part2(input: &str) -> Result<u64, InputError> {
    lines(input)?
        .chunks(3)
        .map(|group| in_all_three(group).map_err(|cause| InputError::at(input, group[0], cause)))
        .sum()
}

/// The lines that are not blank, all of them letters.
fn lines(input: &str) -> Result<Vec<&str>, InputError> {
    let lines = filled_lines(content(input)).collect_vec();
    if lines.is_empty() {
        return Err(InputError::new(
            "the list is empty: expected lines of letters",
        ));
    }
    for &line in &lines {
        if !line.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return Err(InputError::at(
                input,
                line,
                "expected only the letters a-z and A-Z",
            ));
        }
    }
    Ok(lines)
}

fn in_both_halves(line: &str) -> Result<u64, String> {
    if !line.len().is_multiple_of(2) {
        return Err(format!(
            "expected an even number of letters, found {}",
            line.len()
        ));
    }
    let (left, right) = line.split_at(line.len() / 2);
    shared(&[left, right])
        .map_err(|found| format!("expected one letter in both halves, found {found}"))
}

fn in_all_three(group: &[&str]) -> Result<u64, String> {
    if group.len() != 3 {
        return Err(format!(
            "expected three lines in the group that starts here, found {}",
            group.len()
        ));
    }
    shared(group)
        .map_err(|found| format!("expected one letter in all three lines from here, found {found}"))
}

/// The worth of the only letter that is in all `texts`, or else how many such letters there are.
fn shared(texts: &[&str]) -> Result<u64, u32> {
    // A set of letters is a `u64`, in which bit `n` stands for the letter that is worth `n`.
    let letters = |text: &str| text.bytes().fold(0, |set, letter| set | 1 << worth(letter));
    let in_all = texts
        .iter()
        .fold(u64::MAX, |in_all, text| in_all & letters(text));
    match in_all.count_ones() {
        1 => Ok(in_all.trailing_zeros().into()),
        found => Err(found),
    }
}

/// a to z are worth 1 to 26, and A to Z are worth 27 to 52.
pub(crate) const fn worth(letter: u8) -> u8 {
    match letter {
        b'a'..=b'z' => letter - b'a' + 1,
        b'A'..=b'Z' => letter - b'A' + 27,
        _ => 0,
    }
}

#[cfg(test)]
toolkit::test_examples!();
