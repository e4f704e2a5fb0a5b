//! The list, read line by line: one number a line, and blank lines between groups.

use itertools::Itertools;
use toolkit::InputError;

/// The total of each group, in order.
pub fn totals(input: &str) -> Result<Vec<u64>, InputError> {
    let mut lines = toolkit::lines(toolkit::content(input)).peekable();
    let mut totals = Vec::new();
    while let Some(first) = lines.find(|line| !line.is_empty()) {
        let others = lines.peeking_take_while(|line| !line.is_empty());
        let total = [first]
            .into_iter()
            .chain(others)
            .try_fold(0, |total, line| {
                add(total, line).map_err(|cause| InputError::at(input, line, cause))
            })?;
        totals.push(total);
    }
    if totals.is_empty() {
        return Err(InputError::new(
            "the list is empty: expected one number a line",
        ));
    }
    Ok(totals)
}

fn add(total: u64, line: &str) -> Result<u64, &'static str> {
    let number = toolkit::number(line, "expected a whole number or a blank line")?;
    total
        .checked_add(number)
        .ok_or("the group's sum does not fit in 64 bits")
}
