//! Random inputs for the tests and the benchmark.

use std::ops::RangeInclusive;

use vectors::testing::Rng;

/// A valid list of `groups` times three lines, with `half` letters (at least 2) in each half.
pub fn list(rng: &mut Rng, groups: usize, half: RangeInclusive<usize>) -> String {
    let mut alphabet: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
    let mut list = String::new();
    for _ in 0..groups {
        // Apart from the group's letter, each line draws on 17 letters of its own: one for both
        // halves and eight for each.
        rng.shuffle(&mut alphabet);
        for own in alphabet[1..].chunks(17) {
            let len = rng.usize(half.clone());
            let mut halves = [&own[1..9], &own[9..]]
                .map(|pool| (0..len).map(|_| pool[rng.usize(..8)]).collect::<Vec<_>>());
            halves[rng.usize(..2)][1] = alphabet[0];
            for mut half in halves {
                half[0] = own[0];
                rng.shuffle(&mut half);
                list.extend(half);
            }
            list.push('\n');
        }
    }
    list
}
