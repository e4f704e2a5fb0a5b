//! Random inputs for the tests and the benchmark.

use itertools::Itertools;
use vectors::testing::Rng;

/// A tidy list of groups of 1 to 15 numbers. Smaller groups have larger numbers.
pub fn list(rng: &mut Rng, groups: usize) -> String {
    let group = |_| {
        let len = rng.u64(1..=15);
        (0..len)
            .map(|_| rng.u64(1000..4000 + 60_000 / len))
            .join("\n")
    };
    (0..groups).map(group).join("\n\n")
}
