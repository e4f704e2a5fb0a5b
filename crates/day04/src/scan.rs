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
use vectors::{Batch, Padded, WIDEST, Window, compress_into};

use crate::Tally;

/// The most bytes that are read at a time: few enough that all the work on them stays in the nearest
/// cache.
pub const BATCH: usize = 4096;

/// A shrunk line, with `'0'` standing for any number.
const FORMAT: [u8; 8] = *b"0-0,0-0\n";

/// Where the numbers of a shrunk line `a-b,c-d` stand.
const A: u8 = 0;
const B: u8 = 2;
const C: u8 = 4;
const D: u8 = 6;

/// Four questions about a line, in two columns each. The answer is yes if, in both columns, the
/// number in `SMALLER` plus `GAP` is at most the one in `LARGER`. The ranges are nested unless one
/// of them starts and ends before the other.
///
/// | Columns | Question                    | Comparisons        |
/// | ------- | --------------------------- | ------------------ |
/// | 0 and 1 | Is the first range earlier? | `a < c`, `b < d`   |
/// | 2 and 3 | Is it later?                | `c < a`, `d < b`   |
/// | 4 and 5 | Do they overlap?            | `a <= d`, `c <= b` |
/// | 6 and 7 | Do both run forwards?       | `a <= b`, `c <= d` |
const SMALLER: [u8; 8] = [A, B, C, D, A, C, A, C];
const LARGER: [u8; 8] = [C, D, A, B, D, B, B, D];
const GAP: [u8; 8] = [1, 1, 1, 1, 0, 0, 0, 0];

/// What [`by_the_rules`](crate::by_the_rules) gives, or `None` if the list is not tidy and valid.
pub fn tally(level: Level, input: &str) -> Option<Tally> {
    // The filler's ranges do not overlap, so they count for neither part.
    let text = Padded::new(content(input).as_bytes(), b"1-1,2-2\n")?;
    let mut tally = Tally::default();
    let mut shrunk = Shrunk {
        bytes: [0; _],
        len: 0,
    };
    for batch in text.batches(BATCH) {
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
    bytes: [u8; BATCH + 3 * WIDEST],
    len: usize,
}

impl Shrunk {
    /// Adds a batch, or gives `None` if it has a byte above `'9'`.
    #[inline(always)]
    fn push<S: Simd>(&mut self, simd: S, batch: Batch) -> Option<()> {
        let mut highest = S::u8s::splat(simd, 0);
        let mut len = self.len;
        for block in batch.blocks() {
            // One check for a whole block spares one for each window.
            let free = self.bytes.get_mut(len..)?.get_mut(..2 * WIDEST)?;
            let mut used = 0;
            for window in block.windows(simd) {
                highest = highest.max(window.bytes(0));
                let (bytes, kept) = shrink(simd, &window);
                used += compress_into(simd, bytes, kept, free[used..].first_chunk_mut()?);
            }
            len += used;
        }
        self.len = len;
        highest.simd_le(b'9').all_true().then_some(())
    }
}

/// The window with each number in the place of its last digit, and which of those bytes to keep.
#[inline(always)]
fn shrink<S: Simd>(simd: S, window: &Window<S>) -> (S::u8s, S::mask8s) {
    let byte = window.bytes(0);
    // Bytes have no shift of their own, but a digit times 16 stays within its byte.
    let tens = (window.digits(-1).bitcast::<S::u16s>() << 4).bitcast();
    let shrunk = byte + is_digit::<S>(byte).select(tens, S::u8s::splat(simd, 0));
    // A tens digit stands two places before a separator. A longer number keeps several bytes, so
    // its line will not fit the format.
    let is_tens = is_digit::<S>(byte) & !is_digit::<S>(window.bytes(2));
    (shrunk, !is_tens)
}

/// Whether each byte is a digit, given that none is above `'9'`.
#[inline(always)]
fn is_digit<S: Simd>(bytes: S::u8s) -> S::mask8s {
    bytes.cast_signed().simd_gt(b'/'.cast_signed())
}

/// Adds shrunk lines to `tally`, or gives `None` if one does not fit the format or runs backwards.
#[inline(always)]
fn count<S: Simd>(simd: S, lines: &[u8], tally: &mut Tally) -> Option<()> {
    let (format, gap) = (repeat(simd, FORMAT), repeat(simd, GAP));
    let (smaller, larger) = (shuffle(simd, SMALLER), shuffle(simd, LARGER));
    let (mut lowest, mut highest) = (format, format);
    let mut yeses = S::i16s::splat(simd, 0);
    for lines in lines.chunks_exact(S::u8s::LEN) {
        let lines = S::u8s::from_slice(simd, lines);
        (lowest, highest) = (lowest.min(lines), highest.max(lines));
        let excess = (lines.swizzle_dyn_within_blocks(smaller) + gap)
            .saturating_sub(lines.swizzle_dyn_within_blocks(larger));
        // A true lane of a mask is -1, so subtracting masks counts them.
        yeses -= excess.bitcast::<S::u16s>().simd_eq(0).to_vector();
    }

    let total = lines.len() / FORMAT.len();
    let [earlier, later, overlapping, forwards] = column_sums::<S>(yeses.bitcast());
    tally.nested += total - earlier - later;
    tally.overlapping += overlapping;
    let fits = lowest.simd_eq(format) & highest.min(b'0').simd_eq(format);
    (fits.all_true() && forwards == total).then_some(())
}

/// The same eight bytes for every line.
#[inline(always)]
fn repeat<S: Simd>(simd: S, bytes: [u8; 8]) -> S::u8s {
    S::u64s::splat(simd, u64::from_le_bytes(bytes)).bitcast()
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
