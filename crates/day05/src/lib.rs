//! Day 5: which crates end up on top after a crane has moved them between stacks.
//!
//! Read [`rules`] first: with [`drawing`], it is the whole puzzle in everyday Rust. The default
//! solvers, below, get the same answers sooner from [`scan`], and leave to the rules whatever that
//! declines.

pub mod drawing;
pub mod rules;
pub mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// The labels of the top crates after all moves, for each kind of crane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tops {
    pub one_at_a_time: String,
    pub all_at_once: String,
}

/// Works out both parts together, so that the moves are read only once.
#[aoc_generator(day5)]
pub fn parse(input: &str) -> Result<Tops, InputError> {
    scan::tops(Level::new(), input).map_or_else(|| by_the_rules(input), Ok)
}

/// What [`parse`] gives, worked out by the [`rules`] alone.
pub fn by_the_rules(input: &str) -> Result<Tops, InputError> {
    let plan = rules::parse(input)?;
    Ok(Tops {
        one_at_a_time: rules::part1(&plan),
        all_at_once: rules::part2(&plan),
    })
}

/// The top crates if the crane lifts one crate at a time.
#[aoc(day5, part1)]
pub fn part1(tops: &Tops) -> String {
    tops.one_at_a_time.clone()
}

/// The top crates if the crane lifts all of a move's crates together.
#[aoc(day5, part2)]
pub fn part2(tops: &Tops) -> String {
    tops.all_at_once.clone()
}

#[cfg(test)]
toolkit::test_examples!();

aoc_lib! { year = 2022 }
