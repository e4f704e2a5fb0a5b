//! Day 2: scoring a strategy guide for rock, paper, scissors.
//!
//! Start with [`rules`]. The `Rules` solvers play the guide by them, round by round. The default
//! solvers get the same totals sooner: they count how often each of the nine rounds occurs, and
//! multiply by scores that the compiler works out from the same rules.

mod guide;
pub mod rules;
mod scan;
mod tally;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use itertools::Itertools;
use toolkit::InputError;

use rules::{Reading, Round};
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

/// Lists the guide's rounds in order.
#[aoc_generator(day2, part1, Rules)]
#[aoc_generator(day2, part2, Rules)]
pub fn parse_rounds(input: &str) -> Result<Vec<Round>, InputError> {
    let rounds: Vec<_> = guide::rounds(input, toolkit::content(input)).try_collect()?;
    if rounds.is_empty() {
        return Err(guide::no_rounds());
    }
    Ok(rounds)
}

/// [`part1`], round by round.
#[aoc(day2, part1, Rules)]
pub fn part1_rules(rounds: &[Round]) -> u64 {
    play(rounds, Reading::AsShape)
}

/// [`part2`], round by round.
#[aoc(day2, part2, Rules)]
pub fn part2_rules(rounds: &[Round]) -> u64 {
    play(rounds, Reading::AsOutcome)
}

fn play(rounds: &[Round], reading: Reading) -> u64 {
    rounds.iter().map(|round| round.score(reading)).sum()
}

aoc_lib! { year = 2022 }
