//! Day 3: finding the one letter that several strings share.
//!
//! Read [`rules`] first: it is the whole puzzle in everyday Rust. The default solvers, below, get
//! the same answers sooner from [`scan`], and leave to the rules whatever that declines.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// The summed worth of the shared letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Priorities {
    /// Of the one letter in both halves of each line.
    pub of_lines: u64,
    /// Of the one letter in all three lines of each group. Part 1 has an answer even if the lines
    /// do not form such groups.
    pub of_groups: Result<u64, InputError>,
}

/// Finds the shared letters of both parts in one pass.
#[aoc_generator(day3)]
pub fn parse(input: &str) -> Result<Priorities, InputError> {
    scan::priorities(Level::new(), input).map_or_else(|| by_the_rules(input), Ok)
}

/// What [`parse`] gives, worked out by the [`rules`] alone.
pub fn by_the_rules(input: &str) -> Result<Priorities, InputError> {
    Ok(Priorities {
        of_lines: rules::part1(input)?,
        of_groups: rules::part2(input),
    })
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

#[cfg(test)]
toolkit::test_examples!();

aoc_lib! { year = 2022 }
