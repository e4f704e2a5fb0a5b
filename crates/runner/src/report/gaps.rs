//! What `check` could not check, in one note that names each thing once.

use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::Puzzle;
use crate::ui;

/// Why something was not checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    NoExample,
    NoInput,
    NoAnswer,
    Guessed,
    Unsolved,
    Unreadable,
}

impl Gap {
    fn in_words(self) -> &'static str {
        match self {
            Self::NoExample => "no example",
            Self::NoInput => "no input",
            Self::NoAnswer => "no recorded answer",
            Self::Guessed => "only a guessed answer",
            Self::Unsolved => "unsolved",
            Self::Unreadable => "letters that cannot be read",
        }
    }
}

/// A puzzle, with words that narrow it down to a part or an input unless the whole day is meant.
type Place = (Puzzle, String);

#[derive(Default)]
pub struct Gaps(BTreeMap<Place, BTreeSet<Gap>>);

impl Gaps {
    pub fn add(&mut self, gap: Gap, puzzle: Puzzle, detail: impl Into<String>) {
        let place = (puzzle, detail.into());
        self.0.entry(place).or_default().insert(gap);
    }

    pub fn show(&self) {
        let mut by_reasons: BTreeMap<_, Vec<&Place>> = BTreeMap::new();
        for (place, gaps) in &self.0 {
            by_reasons.entry(gaps).or_default().push(place);
        }
        let lines = by_reasons.iter().map(|(gaps, places)| {
            let reasons = ui::commas(gaps.iter().map(|gap| gap.in_words()));
            format!("({reasons}): {}", names(places))
        });
        match &lines.collect::<Vec<_>>()[..] {
            [] => {}
            [line] => ui::note(format!("not checked {line}")),
            lines => ui::note(format!("not checked\n  {}", lines.join("\n  "))),
        }
    }
}

/// Names places, with consecutive days as a range.
fn names(places: &[&Place]) -> String {
    let runs = places.chunk_by(|(a, a_detail), (b, b_detail)| {
        a.year == b.year && a.day.next() == b.day && a_detail == b_detail
    });
    ui::commas(runs.map(|run| match run {
        [(first, detail), .., (last, _)] => {
            format!("{} days {}-{}{detail}", first.year, first.day, last.day)
        }
        _ => format!("{}{}", run[0].0, run[0].1),
    }))
}
