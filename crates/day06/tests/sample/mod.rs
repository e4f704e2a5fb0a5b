//! Random inputs for the tests and the benchmark.

use vectors::testing::Rng;

/// A stream of about `len` letters: a third with no marker, a third with only short ones, then a
/// long marker and any letters.
pub fn stream(rng: &mut Rng, len: usize) -> String {
    let mut alphabet: Vec<char> = ('a'..='z').collect();
    rng.shuffle(&mut alphabet);
    let mut third = |letters| -> String {
        let len = rng.usize(len / 4..=len * 5 / 12);
        (0..len).map(|_| alphabet[rng.usize(..letters)]).collect()
    };
    [
        third(3),
        third(13),
        alphabet[..14].iter().collect(),
        third(26),
    ]
    .concat()
}
