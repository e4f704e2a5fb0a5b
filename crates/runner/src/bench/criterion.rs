//! Criterion's HTML report, drawn from our samples by the program in `harness/statistics.rs`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::Entry;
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
    let dir = project.work_dir.join("statistics");
    let program = helper_program(&project.root, &dir, "Criterion", MANIFEST, SOURCE, verbose)?;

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

/// The lines that the program reads: a group, a name and the samples, with tabs between them.
fn sample_lines(entry: &Entry) -> impl Iterator<Item = String> {
    let outcome = &entry.outcome;
    let (year, solver) = (outcome.year, &outcome.solver);
    let mut group = format!("{year} day {:02} part {}", solver.day, solver.part);
    if outcome.example {
        group += &format!(" (example {})", outcome.input.short_name());
    }
    let timings = entry.named_timings().into_iter();
    timings.filter_map(move |(function, timing)| {
        let samples: Vec<String> = timing?.samples.iter().map(f64::to_string).collect();
        let name = format!("{} {function}", solver.variant());
        (samples.len() >= FEWEST_SAMPLES)
            .then(|| format!("{group}\t{name}\t{}\n", samples.join("\t")))
    })
}
