//! Counting tidy pairs with vectors.
//!
//! Cut into [`Fields`], every line is four bytes of punctuation and four bytes of numbers. The
//! loop over those has no branch, so the compiler does many lines at once.

use fearless_simd::{Level, dispatch, prelude::*};
use toolkit::{Fields, NO_DIGITS};

use crate::rules::{Range, Tally};

/// What [`rules::tally`](crate::rules::tally) gives, or `None` if the list is not tidy and valid.
pub fn tally(level: Level, input: &str) -> Option<Tally> {
    dispatch!(level, simd => count_pairs(simd, toolkit::content(input).as_bytes()))
}

#[inline(always)]
fn count_pairs<S: Simd>(simd: S, mut text: &[u8]) -> Option<Tally> {
    let mut fields = Fields::<1>::default();
    let mut tally = Tally::default();
    loop {
        text = fields.read(simd, text)?;
        let (punctuation, []) = fields.ends().as_chunks::<4>() else {
            return None;
        };
        let (numbers, _) = fields.pairs(0).as_chunks();

        // A batch is too short to overflow these, and a check would keep the loop scalar.
        let (mut nested, mut overlapping) = (0u32, 0u32);
        let mut faulty = false;
        for (punctuation, &numbers) in punctuation.iter().zip(numbers) {
            let word = u32::from_le_bytes(numbers);
            let [a, b, c, d] = [word & 0xFF, word >> 8 & 0xFF, word >> 16 & 0xFF, word >> 24];
            let (left, right) = (Range { first: a, last: b }, Range { first: c, last: d });
            faulty |= punctuation != b"-,-\n";
            faulty |= a.max(b).max(c).max(d) == u32::from(NO_DIGITS);
            faulty |= left.is_backwards() | right.is_backwards();
            nested = nested.wrapping_add(left.nests_with(right).into());
            overlapping = overlapping.wrapping_add(left.overlaps(right).into());
        }
        if faulty {
            return None;
        }
        tally.nested += u64::from(nested);
        tally.overlapping += u64::from(overlapping);
        if text.is_empty() {
            return Some(tally);
        }
    }
}
