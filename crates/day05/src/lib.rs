//! Day 5: which crates end up on top after a crane has moved them between stacks.
//!
//! [`rules`] moves every crate, as the puzzle tells it. The solvers move none: they follow each
//! top place back through the moves to the crate that started there, so a move costs the same
//! however many crates it lifts.

mod drawing;
mod moves;
mod plan;
pub mod rules;
mod scan;

use aoc_runner_derive::{aoc, aoc_generator, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

pub use plan::Plan;
use rules::Crane;

/// Reads the drawing, and checks that every move is possible.
#[aoc_generator(day5)]
pub fn parse(input: &str) -> Result<Plan, InputError> {
    Plan::read(Level::new(), input)
}

/// The top crates if the crane lifts one crate at a time.
#[aoc(day5, part1)]
pub fn part1(plan: &Plan) -> String {
    plan.tops(Level::new(), Crane::OneAtATime)
}

/// The top crates if the crane lifts all of a move's crates together.
#[aoc(day5, part2)]
pub fn part2(plan: &Plan) -> String {
    plan.tops(Level::new(), Crane::AllAtOnce)
}

aoc_lib! { year = 2022 }
