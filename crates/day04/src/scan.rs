//! Counting pairs with vectors, if every number is below 100, as in real inputs.
//!
//! First each number shrinks to one byte, which makes every line eight bytes long:
//!
//! ```text
//! text      7  -  1  2  ,  3  4  -  5  6  \n
//! shrunk    7  -    12  ,    34  -    56  \n
//!           a        b        c        d
//! ```
//!
//! A line is then one 64-bit lane. Two shuffles line up its numbers for all eight comparisons that
//! we need, and one subtraction makes them.

use fearless_simd::{Level, dispatch, prelude::*, u8x16};
use text::content;
use vectors::{Batch, Padded, WIDEST, compress_into};

use crate::Tally;

/// A shrunk line, with `'0'` standing for any number.
const FORMAT: [u8; 8] = *b"0-0,0-0\n";

/// Where the numbers of a shrunk line `a-b,c-d` stand.
const A: u8 = 0;
const B: u8 = 2;
const C: u8 = 4;
const D: u8 = 6;

/// Four questions about a line, in two columns each. The answer is yes if, in both columns, the
/// number in `SMALLER` is at most the one in `LARGER`.
///
/// | Columns | Question                       | Comparisons        |
/// | ------- | ------------------------------ | ------------------ |
/// | 0 and 1 | Does the first hold the other? | `a <= c`, `d <= b` |
/// | 2 and 3 | Is it held by the other?       | `c <= a`, `b <= d` |
/// | 4 and 5 | Do they overlap?               | `a <= d`, `c <= b` |
/// | 6 and 7 | Do both run forwards?          | `a <= b`, `c <= d` |
const SMALLER: [u8; 8] = [A, D, C, B, A, C, A, C];
const LARGER: [u8; 8] = [C, B, A, D, D, B, B, D];

/// What [`by_the_rules`](crate::by_the_rules) gives, or `None` if the list is not tidy and valid.
pub fn tally(level: Level, input: &str) -> Option<Tally> {
    // The filler's ranges do not overlap, so they count for neither part.
    let text = Padded::new(content(input).as_bytes(), b"1-1,2-2\n")?;
    let mut tally = Tally::default();
    let mut shrunk = Shrunk {
        bytes: [0; _],
        len: 0,
    };
    for batch in text.batches() {
        dispatch!(level, simd => shrunk.push(simd, batch))?;
        // Bytes that do not fill a vector wait for the next batch. After the last batch, all such
        // bytes are filler.
        let whole = shrunk.len / WIDEST * WIDEST;
        dispatch!(level, simd => count(simd, &shrunk.bytes[..whole], &mut tally))?;
        shrunk.bytes.copy_within(whole..whole + WIDEST, 0);
        shrunk.len -= whole;
    }
    Some(tally)
}

/// Text in which each number is one byte: `'0'`, plus its units, plus 16 times its tens. Those
/// bytes keep the numbers' order, and all are above the separators.
#[repr(C, align(64))]
struct Shrunk {
    bytes: [u8; Batch::MOST + 2 * WIDEST],
    len: usize,
}

impl Shrunk {
    /// Adds a batch, or gives `None` if it has a byte above `'9'` or three digits in a row.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, batch: Batch) -> Option<()> {
        let zero = S::u8s::splat(simd, 0);
        let (mut highest, mut highest_of_three) = (zero, zero);
        let mut len = self.len;
        for window in batch.windows(simd) {
            // The separators are below the digits, so the least of some bytes is a digit only if
            // all are digits.
            let byte = window.bytes(0);
            let least_of_two = byte.min(window.bytes(1));
            highest = highest.max(byte);
            highest_of_three = highest_of_three.max(least_of_two.min(window.bytes(-1)));

            // Bytes have no shift of their own, but a digit times 16 stays within its byte.
            let tens = (window.digits(-1).bitcast::<S::u16s>() << 4).bitcast();
            let shrunk = byte + is_digit::<S>(byte).select(tens, zero);
            let free = self.bytes.get_mut(len..)?.first_chunk_mut()?;
            // Of two digits, only the second is kept.
            let kept = least_of_two.cast_signed().simd_lt(b'0'.cast_signed());
            len += compress_into(simd, shrunk, kept, free);
        }
        self.len = len;
        (highest.simd_le(b'9') & highest_of_three.simd_lt(b'0'))
            .all_true()
            .then_some(())
    }
}

/// Whether each byte is a digit, given that none is above `'9'`.
#[inline(always)]
fn is_digit<S: Simd>(bytes: S::u8s) -> S::mask8s {
    bytes.cast_signed().simd_gt(b'/'.cast_signed())
}

/// Adds shrunk lines to `tally`, or gives `None` if one does not fit the format or runs backwards.
#[inline(always)]
fn count<S: Simd>(simd: S, lines: &[u8], tally: &mut Tally) -> Option<()> {
    let format: S::u8s = S::u64s::splat(simd, u64::from_le_bytes(FORMAT)).bitcast();
    let (smaller, larger) = (shuffle(simd, SMALLER), shuffle(simd, LARGER));
    let mut faults = S::u8s::splat(simd, 0);
    let mut yeses = S::i16s::splat(simd, 0);
    // Counts the lines that say yes to both of the first two questions, whose ranges are equal.
    let mut double_yeses = S::i32s::splat(simd, 0);
    for lines in lines.chunks_exact(S::u8s::LEN) {
        let lines = S::u8s::from_slice(simd, lines);
        faults |= lines.min(b'0') ^ format;
        let excess = lines
            .swizzle_dyn_within_blocks(smaller)
            .saturating_sub(lines.swizzle_dyn_within_blocks(larger));
        // A true lane of a mask is -1, so subtracting masks counts them.
        yeses -= excess.bitcast::<S::u16s>().simd_eq(0).to_vector();
        double_yeses -= excess.bitcast::<S::u32s>().simd_eq(0).to_vector();
    }

    let [holds, is_held, overlapping, forwards] = column_sums::<S>(yeses.bitcast());
    let [equal, ..] = column_sums::<S>(double_yeses.bitcast());
    tally.nested += holds + is_held - equal;
    tally.overlapping += overlapping;
    (faults.simd_eq(0).all_true() && forwards == lines.len() / FORMAT.len()).then_some(())
}

/// The shuffle that puts the bytes of every line in the given order.
#[inline(always)]
fn shuffle<S: Simd>(simd: S, order: [u8; 8]) -> S::u8s {
    S::u8s::block_splat(u8x16::from_fn(simd, |lane| {
        order[lane % 8] + (lane / 8 * 8) as u8
    }))
}

/// Adds up the four 16-bit counts over all lanes. A batch has too few lines to overflow one.
#[inline(always)]
fn column_sums<S: Simd>(counts: S::u64s) -> [usize; 4] {
    let sums = counts.reduce_sum();
    [0, 16, 32, 48].map(|shift| usize::from((sums >> shift) as u16))
}
