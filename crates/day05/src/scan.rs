//! Finding the top crates without moving any, for up to nine stacks and 255 crates.
//!
//! Number every place that a crate could take: 256 times its stack's index, plus its height. A move
//! carries one run of places to another, and which runs those are depends on the heights alone. So
//! we read the moves, keeping only the heights. Then we start from the places that end up on top,
//! and undo the moves from last to first, which leads to the crates that started there.
//!
//! Undoing a move takes a subtraction, a comparison and an addition, with a lane for each stack:
//!
//! ```text
//! to undo: 2 crates went from places 0x003.. to places 0x105..
//!
//! lane                  stack 1   stack 2   stack 3
//! place after           0x002     0x106     0x201
//! among those moved?    no        yes       no
//! before, for part 1    0x002     0x003     0x201     the move reversed their order
//! before, for part 2    0x002     0x004     0x201
//! ```

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use crate::Tops;
use crate::drawing::Drawing;

/// The lanes of a vector of places. Each follows the top of one stack.
const LANES: usize = 16;
/// The places from one stack's base to the next.
const PITCH: usize = 256;
const SHORTEST_LINE: usize = "\nmove 1 from 1 to 2".len();

/// For each stack, the place just above its top crate.
type Ends = [usize; LANES];

/// A move in terms of places: `count` crates go from `source` upwards to `target` upwards.
#[derive(Clone, Copy, Default)]
struct Lift {
    source: u16,
    target: u16,
    count: u16,
}

/// What [`by_the_rules`](crate::by_the_rules) gives, or `None` if the plan is too large, or is not
/// tidy and valid.
pub fn tops(level: Level, input: &str) -> Option<Tops> {
    let (drawing, rest) = Drawing::read(input).ok()?;
    let heights = drawing.heights();
    if heights.len() > 9 || heights.iter().sum::<usize>() >= PITCH {
        return None;
    }
    let mut ends = [0; LANES];
    for (stack, height) in heights.iter().enumerate() {
        ends[stack] = stack * PITCH + height;
    }
    let lifts = read_lifts(rest.as_bytes(), &mut ends[..heights.len()])?;
    let [reversed, kept] = dispatch!(level, simd => undo(simd, &lifts, &ends));
    let ends = &ends[..heights.len()];
    Some(Tops {
        one_at_a_time: labels(&drawing, ends, &reversed),
        all_at_once: labels(&drawing, ends, &kept),
    })
}

/// Reads the moves, each of which follows a newline, and updates `ends` as each is made.
// Inlined into its caller, this loop would run out of registers.
#[inline(never)]
fn read_lifts(mut text: &[u8], ends: &mut [usize]) -> Option<Vec<Lift>> {
    let mut lifts = vec![Lift::default(); text.len() / SHORTEST_LINE];
    let mut len = 0;
    while !text.is_empty() {
        let (count, from, to) = take_move(&mut text)?;
        let (from_end, target) = (*ends.get(from)?, *ends.get(to)?);
        if from == to || from_end % PITCH < count {
            return None;
        }
        let source = from_end - count;
        (ends[from], ends[to]) = (source, target + count);
        lifts[len] = Lift {
            source: source as u16,
            target: target as u16,
            count: count as u16,
        };
        len += 1;
    }
    lifts.truncate(len);
    Some(lifts)
}

/// Takes a move off `text`, and gives its count and the indices of its stacks. A stack that is not
/// a digit from 1 to 9 gives an index above 8.
#[inline(always)]
fn take_move(text: &mut &[u8]) -> Option<(usize, usize, usize)> {
    // A branch on the length of the count would often be mispredicted. So we read the line from its
    // end, whose columns are the same whether the count has one digit or two.
    let start: &[u8; SHORTEST_LINE] = text.first_chunk()?;
    let line = text.split_off(..SHORTEST_LINE + usize::from(start[7] != b' '))?;
    let end: &[u8; 14] = line.last_chunk()?;
    let (tens, units, from, to) = (end[0], end[1], end[8], end[13]);
    let is_tidy = start.starts_with(b"\nmove ")
        && start[6].is_ascii_digit()
        && units.is_ascii_digit()
        && end[2..8] == *b" from "
        && end[9..13] == *b" to ";
    if !is_tidy {
        return None;
    }
    // The low four bits of a digit are its value, and those of a space are zero.
    let count = 10 * usize::from(tens & 0x0F) + usize::from(units & 0x0F);
    let index = |digit: u8| usize::from(digit).wrapping_sub(b'1'.into());
    Some((count, index(from), index(to)))
}

/// The places where the crates that end up on top started, for part 1 and for part 2.
#[inline(always)]
fn undo<S: Simd>(simd: S, lifts: &[Lift], ends: &Ends) -> [[u16; LANES]; 2] {
    let tops = u16x16::from_fn(simd, |stack| ends[stack] as u16) - 1;
    let (mut reversed, mut kept) = (tops, tops);
    for lift in lifts.iter().rev() {
        let source = u16x16::splat(simd, lift.source);
        let target = u16x16::splat(simd, lift.target);
        let count = u16x16::splat(simd, lift.count);
        // A place below the target wraps around to an offset far above the count.
        let offset = reversed - target;
        reversed = offset
            .simd_ge(count)
            .select(reversed, source + count - 1 - offset);
        let offset = kept - target;
        kept = offset.simd_ge(count).select(kept, source + offset);
    }
    [reversed.to_array(), kept.to_array()]
}

/// The labels at `places` in the drawing, leaving out the stacks that end up empty.
fn labels(drawing: &Drawing, ends: &[usize], places: &[u16]) -> String {
    let mut labels = String::with_capacity(ends.len());
    for (end, &place) in ends.iter().zip(places) {
        if end % PITCH != 0 {
            let place = usize::from(place);
            labels.push(drawing.label(place / PITCH, place % PITCH).into());
        }
    }
    labels
}
