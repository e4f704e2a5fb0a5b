//! Years, days and parts, and the calendar that says which puzzles exist and when they open.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};

/// Seconds since 1970, UTC.
pub type UnixTime = u64;

pub const HOUR: u64 = 3600;
pub const DAY: u64 = 24 * HOUR;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Year(u32);

impl Year {
    const FIRST: Self = Self(2015);
    /// 2015-12-01 at 05:00 UTC.
    const FIRST_OPENING: UnixTime = 1_448_946_000;

    /// The latest event, counting one that opens within a month.
    pub fn latest(now: UnixTime) -> Self {
        let later = (Self::FIRST.0 + 1..=9999).map(Self);
        later
            .take_while(|year| year.opens_at() <= now + 30 * DAY)
            .last()
            .unwrap_or(Self::FIRST)
    }

    pub fn last_day(self) -> Day {
        Day(if self.0 < 2025 { 25 } else { 12 })
    }

    pub fn puzzles(self) -> impl DoubleEndedIterator<Item = Puzzle> {
        (1..=self.last_day().0).map(move |day| Puzzle {
            year: self,
            day: Day(day),
        })
    }

    fn opens_at(self) -> UnixTime {
        let leap_days = |year: u32| u64::from(year / 4 - year / 100 + year / 400);
        let (year, first) = (self.max(Self::FIRST).0, Self::FIRST.0);
        let days = 365 * u64::from(year - first) + leap_days(year) - leap_days(first);
        Self::FIRST_OPENING + days * DAY
    }
}

impl FromStr for Year {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(year @ 2015..=9999) => Ok(Self(year)),
            _ => Err("expected a year of four digits, 2015 or later"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Day(u8);

impl Day {
    pub const FIRST: Self = Self(1);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix("day").unwrap_or(text).parse() {
            Ok(day @ 1..=25) => Ok(Self(day)),
            _ => Err("expected a day from 1 to 25, such as 2, 02 or day2"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Part {
    One = 1,
    Two = 2,
}

impl Part {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// Its place in [`Self::BOTH`].
    pub fn index(self) -> usize {
        self as usize - 1
    }
}

impl From<Part> for u8 {
    fn from(part: Part) -> u8 {
        part as u8
    }
}

impl TryFrom<u8> for Part {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH
            .into_iter()
            .find(|&part| part as u8 == number)
            .ok_or("expected part 1 or 2")
    }
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix("part").unwrap_or(text) {
            "1" => Ok(Self::One),
            "2" => Ok(Self::Two),
            _ => Err("expected part 1 or 2"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Puzzle {
    pub year: Year,
    pub day: Day,
}

impl Puzzle {
    /// Refuses a day that its year does not have.
    pub fn real(year: Year, day: Day) -> Result<Self> {
        let last = year.last_day();
        if day > last || year < Year::FIRST {
            return Err(
                Error::setup(format!("there is no day {day} in {year}")).hint(format!(
                    "events start in 2015, and {year} ends with day {last}"
                )),
            );
        }
        Ok(Self { year, day })
    }

    pub fn opens_at(self) -> UnixTime {
        self.year.opens_at() + u64::from(self.day.0 - 1) * DAY
    }

    /// Whether the puzzle has this part. A year's last day has no part 2 to solve.
    pub fn has(self, part: Part) -> bool {
        part == Part::One || self.day != self.year.last_day()
    }
}

impl fmt::Display for Year {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} day {}", self.year, self.day)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn puzzles_open_at_five_utc_across_leap_years() {
        let opens = |year, day| {
            Puzzle {
                year: Year(year),
                day: Day(day),
            }
            .opens_at()
        };
        assert_eq!(opens(2016, 1), 1_480_568_400);
        assert_eq!(opens(2022, 7), 1_670_389_200);
        assert_eq!(opens(2024, 25), 1_735_102_800);
    }

    #[test]
    fn the_latest_event_turns_in_november() {
        assert_eq!(Year::latest(1_698_710_400), Year(2022)); // 2023-10-31
        assert_eq!(Year::latest(1_698_883_200), Year(2023)); // 2023-11-02
    }

    #[test]
    fn events_shorten_in_2025() {
        assert!(Puzzle::real(Year(2024), Day(25)).is_ok());
        assert!(Puzzle::real(Year(2025), Day(13)).is_err());
        assert!(!Puzzle::real(Year(2025), Day(12)).unwrap().has(Part::Two));
    }
}
