//! There are only nine different rounds, so a guide boils down to nine counts.

use fearless_simd::Level;
use toolkit::InputError;

use crate::rules::{Hint, Reading, Round, Shape};
use crate::{guide, scan};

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
    /// Counts tidy lines with the vectors of `level`. Where those meet anything else, a short
    /// stretch is read line by line, and then they carry on.
    pub fn read(level: Level, input: &str) -> Result<Self, InputError> {
        let mut counts = Table::default();
        let mut rest = toolkit::content(input);
        while !rest.is_empty() {
            let tidy = scan::count_tidy_lines(level, rest.as_bytes(), &mut counts);
            let stretch;
            (stretch, rest) = split_after_block(&rest[tidy..]);
            for round in guide::rounds(input, stretch) {
                let Round { opponent, hint } = round?;
                counts[opponent as usize - Shape::Rock as usize][hint as usize] += 1;
            }
        }
        if counts == Table::default() {
            return Err(guide::no_rounds());
        }
        Ok(Self(counts))
    }

    /// The guide's total score. At nine points a line, overflow would take exabytes.
    #[inline]
    pub fn total(&self, scores: &Table) -> u64 {
        let cells = self.0.as_flattened().iter().zip(scores.as_flattened());
        cells.map(|(count, score)| count * score).sum()
    }
}

/// Splits `text` at the first line that starts beyond the block which stopped the vectors.
fn split_after_block(text: &str) -> (&str, &str) {
    let block = text.ceil_char_boundary(scan::LARGEST_BLOCK);
    let newline = text[block..].find('\n');
    text.split_at(newline.map_or(text.len(), |newline| block + newline + 1))
}
