//! Random inputs for the tests and the benchmark.

use itertools::Itertools;
use vectors::testing::Rng;

/// A drawing of `stacks` stacks of 1 to `tallest` crates, and `moves` possible moves.
pub fn plan(rng: &mut Rng, stacks: usize, tallest: usize, moves: usize) -> String {
    let mut heights = (0..stacks).map(|_| rng.usize(1..=tallest)).collect_vec();
    heights[0] = tallest;
    let mut lines = Vec::new();
    for row in (0..tallest).rev() {
        let cell = |&height: &usize| match row < height {
            true => format!("[{}]", rng.uppercase()),
            false => "   ".into(),
        };
        lines.push(heights.iter().map(cell).join(" "));
    }
    lines.push((1..=stacks).map(|stack| format!("{stack:^3}")).join(" ") + "\n");
    for _ in 0..moves {
        let from = std::iter::repeat_with(|| rng.usize(..stacks))
            .find(|&stack| heights[stack] > 0)
            .unwrap();
        let to = (from + rng.usize(1..stacks.max(2))) % stacks;
        let count = rng.usize(1..=heights[from]);
        heights[from] -= count;
        heights[to] += count;
        lines.push(format!("move {count} from {} to {}", from + 1, to + 1));
    }
    lines.join("\n")
}
