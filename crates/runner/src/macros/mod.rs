//! What aoc-runner's macros make of a crate, and what their errors mean.

pub mod hints;
mod solver;

pub use self::solver::{Solver, SolverList};
