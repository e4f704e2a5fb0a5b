//! Finding the top crates without moving any, for up to nine stacks and 255 crates.
//!
//! Only the crates that end up on top matter. We follow them back in time, by undoing the moves
//! from last to first, until we know where each stood in the drawing. A place is a stack and a
//! depth below its top, so we need not know how tall the stacks are on the way. Each crate has a
//! lane of a vector, and one step undoes a move for all of them:
//!
//! ```text
//! to undo: move 3 from 1 to 2
//!
//! stack:depth after    1:0       2:0      2:4         3:0
//! the crate was        covered   lifted   uncovered   left alone
//! before, for part 1   1:3       1:2      2:1         3:0
//! before, for part 2   1:3       1:0      2:1         3:0
//! ```

use fearless_simd::{Level, dispatch, i8x16, prelude::*};

use crate::Tops;
use crate::drawing::Drawing;

const MOST_STACKS: usize = 9;
const SHORTEST_LINE: usize = "\nmove 1 from 1 to 2".len();
/// The depth of a top crate. Depths count up from here, because signed bytes compare faster.
const TOP: i8 = i8::MIN;

/// `from` and `to` are indices, so they count from 0.
#[derive(Clone, Copy)]
struct Move {
    count: usize,
    from: usize,
    to: usize,
}

/// Whether a crane reverses the order of the crates that it moves.
#[derive(Clone, Copy)]
enum Order {
    Reversed,
    Kept,
}

/// What [`by_the_rules`](crate::by_the_rules) gives, or `None` if the plan is too large, or is not
/// tidy and valid.
pub fn tops(level: Level, input: &str) -> Option<Tops> {
    let (drawing, moves) = Drawing::read(input).ok()?;
    let heights = drawing.heights();
    if heights.len() > MOST_STACKS || heights.iter().sum::<usize>() > u8::MAX.into() {
        return None;
    }
    let [reversed, kept] = dispatch!(level, simd => undo_all(simd, heights, moves.as_bytes()))?;
    Some(Tops {
        one_at_a_time: reversed.labels(&drawing),
        all_at_once: kept.labels(&drawing),
    })
}

/// Where the crates that end up on top started, for part 1 and for part 2.
#[inline(always)]
fn undo_all<S: Simd>(simd: S, heights: &[usize], mut moves: &[u8]) -> Option<[Places; 2]> {
    let (mut reversed, mut kept) = (Places::TOPS, Places::TOPS);
    // The fewest crates that each stack must have for the moves that are undone so far.
    let needs = &mut [0_usize; MOST_STACKS][..heights.len()];
    while !moves.is_empty() {
        let step = take_last_move(&mut moves)?;
        let need = needs.get_mut(step.to)?;
        *need = need.saturating_sub(step.count);
        *needs.get_mut(step.from)? += step.count;

        reversed.undo(simd, step, Order::Reversed);
        kept.undo(simd, step, Order::Kept);
    }
    let is_possible = std::iter::zip(needs, heights).all(|(need, height)| *need <= *height);
    is_possible.then_some([reversed, kept])
}

/// Takes the last move off `text`, with the newline before it. A stack that is not a digit from 1
/// to 9 gives an index above 8.
#[inline(always)]
fn take_last_move(text: &mut &[u8]) -> Option<Move> {
    // A branch on the length of the count would often be mispredicted. The end of a line has the
    // same columns whether the count has one digit or two.
    let end: &[u8; 14] = text.last_chunk()?;
    let (tens, units, from, to) = (end[0], end[1], end[8], end[13]);
    let len = SHORTEST_LINE + usize::from(tens != b' ');
    let line = text.split_off(text.len().checked_sub(len)?..)?;
    // Four bytes compare in one instruction, so two overlapping fours are quicker than a six.
    let is_tidy = (line[..4] == *b"\nmov" && line[2..6] == *b"ove ")
        && line[6].is_ascii_digit()
        && units.is_ascii_digit()
        && (end[2..6] == *b" fro" && end[4..8] == *b"rom ")
        && end[9..13] == *b" to ";
    if !is_tidy || from == to {
        return None;
    }
    let index = |digit: u8| usize::from(digit).wrapping_sub(b'1'.into());
    Some(Move {
        // The low four bits of a digit are its value, and those of a space are zero.
        count: 10 * usize::from(tens & 0x0F) + usize::from(units & 0x0F),
        from: index(from),
        to: index(to),
    })
}

/// For each stack, the place of the crate that ends up on its top. If a stack ends up empty, that
/// place is always just below its bottom.
struct Places {
    stacks: [i8; 16],
    depths: [i8; 16],
}

impl Places {
    const TOPS: Self = Self {
        stacks: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        depths: [TOP; _],
    };

    /// Changes the places after a move into those before it.
    #[inline(always)]
    fn undo<S: Simd>(&mut self, simd: S, step: Move, order: Order) {
        let stacks = i8x16::load_array(simd, self.stacks);
        let depths = i8x16::load_array(simd, self.depths);
        let count = i8x16::splat(simd, step.count as i8);
        let from = i8x16::splat(simd, step.from as i8);
        let (on_from, on_to) = (stacks.simd_eq(from), stacks.simd_eq(step.to as i8));
        let lifted = on_to & depths.simd_lt(count + TOP);

        // A true lane of a mask has all bits set.
        let shifted = depths + (count & on_from.to_vector()) - (count & on_to.to_vector());
        let depths = match order {
            // Flipping all bits of `depth - count` gives `count - 1 - depth`.
            Order::Reversed => shifted ^ lifted.to_vector(),
            Order::Kept => lifted.select(depths, shifted),
        };
        self.stacks = lifted.select(from, stacks).to_array();
        self.depths = depths.to_array();
    }

    /// The labels at these places in the drawing, leaving out the stacks that end up empty.
    fn labels(&self, drawing: &Drawing) -> String {
        let heights = drawing.heights();
        let mut labels = String::with_capacity(heights.len());
        for lane in 0..heights.len() {
            let stack = self.stacks[lane] as usize;
            let above = usize::from(self.depths[lane].abs_diff(TOP));
            if let Some(below) = heights[stack].checked_sub(above + 1) {
                labels.push(drawing.label(stack, below).into());
            }
        }
        labels
    }
}
