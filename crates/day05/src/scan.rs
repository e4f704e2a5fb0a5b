//! Reading tidy moves with vectors: all have one [`Format`], in which each number has its place.

use fearless_simd::{Level, dispatch};
use vectors::Format;

use crate::moves::Move;

const FORMAT: Format<19> = Format::new(b"move # from # to #\n");
/// Where each `#` stands.
const COUNT: usize = 5;
const FROM: usize = 12;
const TO: usize = 17;

/// Calls `make` with each move. Gives up with `None` if `make` does, or if a line is not tidy or
/// has a number above 99.
#[inline(always)]
pub fn for_each(level: Level, text: &str, mut make: impl FnMut(Move) -> Option<()>) -> Option<()> {
    let text = text.trim_ascii_start().as_bytes();
    dispatch!(level, simd => FORMAT.read(simd, text, #[inline(always)] |lines| {
        for line in lines {
            make(Move {
                count: line[COUNT].into(),
                from: line[FROM].into(),
                to: line[TO].into(),
            })?;
        }
        Some(())
    }))
}

#[cfg(test)]
mod tests {
    use vectors::testing::levels;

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
