//! Keeping a table of the days' times in the project's README.

mod markers;
mod table;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use self::markers::Document;
use self::table::{Figures, Row};
use super::totals::DayTimes;
use super::{Entry, machine};
use crate::base::error::{FileContext, Result};
use crate::base::files;
use crate::base::puzzle::Puzzle;
use crate::project::Project;
use crate::site::download;
use crate::store::PuzzleFiles;

pub struct Readme<'a> {
    project: &'a Project,
    pub path: PathBuf,
    document: Document,
    rows: BTreeMap<Puzzle, Row>,
}

impl<'a> Readme<'a> {
    /// Reads the README, which need not exist yet, and the rows that it holds.
    pub fn open(project: &'a Project) -> Result<Self> {
        let path = files::readme(&project.root);
        let bytes = match files::exists(&path) {
            true => fs::read(&path).cannot("read", &path)?,
            false => Vec::new(),
        };
        let document = Document::parse(bytes).cannot("update", &path)?;

        let mut rows = BTreeMap::new();
        for (number, line) in document.section() {
            if let Some(row) = Row::from_line(&line) {
                let row = row.map_err(|_| format!("line {number} is damaged"));
                let row = row.cannot("update", &path)?;
                rows.insert(row.puzzle, row);
            }
        }
        Ok(Self {
            project,
            path,
            document,
            rows,
        })
    }

    /// Refreshes the rows of the days that ran, and keeps the others. Times on examples stay out.
    pub fn update(mut self, entries: &[Entry]) -> Result<()> {
        let (machine, compiler) = (machine::description(), machine::compiler(self.project));
        for day in entries.chunk_by(|a, b| a.outcome.puzzle() == b.outcome.puzzle()) {
            let puzzle_files = PuzzleFiles::new(self.project, day[0].outcome.puzzle());
            let row = self.refreshed_row(day)?;
            if day[0].outcome.example || puzzle_files.input_is_an_example() {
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
        let contents = self.document.with_section(&table::markdown(&rows));
        files::replace(&self.path, contents)
    }

    /// A day's row, with all but its figures up to date. Stars and titles come from files that
    /// git ignores, so what this computer does not know of them stays as it was.
    fn refreshed_row(&mut self, day: &[Entry]) -> Result<&mut Row> {
        let puzzle = day[0].outcome.puzzle();
        let puzzle_files = PuzzleFiles::new(self.project, puzzle);
        let source = day.iter().find_map(|entry| entry.source.as_deref());
        let source = source.or_else(|| self.project.crate_with(puzzle)?.library.as_deref());

        let row = self.rows.entry(puzzle).or_insert_with(|| Row::new(puzzle));
        row.source = source.map(|source| files::relative(source, &self.project.root));
        let title = download::kept_page(&puzzle_files).and_then(|page| page.title());
        row.title = title.or(row.title.take());
        row.stars = row.stars.max(puzzle_files.load_history()?.stars());
        Ok(row)
    }
}
