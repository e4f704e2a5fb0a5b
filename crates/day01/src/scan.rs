//! Summing tidy groups with vectors.
//!
//! Groups vary in length, and a branch at the end of each would often be mispredicted. So we keep
//! one running sum over all lines and pick out its values at the blank ones: a group's total is
//! the difference between two of those.

use fearless_simd::{Level, dispatch, prelude::*};
use vectors::Batch;

use crate::lines::{self, Pairs};

/// What [`rules::totals`](crate::rules::totals) gives, or `None` if the list is not tidy.
pub fn totals<T: Default + Extend<u64>>(level: Level, input: &str) -> Option<T> {
    dispatch!(level, simd => sum_groups(simd, toolkit::content(input).as_bytes()))
}

#[inline(always)]
fn sum_groups<S: Simd, T: Default + Extend<u64>>(simd: S, mut text: &[u8]) -> Option<T> {
    let mut batch = Batch::default();
    let mut pairs: Pairs = [[0; _]; _];
    let mut totals = T::default();
    // A zero may be no group at all, just several blank lines in a row.
    let mut any_zero = false;
    // At most one for every two lines.
    let mut at_blanks = [0; Batch::ROOM / 2];
    // The total so far of the group that a batch leaves open.
    let mut open = 0;
    while !text.is_empty() {
        text = batch.fill(text)?;
        let lines = lines::read(simd, &batch, &mut pairs)?;
        let (blanks, sum) = running_sums(simd, &pairs, lines, &mut at_blanks);
        if let [first, ..] = at_blanks[..blanks] {
            let first = open + u64::from(first);
            let later = at_blanks[1..blanks]
                .iter()
                .zip(&at_blanks)
                .map(|(end, start)| end.wrapping_sub(*start));
            any_zero |= later
                .clone()
                .fold(first == 0, |any, total| any | (total == 0));
            totals.extend([first]);
            totals.extend(later.map(u64::from));
            open = u64::from(sum - at_blanks[blanks - 1]);
        } else {
            open += u64::from(sum);
        }
    }
    totals.extend([open]);
    (!any_zero && open != 0).then_some(totals)
}

/// Writes the running sum at each blank line. Returns their count and the sum of the whole batch,
/// which is too short to overflow.
#[inline(always)]
fn running_sums<S: Simd>(
    simd: S,
    pairs: &Pairs,
    lines: usize,
    at_blanks: &mut [u32],
) -> (usize, u32) {
    let (step, lanes) = (S::i16s::LEN, S::i32s::LEN);
    let mut blanks = 0;
    let mut sum = 0i32;
    for line in (0..lines.min(Batch::MOST).div_ceil(step)).map(|vector| vector * step) {
        let low = widen(simd, &pairs[0][line..][..step]);
        let middle = widen(simd, &pairs[1][line..][..step]);
        let high = widen(simd, &pairs[2][line..][..step]);
        // Each lane adds two lines, which halves the work below. A blank line adds nothing, since
        // the pairs that a line lacks are negative.
        let both = (low.max(0) + middle.max(0) * 100).pairwise_dot_product(1)
            + high.max(0).pairwise_dot_product(10_000);
        let low: S::i32s = low.bitcast();
        let first_is_blank = (low << 16).simd_lt(0);
        let is_blank = first_is_blank | low.simd_lt(0);

        let mut sums = both;
        sums += sums.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        sums += sums.shift_elements_right::<8>(0);

        let at_blank = first_is_blank.select(sums - both, sums) + sum;
        at_blank
            .cast_unsigned()
            .compress(is_blank)
            .store_slice(&mut at_blanks[blanks..][..lanes]);
        blanks += is_blank.to_bitmask().count_ones() as usize;
        sum += sums[lanes - 1];
    }
    (blanks, sum.cast_unsigned())
}

#[inline(always)]
fn widen<S: Simd>(simd: S, bytes: &[u8]) -> S::i16s {
    S::i16s::from_fn(simd, |lane| bytes[lane].cast_signed().into())
}
