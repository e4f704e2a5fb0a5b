//! Saying why a selection found nothing, and what there is instead.

use std::collections::BTreeSet;

use super::{Query, Shelf};
use crate::error::Error;
use crate::macros::SolverList;
use crate::project::DayCrate;
use crate::puzzle::{Day, Puzzle, Year};
use crate::{files, ui};

fn in_words(query: &Query) -> String {
    let variant = query.variant.as_ref().map(|name| format!(" named {name}"));
    let part = query.part.map(|part| format!(" for part {part}"));
    variant.into_iter().chain(part).collect()
}

pub fn no_solver_at_all(query: &Query) -> Error {
    Error::setup(format!("no day has a solver{}", in_words(query)))
}

pub fn no_such_solver(puzzle: Puzzle, list: &SolverList, query: &Query) -> Error {
    let solvers = list
        .solvers
        .iter()
        .filter(|solver| solver.day == puzzle.day);
    let names = solvers.map(|solver| format!("part {} {}", solver.part, solver.variant()));
    Error::setup(format!("{puzzle} has no solver{}", in_words(query)))
        .hint(format!("it has {}", ui::commas(names)))
}

pub fn in_several_crates<'a>(puzzle: Puzzle, crates: impl Iterator<Item = &'a DayCrate>) -> Error {
    let places = ui::commas(crates.map(|krate| files::show(&krate.dir)));
    Error::setup(format!("{puzzle} is in more than one crate: {places}"))
        .hint("correct the day in `#[aoc(..)]` or the year in `aoc_lib!` of all but one")
}

impl Shelf<'_> {
    pub fn no_such_day(&self, year: Year, day: Option<Day>) -> Error {
        if let Some(error) = self
            .project
            .solvers_in_binary()
            .filter(|_| self.project.days(year).is_empty())
        {
            return error;
        }
        // The source may name days that are switched off, so a built crate's own list comes first.
        let mut days = BTreeSet::new();
        let mut has_features = false;
        for krate in self.project.crates_of(Some(year)) {
            match self.lists(&[krate]).as_deref() {
                Ok([list]) => {
                    days.extend(list.days_of(year));
                    has_features |= !krate.package.features.is_empty();
                }
                _ => days.extend(&krate.scan.days),
            }
        }
        let years: BTreeSet<&Year> = self
            .project
            .crates
            .iter()
            .flat_map(|krate| &krate.scan.years)
            .collect();
        let what = day.map_or("day".into(), |day| format!("day {day}"));
        let mut error = Error::setup(format!("this project has no {what} of {year}"));
        if !days.is_empty() {
            error = error.hint(format!("its days of {year}: {}", ui::commas(days)));
        } else if !years.is_empty() && !years.contains(&year) {
            error = error.hint(format!("its years: {}", ui::commas(years)));
            if let Some(apart) = self.project.excluded_crate_named(year) {
                return error.hint(format!(
                    "the workspace excludes {}: run it from there",
                    files::show(&apart)
                ));
            }
        }
        if has_features {
            error = error.hint("if a feature holds the day, turn it on with --features");
        }
        error.hints.extend(
            self.project
                .solvers_in_binary()
                .into_iter()
                .map(|stray| format!("{}: {}", stray.message, stray.hints[0])),
        );
        match Puzzle::real(year, day.unwrap_or(Day::FIRST)) {
            Ok(puzzle) => error.hint(format!(
                "`cargo aoc new {}` adds one",
                self.project.flags_for(puzzle)
            )),
            Err(unreal) => error.hint(unreal.hints.concat()),
        }
    }
}
