//! Building and calling the program around Criterion, `harness/statistics.rs`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::{Entry, Estimate};
use crate::cargo::messages as cargo;
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::ui;
use crate::{files, process};

const SOURCE: &str = include_str!("../../harness/statistics.rs");
const MANIFEST: &str = include_str!("../../harness/statistics.toml");

pub const FEWEST_SAMPLES: usize = 10;

pub struct Criterion {
    executable: PathBuf,
}

impl Criterion {
    pub fn build(project: &Project, verbose: bool) -> Result<Self> {
        let dir = project.work_dir.join("statistics");
        files::replace(&dir.join("Cargo.toml"), MANIFEST)?;
        files::replace(&dir.join("main.rs"), SOURCE)?;
        let build = cargo::build(
            cargo::command(&project.root, &dir, &dir.join("target")),
            "Criterion",
            verbose,
        )?;
        let executable = build.executable("Criterion", &dir)?;
        Ok(Self { executable })
    }

    /// Sets the estimate of every timing with enough samples. Returns the report, if any has.
    pub fn estimate(&self, entries: &mut [Entry], project: &Project) -> Result<Option<PathBuf>> {
        let home = project.work_dir.join("criterion");
        let mut lines = String::new();
        let mut pending = Vec::new();
        for entry in entries {
            let (group, variant) = names(entry);
            for (phase, timing) in entry
                .timings_mut()
                .filter(|(_, timing)| !timing.is_direct())
            {
                let name = format!("{variant} {phase}");
                let samples: Vec<String> = timing.samples.iter().map(f64::to_string).collect();
                lines += &format!("{group}\t{name}\t{}\n", samples.join("\t"));
                pending.push((
                    home.join(&group)
                        .join(name)
                        .join("new")
                        .join("estimates.json"),
                    timing,
                ));
            }
        }
        if pending.is_empty() {
            return Ok(None);
        }

        let mut command = Command::new(&self.executable);
        ui::progress("Analysing");
        // The report is of this run alone: an older one may have had another input.
        let _ = fs::remove_dir_all(&home);
        let samples = home.join("samples.tsv");
        files::replace(&samples, lines)?;
        let output = process::output(command.arg(samples).env("CRITERION_HOME", &home))?;
        for (path, timing) in pending {
            timing.estimate = median(&path).ok_or_else(|| {
                Error::new(Exit::Failure, "Criterion gave no estimate")
                    .with_output(String::from_utf8_lossy(&output.stderr))
            })?;
        }
        Ok(Some(home.join("report").join("index.html")))
    }
}

/// A group and a name. They are also folders, which Criterion would cut at 64 bytes.
fn names(entry: &Entry) -> (String, String) {
    let outcome = &entry.outcome;
    let fitted = |name: &str, room| {
        let is_plain = name.len() <= room
            && name
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        if is_plain {
            name.into()
        } else {
            files::digest(name)
        }
    };
    let mut group = format!(
        "{} day {:02} part {}",
        outcome.year, outcome.solver.day, outcome.solver.part
    );
    if outcome.example {
        group += &format!(
            " (example {})",
            fitted(outcome.input_file_name().trim_end_matches(".txt"), 30)
        );
    }
    (
        group,
        outcome
            .solver
            .name
            .as_deref()
            .map_or("(default)".into(), |name| fitted(name, 50)),
    )
}

fn median(estimates: &Path) -> Option<Estimate> {
    let median = &files::load_cache::<Value>(estimates)?["median"];
    let bound = |side: &str| median["confidence_interval"][side].as_f64();
    Some(Estimate {
        ns: median["point_estimate"].as_f64()?,
        low: bound("lower_bound")?,
        high: bound("upper_bound")?,
    })
}
