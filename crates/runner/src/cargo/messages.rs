//! Running `cargo build` and reading its messages.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::{Deserialize, Serialize};

use super::Package;
use super::wrapper::Compilation;
use crate::error::{Error, Exit, Result};
use crate::macros::hints;
use crate::{process, ui};

/// What Cargo said during one build. Packages are known by Cargo's IDs.
#[derive(Default, Serialize, Deserialize)]
pub struct Messages {
    pub is_success: bool,
    /// What was built, or found fresh, from packages on this disk.
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub days: HashMap<String, Compilation>,
    /// The package of each warning.
    warnings: Vec<String>,
    errors: Vec<(String, String)>,
    stderr: String,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Line {
    CompilerArtifact(Artifact),
    BuildScriptExecuted(BuildScript),
    CompilerMessage {
        package_id: String,
        message: Diagnostic,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    pub fresh: bool,
}

#[derive(Serialize, Deserialize)]
pub struct BuildScript {
    pub package_id: String,
    /// Each is a folder, perhaps after `KIND=`.
    pub linked_paths: Vec<String>,
    pub env: Vec<(String, String)>,
    pub out_dir: PathBuf,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: String,
}

/// An ID reads `SOURCE#name@1.2.3`.
fn is_local(package_id: &str) -> bool {
    package_id.starts_with("path+")
}

fn name_and_version(package_id: &str) -> &str {
    package_id.rsplit('#').next().unwrap_or(package_id)
}

impl Messages {
    /// Runs a `cargo build` command for `what`.
    pub fn of(command: &mut Command, what: &str, verbose: bool) -> Result<Self> {
        let progress = |detail: &str| {
            if !verbose {
                ui::progress(format!("Building {what}{detail}"));
            }
        };
        progress("");
        command.arg("--message-format=json-diagnostic-rendered-ansi");
        let mut messages = Self::default();
        let (status, stderr) = process::stream(command, verbose, |line| {
            match serde_json::from_slice(line) {
                Ok(Line::CompilerArtifact(artifact)) if is_local(&artifact.package_id) => {
                    messages.artifacts.push(artifact)
                }
                Ok(Line::CompilerArtifact(artifact)) if !artifact.fresh => progress(&format!(
                    ": compiled {}",
                    name_and_version(&artifact.package_id)
                )),
                Ok(Line::BuildScriptExecuted(script)) => messages.scripts.push(script),
                Ok(Line::CompilerMessage {
                    package_id,
                    message,
                }) => messages.add(package_id, &message, verbose),
                // The other lines are messages that we do not need, or what a macro printed.
                _ => {}
            }
        })?;
        Ok(Self {
            is_success: status.success(),
            stderr,
            ..messages
        })
    }

    fn add(&mut self, package_id: String, diagnostic: &Diagnostic, verbose: bool) {
        let text = &diagnostic.rendered;
        match diagnostic.level.as_str() {
            "note" => {
                let compilation = serde_json::from_str(&diagnostic.message).ok();
                self.days
                    .extend(compilation.map(|compilation| (package_id, compilation)));
            }
            "warning" => {
                self.warnings.push(package_id);
                if verbose {
                    ui::say(ui::in_colour_if_shown(text));
                }
            }
            level if level.starts_with("error") => {
                // `#[aoc]` calls a solver twice, and rustc reports both calls alike.
                let error = (package_id, ui::in_colour_if_shown(text));
                if !self.errors.contains(&error) {
                    self.errors.push(error);
                }
            }
            _ => {}
        }
    }

    /// The files and folders that a package's library and its local dependencies were built from.
    /// Cargo lists them beside the library, as a rule for Make.
    pub fn sources(&self, package: &Package, root: &Path) -> Vec<PathBuf> {
        let own = self
            .artifacts
            .iter()
            .filter(|artifact| artifact.package_id == package.id);
        let mut files = own.flat_map(|artifact| &artifact.filenames);
        let library = files.find(|file| file.extension().is_some_and(|end| end == "rlib"));
        let rule = library.and_then(|library| fs::read_to_string(library.with_extension("d")).ok());
        let rule = rule.unwrap_or_default().replace("\\ ", "\0");
        let words = rule.trim_end().split(' ').skip(1);
        let sources = words.map(|word| root.join(word.replace('\0', " ")));
        let is_generated = |source: &PathBuf| {
            self.scripts
                .iter()
                .any(|script| source.starts_with(&script.out_dir))
        };
        sources.filter(|source| !is_generated(source)).collect()
    }

    pub fn folders_with_scripts(&self) -> impl Iterator<Item = PathBuf> {
        self.scripts.iter().filter_map(|script| {
            let mut local = self.artifacts.iter();
            let owner = local.find(|built| built.package_id == script.package_id)?;
            owner.manifest_path.parent().map(PathBuf::from)
        })
    }

    /// Says how many warnings a package has, if it was just compiled.
    pub fn count_warnings(&self, Package { id, name, .. }: &Package) {
        let mut compiled = self.artifacts.iter().filter(|built| !built.fresh);
        let count = self.warnings.iter().filter(|owner| *owner == id).count();
        if count > 0 && self.is_success && compiled.any(|built| built.package_id == *id) {
            let warnings = ui::count(count, "warning");
            ui::note(format!("{name} compiled with {warnings}; -v shows more"));
        }
    }

    /// Explains why the package `what` was not built: by its own errors if it has any, or else by
    /// those of the packages that it may depend on.
    pub fn failure(&self, what: &str, package_id: &str) -> Error {
        let mut error = Error::new(Exit::Build, format!("{what} does not build"));
        let has_own = self.errors.iter().any(|(id, _)| id == package_id);
        let errors = || {
            self.errors
                .iter()
                .filter(|(id, _)| !has_own || id == package_id)
        };
        error.output = errors().map(|(_, text)| text.as_str()).collect();
        if error.output.is_empty() {
            if self.artifacts.is_empty() && !self.stderr.contains("Compiling") {
                // Cargo resolves the whole workspace first, so the fault may be another crate's.
                error.message = format!("Cargo cannot start to build {what}");
            }
            return error.with_output(&self.stderr);
        }
        error.hints = hints::for_errors(&console::strip_ansi_codes(&error.output));
        if let Some((id, _)) = errors().find(|(id, _)| !is_local(id)) {
            let package = name_and_version(id);
            error = error.hint(format!(
                "the dependency {package} may be too old for this Rust: run `cargo update {package}`"
            ));
        }
        error
    }
}
