//! Criterion's HTML report, drawn from our samples by the program in `harness/statistics.rs`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::{Entry, PHASES};
use crate::base::error::{Error, Exit, Result};
use crate::base::{files, process, terminal};
use crate::build::helper_program;
use crate::project::Project;

const SOURCE: &str = include_str!("../../harness/statistics.rs");
const MANIFEST: &str = include_str!("../../harness/statistics.toml");

/// Criterion refuses a benchmark with fewer samples.
const FEWEST_SAMPLES: usize = 10;

/// Writes the report and returns its front page, unless nothing has enough samples for one.
pub fn report(entries: &[Entry], project: &Project, verbose: bool) -> Result<Option<PathBuf>> {
    let lines: String = entries.iter().flat_map(sample_lines).collect();
    if lines.is_empty() {
        return Ok(None);
    }
    let program = build(project, verbose)?;

    terminal::progress("Drawing the report");
    let home = super::folder(project).join("criterion");
    // Criterion would compare with its last report, which may have been of another input.
    let _ = fs::remove_dir_all(&home);
    let samples = home.join("samples.tsv");
    files::replace(&samples, lines)?;
    let mut command = Command::new(program);
    let output = process::output(command.arg(samples).env("CRITERION_HOME", &home))?;
    let page = home.join("report").join("index.html");
    if !output.status.success() || !page.exists() {
        return Err(
            Error::new(Exit::Failure, "Criterion wrote no report").with_output(output.stderr)
        );
    }
    Ok(Some(page))
}

/// Builds the program, and returns its path.
fn build(project: &Project, verbose: bool) -> Result<PathBuf> {
    let dir = project.work_dir.join("statistics");
    helper_program(&project.root, &dir, "Criterion", MANIFEST, SOURCE, verbose)
}

/// The lines that the program reads: a group, a name and the samples, with tabs between them.
fn sample_lines(entry: &Entry) -> impl Iterator<Item = String> {
    let (group, variant) = names(entry);
    let phases = PHASES.into_iter().zip(&entry.timings);
    phases.filter_map(move |(phase, timing)| {
        let samples = timing.as_ref()?.samples.iter();
        let samples: Vec<String> = samples.map(f64::to_string).collect();
        (samples.len() >= FEWEST_SAMPLES)
            .then(|| format!("{group}\t{variant} {phase}\t{}\n", samples.join("\t")))
    })
}

/// An entry's group and its name within the group. Criterion names folders after both and cuts
/// them at 64 bytes, so a digest takes the place of any name that is long or unusual.
fn names(entry: &Entry) -> (String, String) {
    let outcome = &entry.outcome;
    let fitted = |name: &str, room| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
        if name.len() <= room && name.chars().all(is_plain) {
            name.into()
        } else {
            files::digest(name)
        }
    };
    let solver = &outcome.solver;
    let mut group = format!(
        "{} day {:02} part {}",
        outcome.year, solver.day, solver.part
    );
    if outcome.example {
        let example = outcome.input.short_name();
        group += &format!(
            " (example {})",
            fitted(example.trim_end_matches(".txt"), 30)
        );
    }
    let variant = solver.name.as_deref().map(|name| fitted(name, 50));
    (group, variant.unwrap_or("(default)".into()))
}
