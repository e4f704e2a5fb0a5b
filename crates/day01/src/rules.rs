//! The list, read line by line: one number a line, and blank lines between groups.

use itertools::Itertools;
use toolkit::InputError;

/// Collects the total of each group, in order.
pub fn totals<T: Default + Extend<u64>>(input: &str) -> Result<T, InputError> {
    let text = toolkit::content(input);
    if toolkit::filled_lines(text).next().is_none() {
        return Err(InputError::new(
            "the list is empty: expected one number a line",
        ));
    }
    let mut lines = toolkit::lines(text).peekable();
    let mut totals = T::default();
    while let Some(first) = lines.find(|line| !line.is_empty()) {
        let others = lines.peeking_take_while(|line| !line.is_empty());
        let total = [first]
            .into_iter()
            .chain(others)
            .try_fold(0, |total, line| {
                add(total, line).map_err(|cause| InputError::at(input, line, cause))
            })?;
        totals.extend([total]);
    }
    Ok(totals)
}

fn add(total: u64, line: &str) -> Result<u64, &'static str> {
    let number = toolkit::number(line, "expected a whole number or a blank line")?;
    total
        .checked_add(number)
        .ok_or("the group's sum does not fit in 64 bits")
}
