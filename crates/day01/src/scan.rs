//! Summing groups with vectors, if every number has four or five digits, as in real inputs.
//!
//! Lines and groups vary in length, and a branch at the end of each would often be mispredicted.
//! So we cut the text into lanes of four bytes, wherever its lines end. Each number counts in the
//! lane that holds its newline, and is too long to share that lane with another. A group's total is
//! the difference between the running sums at the blank lines around it.
//!
//! Adding across a vector is slow, so we do it only at blank lines. Until then each lane keeps a
//! sum of its own, and we store those after each vector. Wherever we then read a vector of stored
//! sums, it adds up to the running sum at its last lane. With two lanes to a vector:
//!
//! ```text
//! text (/ is a newline)   1200   /350 |  00//   4075 |  /980   0//2
//! number that ends here      0   1200 | 35000      0 |  4075   9800
//! stored sum                 0   1200 | 35000   1200 | 39075  11000
//! running sum at blanks               | 36200        |        50075
//! totals                              | 36200        |        13875
//! ```

use fearless_simd::{Level, dispatch, prelude::*};
use text::content;
use vectors::{Batch, Padded, WIDEST, Window};

/// The bytes of text in a lane.
const LANE: usize = 4;
/// The most lanes in a batch: few enough to number with a byte. Larger batches are also slower on a
/// text that is not in the cache.
const LANES: usize = 256;
/// The most bytes that are read at a time.
pub const BATCH: usize = LANES * LANE;
/// The lanes in the widest vector.
const ROW: usize = WIDEST / LANE;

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
pub fn for_each_total(level: Level, input: &str, take: impl FnMut(u64)) -> Option<()> {
    let text = content(input).trim_ascii_start();
    let text = Padded::new(text.as_bytes(), b"0000\n")?;
    dispatch!(level, simd => read_totals(simd, &text, take))
}

#[inline(always)]
fn read_totals<S: Simd>(simd: S, text: &Padded, mut take: impl FnMut(u64)) -> Option<()> {
    let mut lanes = Lanes {
        sums: [0; _],
        blanks: [[0; _]; _],
    };
    let mut room = [0; _];
    // The running sums where this batch and this group start.
    let (mut batch_start, mut group_start) = (0, 0);
    for batch in text.batches(BATCH) {
        let sum = lanes.read(simd, batch)?;
        for &lane in lanes.list_blanks(&mut room) {
            let group_end = batch_start + u64::from(lanes.running_sum(simd, lane.into()));
            take(group_end - group_start);
            group_start = group_end;
        }
        batch_start += u64::from(sum);
    }
    take(batch_start - group_start);
    Some(())
}

/// What we store about the lanes of one batch, which is too short for a sum to overflow 32 bits.
#[repr(C, align(64))]
struct Lanes {
    /// A row of zeros, and then the sum that each lane had reached.
    sums: [u32; ROW + LANES],
    /// One bit for each lane, which is set if the lane has a blank line.
    blanks: [[u8; ROW / 8]; LANES / ROW],
}

impl Lanes {
    /// Stores a batch and gives its sum, or gives `None` if it is not tidy.
    #[inline(always)]
    fn read<S: Simd>(&mut self, simd: S, batch: Batch) -> Option<u32> {
        let len = S::u32s::LEN;
        let mut sums = S::u32s::splat(simd, 0);
        let mut checks = Checks::new(simd);
        let mut last_row: u16 = 0;
        self.blanks.fill([0; _]);
        for (index, window) in batch.windows(simd).enumerate() {
            let is_newline = window.bytes(0).simd_eq(b'\n');
            let starts_line = window.bytes(-1).simd_eq(b'\n');
            let is_end = is_newline & !starts_line;
            checks.add(&window, is_newline, is_end);

            sums += numbers(simd, &window, is_end);
            sums.store_slice(&mut self.sums[ROW + index * len..][..len]);

            let is_blank = (is_newline & starts_line).to_vector();
            let blanks = is_blank.bitcast::<S::u32s>().simd_ne(0).to_bitmask();
            // Narrow vectors take several turns to shift a whole row of bits in from the top.
            last_row = ((blanks << ROW | u64::from(last_row)) >> len) as u16;
            self.blanks[index * len / ROW] = last_row.to_le_bytes();
        }
        checks.passed().then(|| sums.reduce_sum())
    }

    /// The numbers of the lanes that have a blank line.
    #[inline(always)]
    fn list_blanks<'a>(&self, room: &'a mut [u8; LANES + 8]) -> &'a [u8] {
        let mut len = 0;
        for (index, bytes) in self.blanks.as_flattened().as_chunks().0.iter().enumerate() {
            let mut bits = u64::from_le_bytes(*bytes);
            // A branch after each bit would often be mispredicted, so we always write eight.
            while bits != 0 {
                let found = bits.count_ones().min(8) as usize;
                for lane in &mut room[len..][..8] {
                    *lane = (64 * index + bits.trailing_zeros() as usize) as u8;
                    bits &= bits.wrapping_sub(1);
                }
                len += found;
            }
        }
        &room[..len]
    }

    /// The sum of the batch's numbers up to the end of `lane`.
    #[inline(always)]
    fn running_sum<S: Simd>(&self, simd: S, lane: usize) -> u32 {
        let end = ROW + lane + 1;
        S::u32s::from_slice(simd, &self.sums[end - S::u32s::LEN..end]).reduce_sum()
    }
}

/// For each lane of four bytes, the number that ends in it, or zero.
#[inline(always)]
fn numbers<S: Simd>(simd: S, window: &Window<S>, is_end: S::mask8s) -> S::u32s {
    // Every byte reads the five digits before it, and only those at a number's end keep them.
    let zero = S::u8s::splat(simd, 0);
    let low = is_end.select(window.pairs(-1), zero);
    let middle = is_end.select(window.pairs(-3), zero);
    let high = is_end.select(window.bytes(-5), zero).saturating_sub(b'0');

    // Adding neighbours twice over takes each value from its byte to its lane of four bytes.
    let low = low.pairwise_widening_add();
    let hundreds = middle.pairwise_widening_add() + high.pairwise_widening_add() * 100;
    let numbers = low.cast_signed().pairwise_dot_product(1)
        + hundreds.cast_signed().pairwise_dot_product(100);
    numbers.cast_unsigned()
}

/// Checks that there are only digits and newlines, that numbers have four or five digits, and that
/// blank lines come singly.
struct Checks<S: Simd> {
    /// The largest value of a byte that must be a digit.
    digit: S::u8s,
    /// The largest byte that must be a newline.
    newline: S::u8s,
}

impl<S: Simd> Checks<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        let zero = S::u8s::splat(simd, 0);
        Self {
            digit: zero,
            newline: zero,
        }
    }

    /// A newline is below every digit, so the least of some bytes is a digit only if all are digits.
    #[inline(always)]
    fn add(&mut self, window: &Window<S>, is_newline: S::mask8s, is_end: S::mask8s) {
        // A byte is a digit, or else a newline with digits two, three and four places before it.
        let three_back = window.bytes(-2).min(window.bytes(-3)).min(window.bytes(-4));
        self.digit = self
            .digit
            .max(is_newline.select(three_back, window.bytes(0)) - b'0');
        // A number's end has a newline five or six places before it.
        let fifth = window.bytes(-5) & is_end.to_vector().bitcast::<S::u8s>();
        self.newline = self.newline.max(fifth.min(window.bytes(-6)));
    }

    #[inline(always)]
    fn passed(&self) -> bool {
        (self.digit.simd_le(9) & self.newline.simd_le(b'\n')).all_true()
    }
}
