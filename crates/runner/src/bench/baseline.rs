//! Comparing with the last run of the same solver on the same input.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Change, Entry};
use crate::error::Result;
use crate::files;

/// Machines drift between runs by more than one run's samples show. A smaller shift is noise.
const SMALLEST_CHANGE: f64 = 0.12;
/// Where the linker puts a function is worth this much.
const SMALLEST_CHANGE_NS: f64 = 2.0;

/// The middle three fifths of a timing's samples.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Spread {
    low: f64,
    median: f64,
    high: f64,
}

/// Sets each timing's change, and saves it as the next run's baseline.
pub fn compare(entries: &mut [Entry], path: &Path) -> Result<()> {
    let last: BTreeMap<String, Spread> = files::load_cache(path).unwrap_or_default();
    let mut next = last.clone();
    for entry in entries {
        let identity = entry.identity.clone();
        for (phase, timing) in entry.timings_mut() {
            let key = format!("{identity} {phase}");
            let now = Spread {
                low: timing.quantile(0.2),
                median: timing.estimate.ns,
                high: timing.quantile(0.8),
            };
            timing.change = last.get(&key).map(|&before| change(before, now));
            next.insert(key, now);
        }
    }
    files::save_cache(path, &next)
}

fn change(before: Spread, now: Spread) -> Change {
    let (quicker, slower) = if before.median < now.median {
        (before, now)
    } else {
        (now, before)
    };
    let gap = slower.median - quicker.median;
    if quicker.high < slower.low
        && gap > SMALLEST_CHANGE * quicker.median
        && gap > SMALLEST_CHANGE_NS
    {
        Change::By(now.median / before.median - 1.0)
    } else {
        Change::WithinNoise
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn around(median: f64, by: f64) -> Spread {
        Spread {
            low: median - by,
            median,
            high: median + by,
        }
    }

    #[test]
    fn only_a_clear_shift_is_a_change() {
        assert_eq!(
            change(around(100.0, 1.0), around(150.0, 1.0)),
            Change::By(0.5)
        );
        assert_eq!(
            change(around(100.0, 1.0), around(50.0, 1.0)),
            Change::By(-0.5)
        );
        assert_eq!(
            change(around(100.0, 1.0), around(105.0, 1.0)),
            Change::WithinNoise
        );
        assert_eq!(
            change(around(100.0, 30.0), around(150.0, 30.0)),
            Change::WithinNoise
        );
        assert_eq!(
            change(around(2.0, 0.0), around(3.0, 0.0)),
            Change::WithinNoise
        );
    }
}
