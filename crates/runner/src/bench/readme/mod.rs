//! Keeping a table of the days' times in the project's README.

mod markers;
mod table;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use self::markers::Document;
use self::table::{Figures, Row};
use super::totals::DayTimes;
use super::{Entry, machine};
use crate::account::progress;
use crate::error::{FileContext, Result};
use crate::project::Project;
use crate::puzzle::Puzzle;
use crate::store::PuzzleFiles;
use crate::{files, ui};

const NAME: &str = "README.md";

pub struct Readme<'a> {
    project: &'a Project,
    path: PathBuf,
    document: Document,
    rows: BTreeMap<Puzzle, Row>,
}

impl<'a> Readme<'a> {
    /// Reads the README, which need not exist yet, and the rows that it holds.
    pub fn open(project: &'a Project) -> Result<Self> {
        let mut found = files::list(&project.root).into_iter();
        let found = found.find(|path| files::name(path).eq_ignore_ascii_case(NAME));
        let bytes = match &found {
            Some(path) => fs::read(path).cannot("read", path)?,
            None => Vec::new(),
        };
        let path = found.unwrap_or(project.root.join(NAME));
        let document = Document::parse(bytes).cannot("update", &path)?;

        let mut rows = BTreeMap::new();
        for (number, line) in document.section() {
            let row = Row::from_line(&line)
                .transpose()
                .map_err(|_| format!("line {number} is damaged"));
            let row = row.cannot("update", &path).map_err(|error| {
                error.hint("restore that line, or delete it and time its day again")
            })?;
            rows.extend(row.map(|row| (row.puzzle(), row)));
        }
        Ok(Self {
            project,
            path,
            document,
            rows,
        })
    }

    /// Refreshes the rows of the days that ran, and keeps the others.
    pub fn update(mut self, entries: &[Entry]) -> Result<()> {
        if entries.is_empty() {
            return Ok(());
        }
        let (machine, compiler) = (machine::description(), machine::compiler(self.project));
        let mut on_examples = 0;
        for day in entries.chunk_by(|a, b| a.outcome.puzzle() == b.outcome.puzzle()) {
            let puzzle_files = PuzzleFiles::new(self.project, day[0].outcome.puzzle());
            let row = self.refreshed_row(day)?;
            if day[0].outcome.example || puzzle_files.input_is_an_example() {
                on_examples += 1;
                continue;
            }
            let times = DayTimes::best(day).rounded();
            row.figures = times.total().map(|_| Figures {
                times,
                machine: machine.clone(),
                compiler: compiler.clone(),
            });
        }

        let rows: Vec<Row> = self.rows.into_values().collect();
        files::replace(
            &self.path,
            self.document.with_section(&table::markdown(&rows)),
        )?;
        ui::did("Updated", &self.path);
        if on_examples > 0 {
            let days = ui::count(on_examples, "day");
            ui::note(format!(
                "{days} ran only on examples, whose times stay out of the README"
            ));
        }
        Ok(())
    }

    /// A day's row, with all but its figures up to date. Stars and titles come from files that
    /// git ignores, so what this computer does not know of them stays as it was.
    fn refreshed_row(&mut self, day: &[Entry]) -> Result<&mut Row> {
        let puzzle = day[0].outcome.puzzle();
        let puzzle_files = PuzzleFiles::new(self.project, puzzle);
        let source = day.iter().find_map(|entry| entry.source.as_deref());
        let source = source.or_else(|| self.project.crate_with(puzzle)?.library.as_deref());

        let row = self.rows.entry(puzzle).or_insert_with(|| Row::new(puzzle));
        row.source = source.and_then(|source| link_path(source, &self.project.root));
        row.title = progress::title(&puzzle_files).or(row.title.take());
        row.stars = row.stars.max(progress::stars(&puzzle_files)?);
        Ok(row)
    }
}

/// The path from the README to a file of the project, as a link spells it on every system.
fn link_path(file: &Path, root: &Path) -> Option<String> {
    let steps = file
        .strip_prefix(root)
        .ok()?
        .iter()
        .map(|step| step.to_str());
    Some(steps.collect::<Option<Vec<_>>>()?.join("/"))
}
