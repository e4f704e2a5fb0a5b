//! Day 1: the largest totals among groups of numbers.
//!
//! Read [`rules`] first: it is the whole puzzle in everyday Rust. The default solvers, below, get
//! the same answers sooner from [`scan`], and leave to the rules whatever that declines.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// The groups' totals, or just the three largest: the parts need no others.
#[aoc_generator(day1)]
pub fn parse(input: &str) -> Result<Vec<u64>, InputError> {
    match scan::largest_totals(Level::new(), input) {
        Some(largest) => Ok(largest.to_vec()),
        None => rules::parse(input),
    }
}

/// The largest total.
#[aoc(day1, part1)]
pub fn part1(totals: &[u64]) -> u64 {
    rules::part1(totals)
}

/// The sum of the three largest totals.
#[aoc(day1, part2)]
pub fn part2(totals: &[u64]) -> Result<u64, InputError> {
    rules::part2(totals)
}

#[cfg(test)]
toolkit::test_examples!();

aoc_lib! { year = 2022 }
