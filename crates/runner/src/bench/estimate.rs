//! From samples to a figure: their median, and how exact it is.

/// A median has no 95% confidence interval with fewer samples.
pub const FEWEST_FOR_INTERVAL: usize = 6;

/// A median in nanoseconds, and the bounds around it.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub ns: f64,
    pub low: f64,
    pub high: f64,
    /// The bounds are the least and the greatest of a few samples, not a 95% confidence interval.
    pub is_range: bool,
}

impl Estimate {
    pub fn of(samples: &[f64]) -> Self {
        let sorted = sorted(samples.iter().copied());
        let (last, outside) = (sorted.len() - 1, outside_interval(sorted.len()));
        Self {
            ns: sorted[last / 2].midpoint(sorted[sorted.len() / 2]),
            low: sorted[outside],
            high: sorted[last - outside],
            is_range: sorted.len() < FEWEST_FOR_INTERVAL,
        }
    }
}

/// How many of `count` sorted samples lie beyond each end of the median's 95% interval.
///
/// A sample falls below the true median as often as a coin shows heads, whatever the times'
/// distribution. So we take the largest k for which at most k heads in `count` tosses have a chance
/// under 2.5%, using the normal approximation.
fn outside_interval(count: usize) -> usize {
    let count = count as f64;
    ((count - 1.0) / 2.0 - 0.98 * count.sqrt()) as usize
}

pub fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_holds_the_median_95_times_in_100() {
        // The chance of each number of heads, for one more coin on each pass.
        let mut chances = vec![1.0];
        for count in 1..=1000 {
            chances.push(0.0);
            for heads in (0..=count).rev() {
                chances[heads] = (chances[heads]
                    + heads.checked_sub(1).map_or(0.0, |fewer| chances[fewer]))
                    / 2.0;
            }
            let misses = |outside: usize| 2.0 * chances.iter().take(outside + 1).sum::<f64>();
            let outside = outside_interval(count);
            assert_eq!(
                misses(outside) <= 0.05,
                count >= FEWEST_FOR_INTERVAL,
                "{count}"
            );
            assert!(misses(outside + 2) > 0.05, "needlessly wide for {count}");
        }
    }

    #[test]
    fn an_estimate_is_read_off_the_sorted_samples() {
        let bounds = |samples: &[f64]| {
            let Estimate {
                low,
                ns,
                high,
                is_range,
            } = Estimate::of(samples);
            (low, ns, high, is_range)
        };
        assert_eq!(bounds(&[7.0]), (7.0, 7.0, 7.0, true));
        assert_eq!(bounds(&[9.0, 1.0, 2.0]), (1.0, 2.0, 9.0, true));
        let ten = [900.0, 1.0, 8.0, 2.0, 7.0, 3.0, 6.0, 4.0, 5.0, 9.0];
        assert_eq!(bounds(&ten), (2.0, 5.5, 9.0, false));
    }
}
