//! Running `cargo build` and reading its messages.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::hints;
use super::wrapper::Compilation;
use crate::base::error::{Error, Exit, Result};
use crate::base::{process, terminal};
use crate::project::Package;

/// What Cargo said during one build. Packages are known by Cargo's IDs.
#[derive(Default)]
pub struct Messages {
    pub is_success: bool,
    /// What was built, or found fresh.
    pub artifacts: Vec<Artifact>,
    pub scripts: Vec<BuildScript>,
    pub days: HashMap<String, Compilation>,
    pub warnings: HashMap<String, Vec<Warning>>,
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

#[derive(Deserialize)]
pub struct Artifact {
    pub package_id: String,
    pub manifest_path: PathBuf,
    pub filenames: Vec<PathBuf>,
    pub executable: Option<PathBuf>,
    pub fresh: bool,
}

impl Artifact {
    fn rlib(&self) -> Option<&PathBuf> {
        let is_rlib = |file: &&PathBuf| file.extension().is_some_and(|end| end == "rlib");
        self.filenames.iter().find(is_rlib)
    }
}

#[derive(Deserialize)]
pub struct BuildScript {
    pub package_id: String,
    /// Each is a folder, perhaps after `KIND=`.
    linked_paths: Vec<String>,
    pub env: Vec<(String, String)>,
    pub out_dir: PathBuf,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    rendered: String,
    #[serde(default)]
    spans: Vec<Span>,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
}

#[derive(Clone)]
pub struct Warning {
    /// The message and its place, on one line.
    pub summary: String,
    pub in_full: String,
}

impl BuildScript {
    /// The folders in which it has put libraries to link with.
    pub fn library_folders(&self) -> impl Iterator<Item = PathBuf> {
        let folders = self.linked_paths.iter().map(|path| {
            path.split_once('=')
                .map_or(path.as_str(), |(_kind, folder)| folder)
        });
        folders
            .map(PathBuf::from)
            .filter(|folder| folder.starts_with(&self.out_dir))
    }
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
                terminal::progress(format!("Building {what}{detail}"));
            }
        };
        progress("");
        command.arg("--message-format=json-diagnostic-rendered-ansi");
        let mut messages = Self::default();
        let (status, stderr) = process::stream(command, verbose, |line| {
            match serde_json::from_slice(line) {
                Ok(Line::CompilerArtifact(artifact)) => {
                    if !artifact.fresh && !is_local(&artifact.package_id) {
                        progress(&format!(
                            ": compiled {}",
                            name_and_version(&artifact.package_id)
                        ));
                    }
                    messages.artifacts.push(artifact);
                }
                Ok(Line::BuildScriptExecuted(script)) => messages.scripts.push(script),
                Ok(Line::CompilerMessage {
                    package_id,
                    message,
                }) => messages.add(package_id, message),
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

    fn add(&mut self, package_id: String, diagnostic: Diagnostic) {
        let text = match console::colors_enabled_stderr() {
            true => diagnostic.rendered,
            false => console::strip_ansi_codes(&diagnostic.rendered).into_owned(),
        };
        match diagnostic.level.as_str() {
            "note" => {
                let compilation = serde_json::from_str(&diagnostic.message).ok();
                self.days
                    .extend(compilation.map(|compilation| (package_id, compilation)));
            }
            "warning" => {
                let span = diagnostic.spans.iter().find(|span| span.is_primary);
                let place = span.map(|span| format!(" at {}:{}", span.file_name, span.line_start));
                self.warnings.entry(package_id).or_default().push(Warning {
                    summary: diagnostic.message + &place.unwrap_or_default(),
                    in_full: text,
                });
            }
            level if level.starts_with("error") => {
                // `#[aoc]` calls a solver twice, and rustc reports both calls alike.
                let error = (package_id, text);
                if !self.errors.contains(&error) {
                    self.errors.push(error);
                }
            }
            _ => {}
        }
    }

    /// The artifacts of the packages on this disk.
    pub fn local_artifacts(&self) -> impl Iterator<Item = &Artifact> {
        self.artifacts
            .iter()
            .filter(|built| is_local(&built.package_id))
    }

    /// A package's library, as opposed to its build script.
    pub fn library(&self, package: &Package) -> Option<&Artifact> {
        let mut own = self
            .artifacts
            .iter()
            .filter(|built| built.package_id == package.id);
        own.rfind(|built| built.rlib().is_some())
    }

    /// All the files of the artifact that has this one.
    pub fn files_beside(&self, file: &PathBuf) -> &[PathBuf] {
        let artifact = self
            .artifacts
            .iter()
            .find(|built| built.filenames.contains(file));
        artifact.map_or(&[], |artifact| &artifact.filenames)
    }

    /// The files and folders that a package's library and its local dependencies were built from.
    /// Cargo lists them beside the library, as a rule for Make.
    pub fn sources(&self, package: &Package, root: &Path) -> Vec<PathBuf> {
        let library = self.library(package).and_then(Artifact::rlib);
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
            let mut local = self.local_artifacts();
            let owner = local.find(|built| built.package_id == script.package_id)?;
            owner.manifest_path.parent().map(PathBuf::from)
        })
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
            if self.local_artifacts().next().is_none() && !self.stderr.contains("Compiling") {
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
