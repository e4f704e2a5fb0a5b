//! Counting tidy pairs with vectors.
//!
//! Read by its [`Format`], every line is eight bytes. The loop over those has no branch, so the
//! compiler does many lines at once.

use fearless_simd::{Level, dispatch};
use vectors::Format;

use crate::rules::{Range, Tally};

const FORMAT: Format<8> = Format::new(b"#-#,#-#\n");

/// What [`rules::tally`](crate::rules::tally) gives, or `None` if the list is not tidy and valid.
pub fn tally(level: Level, input: &str) -> Option<Tally> {
    let text = toolkit::content(input).as_bytes();
    let mut tally = Tally::default();
    dispatch!(level, simd => FORMAT.read(
        simd,
        text,
        #[inline(always)]
        |lines| count(lines, &mut tally),
    ))?;
    (!text.is_empty()).then_some(tally)
}

/// Adds a batch of lines to `tally`, unless a range runs backwards.
#[inline(always)]
fn count(lines: &[[u8; 8]], tally: &mut Tally) -> Option<()> {
    // A batch is too short to overflow these, and a check would keep the loop scalar.
    let (mut nested, mut overlapping) = (0u32, 0u32);
    let mut backwards = 0u32;
    let (halves, _) = lines.as_flattened().as_chunks();
    for &[left, right] in halves.as_chunks().0 {
        let (left, right) = (range(left), range(right));
        backwards |= u32::from(left.is_backwards() | right.is_backwards());
        nested = nested.wrapping_add(left.nests_with(right).into());
        overlapping = overlapping.wrapping_add(left.overlaps(right).into());
    }
    tally.nested += u64::from(nested);
    tally.overlapping += u64::from(overlapping);
    (backwards == 0).then_some(())
}

/// The range in half a line. Words compile to better vectors than single bytes do.
#[inline(always)]
fn range(half: [u8; 4]) -> Range<i32> {
    let word = i32::from_le_bytes(half);
    Range {
        first: word & 0xFF,
        last: word >> 16 & 0xFF,
    }
}
