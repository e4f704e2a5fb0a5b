//! Following the top crates backwards through the moves.
//!
//! Number every place that a crate could take: its stack's base plus its height. A move then
//! carries one run of places to another, and which runs depends on the heights alone. To undo it
//! for one place is a comparison and an addition, and a vector does that for many stacks at once.

use fearless_simd::{Level, dispatch, prelude::*, u64x4};
use itertools::Itertools;
use toolkit::InputError;

use crate::drawing::{self, Stack};
use crate::moves::{self, Impossible, Move};
use crate::rules::Crane;
use crate::scan;

/// How many stacks are followed at once.
const LANES: usize = 16;
const SHORTEST_MOVE: &str = "move 1 from 1 to 2";

/// A move in terms of places: `count` crates from `source` upwards go to `target` upwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Lift {
    source: u64,
    target: u64,
    count: u64,
}

/// A drawing and its moves, all of them possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    drawing: Vec<Stack>,
    /// The places from one stack's base to the next: enough for all the crates.
    pitch: u64,
    lifts: Vec<Lift>,
    /// How tall each stack is after the lifts.
    heights: Vec<u64>,
}

impl Plan {
    /// Reads `input`, with the vectors of `level` if its moves are tidy.
    pub fn read(level: Level, input: &str) -> Result<Self, InputError> {
        let (drawing, text) = drawing::read(input)?;
        let crates: usize = drawing.iter().map(Vec::len).sum();
        let mut plan = Self {
            pitch: crates as u64,
            lifts: Vec::with_capacity(text.len() / SHORTEST_MOVE.len()),
            heights: vec![0; drawing.len()],
            drawing,
        };
        plan.rewind();
        let scanned = scan::for_each(
            level,
            text,
            #[inline(always)]
            |step| plan.add(step).ok(),
        );
        if scanned.is_none() {
            plan.rewind();
            moves::for_each(input, text, |step| plan.add(step))?;
        }
        Ok(plan)
    }

    /// Forgets all moves.
    fn rewind(&mut self) {
        self.lifts.clear();
        for (height, stack) in self.heights.iter_mut().zip(&self.drawing) {
            *height = stack.len() as u64;
        }
    }

    #[inline(always)]
    fn add(&mut self, step: Move) -> Result<(), Impossible> {
        let heights = &mut self.heights[..];
        let (from, to) = step.check(heights.len(), |stack| heights[stack])?;
        if from != to {
            let count = step.count;
            heights[from] -= count;
            let source = from as u64 * self.pitch + heights[from];
            let target = to as u64 * self.pitch + heights[to];
            heights[to] += count;
            self.lifts.push(Lift {
                source,
                target,
                count,
            });
        }
        Ok(())
    }

    /// The top crate of each stack that has one, after all moves.
    pub fn tops(&self, level: Level, crane: Crane) -> String {
        let filled = (0..).zip(&self.heights).filter(|&(_, &height)| height > 0);
        let mut top_places = filled
            .map(|(stack, height)| stack * self.pitch + height - 1)
            .peekable();
        let mut tops = String::with_capacity(self.heights.len());
        while top_places.peek().is_some() {
            let mut places = [0; LANES];
            let count = places.iter_mut().set_from(top_places.by_ref().take(LANES));
            dispatch!(level, simd => undo(simd, &self.lifts, crane, &mut places));
            for place in &places[..count] {
                let stack = &self.drawing[(place / self.pitch) as usize];
                tops.push(stack[(place % self.pitch) as usize].into());
            }
        }
        tops
    }
}

/// Changes each place to the one where its crate was before all the `lifts`.
#[inline(always)]
fn undo<S: Simd>(simd: S, lifts: &[Lift], crane: Crane, places: &mut [u64; LANES]) {
    // Each lift waits for the one before, and a comparison of wider vectors takes longer.
    let mut vectors = [u64x4::splat(simd, 0); LANES / 4];
    for (vector, places) in vectors.iter_mut().zip(places.as_chunks().0) {
        *vector = u64x4::load_array_ref(simd, places);
    }
    for lift in lifts.iter().rev() {
        for now in &mut vectors {
            // Places below the target wrap around to offsets far above the count.
            let offset = *now - lift.target;
            let before = match crane {
                Crane::OneAtATime => u64x4::splat(simd, lift.source) + lift.count - 1 - offset,
                Crane::AllAtOnce => offset + lift.source,
            };
            *now = offset.simd_lt(lift.count).select(before, *now);
        }
    }
    for (vector, places) in vectors.iter().zip(places.as_chunks_mut().0) {
        vector.store_array(places);
    }
}
