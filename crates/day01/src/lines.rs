//! Reading the number on each line of a batch, as three pairs of digits:
//!
//! ```text
//! text        "7\n1234\n\n56789\n"
//! pairs[0]      7    34  -     89
//! pairs[1]      -    12  -     67      - is NO_DIGITS
//! pairs[2]      -     -  -      5
//! ```

use fearless_simd::prelude::*;
use vectors::Batch;

const PAIRS: usize = 3;
/// Stands for a pair that a line is too short to have. As a signed byte, it is negative.
const NO_DIGITS: u8 = u8::MAX;

/// A column for each pair, from the units and tens upwards, with a byte for each line.
pub type Pairs = [[u8; Batch::ROOM]; PAIRS];

/// Writes the pairs of each line, then a vector of zeros, and returns the number of lines. Gives
/// `None` if a line has anything but digits, or more than six.
#[inline(always)]
pub fn read<S: Simd>(simd: S, batch: &Batch, pairs: &mut Pairs) -> Option<usize> {
    let none = S::u8s::splat(simd, NO_DIGITS);
    let mut lines = 0usize;
    let mut before = [none; PAIRS];
    let zero = S::u8s::splat(simd, 0);
    let mut faults = zero;
    for window in batch.windows(simd) {
        let is_end = !window.is_digit(0);
        faults |= is_end.select(window.bytes(0) ^ b'\n', zero);

        // Each lane reads the number that would end there, and those at a newline are kept.
        let mut pair = window.pair_or(-1, none);
        let goes_on = window.is_digit(-1) & window.is_digit(-2);
        for (column, before) in pairs.iter_mut().zip(&mut before) {
            // `min` changes nothing, but spares the store a bounds check.
            let free = &mut column[lines.min(Batch::MOST)..][..S::u8s::LEN];
            pair.compress(is_end).store_slice(free);
            // A lane's next pair is the one that the lane two before it has just read.
            let next = two_lanes_back::<S>(std::mem::replace(before, pair), pair);
            pair = goes_on.select(next, none);
        }
        // One pair more means a number too long.
        faults |= pair ^ none;
        lines += is_end.to_bitmask().count_ones() as usize;
    }
    lines -= batch.padding::<S>();
    for column in pairs {
        column[lines..][..Batch::WIDEST].fill(0);
    }
    faults.simd_eq(0).all_true().then_some(lines)
}

/// The last two lanes of `before`, then all but the last two of `now`.
#[inline(always)]
fn two_lanes_back<S: Simd>(before: S::u8s, now: S::u8s) -> S::u8s {
    // Stable Rust cannot compute a const argument from `S`.
    match S::u8s::LEN {
        16 => before.slide::<14>(now),
        32 => before.slide::<30>(now),
        64 => before.slide::<62>(now),
        _ => unreachable!("vectors have 16, 32 or 64 bytes"),
    }
}
