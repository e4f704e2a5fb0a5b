//! Checking and counting tidy lines, such as `"B Z\n"`, many at a time.
//!
//! A tidy line is one 32-bit word, with a letter in each half, and subtracting `"A X\n"` leaves
//! two bits of each letter. So a line comes down to four flags: is it B, C, Y, Z? Sixteen vectors
//! of lines pack into two vectors of flags, whose words look like this:
//!
//! ```text
//!        high half          low half
//! b_y:   YYYYYYYYYYYYYYYY   BBBBBBBBBBBBBBBB      one bit of each half for each line
//! c_z:   ZZZZZZZZZZZZZZZZ   CCCCCCCCCCCCCCCC
//! ```
//!
//! Counting rounds is then counting bits: a `B Z` is a line with both its B and its Z set. A and X
//! have no flag, so their counts come from subtracting the others from the number of lines.

use std::num::Wrapping;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::tally::Table;

const LINE: usize = 4;
/// The most bytes whose lines can be counted in 16 bits.
const LONGEST: usize = u16::MAX as usize * LINE;

const A_X: u32 = u32::from_le_bytes(*b"A X\n");
/// The bits that a tidy line may have once [`A_X`] is subtracted.
const LETTER_BITS: u32 = 0x0003_0003;
const EVEN_BITS: u32 = 0x5555_5555;
const LOW_HALF: u32 = 0xFFFF;

/// How often each round occurs in `text`, if that is all tidy lines with no final newline, and
/// from one vector to [`LONGEST`] in length.
#[inline]
pub fn count_rounds(level: Level, text: &[u8]) -> Option<Table> {
    // No difference below can be negative, and `Wrapping` saves the time of checking.
    let halves = |sum: u32| {
        (
            Wrapping((sum & LOW_HALF).into()),
            Wrapping((sum >> 16).into()),
        )
    };
    let [b_y, c_z, by_cz, bz_cy] = count_flags(level, text)?;
    let ((b, y), (c, z)) = (halves(b_y), halves(c_z));
    let ((by, cz), (bz, cy)) = (halves(by_cz), halves(bz_cy));
    let lines = Wrapping(text.len().div_ceil(LINE) as u64);
    let (ay, az) = (y - by - cy, z - bz - cz);
    let (ax, bx, cx) = (lines - b - c - ay - az, b - by - bz, c - cy - cz);
    Some([[ax.0, ay.0, az.0], [bx.0, by.0, bz.0], [cx.0, cy.0, cz.0]])
}

/// The four sums of a [`Counter`] that has read `text`, with the lanes of each added up.
fn count_flags(level: Level, text: &[u8]) -> Option<[u32; 4]> {
    dispatch!(level, simd => Counter::count(simd, text))
}

struct Counter<S: Simd> {
    simd: S,
    /// The low and high halves of their words count B and Y; C and Z; BY and CZ; BZ and CY.
    sums: [S::u16s; 4],
    /// Zero for as long as every byte is as it should be.
    faults: S::u32s,
}

impl<S: Simd> Counter<S> {
    const VECTOR: usize = S::u8s::LEN;

    #[inline(always)]
    fn count(simd: S, text: &[u8]) -> Option<[u32; 4]> {
        if !(Self::VECTOR..=LONGEST).contains(&text.len()) || text.len() % LINE != LINE - 1 {
            return None;
        }
        let zero = S::u32s::splat(simd, 0);
        let mut counter = Self {
            simd,
            sums: [zero.bitcast(); 4],
            faults: zero,
        };

        // Aligned vectors load faster, so the lines before the first and after the last aligned
        // vector are counted separately.
        let head = text.as_ptr().align_offset(Self::VECTOR) % Self::VECTOR / LINE * LINE;
        let tail = (text.len() - head) % Self::VECTOR;
        counter.add_ends(text, head, tail);
        let blocks = text[head..text.len() - tail].chunks_exact(16 * Self::VECTOR);
        let rest = blocks.remainder();
        let (front, back) = rest.split_at(rest.len().min(8 * Self::VECTOR));
        counter.add(front, back);
        for block in blocks {
            let (front, back) = block.split_at(8 * Self::VECTOR);
            counter.add(front, back);
        }

        let mut totals = [0; 4];
        for (total, sum) in totals.iter_mut().zip(counter.sums) {
            *total = sum.bitcast::<S::u32s>().reduce_sum();
        }
        counter.faults.simd_eq(0).all_true().then_some(totals)
    }

    /// Counts the first `head` and the last `tail` bytes, each less than a vector.
    #[inline(always)]
    fn add_ends(&mut self, text: &[u8], head: usize, tail: usize) {
        let first = self.words(&text[..Self::VECTOR]);
        // The text has no final newline, so these words read "\nB Z". Rotating each by one byte
        // turns it into "B Z\n".
        let last = self.words(&text[text.len() - Self::VECTOR..]);
        let last = (last >> 8) | (last << 24);

        let offset = S::u32s::from_fn(self.simd, |lane| (lane * LINE) as u32);
        // The lanes that the aligned vectors cover become `A X`, which sets no flag.
        let no_flags = S::u32s::splat(self.simd, A_X);
        let first = offset.simd_lt(head as u32).select(first, no_flags);
        let last = offset
            .simd_ge((Self::VECTOR - 1 - tail) as u32)
            .select(last, no_flags);
        self.add(first.to_bytes().as_slice(), last.to_bytes().as_slice());
    }

    /// Counts two runs of up to eight vectors.
    #[inline(always)]
    fn add(&mut self, front: &[u8], back: &[u8]) {
        let (front, back) = (self.pack(front), self.pack(back));
        let b_y = (front & EVEN_BITS) | ((back << 1) & !EVEN_BITS);
        let c_z = ((front >> 1) & EVEN_BITS) | (back & !EVEN_BITS);
        // `pack` lets through `D` and `[`, which follow C and Z. Only they set both of a column's
        // flags.
        self.faults |= b_y & c_z;

        // Swapping the halves of each word puts a line's Y and Z flags where its B and C flags are.
        let (y_b, z_c) = ((b_y >> 16) | (b_y << 16), (c_z >> 16) | (c_z << 16));
        let by_cz = (b_y & y_b & LOW_HALF) | (c_z & z_c & !LOW_HALF);
        let bz_cy = b_y & z_c;
        for (sum, flags) in self.sums.iter_mut().zip([b_y, c_z, by_cz, bz_cy]) {
            *sum += flags.bitcast::<S::u16s>().count_ones();
        }
    }

    /// The letters of up to eight vectors in two bits each: 0 for A and X, 1 for B and Y, 2 for C
    /// and Z.
    #[inline(always)]
    fn pack(&mut self, vectors: &[u8]) -> S::u32s {
        let mut letters = S::u32s::splat(self.simd, 0);
        // Using `self.faults` in the loop would make each run wait for the one before it.
        let mut all_bits = letters;
        for vector in vectors.chunks_exact(Self::VECTOR) {
            let differences = self.words(vector) - A_X;
            all_bits |= differences;
            letters = (letters << 2) | differences;
        }
        self.faults |= all_bits & !LETTER_BITS;
        letters
    }

    #[inline(always)]
    fn words(&self, vector: &[u8]) -> S::u32s {
        S::u8s::from_slice(self.simd, vector).bitcast()
    }
}

#[cfg(test)]
mod tests {
    use vectors::testing::{levels, seeded};

    use super::*;

    /// If the vectors declined a tidy guide, the line parser would still get the right answer. So
    /// this test calls the vectors directly.
    #[test]
    fn takes_a_tidy_guide_at_any_address() {
        for (skip, pairs) in (0..64).zip((9..).step_by(3)) {
            let shifted = " ".repeat(skip) + &"C Z\nB Y\n".repeat(pairs as usize);
            let text = shifted.trim().as_bytes();
            let expected = Some([[0, 0, 0], [0, pairs, 0], [0, 0, pairs]]);
            for (name, level) in levels() {
                assert_eq!(
                    count_rounds(level, text),
                    expected,
                    "{name}, {skip} bytes in"
                );
            }
        }
    }

    /// A subtraction borrows from the next byte, which must not turn a wrong line into a tidy one.
    #[test]
    fn takes_no_other_byte() {
        let allowed: [&[u8]; LINE] = [b"ABC", b" ", b"XYZ", b"\n"];
        for (byte, mut rng) in (0..=u8::MAX).zip(seeded(256)) {
            for (column, allowed) in allowed.iter().enumerate() {
                let mut text = b"A X\nC Z\nB Y\n".repeat(100);
                text.pop();
                text[rng.usize(..299) * LINE + column] = byte;
                for (name, level) in levels() {
                    let taken = count_rounds(level, &text).is_some();
                    assert_eq!(taken, allowed.contains(&byte), "{name}, {byte} at {column}");
                }
            }
        }
    }
}
