//! Reading the drawing, in which each stack has a column four characters wide:
//!
//! ```text
//!     [Q]
//! [K] [E]     [T]
//!  1   2   3   4
//! ```

use text::{content, number};
use toolkit::InputError;

/// The characters from one stack's column to the next.
const WIDTH: usize = 4;

/// A valid drawing of stacks, which count from 0 here.
pub struct Drawing<'a> {
    /// From the bottom up.
    rows: Vec<&'a str>,
    heights: Vec<usize>,
}

impl<'a> Drawing<'a> {
    /// The drawing at the start of `input`, and the text that follows its row of numbers.
    pub fn read(input: &'a str) -> Result<(Self, &'a str), InputError> {
        let mut rest = content(input);
        let mut rows = Vec::with_capacity(16);
        let numbers = loop {
            if rest.is_empty() {
                const CAUSE: &str =
                    "expected a drawing of crates that ends in a row of stack numbers";
                return Err(match rows.last() {
                    Some(&row) => InputError::at(input, row, CAUSE),
                    None => InputError::new(CAUSE),
                });
            }
            let line;
            (line, rest) = first_line(rest);
            match line.trim_ascii_start().as_bytes() {
                [] => {}
                [b'[', ..] => rows.push(line.trim_ascii_end()),
                _ => break line,
            }
        };
        rows.reverse();

        let count = count_stacks(numbers).map_err(|cause| InputError::at(input, numbers, cause))?;
        let mut heights = vec![0; count];
        for (below, &row) in rows.iter().enumerate() {
            add_row(&mut heights, below, row).map_err(|cause| InputError::at(input, row, cause))?;
        }
        Ok((Self { rows, heights }, rest))
    }

    /// How many crates each stack has.
    pub fn heights(&self) -> &[usize] {
        &self.heights
    }

    /// The label of the crate that has `below` crates under it.
    pub fn label(&self, stack: usize, below: usize) -> u8 {
        self.rows[below].as_bytes()[WIDTH * stack + 1]
    }

    /// The labels of each stack, from the bottom up.
    pub fn stacks(&self) -> Vec<Vec<u8>> {
        let labels = |(stack, &height)| (0..height).map(|below| self.label(stack, below)).collect();
        self.heights.iter().enumerate().map(labels).collect()
    }
}

/// Splits `text` at its first CR or LF. The line keeps its spaces, which place its crates.
fn first_line(text: &str) -> (&str, &str) {
    match memchr::memchr2(b'\n', b'\r', text.as_bytes()) {
        Some(end) => (&text[..end], &text[end + 1..]),
        None => (text, ""),
    }
}

fn count_stacks(line: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str =
        "expected crates like \"[A] [B]\" or the stack numbers 1, 2, 3 and so on";
    let mut count = 0;
    for word in line.split_ascii_whitespace() {
        count += 1;
        if number(word, EXPECTED) != Ok(count as u64) {
            return Err(EXPECTED);
        }
    }
    Ok(count)
}

/// Counts the crates of `row`, each of which must have `below` crates under it.
fn add_row(heights: &mut [usize], below: usize, row: &str) -> Result<(), String> {
    for (index, cell) in row.as_bytes().chunks(WIDTH).enumerate() {
        let number = index + 1;
        match *cell {
            [b' ', b' ', b' ', b' '] => continue,
            [b'[', label, b']'] | [b'[', label, b']', b' '] if label.is_ascii_alphabetic() => {}
            _ => {
                return Err(format!(
                    "expected a crate like \"[A]\" or spaces for stack {number}, which starts at column {}",
                    WIDTH * index + 1
                ));
            }
        }
        match heights.get_mut(index) {
            None => return Err(format!("stack {number} has a crate but no number below it")),
            Some(height) if *height < below => {
                return Err(format!("the crate of stack {number} has nothing under it"));
            }
            Some(height) => *height += 1,
        }
    }
    Ok(())
}
