//! Day 4: pairs of ranges that contain or overlap each other.
//!
//! Read [`rules`] first: it is the whole puzzle in everyday Rust. The default solvers, below, get
//! the same answers sooner from [`scan`], and leave to the rules whatever that declines.

pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// How many pairs of a list are of each kind. A nested pair is also an overlapping one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub nested: usize,
    pub overlapping: usize,
}

/// Counts the pairs of each kind.
#[aoc_generator(day4)]
pub fn parse(input: &str) -> Result<Tally, InputError> {
    scan::tally(Level::new(), input).map_or_else(|| by_the_rules(input), Ok)
}

/// What [`parse`] gives, worked out by the [`rules`] alone.
pub fn by_the_rules(input: &str) -> Result<Tally, InputError> {
    let pairs = rules::parse(input)?;
    Ok(Tally {
        nested: rules::part1(&pairs),
        overlapping: rules::part2(&pairs),
    })
}

/// In how many pairs one range contains the other.
#[aoc(day4, part1)]
pub fn part1(tally: &Tally) -> usize {
    tally.nested
}

/// In how many pairs the ranges overlap.
#[aoc(day4, part2)]
pub fn part2(tally: &Tally) -> usize {
    tally.overlapping
}

#[cfg(test)]
toolkit::test_examples!();

aoc_lib! { year = 2022 }
