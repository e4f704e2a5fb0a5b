//! Summing tidy groups with vectors.
//!
//! Groups vary in length, and a branch at the end of each would often be mispredicted. So we keep
//! one running sum over all lines and pick out its values at the blank ones: a group's total is
//! the difference between two of those.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use toolkit::{Fields, NO_DIGITS};

const LANES: usize = 16;

/// What [`rules::totals`](crate::rules::totals) gives, or `None` if the list is not tidy.
pub fn totals<T: Default + Extend<u64>>(level: Level, input: &str) -> Option<T> {
    dispatch!(level, simd => sum_groups(simd, toolkit::content(input).as_bytes()))
}

#[inline(always)]
fn sum_groups<S: Simd, T: Default + Extend<u64>>(simd: S, mut text: &[u8]) -> Option<T> {
    let mut fields = Fields::<3>::default();
    let mut totals = T::default();
    // A zero may be no group at all, just two blank lines in a row.
    let mut any_zero = false;
    let mut at_blanks = [0; Fields::<3>::MOST + LANES];
    // The total so far of the group that a batch leaves open.
    let mut open = 0;
    while !text.is_empty() {
        text = fields.read(simd, text)?;
        let ends = fields.ends().iter();
        // Unlike `any`, a fold never stops early, so it compiles to vectors.
        if ends.fold(0, |wrong, end| wrong | (end ^ b'\n')) != 0 {
            return None;
        }
        let (blanks, sum) = running_sums(simd, &fields, &mut at_blanks);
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
fn running_sums<S: Simd>(simd: S, fields: &Fields<3>, at_blanks: &mut [u32]) -> (usize, u32) {
    let mut blanks = 0;
    let mut sum = 0u32;
    for [low, middle, high] in fields.padded_pairs::<LANES>() {
        let low = widen(simd, low);
        let is_blank = low.simd_eq(u32::from(NO_DIGITS));
        let numbers = low + widen(simd, middle) * 100 + widen(simd, high) * 10_000;

        let mut sums = is_blank.select(u32x16::splat(simd, 0), numbers);
        sums += sums.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        sums += sums.shift_elements_right::<8>(0);

        (sums + sum)
            .compress(is_blank)
            .store_slice(&mut at_blanks[blanks..][..LANES]);
        blanks += is_blank.to_bitmask().count_ones() as usize;
        sum += sums[LANES - 1];
    }
    (blanks, sum)
}

#[inline(always)]
fn widen<S: Simd>(simd: S, bytes: &[u8; LANES]) -> u32x16<S> {
    u32x16::from_fn(simd, |lane| bytes[lane].into())
}
