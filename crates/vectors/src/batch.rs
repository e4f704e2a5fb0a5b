//! Walking over text a vector at a time, with a view of the bytes on either side.

use fearless_simd::prelude::*;

/// A few lines of text, copied to where a vector can read past both their ends.
// Aligned, because a vector that straddles two cache lines loads more slowly.
#[repr(C, align(64))]
pub struct Batch {
    /// A vector of zeros, the lines, and then newlines.
    text: [u8; Self::ROOM + 2 * Self::WIDEST],
    len: usize,
}

impl Default for Batch {
    #[inline]
    fn default() -> Self {
        Self {
            text: [0; _],
            len: 0,
        }
    }
}

impl Batch {
    /// The most bytes in a batch: few enough that all the work on them stays in the nearest cache.
    pub const MOST: usize = 4096;
    /// The most bytes in a vector.
    pub const WIDEST: usize = 64;
    /// Enough to store a whole vector at any offset up to [`MOST`](Self::MOST).
    pub const ROOM: usize = Self::MOST + Self::WIDEST;

    /// Takes the first lines of `text` and returns those left over, or `None` if the first is too
    /// long. The last line gets a newline of its own.
    #[inline(always)]
    pub fn fill<'a>(&mut self, text: &'a [u8]) -> Option<&'a [u8]> {
        let (lines, rest) = match text.get(..Self::MOST) {
            Some(most) => {
                let newline = most.iter().rposition(|&byte| byte == b'\n')?;
                (&text[..newline], &text[newline + 1..])
            }
            None => (text, &[][..]),
        };
        let (copy, padding) = self.text[Self::WIDEST..].split_at_mut(lines.len());
        copy.copy_from_slice(lines);
        padding[..=Self::WIDEST].fill(b'\n');
        self.len = lines.len() + 1;
        Some(rest)
    }

    /// The batch in vectors of the CPU's own width: on wider ones, `compress` has to splice halves.
    #[inline(always)]
    pub fn windows<S: Simd>(&self, simd: S) -> impl Iterator<Item = Window<'_, S>> {
        let vectors = self.len.min(Self::MOST).div_ceil(S::u8s::LEN);
        (0..vectors).map(move |vector| Window {
            simd,
            text: &self.text[vector * S::u8s::LEN..][..3 * Self::WIDEST],
        })
    }

    /// How many extra newlines fill up the last window.
    #[inline(always)]
    pub fn padding<S: Simd>(&self) -> usize {
        self.len.next_multiple_of(S::u8s::LEN) - self.len
    }
}

/// One vector of a [`Batch`]. Its methods look `offset` bytes ahead of each lane, or behind it.
pub struct Window<'a, S> {
    simd: S,
    text: &'a [u8],
}

impl<S: Simd> Window<'_, S> {
    /// The bytes there.
    #[inline(always)]
    pub fn bytes(&self, offset: isize) -> S::u8s {
        let start = Batch::WIDEST.wrapping_add_signed(offset);
        S::u8s::from_slice(self.simd, &self.text[start..][..S::u8s::LEN])
    }

    /// Whether those bytes are digits.
    #[inline(always)]
    pub fn is_digit(&self, offset: isize) -> S::mask8s {
        // Before AVX-512 only signed bytes compare in one step, so make the digits the lowest ten.
        let shifted = self.bytes(offset) + (128 - b'0');
        shifted.cast_signed().simd_lt(i8::MIN + 10)
    }

    /// The value of the one or two digits that end there, or `otherwise` if that is no digit.
    #[inline(always)]
    pub fn pair_or(&self, offset: isize, otherwise: S::u8s) -> S::u8s {
        let (units, tens) = (self.bytes(offset) & 0x0F, self.bytes(offset - 1) & 0x0F);
        let zero = S::u8s::splat(self.simd, 0);
        let tens = self.is_digit(offset - 1).select(tens, zero);
        // Bytes have no multiplication of their own, but 90 carries into no neighbour.
        let pair = units + (tens.bitcast::<S::u16s>() * 10).bitcast::<S::u8s>();
        self.is_digit(offset).select(pair, otherwise)
    }
}
