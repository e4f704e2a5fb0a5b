//! Saying why a day, a solver or a feature was not found, and what there is instead.

use std::collections::BTreeSet;

use super::cargo::Built;
use super::{BuiltDay, Query};
use crate::base::error::{Error, Result};
use crate::base::puzzle::{Day, Puzzle, Year};
use crate::base::{files, words};
use crate::project::Project;

fn in_words(query: &Query) -> String {
    let variant = query.variant.as_ref().map(|name| format!(" named {name}"));
    let part = query.part.map(|part| format!(" for part {part}"));
    variant.into_iter().chain(part).collect()
}

pub fn any_solver(query: &Query) -> Error {
    Error::setup(format!("no day has a solver{}", in_words(query)))
}

pub fn solver(day: &BuiltDay, query: &Query) -> Error {
    let solvers = day.launcher.list.solvers.iter();
    let of_day = solvers.filter(|solver| solver.day == day.puzzle.day);
    let names = of_day.map(|solver| format!("part {} {}", solver.part, solver.variant()));
    Error::setup(format!("{} has no solver{}", day.puzzle, in_words(query)))
        .hint(format!("it has {}", words::commas(names)))
}

pub fn sole_crate(puzzle: Puzzle, holders: &[&Built]) -> Error {
    let places = words::commas(holders.iter().map(|built| files::show(&built.krate.dir)));
    Error::setup(format!("{puzzle} is in more than one crate: {places}"))
        .hint("correct the day in `#[aoc(..)]` or the year in `aoc_lib!` of all but one")
}

/// `built` are the crates that have been built so far.
pub fn day(project: &Project, built: &[Built], year: Year, day: Option<Day>) -> Error {
    let in_binary = project.solvers_in_binary();
    if let Some(error) = in_binary.clone().filter(|_| project.days(year).is_empty()) {
        return error;
    }
    // The source may name days that are switched off, so a built crate's own list comes first.
    let mut days = BTreeSet::new();
    let mut has_features = false;
    for krate in project.crates_of(Some(year)) {
        let built = built.iter().find(|built| built.krate == krate);
        match built.map(|built| &built.launcher) {
            Some(Ok(launcher)) => {
                days.extend(launcher.list.days_of(year));
                has_features |= !krate.package.features.is_empty();
            }
            _ => days.extend(&krate.scan.days),
        }
    }
    let years = BTreeSet::from_iter(project.crates.iter().flat_map(|krate| &krate.scan.years));
    let what = day.map_or("day".into(), |day| format!("day {day}"));
    let mut error = Error::setup(format!("this project has no {what} of {year}"));
    if !days.is_empty() {
        error = error.hint(format!("its days of {year}: {}", words::commas(days)));
    } else if !years.is_empty() && !years.contains(&year) {
        error = error.hint(format!("its years: {}", words::commas(years)));
    }
    if has_features {
        error = error.hint("if a feature holds the day, turn it on with --features");
    }
    error
        .hints
        .extend(in_binary.map(|stray| format!("{}: {}", stray.message, stray.hints[0])));
    error.hint(match Puzzle::real(year, day.unwrap_or(Day::FIRST)) {
        Ok(puzzle) => format!("`cargo aoc new {}` adds one", project.flags_for(puzzle)),
        Err(unreal) => unreal.hints.concat(),
    })
}

/// A feature goes to the crates that have it. One that no crate has is a mistake.
pub fn check_features(project: &Project, features: &[String]) -> Result<()> {
    let packages = || project.crates.iter().map(|krate| &krate.package);
    let is_unknown = |given: &&String| packages().all(|package| package.feature(given).is_none());
    let Some(unknown) = features.iter().find(is_unknown) else {
        return Ok(());
    };
    let known = BTreeSet::from_iter(packages().flat_map(|package| package.features.keys()));
    let known = match known.is_empty() {
        true => "none".into(),
        false => words::commas(known),
    };
    Err(Error::setup(format!("there is no feature `{unknown}`")).hint(format!("features: {known}")))
}
