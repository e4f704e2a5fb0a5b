//! Reading moves line by line.

use std::fmt;

use itertools::Itertools;
use toolkit::InputError;

/// A move as it is written: stacks count from 1.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub count: u64,
    pub from: u64,
    pub to: u64,
}

/// Why a move cannot be made.
pub enum Impossible {
    NoSuchStack { stack: u64, stacks: usize },
    TooShort { stack: u64, height: u64 },
}

impl Move {
    /// The indices of the two stacks, if both exist and the first has enough crates.
    #[inline(always)]
    pub fn check(
        self,
        stacks: usize,
        height: impl Fn(usize) -> u64,
    ) -> Result<(usize, usize), Impossible> {
        let index = |stack: u64| match stack.wrapping_sub(1) {
            index if index < stacks as u64 => Ok(index as usize),
            _ => Err(Impossible::NoSuchStack { stack, stacks }),
        };
        let (from, to) = (index(self.from)?, index(self.to)?);
        match height(from) {
            height if height < self.count => Err(Impossible::TooShort {
                stack: self.from,
                height,
            }),
            _ => Ok((from, to)),
        }
    }
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoSuchStack { stack, stacks } => {
                write!(f, "there is no stack {stack}: expected 1 to {stacks}")
            }
            Self::TooShort { stack, height } => {
                write!(f, "stack {stack} is too short: it holds {height} by then")
            }
        }
    }
}

/// Calls `make` with the move on each line of `text`, which is a slice of `input`.
pub fn for_each(
    input: &str,
    text: &str,
    mut make: impl FnMut(Move) -> Result<(), Impossible>,
) -> Result<(), InputError> {
    for line in toolkit::filled_lines(text) {
        let step = read(line).map_err(|cause| InputError::at(input, line, cause))?;
        make(step).map_err(|cause| InputError::at(input, line, cause))?;
    }
    Ok(())
}

fn read(line: &str) -> Result<Move, &'static str> {
    const EXPECTED: &str = "expected a move, like \"move 3 from 1 to 2\"";
    let (verb, count, from_word, from, to_word, to) =
        line.split_whitespace().collect_tuple().ok_or(EXPECTED)?;
    let number = |word: &str, keyword, digits| {
        if !word.eq_ignore_ascii_case(keyword) {
            return Err(EXPECTED);
        }
        toolkit::number(digits, EXPECTED)
    };
    Ok(Move {
        count: number(verb, "move", count)?,
        from: number(from_word, "from", from)?,
        to: number(to_word, "to", to)?,
    })
}
