//! Counts, lists, times and long texts, as they are shown to the user.

use std::fmt::Display;

/// Drops control characters, which could drive the terminal, but keeps line ends and tabs.
pub fn printable(text: &str) -> String {
    text.chars()
        .filter(|&c| !c.is_control() || c == '\n' || c == '\t')
        .collect()
}

/// The start of a text, on one line.
pub fn brief(text: &str) -> String {
    let mut line = printable(
        &text
            .chars()
            .take_while(|&c| c != '\n')
            .take(72)
            .collect::<String>(),
    );
    if text.chars().nth(72).is_some() || text.contains('\n') {
        line.push('…');
    }
    line
}

/// `count(2, "day")` is "2 days".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

/// A short time in three digits: "1.25 µs".
pub fn nanoseconds(time: f64) -> String {
    scaled(time, &["ns", "µs", "ms", "s"])
}

/// A value in three digits and the unit that suits it, of units a thousand apart.
pub fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    format!("{} {}", three_digits(value), units[unit])
}

pub fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

/// A wait in its two largest units: "4m 47s".
pub fn wait(seconds: u64) -> String {
    match (
        seconds / 86_400,
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60,
    ) {
        (0, 0, 0, s) => format!("{s}s"),
        (0, 0, m, 0) => format!("{m}m"),
        (0, 0, m, s) => format!("{m}m {s}s"),
        (0, h, m, _) => format!("{h}h {m}m"),
        (d, h, ..) => format!("{d}d {h}h"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits() {
        let shown = [4.0, 99.96, 999.6, 12_345.0, 2.5e12].map(nanoseconds);
        assert_eq!(shown, ["4.00 ns", "100 ns", "1.00 µs", "12.3 µs", "2500 s"]);
    }
}
