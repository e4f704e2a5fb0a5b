//! Day 6: the first run of letters that all differ.
//!
//! There is nothing to parse, so this day has no generator and its solvers take the bytes as they
//! are. [`rules`] states the search plainly, and `scan` does it with vectors.

pub mod rules;
mod scan;

use aoc_runner_derive::{aoc, aoc_lib};
use fearless_simd::Level;
use toolkit::InputError;

/// How many letters are read when the last 4 first all differ.
#[aoc(day6, part1)]
pub fn part1(input: &[u8]) -> Result<usize, InputError> {
    solve::<4>(Level::new(), input)
}

/// How many letters are read when the last 14 first all differ.
#[aoc(day6, part2)]
pub fn part2(input: &[u8]) -> Result<usize, InputError> {
    solve::<14>(Level::new(), input)
}

/// Checks the stream and finds its marker of `LENGTH` letters, with the vectors of `level`.
pub fn solve<const LENGTH: usize>(level: Level, input: &[u8]) -> Result<usize, InputError> {
    let mut stream = rules::trim(input);
    if !scan::is_lower_case(level, stream) {
        stream = rules::stream(input)?;
    }
    scan::marker_end::<LENGTH>(level, stream).ok_or_else(|| {
        InputError::at(
            input,
            stream,
            format!("no marker: expected {LENGTH} different letters in a row"),
        )
    })
}

aoc_lib! { year = 2022 }
