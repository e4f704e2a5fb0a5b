//! From the days that the user asks for to built solvers.

mod misses;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use crate::cargo::{self, Launcher, Recipe, Solver};
use crate::error::{Error, Result};
use crate::project::{DayCrate, Project};
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::select::Query;
use crate::{files, ui};

/// A day that is ready to run.
pub struct BuiltDay<'a> {
    pub puzzle: Puzzle,
    pub krate: &'a DayCrate,
    pub launcher: Launcher,
    /// Those that were asked for, by part and name. Never empty.
    pub solvers: Vec<Solver>,
}

impl BuiltDay<'_> {
    /// The parts that have a selected solver.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        Part::BOTH
            .into_iter()
            .filter(|&part| self.solvers.iter().any(|solver| solver.part == part))
    }
}

/// The outcome of a selection. Of many days, some may fail to build while the rest go on.
pub struct Days<'a> {
    pub built: Vec<BuiltDay<'a>>,
    pub errors: Vec<Error>,
}

pub struct Catalog<'a> {
    project: &'a Project,
    query: Query,
    recipe: Recipe,
    launchers: HashMap<&'a Path, Result<Launcher>>,
}

impl<'a> Catalog<'a> {
    pub fn new(project: &'a Project, query: Query, recipe: Recipe) -> Self {
        Self {
            project,
            query,
            recipe,
            launchers: HashMap::new(),
        }
    }

    pub fn days(self, all: bool) -> Result<Days<'a>> {
        if all {
            self.all()
        } else {
            Ok(Days {
                built: vec![self.one()?],
                errors: Vec::new(),
            })
        }
    }

    /// The day asked for, or else the year's highest.
    pub fn one(mut self) -> Result<BuiltDay<'a>> {
        let year = match self.project.year(self.query.year) {
            Ok(year) => year,
            Err(error) => self.year_from_compiler()?.ok_or(error)?,
        };
        let day = self.query.day.map_or_else(|| self.highest_day(year), Ok)?;
        let puzzle = Puzzle { year, day };

        let crates: Vec<&DayCrate> = self.project.crates_of(Some(year)).collect();
        let (likely, others): (Vec<_>, Vec<_>) = crates
            .into_iter()
            .partition(|krate| krate.scan.days.contains(&day));
        let current = self
            .project
            .current_crate()
            .filter(|krate| likely.iter().any(|other| other.dir == krate.dir));
        let unsure = others
            .into_iter()
            .filter(|krate| krate.scan.sole_day().is_none() || self.project.crates.len() == 1);
        // The crate that the user is in; those whose source names the day; those that may hide it.
        for candidates in [current.into_iter().collect(), likely, unsure.collect()] {
            self.check_features(&candidates)?;
            let (mut holders, mut errors) = (Vec::new(), Vec::new());
            for &krate in &candidates {
                match self.puzzles_of(krate) {
                    Ok(puzzles) => holders.extend(puzzles.contains(&puzzle).then_some(krate)),
                    Err(error) => errors.push(error),
                }
            }
            if !holders.is_empty() {
                errors.iter().for_each(|error| {
                    ui::note(format!("{}, and may hold {puzzle} too", error.message))
                });
                return self
                    .narrow(puzzle, &holders)?
                    .ok_or_else(|| self.no_such_solver(puzzle, holders[0]));
            } else if let Some(error) = errors.pop() {
                return Err(error);
            }
        }
        Err(self.no_such_day(year, Some(day)))
    }

    /// Every day, of every year unless one was asked for.
    fn all(mut self) -> Result<Days<'a>> {
        let year = self.query.year;
        let crates: Vec<&DayCrate> = self.project.crates_of(year).collect();
        self.check_features(&crates)?;
        let mut days = Days {
            built: Vec::new(),
            errors: Vec::new(),
        };
        let mut holders: BTreeMap<Puzzle, Vec<&DayCrate>> = BTreeMap::new();
        for krate in crates {
            match self.puzzles_of(krate) {
                Ok(puzzles) => puzzles
                    .into_iter()
                    .for_each(|puzzle| holders.entry(puzzle).or_default().push(krate)),
                Err(error) => days.errors.push(error),
            }
        }
        holders.retain(|puzzle, _| year.is_none_or(|year| year == puzzle.year));
        for (&puzzle, crates) in &holders {
            match self.narrow(puzzle, crates) {
                Ok(day) => days.built.extend(day),
                Err(error) => days.errors.push(error),
            }
        }
        if days.built.is_empty() && days.errors.is_empty() {
            return Err(match year {
                _ if !holders.is_empty() => {
                    Error::setup(format!("no day has a solver{}", self.filter_in_words()))
                }
                Some(year) => self.no_such_day(year, None),
                None => self.project.no_days(),
            });
        }
        Ok(days)
    }

    /// Builds a crate, once.
    fn launcher(&mut self, krate: &'a DayCrate) -> Result<&Launcher> {
        let build = || cargo::launcher(self.project, krate, &self.recipe, self.recipe.verbose);
        self.launchers
            .entry(&krate.dir)
            .or_insert_with(build)
            .as_ref()
            .map_err(Error::clone)
    }

    fn puzzles_of(&mut self, krate: &'a DayCrate) -> Result<BTreeSet<Puzzle>> {
        Ok(self.launcher(krate)?.list.puzzles().collect())
    }

    /// For source that hides its `aoc_lib!` in a macro, or lacks one: then the build says so.
    fn year_from_compiler(&mut self) -> Result<Option<Year>> {
        let Some(krate) = self.project.crates_of(None).next() else {
            return Ok(None);
        };
        Ok(self.launcher(krate)?.list.year)
    }

    /// Builds from the highest likely day down, until no crate that is left could beat the best.
    fn highest_day(&mut self, year: Year) -> Result<Day> {
        let ceiling = |krate: &DayCrate| krate.scan.days.last().copied().unwrap_or(year.last_day());
        let current = self
            .project
            .current_crate()
            .filter(|krate| krate.scan.sole_day().is_none());
        let mut crates: Vec<&DayCrate> = self.project.crates_of(Some(year)).collect();
        if let Some(current) = current.filter(|krate| krate.scan.years.contains(&year)) {
            crates = vec![current];
        }
        crates.sort_by_key(|krate| ceiling(krate));
        let mut best = None;
        while let Some(krate) = crates.pop().filter(|krate| best < Some(ceiling(krate))) {
            best = best.max(self.launcher(krate)?.list.days_of(year).max());
        }
        best.ok_or_else(|| self.no_such_day(year, None))
    }

    /// Keeps the solvers that were asked for; `None` if there are none.
    fn narrow(&mut self, puzzle: Puzzle, holders: &[&'a DayCrate]) -> Result<Option<BuiltDay<'a>>> {
        let &[krate] = holders else {
            let places = ui::commas(holders.iter().map(|krate| files::show(&krate.dir)));
            return Err(
                Error::setup(format!("{puzzle} is in more than one crate: {places}")).hint(
                    "correct the day in `#[aoc(..)]` or the year in `aoc_lib!` of all but one",
                ),
            );
        };
        let Query { part, variant, .. } = self.query.clone();
        let launcher = self.launcher(krate)?;
        let wanted = launcher.list.solvers.iter().filter(|solver| {
            solver.day == puzzle.day
                && part.is_none_or(|part| part == solver.part)
                && variant
                    .as_ref()
                    .is_none_or(|name| name.eq_ignore_ascii_case(solver.variant()))
        });
        let day = BuiltDay {
            puzzle,
            krate,
            launcher: launcher.clone(),
            solvers: wanted.cloned().collect(),
        };
        Ok(Some(day).filter(|day| !day.solvers.is_empty()))
    }
}

/// The real puzzle that a command for the site is about: the one asked for, or the highest day
/// with code. It builds only if the source leaves that in doubt.
pub fn puzzle(project: &Project, year: Option<Year>, day: Option<Day>) -> Result<Puzzle> {
    let year = project.year(year)?;
    if let Some(day) = day {
        return Puzzle::real(year, day);
    }
    let is_sure = project
        .crates_of(Some(year))
        .all(|krate| !krate.scan.is_open && krate.features.is_empty());
    let highest = match project.days(year).last() {
        Some(&day) if is_sure => Ok(day),
        _ => Catalog::new(project, Query::default(), Recipe::default()).highest_day(year),
    };
    Puzzle::real(year, highest.map_err(|error| error.hint("-d names a day"))?)
}
