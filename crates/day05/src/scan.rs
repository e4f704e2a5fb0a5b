//! Reading tidy moves with vectors.
//!
//! Without its digits every such line is the same sixteen bytes. So, cut into [`Fields`], it takes
//! one comparison to check the words and one to check where the numbers stand.

use fearless_simd::{Level, dispatch, mask8x16, prelude::*, u8x16};
use toolkit::{Fields, NO_DIGITS};

use crate::moves::Move;

const WORDS: &[u8; 16] = b"move  from  to \n";
/// The bytes of [`WORDS`] that a number comes before.
const COUNT: usize = 5;
const FROM: usize = 11;
const TO: usize = 15;

/// Calls `make` with each move. Gives up with `None` if `make` does, or if a line is not tidy or
/// has a number above 99.
#[inline(always)]
pub fn for_each(level: Level, text: &str, make: impl FnMut(Move) -> Option<()>) -> Option<()> {
    dispatch!(level, simd => read_moves(simd, text.trim_ascii_start().as_bytes(), make))
}

#[inline(always)]
fn read_moves<S: Simd>(
    simd: S,
    mut text: &[u8],
    mut make: impl FnMut(Move) -> Option<()>,
) -> Option<()> {
    let needs_digits = mask8x16::from_bitmask(simd, 1 << COUNT | 1 << FROM | 1 << TO);
    let mut fields = Fields::<1>::default();
    while !text.is_empty() {
        text = fields.read(simd, text)?;
        let (words, []) = fields.ends().as_chunks() else {
            return None;
        };
        let (numbers, _) = fields.pairs(0).as_chunks();
        let mut tidy = mask8x16::splat(simd, true);
        for (words, numbers) in words.iter().zip(numbers) {
            let has_digits = u8x16::load_array_ref(simd, numbers).simd_ne(NO_DIGITS);
            tidy &= has_digits.simd_eq(needs_digits);
            tidy &= u8x16::load_array_ref(simd, words).simd_eq(*WORDS);
        }
        if tidy.any_false() {
            return None;
        }
        for numbers in numbers {
            make(Move {
                count: numbers[COUNT].into(),
                from: numbers[FROM].into(),
                to: numbers[TO].into(),
            })?;
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use toolkit::testing::levels;

    use super::*;

    /// The line parser would cover for vectors that gave up, so only this test can tell.
    #[test]
    fn takes_tidy_moves() {
        let text = "\nmove 7 from 20 to 99".repeat(300);
        for (name, level) in levels() {
            let mut moves = Vec::new();
            let result = for_each(level, &text, |Move { count, from, to }| {
                moves.push([count, from, to]);
                Some(())
            });
            assert_eq!(
                (result, moves),
                (Some(()), vec![[7, 20, 99]; 300]),
                "{name}"
            );
        }
    }
}
