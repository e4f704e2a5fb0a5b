//! Telling a real change of speed from noise.

use super::estimate::sorted;

/// Merely moving a function within the program often changes its time by this share, or by this
/// many nanoseconds, so no smaller change counts as real.
const LAYOUT_SHARE: f64 = 0.04;
const LAYOUT_NS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// 0.3 is 30% slower.
    pub by: f64,
    pub significance: Significance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Significance {
    Real,
    /// Noise could explain the difference, and more samples would not change that.
    Noise,
    /// Noise could explain the difference, but it could also hide a notable one.
    Unsettled,
}

impl Change {
    /// Compares the old code's times with the new code's, given pairs that were each measured
    /// within a moment.
    pub fn of_pairs(pairs: &[(f64, f64)]) -> Self {
        let olds = sorted(pairs.iter().map(|pair| pair.0));
        let news = sorted(pairs.iter().map(|pair| pair.1));
        // The two ways withstand different kinds of noise, so the more exact one is used.
        let by_pairs = Shift::of_typical_pair(pairs);
        let by_quickest = Shift::of_quickest(&olds, &news);
        let shift = by_quickest
            .filter(|shift| shift.margin() < by_pairs.margin())
            .unwrap_or(by_pairs);

        let layout = LAYOUT_SHARE.max(LAYOUT_NS / olds[0].min(news[0])).ln_1p();
        // More samples are worth taking only while they could reveal a change of this size.
        let notable = 3.0 * layout;
        let significance = if shift.low > layout || shift.high < -layout {
            Significance::Real
        } else if shift.low > -notable && shift.high < notable {
            Significance::Noise
        } else {
            Significance::Unsettled
        };
        Self {
            by: shift.centre.exp_m1(),
            significance,
        }
    }

    /// Compares figures that were measured at different times.
    pub fn of_figures(old: f64, new: f64, is_same_code: bool) -> Self {
        let is_real = !is_same_code && (is_beyond_drift(old, new) || is_beyond_drift(new, old));
        Self {
            by: new / old - 1.0,
            significance: if is_real {
                Significance::Real
            } else {
                Significance::Noise
            },
        }
    }
}

/// Whether one time exceeds another by more than a busy machine would explain.
pub fn is_beyond_drift(slower: f64, quicker: f64) -> bool {
    slower > 5.0 * quicker
}

/// The logarithm of the new time over the old, within its 99% confidence interval.
#[derive(Clone, Copy)]
struct Shift {
    low: f64,
    centre: f64,
    high: f64,
}

impl Shift {
    /// This estimate is not misled by a machine whose speed drifts, since both times of a pair were
    /// taken together. It is the mean over the pairs without their lowest and highest fifth, with
    /// Tukey and McLaughlin's interval.
    fn of_typical_pair(pairs: &[(f64, f64)]) -> Self {
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let shifts = sorted(pairs.iter().map(|(old, new)| (new / old).ln()));
        let cut = shifts.len() / 5;
        let kept = &shifts[cut..shifts.len() - cut];
        let margin = match *kept {
            [least, .., greatest] => {
                let clamped: Vec<f64> = shifts
                    .iter()
                    .map(|shift| shift.clamp(least, greatest))
                    .collect();
                let middle = mean(&clamped);
                let squares: f64 = clamped.iter().map(|shift| (shift - middle).powi(2)).sum();
                let freedom = kept.len() - 1;
                student_99(freedom) * (squares / (kept.len() * freedom) as f64).sqrt()
            }
            _ => f64::INFINITY,
        };
        let centre = mean(kept);
        Self {
            low: centre - margin,
            centre,
            high: centre + margin,
        }
    }

    /// This estimate uses only the quickest times, so it holds when most calls are interrupted. If
    /// the codes are equally quick, the eight quickest times all belong to one of them less than
    /// once in 100. The times are in sorted order.
    fn of_quickest(olds: &[f64], news: &[f64]) -> Option<Self> {
        const EIGHTH: usize = 7;
        Some(Self {
            low: (news[0] / olds.get(EIGHTH)?).ln(),
            centre: (news[0] / olds[0]).ln(),
            high: (news.get(EIGHTH)? / olds[0]).ln(),
        })
    }

    fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

/// The bound that holds 99% of Student's t distribution, rounded up.
fn student_99(freedom: usize) -> f64 {
    const FIRST: [f64; 5] = [63.7, 9.93, 5.85, 4.61, 4.04];
    let later = 2.58 + 6.8 / freedom as f64;
    FIRST.get(freedom - 1).copied().unwrap_or(later)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How often in 200 runs a change is called real, on a machine whose speed drifts threefold
    /// and which interrupts one measurement in twenty.
    fn real_verdicts(old_ns: f64, new_ns: f64, pairs: usize) -> usize {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pair = || {
            let drift = 1.0 + 2.0 * random.f64();
            let mut measure = |ns: f64| {
                let interruption = if random.u8(..20) == 0 { 10.0 } else { 1.0 };
                ns * drift * interruption * (1.0 + 0.2 * random.f64())
            };
            (measure(old_ns), measure(new_ns))
        };
        let runs =
            (0..200).map(|_| Change::of_pairs(&(0..pairs).map(|_| pair()).collect::<Vec<_>>()));
        runs.filter(|change| change.significance == Significance::Real)
            .count()
    }

    #[test]
    fn a_gain_stands_out_from_drift_and_interruptions() {
        assert!(real_verdicts(1000.0, 700.0, 20) >= 196);
        assert!(real_verdicts(700.0, 1000.0, 20) >= 196);
        for pairs in [1, 2, 3, 10, 20, 100] {
            assert!(real_verdicts(1000.0, 1000.0, pairs) <= 2, "{pairs} pairs");
        }
        assert_eq!(real_verdicts(2.0, 2.6, 20), 0);
    }

    #[test]
    fn a_gain_shows_in_the_few_calls_that_were_not_interrupted() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut measure = |ns: f64| {
            if random.u8(..5) == 0 {
                ns
            } else {
                ns + 8e3 * random.f64()
            }
        };
        let pairs: Vec<_> = (0..80).map(|_| (measure(1000.0), measure(700.0))).collect();
        let Change { by, significance } = Change::of_pairs(&pairs);
        assert_eq!(
            ((100.0 * by).round(), significance),
            (-30.0, Significance::Real)
        );
    }

    #[test]
    fn only_scattered_pairs_ask_for_more() {
        let significance =
            |news: [f64; 4]| Change::of_pairs(&news.map(|new| (100.0, new))).significance;
        assert_eq!(
            significance([102.0, 103.0, 103.0, 104.0]),
            Significance::Noise
        );
        assert_eq!(significance([69.0, 70.0, 70.0, 71.0]), Significance::Real);
        assert_eq!(
            significance([40.0, 70.0, 70.0, 120.0]),
            Significance::Unsettled
        );
    }
}
