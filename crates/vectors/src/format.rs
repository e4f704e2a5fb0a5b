//! Reading lines that differ only in their numbers, all of them below 100.
//!
//! Once each number has shrunk to one byte, its value, all such lines have the same length:
//!
//! ```text
//! text      '7' '-' '1' '2' '\n' '3' '4' '-' '5' '\n'
//! shrunk     7  '-'     12  '\n'     34  '-'  5  '\n'
//! format    '#' '-'     '#' '\n'     '#' '-' '#' '\n'
//! ```
//!
//! No other byte is dropped, so comparing them with the format checks the whole text.

use fearless_simd::prelude::*;

use crate::Batch;

/// Added to each shrunk byte that is not a number, to tell the two apart.
const TEXT: u8 = 128;
/// Above all numbers, and below all text.
const NUMBER: u8 = TEXT - 1;

/// A line of `LEN` bytes once shrunk, repeated for the length of a batch.
#[repr(align(64))]
pub struct Format<const LEN: usize>([u8; Batch::ROOM]);

impl<const LEN: usize> Format<LEN> {
    /// `line` is ASCII and ends in a newline. It has a `#` for each number, never two together.
    pub const fn new(line: &[u8; LEN]) -> Self {
        let mut bytes = [0; _];
        let mut at = 0;
        while at < Batch::ROOM {
            bytes[at] = match line[at % LEN] {
                b'#' => NUMBER,
                byte => byte + TEXT,
            };
            at += 1;
        }
        Self(bytes)
    }

    /// Calls `take` with one batch of lines after another, each number in the place of its `#`.
    /// Gives up with `None` if `take` does, or if a line does not fit the format.
    #[inline(always)]
    pub fn read<S: Simd>(
        &self,
        simd: S,
        mut text: &[u8],
        mut take: impl FnMut(&[[u8; LEN]]) -> Option<()>,
    ) -> Option<()> {
        let mut batch = Batch::default();
        let mut room = [0; Batch::ROOM];
        while !text.is_empty() {
            text = batch.fill(text)?;
            let len = shrink(simd, &batch, &mut room);
            let (true, (lines, [])) = (self.fits(simd, &mut room, len), room[..len].as_chunks())
            else {
                return None;
            };
            take(lines)?;
        }
        Some(())
    }

    /// Whether the first `len` bytes of `room` are those of the format.
    #[inline(always)]
    fn fits<S: Simd>(&self, simd: S, room: &mut [u8; Batch::ROOM], len: usize) -> bool {
        let width = S::u8s::LEN;
        // Fills up the last vector with bytes that are sure to pass.
        room[len..][..width].copy_from_slice(&self.0[len..][..width]);
        let vectors = room[..len.next_multiple_of(width)].chunks_exact(width);
        let mut faults = S::u8s::splat(simd, 0);
        for (bytes, due) in vectors.zip(self.0.chunks_exact(width)) {
            faults |= S::u8s::from_slice(simd, bytes).max(NUMBER) ^ S::u8s::from_slice(simd, due);
        }
        faults.simd_eq(0).all_true()
    }
}

/// Writes the batch with each number in one byte, and returns its length. A number of more than two
/// digits takes several bytes, and so fits no format.
#[inline(always)]
fn shrink<S: Simd>(simd: S, batch: &Batch, room: &mut [u8; Batch::ROOM]) -> usize {
    let mut len = 0usize;
    for window in batch.windows(simd) {
        let is_tens = !window.is_digit(-1) & window.is_digit(0) & window.is_digit(1);
        // Saturating keeps bytes beyond ASCII from passing for numbers.
        let bytes = window.pair_or(0, window.bytes(0).saturating_add(TEXT));
        // `min` changes nothing, but spares the store a bounds check.
        let free = &mut room[len.min(Batch::MOST)..][..S::u8s::LEN];
        bytes.compress(!is_tens).store_slice(free);
        len += (!is_tens).to_bitmask().count_ones() as usize;
    }
    len - batch.padding::<S>()
}
