//! Summing groups with vectors, if every number has four or five digits, as in real inputs.
//!
//! Lines and groups vary in length, and a branch at the end of each would often be mispredicted.
//! So we cut the text into lanes of four bytes, wherever its lines end. Each number counts in the
//! lane that holds its newline, and is too long to share that lane with another. We keep a running
//! sum over all lanes, and pick out its values at the blank lines. A group's total is the
//! difference between two of those.
//!
//! ```text
//! text (/ is a newline)   1200   /350   00//   4075   /980   0//2
//! number that ends here      0   1200  35000      0   4075   9800
//! running sum                0   1200  36200  36200  40275  50075
//! at blank lines                       36200                50075
//! totals                               36200                13875
//! ```

use fearless_simd::{Level, dispatch, prelude::*};
use text::content;
use vectors::{Batch, Padded, Window};

/// The three largest totals, or `None` if the list is not tidy or has fewer than three above zero.
pub fn largest_totals(level: Level, input: &str) -> Option<[u64; 3]> {
    let [mut first, mut second, mut third] = [0; 3];
    for_each_total(level, input, |total| {
        if total > third {
            (first, second, third) = (
                total.max(first),
                total.clamp(second, first),
                total.min(second),
            );
        }
    })?;
    (third > 0).then_some([first, second, third])
}

/// Calls `take` with the total of each group in turn. Gives up with `None` if the list is not tidy.
pub fn for_each_total(level: Level, input: &str, mut take: impl FnMut(u64)) -> Option<()> {
    let text = content(input).trim_ascii_start();
    let text = Padded::new(text.as_bytes(), b"0000\n")?;
    let mut at_blanks = [0; _];
    // The total so far of the group that the last batch left open.
    let mut open = 0;
    for batch in text.batches() {
        let (blanks, sum) = dispatch!(level, simd => running_sums(simd, batch, &mut at_blanks))?;
        let at_blanks = &at_blanks[..blanks];
        if let (Some(&first), Some(&last)) = (at_blanks.first(), at_blanks.last()) {
            take(open + u64::from(first));
            for ends in at_blanks.windows(2) {
                take((ends[1] - ends[0]).into());
            }
            open = u64::from(sum - last);
        } else {
            open += u64::from(sum);
        }
    }
    take(open);
    Some(())
}

/// Writes the running sum at each blank line. Returns how many those are and the sum of the whole
/// batch, which is too short to overflow 32 bits.
#[inline(always)]
fn running_sums<S: Simd>(
    simd: S,
    batch: Batch,
    at_blanks: &mut [u32; Batch::MOST / 4],
) -> Option<(usize, u32)> {
    let mut faults = S::u8s::splat(simd, 0);
    let mut blanks = 0;
    let mut sum = S::u32s::splat(simd, 0);
    for window in batch.windows(simd) {
        faults |= find_faults(&window);

        // Each lane becomes the sum of the 2, then 4, 8 and 16 lanes that end with it.
        let mut sums = numbers(simd, &window);
        sums += sums.shift_elements_right::<1>(0);
        sums += sums.shift_elements_right::<2>(0);
        sums += sums.shift_elements_right::<4>(0);
        sums += sums.shift_elements_right::<8>(0);

        let is_blank = window.bytes(0).max(window.bytes(-1)).simd_eq(b'\n');
        let has_blank = is_blank.to_vector().bitcast::<S::u32s>().simd_ne(0);
        let free = at_blanks.get_mut(blanks..blanks + S::u32s::LEN)?;
        (sum + sums).compress(has_blank).store_slice(free);
        blanks += has_blank.to_bitmask().count_ones() as usize;
        sum += sums[S::u32s::LEN - 1];
    }
    faults.simd_eq(0).all_true().then_some((blanks, sum[0]))
}

/// For each lane of four bytes, the number that ends in it, or zero.
#[inline(always)]
fn numbers<S: Simd>(simd: S, window: &Window<S>) -> S::u32s {
    // A number ends where a byte is far below the one before it, as a newline is below a digit.
    let fall = window.bytes(-1) - window.bytes(0);
    let is_end = fall.cast_signed().simd_gt(9);
    // Every byte reads the five digits before it, and only those at a number's end keep them.
    let zero = S::u8s::splat(simd, 0);
    let low = is_end.select(window.pairs(-1), zero);
    let middle = is_end.select(window.pairs(-3), zero);
    let high = is_end.select(window.digits(-5), zero);

    // Adding neighbours twice over takes each value from its byte to its lane of four bytes.
    let low = low.pairwise_widening_add() + middle.pairwise_widening_add() * 100;
    let high = high.pairwise_widening_add();
    let numbers =
        low.cast_signed().pairwise_dot_product(1) + high.cast_signed().pairwise_dot_product(10_000);
    numbers.cast_unsigned()
}

/// Zero in every lane if the window has only digits and newlines, its numbers have four or five
/// digits, and its blank lines come singly.
#[inline(always)]
fn find_faults<S: Simd>(window: &Window<S>) -> S::u8s {
    let byte = window.bytes(0);
    // A newline is below every digit, so the least of some bytes is a digit only if all are digits.
    let three_back = window.bytes(-2).min(window.bytes(-3)).min(window.bytes(-4));
    let all_six = three_back
        .min(byte)
        .min(window.bytes(-1))
        .min(window.bytes(-5));
    let too_long = all_six.saturating_sub(b'\n');
    // A byte is a digit, or else a newline with digits two, three and four places before it.
    let due_digit = byte.simd_eq(b'\n').select(three_back, byte);
    too_long | (due_digit - b'0').saturating_sub(9)
}
