//! The puzzle of the day, by the calendar, and the first request after its unlock.

use std::thread;
use std::time::Duration;

use crate::base::error::Error;
use crate::base::puzzle::{DAY, HOUR, Puzzle, UnixTime, Year};
use crate::site::{self, Cause, RequestError};

/// How long after the unlock the first request goes out, in case our clock is a little fast.
const MARGIN: Duration = Duration::from_millis(300);
/// The seconds before each further try, while the site says that the puzzle is still locked.
const PAUSES: [u64; 3] = [2, 3, 5];
/// A clock that is more seconds ahead than this is wrong, and trying again would not help.
const LARGEST_LEAD: u64 = 60;

/// The puzzle that unlocks within 12 hours, or else the one that unlocked in the last 24.
pub fn tonight() -> Option<Puzzle> {
    tonight_at(site::now())
}

fn tonight_at(now: UnixTime) -> Option<Puzzle> {
    Year::latest(now)
        .puzzles()
        .rfind(|puzzle| (puzzle.opens_at() - 12 * HOUR..puzzle.opens_at() + DAY).contains(&now))
}

/// The year's puzzle that unlocked within the last 24 hours.
pub fn today(year: Year) -> Option<Puzzle> {
    let is_today =
        |puzzle: &Puzzle| (puzzle.opens_at()..puzzle.opens_at() + DAY).contains(&site::now());
    year.puzzles().find(is_today)
}

/// The seconds until a puzzle unlocks, if it is still locked.
pub fn time_left(puzzle: Puzzle) -> Option<u64> {
    Some(puzzle.opens_at().saturating_sub(site::now())).filter(|&left| left > 0)
}

/// Makes a request for a puzzle that has unlocked by our clock. If that was only just now and the
/// site disagrees, it tries again a few times, after telling `on_retry` the seconds until then.
pub fn retrying_if_locked<T>(
    puzzle: Puzzle,
    on_retry: fn(&Error, u64),
    mut request: impl FnMut() -> Result<T, RequestError>,
) -> Result<T, RequestError> {
    let age = site::now().saturating_sub(puzzle.opens_at());
    if age == 0 {
        thread::sleep(MARGIN);
    }
    for pause in PAUSES.into_iter().filter(|_| age <= LARGEST_LEAD) {
        match request() {
            Err(failure) if failure.cause == Cause::StillLocked => {
                on_retry(&failure.error, pause);
                thread::sleep(Duration::from_secs(pause));
            }
            result => return result,
        }
    }
    request()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tonight_s_puzzle_goes_by_the_calendar() {
        let first: UnixTime = 1_764_565_200; // 2025-12-01 at 05:00 UTC
        let shown = |now| tonight_at(now).map_or("none".into(), |puzzle| puzzle.to_string());
        assert_eq!(shown(first - 12 * HOUR - 1), "none");
        assert_eq!(shown(first - 12 * HOUR), "2025 day 1");
        assert_eq!(shown(first + 12 * HOUR - 1), "2025 day 1");
        assert_eq!(shown(first + 12 * HOUR), "2025 day 2");
        assert_eq!(shown(first + 12 * DAY - 1), "2025 day 12");
        assert_eq!(shown(first + 12 * DAY), "none");
    }
}
