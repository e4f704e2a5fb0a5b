//! The text of new files. A project may have its own in `templates/`.

use std::path::Path;

use toml::Table;

use super::toolkit;
use crate::base::error::Result;
use crate::base::files;
use crate::base::puzzle::{Part, Puzzle, Year};
use crate::project::Project;
use crate::store::PuzzleFiles;
use crate::store::text::{self, LineEnds};

pub const WORKSPACE: &str = include_str!("../../templates/workspace.toml");
const ANSWERS: &str = include_str!("../../templates/answers.toml");
const DAY: &str = include_str!("../../templates/day.rs");

pub fn fill_year(template: &str, year: Year) -> String {
    template.replace("{{year}}", &year.to_string())
}

/// Fills in `{{year}}` and `{{day}}`, and leaves out the sections that do not apply.
pub fn fill(template: &str, puzzle: Puzzle, has_toolkit: bool) -> String {
    let text = section(template, "part2", puzzle.has(Part::Two));
    let text = section(&text, "toolkit", has_toolkit);
    fill_year(&text, puzzle.year).replace("{{day}}", &puzzle.day.to_string())
}

/// Keeps or drops the lines between `{{#NAME}}` and `{{/NAME}}`.
fn section(template: &str, name: &str, is_wanted: bool) -> String {
    let [start, end] = ["{{#", "{{/"].map(|mark| [mark, name, "}}"].concat());
    let mut text = String::new();
    let mut is_inside = false;
    for line in template.lines() {
        if line.trim() == start || line.trim() == end {
            is_inside = line.trim() == start;
        } else if is_wanted || !is_inside {
            text.extend([line, "\n"]);
        }
    }
    text
}

/// The project's own template of this name.
pub fn own(project: &Project, name: &str) -> Result<Option<String>> {
    let path = project.root.join("templates").join(name);
    if !path.exists() {
        return Ok(None);
    }
    Ok(Some(text::from_file(&path, LineEnds::Lf)?))
}

/// An example's answers file, with nothing filled in.
pub fn answers(puzzle: Puzzle) -> String {
    fill(ANSWERS, puzzle, false)
}

/// The source of a new day, to be saved in `folder` of the crate with this `manifest`.
pub fn source(puzzle_files: &PuzzleFiles, folder: &Path, manifest: &Table) -> Result<String> {
    let template = own(puzzle_files.project, "day.rs")?.unwrap_or(DAY.into());
    let source = fill(
        &template,
        puzzle_files.puzzle,
        toolkit::tests_examples(manifest),
    );
    let example = files::relative(&puzzle_files.example(None), folder);
    Ok(source.replace("{{example}}", &example.escape_debug().to_string()))
}
