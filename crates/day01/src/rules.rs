//! Day 1 in everyday Rust. The list has one number a line, and blank lines between groups.

use aoc_runner_derive::{aoc, aoc_generator};
use itertools::Itertools;
use text::{content, lines, number};
use toolkit::InputError;

/// The total of each group.
#[aoc_generator(day1, part1, Rules)]
#[aoc_generator(day1, part2, Rules)]
pub fn parse(input: &str) -> Result<Vec<u64>, InputError> {
    let mut totals = Vec::new();
    for (is_blank, group) in &lines(content(input)).chunk_by(|line| line.is_empty()) {
        if is_blank {
            continue;
        }
        let mut total = 0;
        for line in group {
            total = add(total, line).map_err(|cause| InputError::at(input, line, cause))?;
        }
        totals.push(total);
    }
    if totals.is_empty() {
        return Err(InputError::new(
            "the list is empty: expected one number a line",
        ));
    }
    Ok(totals)
}

fn add(total: u64, line: &str) -> Result<u64, &'static str> {
    let number = number(line, "expected a whole number or a blank line")?;
    total
        .checked_add(number)
        .ok_or("the group's sum does not fit in 64 bits")
}

/// The largest total.
#[aoc(day1, part1, Rules)]
pub fn part1(totals: &[u64]) -> u64 {
    totals.iter().copied().max().unwrap_or(0)
}

/// The sum of the three largest totals.
#[aoc(day1, part2, Rules)]
pub fn part2(totals: &[u64]) -> Result<u64, InputError> {
    if totals.len() < 3 {
        return Err(InputError::new(format!(
            "expected at least three groups, found {}",
            totals.len()
        )));
    }
    let mut largest = totals.iter().copied().k_largest(3);
    largest.try_fold(0, u64::checked_add).ok_or_else(|| {
        InputError::new("the sum of the three largest groups does not fit in 64 bits")
    })
}

#[cfg(test)]
toolkit::test_examples!();
