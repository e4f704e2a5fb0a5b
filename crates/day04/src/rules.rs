//! Day 4 in everyday Rust. Each line has two ranges, like `3-7,5-12`.

use aoc_runner_derive::{aoc, aoc_generator};
use itertools::Itertools;
use text::{content, filled_lines, number};
use toolkit::InputError;

const EXPECTED: &str = "expected two ranges, like \"3-7,5-12\"";

/// The numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    first: u64,
    last: u64,
}

impl Range {
    fn contains(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

/// The pair on each line that is not blank.
#[aoc_generator(day4, part1, Rules)]
#[aoc_generator(day4, part2, Rules)]
pub fn parse(input: &str) -> Result<Vec<(Range, Range)>, InputError> {
    let pairs: Vec<_> = filled_lines(content(input))
        .map(|line| pair(line).map_err(|cause| InputError::at(input, line, cause)))
        .try_collect()?;
    if pairs.is_empty() {
        return Err(InputError::new(format!("the list is empty: {EXPECTED}")));
    }
    Ok(pairs)
}

fn pair(line: &str) -> Result<(Range, Range), &'static str> {
    let (left, right) = line
        .split([',', ';', '\t'])
        .collect_tuple()
        .ok_or(EXPECTED)?;
    Ok((range(left)?, range(right)?))
}

fn range(text: &str) -> Result<Range, &'static str> {
    let (first, last) = text.split_once('-').ok_or(EXPECTED)?;
    let first = number(first.trim(), EXPECTED)?;
    let last = number(last.trim(), EXPECTED)?;
    if first > last {
        return Err("a range runs backwards: expected its smaller number first");
    }
    Ok(Range { first, last })
}

/// In how many pairs one range contains the other.
#[aoc(day4, part1, Rules)]
pub fn part1(pairs: &[(Range, Range)]) -> usize {
    let nested = pairs
        .iter()
        .filter(|(a, b)| a.contains(*b) || b.contains(*a));
    nested.count()
}

/// In how many pairs the ranges overlap.
#[aoc(day4, part2, Rules)]
pub fn part2(pairs: &[(Range, Range)]) -> usize {
    pairs.iter().filter(|(a, b)| a.overlaps(*b)).count()
}

#[cfg(test)]
toolkit::test_examples!();
