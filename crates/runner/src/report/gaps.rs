//! What `check` could not check, in a line per reason.

use std::collections::{BTreeMap, BTreeSet};

use crate::puzzle::Puzzle;
use crate::ui;

/// By reason: each puzzle, with words that narrow it down unless the whole day is meant.
#[derive(Default)]
pub struct Gaps(BTreeMap<&'static str, BTreeSet<(Puzzle, String)>>);

impl Gaps {
    pub fn add(&mut self, reason: &'static str, puzzle: Puzzle, detail: impl Into<String>) {
        self.0
            .entry(reason)
            .or_default()
            .insert((puzzle, detail.into()));
    }

    pub fn show(&self) {
        for (reason, gaps) in &self.0 {
            let gaps = Vec::from_iter(gaps);
            let runs = gaps.chunk_by(|(a, a_detail), (b, b_detail)| {
                a.year == b.year && a.day.next() == b.day && a_detail == b_detail
            });
            let names = runs.map(|run| match run {
                [(first, detail), .., (last, _)] => {
                    format!("{} days {}-{}{detail}", first.year, first.day, last.day)
                }
                _ => format!("{}{}", run[0].0, run[0].1),
            });
            ui::note(format!("not checked ({reason}): {}", ui::commas(names)));
        }
    }
}
