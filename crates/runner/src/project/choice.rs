//! Which puzzle a command means.
//!
//! It is the first of these that fits `-y` and `-d`: the day whose crate the user stands in, and
//! the puzzle that they last opened. Failing that, it is the year's day `-d`, or its highest.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{DayCrate, Project};
use crate::base::error::Result;
use crate::base::files;
use crate::base::puzzle::{Day, Puzzle, Year};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Puzzle(Puzzle),
    /// It may take a build to tell which day that is.
    HighestOf(Year),
}

/// What a command needs. One that runs a solver passes over an opened puzzle that has no code yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Puzzle,
    Solver,
}

/// What the choice depends on, apart from the command's options.
struct Situation {
    project_year: Year,
    /// The year of the crate that the user stands in, and its day if it has only one.
    crate_year: Option<Year>,
    crate_day: Option<Day>,
    opened: Option<Puzzle>,
}

impl Situation {
    fn choose(&self, year: Option<Year>, day: Option<Day>) -> Choice {
        let year = year.or(self.crate_year);
        let standing_in = self.crate_year.zip(self.crate_day);
        let standing_in = standing_in.map(|(year, day)| Puzzle { year, day });
        let fits = |puzzle: &Puzzle| {
            year.is_none_or(|year| year == puzzle.year) && day.is_none_or(|day| day == puzzle.day)
        };
        let year = year.unwrap_or(self.project_year);
        let named = day.map(|day| Puzzle { year, day });
        let puzzle = standing_in.into_iter().chain(self.opened).find(fits);
        (puzzle.or(named)).map_or(Choice::HighestOf(year), Choice::Puzzle)
    }
}

/// The puzzle that a command opened, and the puzzles that had code at that time.
#[derive(Serialize, Deserialize)]
struct Opened {
    puzzle: Puzzle,
    with_code: BTreeSet<Puzzle>,
}

impl Opened {
    /// Adding a day by hand opens it too, and deleting a day closes it.
    fn latest(&self, with_code: &BTreeSet<Puzzle>) -> Option<Puzzle> {
        let added = with_code.difference(&self.with_code).max().copied();
        let is_deleted = self.with_code.contains(&self.puzzle) && !with_code.contains(&self.puzzle);
        added.or((!is_deleted).then_some(self.puzzle))
    }
}

impl Project {
    pub fn choose(&self, year: Option<Year>, day: Option<Day>, need: Need) -> Result<Choice> {
        let current = self.current_crate();
        let situation = Situation {
            project_year: self.year(year)?,
            crate_year: current.and_then(DayCrate::year),
            crate_day: current.and_then(|krate| krate.scan.sole_day()),
            opened: self.opened(need),
        };
        Ok(situation.choose(year, day))
    }

    fn opened(&self, need: Need) -> Option<Puzzle> {
        let opened: Opened = files::load_cache(&self.opened_file())?;
        let with_code = self.puzzles();
        let meets_need = |puzzle: &Puzzle| need == Need::Puzzle || with_code.contains(puzzle);
        opened.latest(&with_code).filter(meets_need)
    }

    /// Remembers that the user has turned to `puzzle`, whose code may have been added just now.
    pub fn note_opened(&self, puzzle: Puzzle, is_added: bool) -> Result<()> {
        let mut with_code = self.puzzles();
        with_code.extend(is_added.then_some(puzzle));
        files::save_cache(&self.opened_file(), &Opened { puzzle, with_code })
    }

    /// The options that select `puzzle`, for a command that we suggest.
    pub fn flags_for(&self, puzzle: Puzzle) -> String {
        let Puzzle { year, day } = puzzle;
        let day_is_enough = self.year(None).ok() == Some(year)
            && self.choose(None, Some(day), Need::Puzzle).ok() == Some(Choice::Puzzle(puzzle));
        if day_is_enough {
            format!("-d {day}")
        } else {
            format!("-y {year} -d {day}")
        }
    }

    /// The puzzles that have code, going by the source alone.
    fn puzzles(&self) -> BTreeSet<Puzzle> {
        let years = BTreeSet::from_iter(self.crates.iter().filter_map(DayCrate::year));
        let of_year = |year| (self.days(year).into_iter()).map(move |day| Puzzle { year, day });
        years.into_iter().flat_map(of_year).collect()
    }

    /// Several projects may share a target folder.
    fn opened_file(&self) -> PathBuf {
        let name = files::digest(&self.root) + ".json";
        self.work_dir.join("opened").join(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Reads `2022/3`, where either side may be missing.
    fn year_and_day(text: &str) -> (Option<Year>, Option<Day>) {
        let (year, day) = text.split_once('/').unwrap_or_default();
        (year.parse().ok(), day.parse().ok())
    }

    fn puzzle(text: &str) -> Option<Puzzle> {
        let (year, day) = year_and_day(text);
        Puzzle::real(year?, day?).ok()
    }

    #[test]
    fn the_first_puzzle_that_fits_the_options_is_taken() {
        // The options, the crate that the user stands in, the opened puzzle, and the choice.
        for [options, krate, opened, expected] in [
            ["", "", "", "2022/"],
            ["", "", "2022/3", "2022/3"],
            ["", "", "2025/3", "2025/3"],
            ["", "2022/2", "2022/3", "2022/2"],
            ["", "2021/", "2021/3", "2021/3"],
            ["", "2021/", "2022/3", "2021/"],
            ["/5", "2022/2", "2022/3", "2022/5"],
            ["/5", "2021/2", "", "2021/5"],
            ["/3", "", "2025/3", "2025/3"],
            ["/2", "", "2025/3", "2022/2"],
            ["2021/", "2022/2", "2021/3", "2021/3"],
            ["2021/", "2022/2", "2022/3", "2021/"],
            ["2020/9", "2022/2", "2021/9", "2020/9"],
        ] {
            let (crate_year, crate_day) = year_and_day(krate);
            let situation = Situation {
                project_year: "2022".parse().unwrap(),
                crate_year,
                crate_day,
                opened: puzzle(opened),
            };
            let (year, day) = year_and_day(options);
            let highest = Choice::HighestOf(year_and_day(expected).0.unwrap());
            let expected = puzzle(expected).map_or(highest, Choice::Puzzle);
            let choice = situation.choose(year, day);
            assert_eq!(choice, expected, "{options}, in {krate}, after {opened}");
        }
    }

    #[test]
    fn the_opened_puzzle_gives_way_to_changes_made_by_hand() {
        let of_2022 = |day: &str| puzzle(&format!("2022/{day}"));
        let days = |days: &str| days.split(' ').filter_map(of_2022).collect();
        // The days with code when day 3 was opened, those with code now, and the result.
        for [then, now, expected] in [
            ["3 10", "3 10", "3"],
            ["10", "10", "3"],
            ["10", "3 10", "3"],
            ["3 10", "3 4 10", "4"],
            ["3", "3 4 5", "5"],
            ["3 10", "10", "none"],
        ] {
            let opened = Opened {
                puzzle: of_2022("3").unwrap(),
                with_code: days(then),
            };
            assert_eq!(
                opened.latest(&days(now)),
                of_2022(expected),
                "{then}, {now}"
            );
        }
    }
}
