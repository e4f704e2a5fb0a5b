//! The text of new files. A project may have its own in `templates/`.

use std::path::Path;

use crate::error::Result;
use crate::puzzle::{Part, Puzzle};
use crate::store::PuzzleFiles;
use crate::store::text::{self, LineEnds};

pub const ANSWERS: &str = include_str!("../../templates/answers.toml");
pub const EDITOR: &str = include_str!("../../templates/vscode.json");
pub const GITIGNORE: &str = include_str!("../../templates/gitignore");
pub const WORKSPACE: &str = include_str!("../../templates/workspace.toml");
const DAY: &str = include_str!("../../templates/day.rs");

/// Fills in `{{year}}` and `{{day}}`. The lines from `{{#part2}}` to `{{/part2}}` are left out
/// on a year's last day.
pub fn fill(template: &str, puzzle: Puzzle) -> String {
    let mut text = String::new();
    let mut is_wanted = true;
    for line in template.lines() {
        match line.trim() {
            "{{#part2}}" => is_wanted = puzzle.has(Part::Two),
            "{{/part2}}" => is_wanted = true,
            _ if is_wanted => text.extend([line, "\n"]),
            _ => {}
        }
    }
    text.replace("{{year}}", &puzzle.year.to_string())
        .replace("{{day}}", &puzzle.day.to_string())
}

/// The project's own template of this name, filled in.
pub fn own(files: &PuzzleFiles, name: &str) -> Result<Option<String>> {
    let path = files.project.root.join("templates").join(name);
    path.exists()
        .then(|| {
            Ok(fill(
                &text::from_file(&path, LineEnds::Unify)?.text,
                files.puzzle,
            ))
        })
        .transpose()
}

/// The source of a new day, to be saved in `folder`.
pub fn source(files: &PuzzleFiles, folder: &Path, has_itertools: bool) -> Result<String> {
    let built_in = || match fill(DAY, files.puzzle) {
        source if has_itertools => source,
        source => source
            .replace("use itertools::Itertools;\n", "")
            .replace("collect_vec", "collect"),
    };
    let source = own(files, "day.rs")?.unwrap_or_else(built_in);
    Ok(source.replace(
        "{{example}}",
        &relative(&files.example(None), folder)
            .escape_debug()
            .to_string(),
    ))
}

/// The way from `folder` to `file`, with the separator that works everywhere.
pub fn relative(file: &Path, folder: &Path) -> String {
    let shared = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    up.chain(file.iter().skip(shared).map(|step| step.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}
