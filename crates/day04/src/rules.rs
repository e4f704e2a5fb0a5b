//! Ranges, and the list read line by line.

use itertools::Itertools;
use toolkit::InputError;

/// The numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub struct Range<T> {
    pub first: T,
    pub last: T,
}

impl<T: Copy + Ord> Range<T> {
    pub fn is_backwards(self) -> bool {
        self.first > self.last
    }

    pub fn contains(self, other: Self) -> bool {
        self.first <= other.first && other.last <= self.last
    }

    pub fn nests_with(self, other: Self) -> bool {
        self.contains(other) || other.contains(self)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

/// How many pairs of a list are of each kind. A nested pair is also an overlapping one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub nested: u64,
    pub overlapping: u64,
}

/// Counts the pairs, one on each line that is not blank.
pub fn tally(input: &str) -> Result<Tally, InputError> {
    let mut lines = toolkit::filled_lines(toolkit::content(input)).peekable();
    if lines.peek().is_none() {
        return Err(InputError::new(format!("the list is empty: {EXPECTED}")));
    }
    let mut tally = Tally::default();
    for line in lines {
        let (left, right) = pair(line).map_err(|cause| InputError::at(input, line, cause))?;
        tally.nested += u64::from(left.nests_with(right));
        tally.overlapping += u64::from(left.overlaps(right));
    }
    Ok(tally)
}

const EXPECTED: &str = "expected two ranges, like \"3-7,5-12\"";

fn pair(line: &str) -> Result<(Range<u64>, Range<u64>), &'static str> {
    let (left, right) = line
        .split([',', ';', '\t'])
        .collect_tuple()
        .ok_or(EXPECTED)?;
    Ok((range(left)?, range(right)?))
}

fn range(text: &str) -> Result<Range<u64>, &'static str> {
    let (first, last) = text.split_once('-').ok_or(EXPECTED)?;
    let range = Range {
        first: toolkit::number(first.trim(), EXPECTED)?,
        last: toolkit::number(last.trim(), EXPECTED)?,
    };
    if range.is_backwards() {
        return Err("a range runs backwards: expected its smaller number first");
    }
    Ok(range)
}
