//! Day 4: pairs of ranges that contain or overlap each other.
//!
//! [`rules`] reads any list and words every error. Tidy lists of numbers below 100 take a short
//! cut with vectors, to the same result.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

use rules::Tally;

/// Sorts the pairs as it reads them, so that none need be stored.
#[aoc_generator(day4)]
pub fn parse(input: &str) -> Result<Tally, InputError> {
    scan::tally(Level::new(), input).map_or_else(|| rules::tally(input), Ok)
}

/// In how many pairs one range contains the other.
#[aoc(day4, part1)]
pub fn part1(tally: &Tally) -> u64 {
    tally.nested
}

/// In how many pairs the ranges overlap.
#[aoc(day4, part2)]
pub fn part2(tally: &Tally) -> u64 {
    tally.overlapping
}

aoc_lib! { year = 2022 }
