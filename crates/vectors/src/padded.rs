//! Walking over a text one vector at a time, with a view of the bytes on either side.
//!
//! Vectors would read past the ends of the text. So only its two ends are copied, and surrounded
//! with filler: valid lines that change no answer. The loop over them needs no special cases.
//!
//! ```text
//!           head                     middle                      tail
//! | filler filler  te|xt text text text text text text t|ext \n filler filler |
//!        a copy                 read where it lies               a copy
//! ```

use fearless_simd::prelude::*;

use crate::WIDEST;

/// How many bytes a window can look ahead of its lanes, or behind them.
const MARGIN: usize = 8;

/// Lines of text, with filler lines before and after them.
pub struct Padded<'a> {
    head: [u8; WIDEST + 2 * MARGIN],
    middle: &'a [u8],
    tail: [u8; 3 * WIDEST + 2 * MARGIN],
}

impl<'a> Padded<'a> {
    /// Pads `text`, which has no final newline, or gives `None` if it has under 16 bytes. `filler`
    /// is one line with its newline. The first window starts with a whole line if that has eight
    /// bytes. At least [`WIDEST`] bytes of filler follow the text, and the last line is cut short.
    #[inline(always)]
    pub fn new<const LEN: usize>(text: &'a [u8], filler: &[u8; LEN]) -> Option<Self> {
        let vectors = text.len().checked_sub(2 * MARGIN)? / WIDEST;
        let (middle, last) = (
            &text[..vectors * WIDEST + 2 * MARGIN],
            &text[vectors * WIDEST..],
        );

        let mut head = [0; _];
        for line in head[..WIDEST].rchunks_mut(LEN) {
            line.copy_from_slice(&filler[LEN - line.len()..]);
        }
        head[WIDEST..].copy_from_slice(&text[..2 * MARGIN]);

        let mut tail = [0; _];
        tail[..last.len()].copy_from_slice(last);
        tail[last.len()] = b'\n';
        let (lines, cut) = tail[last.len() + 1..].as_chunks_mut();
        lines.fill(*filler);
        cut.copy_from_slice(&filler[..cut.len()]);

        Some(Self { head, middle, tail })
    }

    /// The padded text in order, in pieces that may end in the middle of a line. Each has up to
    /// `most` bytes, which must be a multiple of [`WIDEST`].
    #[inline(always)]
    pub fn batches(&self, most: usize) -> impl Iterator<Item = Batch<'_>> {
        let mut pieces = [&self.head[..], self.middle, &self.tail[..]].into_iter();
        let mut rest = &[][..];
        std::iter::from_fn(move || {
            while rest.len() <= 2 * MARGIN {
                rest = pieces.next()?;
            }
            let len = most.min(rest.len() - 2 * MARGIN);
            let batch = Batch(&rest[..len + 2 * MARGIN]);
            rest = &rest[len..];
            Some(batch)
        })
    }
}

/// A whole number of vectors from a [`Padded`] text, with a margin on either side.
#[derive(Clone, Copy)]
pub struct Batch<'a>(&'a [u8]);

impl<'a> Batch<'a> {
    /// The batch in smaller ones of [`WIDEST`] bytes. The compiler unrolls a loop over the windows
    /// of one, since it knows how many they are.
    #[inline(always)]
    pub fn blocks(self) -> impl Iterator<Item = Self> {
        self.pieces(WIDEST).map(Self)
    }

    /// The batch in vectors of the CPU's own width.
    #[inline(always)]
    pub fn windows<S: Simd>(self, simd: S) -> impl Iterator<Item = Window<'a, S>> {
        self.pieces(S::u8s::LEN)
            .map(move |text| Window { simd, text })
    }

    /// Each `len` bytes of the batch, with their margins.
    #[inline(always)]
    fn pieces(self, len: usize) -> impl Iterator<Item = &'a [u8]> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let piece = rest.get(..len + 2 * MARGIN)?;
            rest = &rest[len..];
            Some(piece)
        })
    }
}

/// One vector of a [`Batch`].
pub struct Window<'a, S> {
    simd: S,
    text: &'a [u8],
}

impl<S: Simd> Window<'_, S> {
    /// For each lane, the byte that lies `offset` places after it, from -8 to 8.
    #[inline(always)]
    pub fn bytes(&self, offset: isize) -> S::u8s {
        let start = MARGIN.wrapping_add_signed(offset);
        S::u8s::from_slice(self.simd, &self.text[start..][..S::u8s::LEN])
    }

    /// The values of the digits among those bytes. A byte below `'0'`, such as a newline or a
    /// comma, gives zero.
    #[inline(always)]
    pub fn digits(&self, offset: isize) -> S::u8s {
        self.bytes(offset).saturating_sub(b'0')
    }

    /// The values of the pairs of [`digits`](Self::digits) that end there.
    #[inline(always)]
    pub fn pairs(&self, offset: isize) -> S::u8s {
        // CPUs multiply 16-bit lanes, not bytes. Ten times a digit fits in a byte, so multiplying
        // two bytes as one lane gives the same result.
        let tens = self.digits(offset - 1).bitcast::<S::u16s>() * 10;
        self.digits(offset) + tens.bitcast::<S::u8s>()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::testing::levels;

    /// What the windows show at `offset`, one after another.
    fn seen<S: Simd>(simd: S, padded: &Padded, offset: isize) -> Vec<u8> {
        let blocks = padded.batches(2 * WIDEST).flat_map(Batch::blocks);
        blocks
            .flat_map(|block| block.windows(simd))
            .flat_map(|window| window.bytes(offset).as_slice().to_vec())
            .collect()
    }

    #[test]
    fn windows_show_each_byte_once_between_whole_lines_of_filler() {
        for len in 16..400 {
            let text: Vec<u8> = (0..=250).cycle().take(len).collect();
            let padded = Padded::new(&text, b"filler.\n").unwrap();
            let filler = |lines| b"filler.\n".repeat(lines);
            let expected = [filler(8), text.clone(), vec![b'\n'], filler(32)].concat();
            for (name, level) in levels() {
                for (offset, start) in [(-8, 0), (0, 8), (8, 16)] {
                    let seen = dispatch!(level, simd => seen(simd, &padded, offset));
                    assert!(expected[start..].starts_with(&seen), "{name}, {len} bytes");
                    assert!(seen.len() > len + 2 * WIDEST, "{name}, {len} bytes");
                }
            }
        }
    }
}
