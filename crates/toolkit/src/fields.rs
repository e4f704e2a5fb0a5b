//! Splitting text into short numbers and the bytes between them, 64 bytes at a time.

use fearless_simd::{mask8x64, prelude::*, u8x64, u16x32};

const VECTOR: usize = 64;
/// The most bytes split at once: few enough that text and fields stay in the nearest cache.
const BATCH: usize = 2048;
/// A batch, its last newline, and a vector to spare.
const ROOM: usize = BATCH + 2 * VECTOR;

/// Stands for the last two digits of a field that has none.
pub const NO_DIGITS: u8 = u8::MAX;

/// A batch of lines, cut into fields. Every byte that is not a digit ends a field, and the digits
/// just before it, up to `2 * PAIRS` of them, are that field's number:
///
/// ```text
/// text       "7-1234, 56\n"
/// ends()      '-'  ','     ' '     '\n'
/// pairs(0)     7   34   NO_DIGITS   56
/// pairs(1)     0   12       0        0
/// ```
///
/// No byte is skipped, so comparing the ends with a format checks the whole text.
pub struct Fields<const PAIRS: usize> {
    /// The batch, after a vector of zeros for its first field to look back at.
    text: [u8; VECTOR + ROOM],
    ends: [u8; ROOM],
    pairs: [[u8; ROOM]; PAIRS],
    len: usize,
}

impl<const PAIRS: usize> Default for Fields<PAIRS> {
    #[inline]
    fn default() -> Self {
        Self {
            text: [0; _],
            ends: [0; _],
            pairs: [[0; _]; _],
            len: 0,
        }
    }
}

impl<const PAIRS: usize> Fields<PAIRS> {
    /// No batch has more fields than this.
    pub const MOST: usize = BATCH;

    /// The byte that ends each field.
    #[inline]
    pub fn ends(&self) -> &[u8] {
        &self.ends[..self.len]
    }

    /// Two digits of each field's number, as a value below 100. Pair 0 is the units and tens.
    #[inline]
    pub fn pairs(&self, pair: usize) -> &[u8] {
        &self.pairs[pair][..self.len]
    }

    /// All the pairs of `N` fields at a time, with zeros after the last field.
    #[inline]
    pub fn padded_pairs<const N: usize>(&self) -> impl Iterator<Item = [&[u8; N]; PAIRS]> {
        const { assert!(N <= VECTOR) };
        (0..self.len.div_ceil(N))
            .map(|at| std::array::from_fn(|pair| &self.pairs[pair].as_chunks().0[at]))
    }

    /// Cuts the first few kilobytes of `text` into fields and returns the lines left over. The
    /// last line gets a newline of its own. Gives `None` if a number or a line is too long.
    #[inline(always)]
    pub fn read<'a, S: Simd>(&mut self, simd: S, text: &'a [u8]) -> Option<&'a [u8]> {
        let (batch, rest) = match text.get(..BATCH) {
            Some(most) => {
                let newline = most.iter().rposition(|&byte| byte == b'\n')?;
                (&text[..newline], &text[newline + 1..])
            }
            None => (text, &[][..]),
        };
        let (lines, padding) = self.text[VECTOR..].split_at_mut(batch.len());
        lines.copy_from_slice(batch);
        padding[..VECTOR].fill(b'\n');

        let vectors = batch.len() / VECTOR + 1;
        let mut len = 0;
        let mut too_long = false;
        for start in (0..vectors).map(|vector| vector * VECTOR) {
            let window = &self.text[start..][..2 * VECTOR];
            let bytes = look_back(simd, window, 0);
            let is_end = (bytes - b'0').simd_gt(9);
            bytes
                .compress(is_end)
                .store_slice(&mut self.ends[len..][..VECTOR]);

            // Each lane reads the number that would end there, for as long as digits go on.
            let mut in_number = mask8x64::splat(simd, true);
            for (pair, values) in self.pairs.iter_mut().enumerate() {
                let units = look_back(simd, window, 2 * pair + 1) - b'0';
                in_number &= units.simd_le(9);
                let absent = u8x64::splat(simd, if pair == 0 { NO_DIGITS } else { 0 });
                let units = in_number.select(units, absent);

                let tens = look_back(simd, window, 2 * pair + 2) - b'0';
                in_number &= tens.simd_le(9);
                let tens = in_number.select(tens, u8x64::splat(simd, 0));

                // Bytes have no multiplication of their own, but 90 carries into no neighbour.
                let value = units + (tens.bitcast::<u16x32<S>>() * 10).bitcast::<u8x64<S>>();
                value
                    .compress(is_end)
                    .store_slice(&mut values[len..][..VECTOR]);
            }
            let one_more = look_back(simd, window, 2 * PAIRS + 1) - b'0';
            too_long |= (in_number & one_more.simd_le(9)).any_true();
            len += is_end.to_bitmask().count_ones() as usize;
        }
        // Each newline of the padding, beyond the first, made a field too.
        self.len = len - (vectors * VECTOR - batch.len() - 1);
        for values in &mut self.pairs {
            values[self.len..][..VECTOR].fill(0);
        }
        (!too_long).then_some(rest)
    }
}

/// The bytes that stand `distance` before those of the window's second half.
#[inline(always)]
fn look_back<S: Simd>(simd: S, window: &[u8], distance: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &window[VECTOR - distance..][..VECTOR])
}
