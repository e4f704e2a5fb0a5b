//! Finding shared letters with vectors.
//!
//! The low six bits of a letter differ from those of all others. So a set of letters is one 64-bit
//! word, and one vector shift turns eight letters into their bits. Reading a letter twice does not
//! change a set, so the reads may overlap. Any half line of 8 to 24 letters then takes exactly
//! three reads, with no branch on its length:
//!
//! ```text
//! half a line   a b c d e f g h i j k l m n o p q r s
//! first read    a b c d e f g h
//! second read                   i j k l m n o p
//! last read                           l m n o p q r s
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u64x8};
use text::content;
use vectors::bits_of;

use crate::Priorities;
use crate::rules::worth;

/// How many bytes are searched at once for the end of a line.
const VECTOR: usize = 64;
/// How many letters are turned into bits at once.
const READ: usize = 8;

/// What [`by_the_rules`](crate::by_the_rules) gives, or `None` if the list is not tidy
/// and valid.
pub fn priorities(level: Level, input: &str) -> Option<Priorities> {
    dispatch!(level, simd => sum_groups(simd, content(input).as_bytes()))
}

#[inline(always)]
fn sum_groups<S: Simd>(simd: S, mut text: &[u8]) -> Option<Priorities> {
    let (mut of_lines, mut of_groups) = (0, 0);
    loop {
        let mut in_all = u64::MAX;
        for _ in 0..3 {
            let (line, rest) = text.split_at(leading_letters(simd, text));
            text = match rest {
                [] => rest,
                [b'\n', rest @ ..] => rest,
                _ => return None,
            };
            if !line.len().is_multiple_of(2) {
                return None;
            }
            let (left, right) = line.split_at(line.len() / 2);
            let (left, right) = (letters(simd, left), letters(simd, right));
            of_lines += worth_of_only(left & right)?;
            in_all &= left | right;
        }
        of_groups += worth_of_only(in_all)?;
        if text.is_empty() {
            return Some(Priorities {
                of_lines,
                of_groups: Ok(of_groups),
            });
        }
    }
}

/// How many letters `text` starts with.
#[inline(always)]
fn leading_letters<S: Simd>(simd: S, text: &[u8]) -> usize {
    let (vectors, tail) = text.as_chunks::<VECTOR>();
    for (index, vector) in vectors.iter().enumerate() {
        let lower_case = u8x64::load_array_ref(simd, vector) | 0x20;
        let others = (lower_case - b'a').simd_ge(26).to_bitmask();
        if others != 0 {
            return index * VECTOR + others.trailing_zeros() as usize;
        }
    }
    vectors.len() * VECTOR
        + tail
            .iter()
            .take_while(|byte| byte.is_ascii_alphabetic())
            .count()
}

/// The set of the letters in `text`.
#[inline(always)]
fn letters<S: Simd>(simd: S, text: &[u8]) -> u64 {
    let Some(last) = text.len().checked_sub(READ) else {
        return text.iter().fold(0, |set, letter| set | 1 << (letter % 64));
    };
    let mut sets =
        bits(simd, text) | bits(simd, &text[last.min(READ)..]) | bits(simd, &text[last..]);
    let mut at = 2 * READ;
    while at < last {
        sets |= bits(simd, &text[at..]);
        at += READ;
    }
    sets.iter().fold(0, |all, set| all | set)
}

/// The bits of the first eight letters.
#[inline(always)]
fn bits<S: Simd>(simd: S, text: &[u8]) -> u64x8<S> {
    bits_of(simd, text[..READ].try_into().unwrap())
}

/// The worth of a set's letter, if it has just one.
#[inline(always)]
fn worth_of_only(set: u64) -> Option<u64> {
    const WORTH: [u8; 64] = {
        let mut table = [0; 64];
        let mut bit = 0;
        while bit < 64 {
            table[bit] = worth(64 + bit as u8);
            bit += 1;
        }
        table
    };
    set.is_power_of_two()
        .then(|| WORTH[set.trailing_zeros() as usize].into())
}
