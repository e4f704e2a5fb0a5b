//! Choosing days and solvers from crates that are already built. Nothing here compiles or prints.

mod misses;

use std::collections::{BTreeMap, BTreeSet};

use crate::cargo::Launcher;
use crate::error::{Error, Result};
use crate::macros::{Solver, SolverList};
use crate::project::{DayCrate, Project};
use crate::puzzle::{Day, Part, Puzzle, Year};

/// The solvers that the user asks for. Whatever is absent is left to a default.
#[derive(Clone, Default)]
pub struct Query {
    pub year: Option<Year>,
    pub day: Option<Day>,
    pub part: Option<Part>,
    pub variant: Option<String>,
}

impl Query {
    fn wants(&self, solver: &Solver) -> bool {
        self.part.is_none_or(|part| part == solver.part)
            && self
                .variant
                .as_ref()
                .is_none_or(|name| name.eq_ignore_ascii_case(solver.variant()))
    }
}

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

/// A crate, and what came of building it.
pub struct Built<'a> {
    pub krate: &'a DayCrate,
    pub launcher: Result<Launcher>,
}

/// The crates of a project that have been built so far.
pub struct Shelf<'a> {
    pub project: &'a Project,
    pub crates: Vec<Built<'a>>,
}

/// A crate that holds a certain puzzle.
type Holder<'a, 'b> = (&'a DayCrate, &'b Launcher);

impl<'a> Shelf<'a> {
    fn among(&self, crates: &[&DayCrate]) -> impl Iterator<Item = &Built<'a>> {
        self.crates
            .iter()
            .filter(|built| crates.contains(&built.krate))
    }

    pub fn failures(&self, crates: &[&DayCrate]) -> impl Iterator<Item = &Error> {
        self.among(crates)
            .filter_map(|built| built.launcher.as_ref().err())
    }

    /// What these crates hold, unless one of them failed to build.
    pub fn lists(&self, crates: &[&DayCrate]) -> Result<Vec<&SolverList>> {
        self.among(crates)
            .map(|built| Ok(&built.launcher.as_ref().map_err(Error::clone)?.list))
            .collect()
    }

    /// `None` if all of `crates` were built and none of them holds the puzzle.
    pub fn one_day(
        &self,
        puzzle: Puzzle,
        crates: &[&DayCrate],
        query: &Query,
    ) -> Option<Result<BuiltDay<'a>>> {
        let Some(holders) = holders(self.among(crates)).remove(&puzzle) else {
            return self.failures(crates).last().cloned().map(Err);
        };
        let day = narrow(puzzle, &holders, query).transpose();
        Some(day.unwrap_or_else(|| Err(misses::no_such_solver(puzzle, &holders[0].1.list, query))))
    }

    pub fn every_day(&self, query: &Query) -> Result<Days<'a>> {
        let mut days = Days {
            built: Vec::new(),
            errors: Vec::new(),
        };
        for mut error in self
            .crates
            .iter()
            .filter_map(|built| built.launcher.as_ref().err().cloned())
        {
            // A broken dependency fails every day with the same words, which are shown once.
            if days
                .errors
                .iter()
                .any(|earlier| earlier.output == error.output)
            {
                (error.output, error.hints) = Default::default();
            }
            days.errors.push(error);
        }
        let mut holders = holders(self.crates.iter());
        holders.retain(|puzzle, _| query.year.is_none_or(|year| year == puzzle.year));
        for (&puzzle, holders) in &holders {
            match narrow(puzzle, holders, query) {
                Ok(day) => days.built.extend(day),
                Err(error) => days.errors.push(error),
            }
        }
        match query.year {
            _ if !days.built.is_empty() || !days.errors.is_empty() => Ok(days),
            _ if !holders.is_empty() => Err(misses::no_solver_at_all(query)),
            Some(year) => Err(self.no_such_day(year, None)),
            None => Err(self.project.no_days()),
        }
    }
}

fn holders<'a: 'b, 'b>(
    crates: impl Iterator<Item = &'b Built<'a>>,
) -> BTreeMap<Puzzle, Vec<Holder<'a, 'b>>> {
    let mut holders: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for built in crates {
        let Ok(launcher) = &built.launcher else {
            continue;
        };
        for puzzle in BTreeSet::from_iter(launcher.list.puzzles()) {
            holders
                .entry(puzzle)
                .or_default()
                .push((built.krate, launcher));
        }
    }
    holders
}

/// Keeps the solvers that were asked for; `None` if there are none.
fn narrow<'a>(
    puzzle: Puzzle,
    holders: &[Holder<'a, '_>],
    query: &Query,
) -> Result<Option<BuiltDay<'a>>> {
    let &[(krate, launcher)] = holders else {
        return Err(misses::in_several_crates(
            puzzle,
            holders.iter().map(|holder| holder.0),
        ));
    };
    let wanted = launcher
        .list
        .solvers
        .iter()
        .filter(|solver| solver.day == puzzle.day && query.wants(solver));
    let day = BuiltDay {
        puzzle,
        krate,
        launcher: launcher.clone(),
        solvers: wanted.cloned().collect(),
    };
    Ok(Some(day).filter(|day| !day.solvers.is_empty()))
}
