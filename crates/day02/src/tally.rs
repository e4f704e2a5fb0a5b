//! There are only nine different rounds, so nine counts say all that we need of a guide.

use fearless_simd::Level;
use text::content;
use toolkit::InputError;

use crate::game::{Hint, Reading, Round, Shape};
use crate::{guide, scan};

/// Text of up to this many bytes is read line by line rather than halved again.
const FEW_LINES: usize = 128;

/// One number for each round: rows A, B, C, columns X, Y, Z.
pub type Table = [[u64; 3]; 3];

/// What each round scores.
pub const fn scores(reading: Reading) -> Table {
    let mut table = [[0; 3]; 3];
    let mut cell = 0;
    while cell < 9 {
        let opponent = [Shape::Rock, Shape::Paper, Shape::Scissors][cell / 3];
        let hint = [Hint::X, Hint::Y, Hint::Z][cell % 3];
        table[cell / 3][cell % 3] = Round { opponent, hint }.score(reading);
        cell += 1;
    }
    table
}

/// How often each round occurs in a guide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally(Table);

impl Tally {
    /// Counts the rounds of a guide. Its tidy stretches are read with the vectors of `level`.
    #[inline]
    pub fn read(level: Level, input: &str) -> Result<Self, InputError> {
        let counts = count(level, input, content(input))?;
        if counts.as_flattened().iter().all(|&count| count == 0) {
            return Err(guide::no_rounds());
        }
        Ok(Self(counts))
    }

    /// The guide's total score.
    #[inline]
    pub fn total(&self, scores: &Table) -> u64 {
        let cells = self.0.as_flattened().iter().zip(scores.as_flattened());
        // A line scores at most nine points, so no guide that fits in memory can overflow the total.
        // Wrapping arithmetic saves the time of checking.
        cells.fold(0, |total, (count, &score)| {
            total.wrapping_add(count.wrapping_mul(score))
        })
    }
}

/// Counts the rounds in `text`, which is a slice of `input`.
#[inline]
fn count(level: Level, input: &str, text: &str) -> Result<Table, InputError> {
    scan::count_rounds(level, text.as_bytes()).map_or_else(|| count_halves(level, input, text), Ok)
}

/// Counts text that the vectors declined, by trying them again on each half. That way only the few
/// lines around an untidy one are read slowly.
fn count_halves(level: Level, input: &str, text: &str) -> Result<Table, InputError> {
    let mut counts = Table::default();
    let middle = text.floor_char_boundary(text.len() / 2);
    match text[..middle].rfind('\n').or_else(|| text.find('\n')) {
        Some(newline) if text.len() > FEW_LINES => {
            for half in [&text[..newline], &text[newline + 1..]] {
                let more = count(level, input, half)?;
                let cells = counts.as_flattened_mut().iter_mut();
                for (count, more) in cells.zip(more.as_flattened()) {
                    *count += more;
                }
            }
        }
        _ => {
            for round in guide::rounds(input, text) {
                let Round { opponent, hint } = round?;
                counts[opponent as usize - Shape::Rock as usize][hint as usize] += 1;
            }
        }
    }
    Ok(counts)
}
