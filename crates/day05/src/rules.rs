//! Day 5 in everyday Rust. A drawing of stacks is followed by lines like `move 3 from 1 to 2`.

use aoc_runner_derive::{aoc, aoc_generator};
use itertools::Itertools;
use text::{filled_lines, number};
use toolkit::InputError;

use crate::drawing::Drawing;

/// The most crates in one move. The limit keeps the time in proportion to the input's length.
const MOST_LIFTED: usize = 10_000;

/// The labels of a stack's crates, from the bottom up.
type Stack = Vec<u8>;

/// The stacks at the start, and the moves, all of them possible.
#[derive(Clone, Debug)]
pub struct Plan {
    stacks: Vec<Stack>,
    moves: Vec<Move>,
}

/// `from` and `to` are indices, so they count from 0.
#[derive(Clone, Copy, Debug)]
struct Move {
    count: usize,
    from: usize,
    to: usize,
}

/// Reads the plan. It follows the stacks' heights, so that an impossible move is named by its line.
#[aoc_generator(day5, part1, Rules)]
#[aoc_generator(day5, part2, Rules)]
pub fn parse(input: &str) -> Result<Plan, InputError> {
    let (drawing, rest) = Drawing::read(input)?;
    let mut heights = drawing.heights().to_vec();
    let mut moves = Vec::new();
    for line in filled_lines(rest) {
        let step = read_move(line, &heights).map_err(|cause| InputError::at(input, line, cause))?;
        heights[step.from] -= step.count;
        heights[step.to] += step.count;
        moves.push(step);
    }
    let stacks = drawing.stacks();
    Ok(Plan { stacks, moves })
}

fn read_move(line: &str, heights: &[usize]) -> Result<Move, String> {
    let [count, from, to] = numbers(line)?;
    let stacks = heights.len();
    for stack in [from, to] {
        if !(1..=stacks).contains(&stack) {
            return Err(format!("there is no stack {stack}: expected 1 to {stacks}"));
        }
    }
    let height = heights[from - 1];
    if count > height {
        return Err(format!(
            "stack {from} is too short: it holds {height} by then"
        ));
    }
    if count > MOST_LIFTED {
        return Err(format!("a move may lift at most {MOST_LIFTED} crates"));
    }
    let (from, to) = (from - 1, to - 1);
    Ok(Move { count, from, to })
}

fn numbers(line: &str) -> Result<[usize; 3], &'static str> {
    const EXPECTED: &str = "expected a move, like \"move 3 from 1 to 2\"";
    let line = line.to_ascii_lowercase();
    let Some(("move", count, "from", from, "to", to)) = line.split_whitespace().collect_tuple()
    else {
        return Err(EXPECTED);
    };
    let read = |digits| usize::try_from(number(digits, EXPECTED)?).or(Err(EXPECTED));
    Ok([read(count)?, read(from)?, read(to)?])
}

/// The top crates if the crane lifts one crate at a time.
#[aoc(day5, part1, Rules)]
pub fn part1(plan: &Plan) -> String {
    let mut stacks = plan.stacks.clone();
    for &Move { count, from, to } in &plan.moves {
        // A crate put back where it came from is the next to be lifted, so nothing changes.
        if from != to {
            let mut lifted = lift(&mut stacks[from], count);
            lifted.reverse();
            stacks[to].extend(lifted);
        }
    }
    tops(&stacks)
}

/// The top crates if the crane lifts all of a move's crates together.
#[aoc(day5, part2, Rules)]
pub fn part2(plan: &Plan) -> String {
    let mut stacks = plan.stacks.clone();
    for &Move { count, from, to } in &plan.moves {
        let lifted = lift(&mut stacks[from], count);
        stacks[to].extend(lifted);
    }
    tops(&stacks)
}

fn lift(stack: &mut Stack, count: usize) -> Stack {
    stack.split_off(stack.len() - count)
}

/// The label on top of each stack that is not empty.
fn tops(stacks: &[Stack]) -> String {
    let labels = stacks.iter().filter_map(|stack| stack.last());
    labels.map(|&label| char::from(label)).collect()
}

#[cfg(test)]
toolkit::test_examples!();
