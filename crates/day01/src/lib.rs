//! Day 1: the largest totals among groups of numbers.
//!
//! [`rules`] reads any list and words every error. Tidy lists of numbers up to six digits take a
//! short cut with vectors, to the same result.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// The total of each group.
#[aoc_generator(day1)]
pub fn parse(input: &str) -> Result<Vec<u64>, InputError> {
    scan::totals(Level::new(), input).map_or_else(|| rules::totals(input), Ok)
}

/// The largest total.
#[aoc(day1, part1)]
pub fn part1(totals: &[u64]) -> u64 {
    totals.iter().copied().fold(0, u64::max)
}

/// The sum of the three largest totals.
#[aoc(day1, part2)]
pub fn part2(totals: &[u64]) -> Result<u64, InputError> {
    if totals.len() < 3 {
        let found = totals.len();
        return Err(InputError::new(format!(
            "expected at least three groups, found {found}"
        )));
    }
    let [mut first, mut second, mut third] = [0; 3];
    for &total in totals {
        if total > third {
            (first, second, third) = (
                total.max(first),
                total.clamp(second, first),
                total.min(second),
            );
        }
    }
    let sum = first
        .checked_add(second)
        .and_then(|sum| sum.checked_add(third));
    sum.ok_or_else(|| {
        InputError::new("the sum of the three largest groups does not fit in 64 bits")
    })
}

aoc_lib! { year = 2022 }
