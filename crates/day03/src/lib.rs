//! Day 3: finding the one letter that several strings share.
//!
//! [`rules`] reads any list and words every error. Tidy, valid lists take a short cut with
//! vectors, to the same result.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

use rules::Priorities;

/// Finds the shared letters, since a line without one is an error.
#[aoc_generator(day3)]
pub fn parse(input: &str) -> Result<Priorities, InputError> {
    scan::priorities(Level::new(), input).map_or_else(|| rules::priorities(input), Ok)
}

/// The worth of the letters that each line's halves share.
#[aoc(day3, part1)]
pub fn part1(priorities: &Priorities) -> u64 {
    priorities.of_lines
}

/// The worth of the letters that each three lines share.
#[aoc(day3, part2)]
pub fn part2(priorities: &Priorities) -> Result<u64, InputError> {
    priorities.of_groups.clone()
}

aoc_lib! { year = 2022 }
