//! The solvers of a compiled crate, as `aoc_lib!` lists them.

use serde::{Deserialize, Serialize};

use crate::base::puzzle::{Day, Part, Puzzle, Year};

#[derive(Clone, Debug, Default, Hash, Serialize, Deserialize)]
pub struct SolverList {
    pub year: Option<Year>,
    #[serde(rename = "parts")]
    pub solvers: Vec<Solver>,
}

impl SolverList {
    /// The puzzle of each solver.
    pub fn puzzles(&self) -> impl Iterator<Item = Puzzle> {
        let days = self.solvers.iter().map(|solver| solver.day);
        days.filter_map(|day| self.year.map(|year| Puzzle { year, day }))
    }

    /// The source of a launcher for these solvers, whose crate it knows as `solutions`.
    pub fn main_source(&self) -> String {
        let row = |solver: &Solver| {
            let (function, holder) = (solver.function(), solver.factory_trait());
            format!("({function:?}, <solutions::Factory as solutions::{holder}>::{function}),\n")
        };
        let rows: String = self.solvers.iter().map(row).collect();
        format!("fn main() {{ aoc_harness::main(&[\n{rows}]) }}\n")
    }

    pub fn days_of(&self, year: Year) -> impl Iterator<Item = Day> {
        let of_year = self.puzzles().filter(move |puzzle| puzzle.year == year);
        of_year.map(|puzzle| puzzle.day)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Solver {
    pub day: Day,
    pub part: Part,
    pub name: Option<String>,
}

impl Solver {
    /// The name that `--variant` knows it by.
    pub fn variant(&self) -> &str {
        self.name.as_deref().unwrap_or("default")
    }

    /// The start of its answer line, as in cargo-aoc.
    pub fn title(&self) -> String {
        let name = self
            .name
            .as_ref()
            .map(|name| format!(" - {name}"))
            .unwrap_or_default();
        format!("Day {} - Part {}{name}", self.day, self.part)
    }

    /// The function that `#[aoc]` adds to `Factory`.
    pub fn function(&self) -> String {
        let name = self
            .name
            .as_ref()
            .map(|name| format!("_{}", name.to_lowercase()))
            .unwrap_or_default();
        format!("day{}_part{}{name}", self.day, self.part)
    }

    /// The trait that holds [`Self::function`].
    fn factory_trait(&self) -> String {
        format!(
            "Day{}Part{}{}",
            self.day,
            self.part,
            self.name.as_deref().unwrap_or_default().to_uppercase()
        )
    }
}
