//! Searching 64 starting points at a time.
//!
//! A run of `n + 1` letters all differ if its first `n` do, its last `n` do, and its two ends
//! differ. With one bit for each starting point, that is one vector comparison and one shift for
//! each letter that the runs grow by.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

const VECTOR: usize = 64;
/// A vector, and room to read it again further on.
const WINDOW: usize = VECTOR + 16;

/// Whether every byte is one of a-z.
pub fn is_lower_case(level: Level, text: &[u8]) -> bool {
    // Stopping at the first other byte would keep the compiler from using vectors.
    let furthest = dispatch!(level, _simd => text.iter().fold(0, |most, byte| byte.wrapping_sub(b'a').max(most)));
    furthest < 26
}

/// What [`rules::marker_end`](crate::rules::marker_end) gives, for a `LENGTH` from 2 to 16.
pub fn marker_end<const LENGTH: usize>(level: Level, stream: &[u8]) -> Option<usize> {
    const { assert!(2 <= LENGTH && LENGTH <= WINDOW - VECTOR) };
    dispatch!(level, simd => search::<_, LENGTH>(simd, stream))
}

#[inline(always)]
fn search<S: Simd, const LENGTH: usize>(simd: S, stream: &[u8]) -> Option<usize> {
    let mut rest = stream;
    let mut padded;
    while rest.len() >= LENGTH {
        let window = match rest.first_chunk() {
            Some(window) => window,
            None => {
                // Repeating the last letter completes no marker.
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

/// One bit for each place where a marker starts. Each shift loses one at the top, so only the
/// lowest `VECTOR + 2 - LENGTH` places are covered.
#[inline(always)]
fn marker_starts<S: Simd, const LENGTH: usize>(simd: S, window: &[u8; WINDOW]) -> u64 {
    let firsts = u8x64::from_slice(simd, &window[..VECTOR]);
    let mut starts = u64::MAX;
    for distance in 1..LENGTH {
        let lasts = u8x64::from_slice(simd, &window[distance..][..VECTOR]);
        if distance > 1 {
            starts &= starts >> 1;
        }
        starts &= firsts.simd_ne(lasts).to_bitmask();
    }
    starts
}
