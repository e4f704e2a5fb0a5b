//! Adding up a day: the quickest way to both answers.

use serde::{Deserialize, Serialize};

use super::Entry;
use crate::base::puzzle::Part;

/// A day's times in nanoseconds. Each is `None` if there was nothing to time.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct DayTimes {
    pub parse: Option<f64>,
    pub parts: [Option<f64>; 2],
}

impl DayTimes {
    /// Of a day's entries on one input, takes the pair of variants with the least total.
    pub fn best(day: &[Entry]) -> Self {
        let [firsts, seconds] = Part::BOTH.map(|part| {
            let timed = day
                .iter()
                .filter(|entry| entry.outcome.solver.part == part && entry.medians().is_some());
            let variants: Vec<Option<&Entry>> = timed.map(Some).collect();
            if variants.is_empty() {
                vec![None]
            } else {
                variants
            }
        });
        let pairs = firsts
            .iter()
            .flat_map(|&first| seconds.iter().map(move |&second| Self::of([first, second])));
        let total = |times: &Self| times.total().unwrap_or_default();
        pairs
            .min_by(|a, b| total(a).total_cmp(&total(b)))
            .unwrap_or_default()
    }

    /// A generator that both parts share counts once.
    fn of(pair: [Option<&Entry>; 2]) -> Self {
        let mut parsers: Vec<&Entry> = pair.into_iter().flatten().collect();
        parsers.retain(|entry| entry.generator_timing.is_some());
        parsers.dedup_by_key(|entry| &entry.generator);
        Self {
            parse: sum(parsers.iter().map(|entry| entry.medians()?.generator)),
            parts: pair.map(|entry| Some(entry?.medians()?.solver)),
        }
    }

    /// To a hundredth of a nanosecond, which is the most that a table shows.
    pub fn rounded(self) -> Self {
        let round = |time: Option<f64>| time.map(|ns| (100.0 * ns).round() / 100.0);
        Self {
            parse: round(self.parse),
            parts: self.parts.map(round),
        }
    }

    pub fn total(&self) -> Option<f64> {
        sum([self.parse, self.parts[0], self.parts[1]])
    }
}

/// The sum of the times that are there, if any is.
fn sum(times: impl IntoIterator<Item = Option<f64>>) -> Option<f64> {
    times.into_iter().flatten().reduce(|a, b| a + b)
}
