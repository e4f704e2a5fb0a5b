//! Reading the drawing, in which each stack has a column four characters wide:
//!
//! ```text
//!     [Q]
//! [K] [E]     [T]
//!  1   2   3   4
//! ```

use toolkit::InputError;

/// The labels of a stack's crates, from the bottom up.
pub type Stack = Vec<u8>;

/// The stacks, and the text that follows their numbers.
pub fn read(input: &str) -> Result<(Vec<Stack>, &str), InputError> {
    let mut rest = toolkit::content(input);
    let mut rows = Vec::with_capacity(16);
    let numbers = loop {
        if rest.is_empty() {
            const CAUSE: &str = "expected a drawing of crates that ends in a row of stack numbers";
            return Err(rows.last().map_or_else(
                || InputError::new(CAUSE),
                |&row| InputError::at(input, row, CAUSE),
            ));
        }
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let line = &rest[..end.unwrap_or(rest.len())];
        rest = &rest[rest.len().min(line.len() + 1)..];
        match line.trim_ascii_start().as_bytes() {
            [] => {}
            [b'[', ..] => rows.push(line.trim_ascii_end()),
            _ => break line,
        }
    };

    let count = count_stacks(numbers).map_err(|cause| InputError::at(input, numbers, cause))?;
    let mut stacks = vec![Stack::new(); count];
    for (height, &row) in rows.iter().rev().enumerate() {
        add_row(&mut stacks, height, row).map_err(|cause| InputError::at(input, row, cause))?;
    }
    Ok((stacks, rest))
}

fn count_stacks(line: &str) -> Result<usize, &'static str> {
    const EXPECTED: &str =
        "expected crates like \"[A] [B]\" or the stack numbers 1, 2, 3 and so on";
    let mut count = 0;
    for word in line.split_ascii_whitespace() {
        count += 1;
        if toolkit::number(word, EXPECTED) != Ok(count as u64) {
            return Err(EXPECTED);
        }
    }
    Ok(count)
}

/// Puts the crates of `row` on stacks that must each be `height` crates tall.
fn add_row(stacks: &mut [Stack], height: usize, row: &str) -> Result<(), String> {
    for (index, cell) in row.as_bytes().chunks(4).enumerate() {
        let number = index + 1;
        let label = match *cell {
            [b' ', b' ', b' ', b' '] => continue,
            [b'[', label, b']'] | [b'[', label, b']', b' '] if label.is_ascii_alphabetic() => label,
            _ => {
                return Err(format!(
                    "expected a crate like \"[A]\" or spaces for stack {number}, which starts at column {}",
                    4 * index + 1
                ));
            }
        };
        match stacks.get_mut(index) {
            None => return Err(format!("stack {number} has a crate but no number below it")),
            Some(stack) if stack.len() < height => {
                return Err(format!("the crate of stack {number} has nothing under it"));
            }
            Some(stack) => stack.push(label),
        }
    }
    Ok(())
}
