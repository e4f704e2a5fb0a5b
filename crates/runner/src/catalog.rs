//! Which puzzles exist, and their built solvers: the one answer for every command.
//!
//! The scan of the source only says which crates are worth building. What they hold is always
//! what the compiler lists, and `select` chooses from that.

use crate::cargo::{self, Recipe};
use crate::error::{Error, Result};
use crate::project::{DayCrate, Project};
use crate::puzzle::{Day, Puzzle, Year};
use crate::select::{Built, Query, Shelf};
pub use crate::select::{BuiltDay, Days};
use crate::ui;

pub struct Catalog<'a> {
    project: &'a Project,
    query: Query,
    recipe: Recipe,
    shelf: Shelf<'a>,
}

impl<'a> Catalog<'a> {
    pub fn new(project: &'a Project, query: Query, recipe: Recipe) -> Self {
        let shelf = Shelf {
            project,
            crates: Vec::new(),
        };
        Self {
            project,
            query,
            recipe,
            shelf,
        }
    }

    /// With `all`, every day, of every year unless one was asked for. Otherwise, [`Self::one`].
    pub fn days(mut self, all: bool) -> Result<Days<'a>> {
        if !all {
            return Ok(Days {
                built: vec![self.one()?],
                errors: Vec::new(),
            });
        }
        self.build(self.project.crates_of(self.query.year).collect())?;
        self.shelf.every_day(&self.query)
    }

    /// The day that was asked for, or else the year's highest.
    pub fn one(mut self) -> Result<BuiltDay<'a>> {
        let year = self.year()?;
        let day = self.query.day.map_or_else(|| self.highest_day(year), Ok)?;
        let puzzle = Puzzle { year, day };
        for candidates in self.candidates(puzzle) {
            self.build(candidates.clone())?;
            if let Some(found) = self.shelf.one_day(puzzle, &candidates, &self.query) {
                let day = found?;
                for error in self.shelf.failures(&candidates) {
                    ui::note(format!("{}, and may hold {puzzle} too", error.message));
                }
                return Ok(day);
            }
        }
        Err(self.shelf.no_such_day(year, Some(day)))
    }

    /// The crates that may hold a puzzle, the likeliest first: the one that the user is in, those
    /// whose source names the day, and those whose source could hide it.
    fn candidates(&self, puzzle: Puzzle) -> [Vec<&'a DayCrate>; 3] {
        let project = self.project;
        let (likely, mut others): (Vec<_>, Vec<_>) = project
            .crates_of(Some(puzzle.year))
            .partition(|krate| krate.scan.days.contains(&puzzle.day));
        let current = project
            .current_crate()
            .filter(|krate| likely.contains(krate));
        others.retain(|krate| krate.scan.sole_day().is_none() || project.crates.len() == 1);
        [current.into_iter().collect(), likely, others]
    }

    /// If the source hides its `aoc_lib!` in a macro, or lacks one, only a build tells the year.
    fn year(&mut self) -> Result<Year> {
        self.project.year(self.query.year).or_else(|error| {
            let first = Vec::from_iter(self.project.crates_of(None).next());
            self.build(first.clone())?;
            let lists = self.shelf.lists(&first)?;
            lists.iter().find_map(|list| list.year).ok_or(error)
        })
    }

    /// Builds the crates from the highest likely day down, and stops when no remaining crate can
    /// hold a higher day.
    fn highest_day(&mut self, year: Year) -> Result<Day> {
        let mut crates = contenders(self.project, year);
        let mut best = None;
        while let Some(krate) = crates
            .pop()
            .filter(|krate| best < Some(ceiling(krate, year)))
        {
            self.build(vec![krate])?;
            let lists = self.shelf.lists(&[krate])?;
            best = best.max(lists.iter().flat_map(|list| list.days_of(year)).max());
        }
        best.ok_or_else(|| self.shelf.no_such_day(year, None))
    }

    /// Builds those of `crates` that have not been built yet.
    fn build(&mut self, mut crates: Vec<&'a DayCrate>) -> Result<()> {
        crates.retain(|&krate| self.shelf.crates.iter().all(|built| built.krate != krate));
        if crates.is_empty() {
            return Ok(());
        }
        self.check_features()?;
        let packages: Vec<_> = crates.iter().map(|krate| &krate.package).collect();
        let launchers = cargo::launchers(&self.project.workspace, &packages, &self.recipe)?;
        let built = crates.into_iter().zip(launchers);
        self.shelf
            .crates
            .extend(built.map(|(krate, launcher)| Built { krate, launcher }));
        Ok(())
    }

    /// A feature goes to the crates that have it. One that no crate has is a mistake.
    fn check_features(&self) -> Result<()> {
        let packages = || self.project.crates.iter().map(|krate| &krate.package);
        let is_unknown =
            |given: &&String| packages().all(|package| package.feature(given).is_none());
        let Some(unknown) = self.recipe.features.iter().find(is_unknown) else {
            return Ok(());
        };
        let known: std::collections::BTreeSet<_> = packages()
            .flat_map(|package| package.features.keys())
            .collect();
        let known = if known.is_empty() {
            "none".into()
        } else {
            ui::commas(known)
        };
        Err(Error::setup(format!("there is no feature `{unknown}`"))
            .hint(format!("features: {known}")))
    }
}

/// The puzzle that is named, or else the one that a run would take. It builds only if the source
/// leaves that in doubt.
pub fn puzzle(project: &Project, year: Option<Year>, day: Option<Day>) -> Result<Puzzle> {
    let year = project.year(year)?;
    let top = contenders(project, year)
        .pop()
        .filter(|krate| krate.scan.is_exact);
    let day = match day.or(top.and_then(|krate| krate.scan.days.last().copied())) {
        Some(day) => day,
        None => Catalog::new(project, Query::default(), Recipe::default())
            .highest_day(year)
            .map_err(|error| error.hint("-d names a day"))?,
    };
    Puzzle::real(year, day)
}

/// The crates that may hold a year's highest day, the likeliest last. A user who stands in a
/// crate of many days means that crate.
fn contenders(project: &Project, year: Year) -> Vec<&DayCrate> {
    let current = project
        .current_crate()
        .filter(|krate| krate.scan.sole_day().is_none() && krate.scan.years.contains(&year));
    let mut crates = current.map_or_else(
        || project.crates_of(Some(year)).collect(),
        |krate| vec![krate],
    );
    crates.sort_by_key(|krate| ceiling(krate, year));
    crates
}

/// The highest day that a crate could hold, going by its source.
fn ceiling(krate: &DayCrate, year: Year) -> Day {
    krate.scan.days.last().copied().unwrap_or(year.last_day())
}
