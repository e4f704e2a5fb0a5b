//! Random inputs for the tests and the benchmark.

use vectors::testing::Rng;

/// A tidy list of pairs of ranges within `0..=highest`.
pub fn list(rng: &mut Rng, pairs: usize, highest: u64) -> String {
    let mut range = || {
        let (a, b) = (rng.u64(..=highest), rng.u64(..=highest));
        format!("{}-{}", a.min(b), a.max(b))
    };
    (0..pairs)
        .map(|_| format!("{},{}\n", range(), range()))
        .collect()
}
