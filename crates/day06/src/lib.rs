//! Day 6: the first run of letters that all differ.
//!
//! Read [`rules`] first: it is the whole puzzle in everyday Rust. The default solvers, below, get
//! the same answers sooner from [`scan`], and leave to the rules whatever that declines.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// How many letters are read when the last 4 first all differ.
#[aoc(day6, part1)]
pub fn part1(input: &[u8]) -> Result<usize, InputError> {
    scan::marker_end::<4>(Level::new(), input).map_or_else(|| rules::part1(input), Ok)
}

/// How many letters are read when the last 14 first all differ.
#[aoc(day6, part2)]
pub fn part2(input: &[u8]) -> Result<usize, InputError> {
    scan::marker_end::<14>(Level::new(), input).map_or_else(|| rules::part2(input), Ok)
}

#[cfg(test)]
toolkit::test_examples!();

aoc_lib! { year = 2022 }
