//! Day 2 in everyday Rust. Each line is a round of the [game](crate::game), like `A Y`.

use aoc_runner_derive::{aoc, aoc_generator};
use itertools::Itertools;
use text::content;
use toolkit::InputError;

use crate::game::{Reading, Round};
use crate::guide;

/// The guide's rounds, in order.
#[aoc_generator(day2, part1, Rules)]
#[aoc_generator(day2, part2, Rules)]
pub fn parse(input: &str) -> Result<Vec<Round>, InputError> {
    let rounds: Vec<_> = guide::rounds(input, content(input)).try_collect()?;
    if rounds.is_empty() {
        return Err(guide::no_rounds());
    }
    Ok(rounds)
}

/// The total score if the second column is our shape.
#[aoc(day2, part1, Rules)]
pub fn part1(rounds: &[Round]) -> u64 {
    play(rounds, Reading::AsShape)
}

/// The total score if the second column is the outcome.
#[aoc(day2, part2, Rules)]
pub fn part2(rounds: &[Round]) -> u64 {
    play(rounds, Reading::AsOutcome)
}

fn play(rounds: &[Round], reading: Reading) -> u64 {
    rounds.iter().map(|round| round.score(reading)).sum()
}

#[cfg(test)]
toolkit::test_examples!();
