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
    /// within a moment. A drift in the machine's speed then changes both times of a pair alike.
    pub fn of_pairs(pairs: &[(f64, f64)]) -> Self {
        // The ratios are compared as logarithms, so that a gain and a loss are symmetric.
        let (centre, margin) = trimmed_mean(pairs.iter().map(|(old, new)| (new / old).ln()));
        let (low, high) = (centre - margin, centre + margin);

        let times = pairs.iter().flat_map(|&(old, new)| [old, new]);
        let quickest = times.fold(f64::INFINITY, f64::min);
        let layout = LAYOUT_SHARE.max(LAYOUT_NS / quickest).ln_1p();
        // More samples are worth taking only while they could reveal a change of this size.
        let notable = 3.0 * layout;
        let significance = if low > layout || high < -layout {
            Significance::Real
        } else if low > -notable && high < notable {
            Significance::Noise
        } else {
            Significance::Unsettled
        };
        Self {
            by: centre.exp_m1(),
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

/// The mean of the values without their lowest and highest fifth, and half the width of its 99%
/// confidence interval by Tukey and McLaughlin's method.
fn trimmed_mean(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let values = sorted(values);
    let cut = values.len() / 5;
    let kept = &values[cut..values.len() - cut];
    let [least, .., greatest] = *kept else {
        return (mean(kept), f64::INFINITY);
    };
    let clamped = Vec::from_iter(values.iter().map(|value| value.clamp(least, greatest)));
    let middle = mean(&clamped);
    let squares: f64 = clamped.iter().map(|value| (value - middle).powi(2)).sum();
    let freedom = kept.len() - 1;
    let standard_error = (squares / (kept.len() * freedom) as f64).sqrt();
    (mean(kept), student_99(freedom) * standard_error)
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
    fn a_gain_is_not_dismissed_as_noise_when_most_calls_are_interrupted() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut measure = |ns: f64| {
            if random.u8(..5) == 0 {
                ns
            } else {
                ns + 8e3 * random.f64()
            }
        };
        let pairs: Vec<_> = (0..80).map(|_| (measure(1000.0), measure(700.0))).collect();
        assert_ne!(Change::of_pairs(&pairs).significance, Significance::Noise);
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
