//! Searching 64 starting points at a time.
//!
//! A run of `n + 1` letters all differ if its first `n` do, its last `n` do, and its two ends
//! differ. With one bit for each starting point, that is one vector comparison and one shift for
//! each letter that the runs grow by:
//!
//! ```text
//! stream             a b a c d d e
//! 2 letters differ   1 1 1 1 0 1
//! 3 letters differ   0 1 1 0 0
//! 4 letters differ   0 1 0 0
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::rules;

const VECTOR: usize = 64;
/// The bytes that one step looks at: a vector, and up to 16 more.
const WINDOW: usize = VECTOR + 16;

/// How many letters are read when the last `LENGTH`, from 2 to 16, first all differ. Gives `None`
/// if they never do, or if the stream has anything but lower-case letters.
pub fn marker_end<const LENGTH: usize>(level: Level, input: &[u8]) -> Option<usize> {
    const { assert!(2 <= LENGTH && LENGTH <= WINDOW - VECTOR) };
    let stream = rules::trim(input);
    dispatch!(level, simd => match is_lower_case(simd, stream) {
        true => search::<_, LENGTH>(simd, stream),
        false => None,
    })
}

#[inline(always)]
fn is_lower_case<S: Simd>(simd: S, text: &[u8]) -> bool {
    let Some(last) = text.last_chunk() else {
        return text.iter().all(u8::is_ascii_lowercase);
    };
    // The last vector overlaps the others, to cover what they leave over.
    let mut furthest = u8x64::load_array_ref(simd, last) - b'a';
    for vector in text.as_chunks().0 {
        furthest = furthest.max(u8x64::load_array_ref(simd, vector) - b'a');
    }
    furthest.simd_lt(26).all_true()
}

#[inline(always)]
fn search<S: Simd, const LENGTH: usize>(simd: S, stream: &[u8]) -> Option<usize> {
    let mut rest = stream;
    let mut padded;
    while rest.len() >= LENGTH {
        let window = match rest.first_chunk() {
            Some(window) => window,
            None => {
                // Pad the end with copies of the last letter, which cannot make a new marker.
                padded = [rest[rest.len() - 1]; WINDOW];
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            }
        };
        let starts = marker_starts::<S, LENGTH>(simd, window);
        if starts != 0 {
            return Some(stream.len() - rest.len() + starts.trailing_zeros() as usize + LENGTH);
        }
        rest = rest.get(VECTOR + 2 - LENGTH..)?;
    }
    None
}

/// One bit for each place where a marker starts. Each shift loses the highest place, so only the
/// first `VECTOR + 2 - LENGTH` places are covered.
#[inline(always)]
fn marker_starts<S: Simd, const LENGTH: usize>(simd: S, window: &[u8; WINDOW]) -> u64 {
    let firsts = u8x64::from_slice(simd, &window[..VECTOR]);
    let mut starts = u64::MAX;
    for distance in 1..LENGTH {
        let lasts = u8x64::from_slice(simd, &window[distance..][..VECTOR]);
        if distance > 1 {
            starts &= starts >> 1;
        }
        starts &= !firsts.simd_eq(lasts).to_bitmask();
        // Real streams begin with a long stretch in which no four letters in a row differ.
        if distance == 3 && starts == 0 {
            break;
        }
    }
    starts
}
