//! Random inputs for the tests and the benchmark.

use vectors::testing::Rng;

/// A tidy guide of `rounds` lines.
pub fn guide(rng: &mut Rng, rounds: usize) -> String {
    (0..rounds)
        .flat_map(|_| [rng.char('A'..='C'), ' ', rng.char('X'..='Z'), '\n'])
        .collect()
}
