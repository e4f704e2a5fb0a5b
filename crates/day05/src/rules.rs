//! The puzzle played out crate by crate. The tests hold the solvers to this.

use toolkit::InputError;

use crate::{drawing, moves};

/// How the crates of one move travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crane {
    /// Part 1: they land in reverse order.
    OneAtATime,
    /// Part 2: they keep their order.
    AllAtOnce,
}

/// The top crate of each stack that has one, after all moves.
pub fn tops(input: &str, crane: Crane) -> Result<String, InputError> {
    let (mut stacks, text) = drawing::read(input)?;
    moves::for_each(input, text, |step| {
        let (from, to) = step.check(stacks.len(), |stack| stacks[stack].len() as u64)?;
        let staying = stacks[from].len() - step.count as usize;
        let mut lifted = stacks[from].split_off(staying);
        // A crate put back where it came from is the next to be lifted, so nothing changes.
        if crane == Crane::OneAtATime && from != to {
            lifted.reverse();
        }
        stacks[to].extend(lifted);
        Ok(())
    })?;
    Ok(stacks
        .iter()
        .filter_map(|stack| stack.last().copied().map(char::from))
        .collect())
}
