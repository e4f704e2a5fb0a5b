//! Saying why a selection found nothing, and what there is instead.

use std::collections::BTreeSet;

use super::Catalog;
use crate::cargo::{Launcher, Recipe};
use crate::error::{Error, Result};
use crate::project::DayCrate;
use crate::puzzle::{Day, Puzzle, Year};
use crate::{files, ui};

impl<'a> Catalog<'a> {
    /// A feature goes to the crates that have it. One that none has is a mistake.
    pub(super) fn check_features(&self, crates: &[&DayCrate]) -> Result<()> {
        let is_known = |feature: &&String| {
            crates
                .iter()
                .any(|krate| Recipe::feature_of(krate, feature).is_some())
        };
        let Some(unknown) = self
            .recipe
            .features
            .iter()
            .find(|feature| !crates.is_empty() && !is_known(feature))
        else {
            return Ok(());
        };
        let known: BTreeSet<&String> = crates.iter().flat_map(|krate| &krate.features).collect();
        let known = if known.is_empty() {
            "none".into()
        } else {
            ui::commas(known)
        };
        Err(Error::setup(format!("there is no feature `{unknown}`"))
            .hint(format!("features: {known}")))
    }

    pub(super) fn filter_in_words(&self) -> String {
        let variant = self
            .query
            .variant
            .as_ref()
            .map(|name| format!(" named {name}"));
        let part = self.query.part.map(|part| format!(" for part {part}"));
        variant.into_iter().chain(part).collect()
    }

    pub(super) fn no_such_solver(&mut self, puzzle: Puzzle, krate: &'a DayCrate) -> Error {
        let error = Error::setup(format!("{puzzle} has no solver{}", self.filter_in_words()));
        let solvers = self
            .launcher(krate)
            .into_iter()
            .flat_map(|launcher| &launcher.list.solvers);
        let solvers = solvers.filter(|solver| solver.day == puzzle.day);
        error.hint(format!(
            "it has {}",
            ui::commas(solvers.map(|solver| format!("part {} {}", solver.part, solver.variant())))
        ))
    }

    pub(super) fn no_such_day(&self, year: Year, day: Option<Day>) -> Error {
        if let Some(error) = self
            .project
            .solvers_in_binary()
            .filter(|_| self.project.days(year).is_empty())
        {
            return error;
        }
        // The compiler's list where there is one: the source may name days that are switched off.
        let mut days = BTreeSet::new();
        let mut has_features = false;
        for krate in self.project.crates_of(Some(year)) {
            match self.launchers.get(krate.dir.as_path()) {
                Some(Ok(Launcher { list, .. })) => {
                    days.extend(list.days_of(year));
                    has_features |= !krate.features.is_empty();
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
