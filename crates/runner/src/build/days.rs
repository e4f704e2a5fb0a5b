//! From the days that a command asks for to their built solvers.
//!
//! The scan of the source says which crates are worth building. The solvers that run are those
//! that the compiler lists.

use std::collections::{BTreeMap, BTreeSet};

use super::cargo::{self, Built};
use super::launcher::Launcher;
use super::{BuildOptions, Solver, missing};
use crate::base::error::{Error, Result};
use crate::base::puzzle::{Day, Part, Puzzle, Year};
use crate::project::{Choice, DayCrate, Need, Project};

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
        let is_variant = |name: &String| name.eq_ignore_ascii_case(solver.variant());
        self.part.is_none_or(|part| part == solver.part) && self.variant.iter().all(is_variant)
    }
}

/// A day that is ready to run.
#[derive(Clone)]
pub struct BuiltDay<'a> {
    pub project: &'a Project,
    pub puzzle: Puzzle,
    pub krate: &'a DayCrate,
    pub launcher: Launcher,
    /// Those that were asked for, by part and name.
    pub solvers: Vec<Solver>,
}

impl BuiltDay<'_> {
    /// Whether a solver of this part was asked for.
    pub fn has(&self, part: Part) -> bool {
        self.solvers.iter().any(|solver| solver.part == part)
    }
}

/// Of many days, some may fail to build while the rest go on.
#[derive(Default)]
pub struct Days<'a> {
    pub built: Vec<BuiltDay<'a>>,
    pub errors: Vec<Error>,
}

/// Builds a project's crates as they are needed, each at most once.
pub struct Builder<'a> {
    project: &'a Project,
    options: BuildOptions,
    crates: Vec<Built<'a>>,
}

impl<'a> Builder<'a> {
    pub fn new(project: &'a Project, options: BuildOptions) -> Self {
        Self {
            project,
            options,
            crates: Vec::new(),
        }
    }

    /// The puzzle that a command means. This builds only if the source leaves that in doubt.
    pub fn puzzle(&mut self, year: Option<Year>, day: Option<Day>, need: Need) -> Result<Puzzle> {
        let choice = self.project.choose(year, day, need).or_else(|error| {
            // The source hides its `aoc_lib!` in a macro, or lacks one.
            let krate = self.project.crates_of(None).next().ok_or(error.clone())?;
            let year = self.launcher(krate)?.list.year.ok_or(error)?;
            self.project.choose(Some(year), day, need)
        });
        match choice? {
            Choice::Puzzle(puzzle) => Ok(puzzle),
            Choice::HighestOf(year) => self.highest(year).map(|day| Puzzle { year, day }),
        }
    }

    /// Goes through the crates from the highest likely day down, until none can hold a higher one.
    fn highest(&mut self, year: Year) -> Result<Day> {
        let last_named = |krate: &DayCrate| krate.scan.days.last().copied();
        let upper_bound = |krate: &DayCrate| last_named(krate).unwrap_or(year.last_day());
        let mut crates = Vec::from_iter(self.project.crates_of(Some(year)));
        if let Some(current) = self
            .project
            .current_crate()
            .filter(|own| crates.contains(own))
        {
            crates = vec![current];
        }
        crates.sort_by_key(|krate| upper_bound(krate));

        let mut highest = None;
        while let Some(krate) = crates.pop_if(|krate| highest < Some(upper_bound(krate))) {
            let mut last = last_named(krate);
            if !krate.scan.is_exact() {
                match self.launcher(krate) {
                    Ok(launcher) => last = launcher.list.days_of(year).max(),
                    Err(error) if last.is_none() => return Err(error),
                    // A crate that does not build is taken to have the days that it names.
                    Err(_) => {}
                }
            }
            highest = highest.max(last);
        }
        highest.ok_or_else(|| missing::day(self.project, &self.crates, year, None))
    }

    /// With `all`, every day, of every year unless one was asked for. Otherwise, the one day that
    /// the command means.
    pub fn days(&mut self, query: &Query, all: bool) -> Result<Days<'a>> {
        if all {
            return self.every_day(query);
        }
        let puzzle = self.puzzle(query.year, query.day, Need::Solver)?;
        Ok(Days {
            built: vec![self.day(puzzle, query)?],
            errors: Vec::new(),
        })
    }

    /// Looks for the puzzle in the crate that the user is in, then in those whose source names
    /// the day, and then in those whose source could hide it.
    pub fn day(&mut self, puzzle: Puzzle, query: &Query) -> Result<BuiltDay<'a>> {
        let project = self.project;
        let (likely, mut others): (Vec<_>, Vec<_>) = project
            .crates_of(Some(puzzle.year))
            .partition(|krate| krate.scan.days.contains(&puzzle.day));
        let current = project.current_crate().filter(|own| likely.contains(own));
        others.retain(|krate| krate.scan.sole_day().is_none() || project.crates.len() == 1);

        for crates in [Vec::from_iter(current), likely, others] {
            self.build(&crates)?;
            if let Some(holders) = self.holders(&crates).get(&puzzle) {
                let day = self.select(puzzle, holders, query)?;
                return match day.solvers.is_empty() {
                    true => Err(missing::solver(&day, query)),
                    false => Ok(day),
                };
            }
            for krate in crates {
                self.launcher(krate)?;
            }
        }
        Err(missing::day(
            project,
            &self.crates,
            puzzle.year,
            Some(puzzle.day),
        ))
    }

    fn every_day(&mut self, query: &Query) -> Result<Days<'a>> {
        let crates = Vec::from_iter(self.project.crates_of(query.year));
        self.build(&crates)?;
        let mut days = Days::default();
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
        let mut holders = self.holders(&crates);
        holders.retain(|puzzle, _| query.year.is_none_or(|year| year == puzzle.year));
        for (&puzzle, holders) in &holders {
            match self.select(puzzle, holders, query) {
                Ok(day) if day.solvers.is_empty() => {}
                Ok(day) => days.built.push(day),
                Err(error) => days.errors.push(error),
            }
        }
        match query.year {
            _ if !days.built.is_empty() || !days.errors.is_empty() => Ok(days),
            _ if !holders.is_empty() => Err(missing::any_solver(query)),
            Some(year) => Err(missing::day(self.project, &self.crates, year, None)),
            None => Err(self.project.no_days()),
        }
    }

    /// Each puzzle in these built crates, with the crates that hold it.
    fn holders(&self, crates: &[&DayCrate]) -> BTreeMap<Puzzle, Vec<&Built<'a>>> {
        let mut holders: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for built in self
            .crates
            .iter()
            .filter(|built| crates.contains(&built.krate))
        {
            let puzzles = built.launcher.iter().flat_map(|own| own.list.puzzles());
            for puzzle in BTreeSet::from_iter(puzzles) {
                holders.entry(puzzle).or_default().push(built);
            }
        }
        holders
    }

    /// The day with the solvers that were asked for, which may be none.
    fn select(
        &self,
        puzzle: Puzzle,
        holders: &[&Built<'a>],
        query: &Query,
    ) -> Result<BuiltDay<'a>> {
        let [Built { krate, launcher }] = holders else {
            return Err(missing::sole_crate(puzzle, holders));
        };
        let launcher = launcher.clone()?;
        let mut solvers = launcher.list.solvers.clone();
        solvers.retain(|solver| solver.day == puzzle.day && query.wants(solver));
        Ok(BuiltDay {
            project: self.project,
            puzzle,
            krate,
            launcher,
            solvers,
        })
    }

    pub fn launcher(&mut self, krate: &'a DayCrate) -> Result<Launcher> {
        self.build(&[krate])?;
        let built = self.crates.iter().find(|built| built.krate == krate);
        built.expect("it was built just now").launcher.clone()
    }

    /// Builds those of `crates` that have not been built yet.
    fn build(&mut self, crates: &[&'a DayCrate]) -> Result<()> {
        let mut crates = crates.to_vec();
        crates.retain(|&krate| self.crates.iter().all(|built| built.krate != krate));
        if !crates.is_empty() {
            missing::check_features(self.project, &self.options.features)?;
            let built = cargo::build(&self.project.workspace, crates, &self.options)?;
            self.crates.extend(built);
        }
        Ok(())
    }
}
