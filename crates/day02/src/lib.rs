//! Day 2: scoring a strategy guide for rock, paper, scissors.
//!
//! Read [`rules`] and [`game`] first: they play the guide round by round. The default solvers,
//! below, get the same totals sooner. They count how often each of the nine rounds occurs, and
//! multiply by scores that the compiler works out from the same game.

pub mod game;
mod guide;
pub mod rules;
mod scan;
mod tally;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

use game::Reading;
pub use tally::Tally;

/// Counts the guide's rounds.
#[aoc_generator(day2)]
#[inline]
pub fn parse(input: &str) -> Result<Tally, InputError> {
    Tally::read(Level::new(), input)
}

/// The total score if the second column is our shape.
#[aoc(day2, part1)]
#[inline]
pub fn part1(tally: &Tally) -> u64 {
    tally.total(&const { tally::scores(Reading::AsShape) })
}

/// The total score if the second column is the outcome.
#[aoc(day2, part2)]
#[inline]
pub fn part2(tally: &Tally) -> u64 {
    tally.total(&const { tally::scores(Reading::AsOutcome) })
}

#[cfg(test)]
toolkit::test_examples!();

aoc_lib! { year = 2022 }
