//! Day 1: the largest totals among groups of numbers.
//!
//! [`rules`] reads any list and words every error. Tidy lists of numbers up to six digits take a
//! short cut with vectors, to the same result.

mod leaders;
mod lines;
pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

pub use leaders::Leaders;

/// Adds up each group, and keeps the largest totals.
#[aoc_generator(day1)]
pub fn parse(input: &str) -> Result<Leaders, InputError> {
    scan::totals(Level::new(), input).map_or_else(|| rules::totals(input), Ok)
}

/// The largest total.
#[aoc(day1, part1)]
pub fn part1(leaders: &Leaders) -> u64 {
    leaders.totals[0]
}

/// The sum of the three largest totals.
#[aoc(day1, part2)]
pub fn part2(leaders: &Leaders) -> Result<u64, InputError> {
    let Leaders { totals, groups } = *leaders;
    if groups < totals.len() {
        return Err(InputError::new(format!(
            "expected at least three groups, found {groups}"
        )));
    }
    let sum = totals.into_iter().try_fold(0, u64::checked_add);
    sum.ok_or_else(|| {
        InputError::new("the sum of the three largest groups does not fit in 64 bits")
    })
}

aoc_lib! { year = 2022 }
