//! Running `cargo build` and reading its messages.

use std::env;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

use super::artifact::Artifact;
use super::hints;
use crate::error::{Error, Exit, Result};
use crate::ui;
use crate::{files, process};

#[derive(Default)]
pub struct Build {
    /// Present if the build succeeded.
    executable: Option<PathBuf>,
    /// What was built from packages on this disk, as against a registry or git.
    pub local: Vec<Artifact>,
    pub warnings: usize,
    errors: Vec<(PackageId, String)>,
    stderr: String,
}

#[derive(Deserialize)]
#[serde(tag = "reason", rename_all = "kebab-case")]
enum Message {
    CompilerArtifact {
        package_id: PackageId,
        manifest_path: PathBuf,
        target: Target,
        filenames: Vec<PathBuf>,
        executable: Option<PathBuf>,
        fresh: bool,
    },
    CompilerMessage {
        package_id: PackageId,
        message: Diagnostic,
    },
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Diagnostic {
    level: String,
    rendered: String,
}

/// Such as `registry+URL#name@1.2.3`, or before Cargo 1.77 `name 1.2.3 (registry+URL)`.
#[derive(Deserialize)]
struct PackageId(String);

impl PackageId {
    fn is_local(&self) -> bool {
        self.0.contains("path+file:")
    }
}

/// The start of a command that builds the package in `package_dir`, with the configuration that
/// holds in `config_dir`.
pub fn command(config_dir: &Path, package_dir: &Path, target_dir: &Path) -> Command {
    let mut command = process::cargo(config_dir);
    command.args(["build", "--message-format=json-diagnostic-rendered-ansi"]);
    command
        .arg("--manifest-path")
        .arg(package_dir.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(target_dir);
    command
}

pub fn build(mut command: Command, what: &str, verbose: bool) -> Result<Build> {
    let progress = |text: String| {
        if !verbose {
            ui::progress(text);
        }
    };
    progress(format!("Building {what}"));
    let mut build = Build::default();
    // Lines that do not parse are other kinds of message, or what a macro printed.
    let (status, stderr) = process::stream(&mut command, verbose, |line| {
        match serde_json::from_slice(line) {
            Ok(Message::CompilerArtifact {
                package_id,
                manifest_path,
                target,
                filenames,
                executable,
                fresh,
            }) => {
                if !fresh && !package_id.is_local() {
                    progress(format!("Building {what}: compiled {}", target.name));
                }
                let rlib = filenames
                    .iter()
                    .find(|path| path.extension().is_some_and(|end| end == "rlib"));
                if executable.is_some() {
                    build.executable = executable;
                } else if let Some(path) =
                    rlib.or(filenames.first()).filter(|_| package_id.is_local())
                {
                    let is_build_script = target.kind == ["custom-build"];
                    build.local.push(Artifact {
                        manifest: manifest_path,
                        path: path.clone(),
                        fresh,
                        is_build_script,
                    });
                }
            }
            Ok(Message::CompilerMessage {
                package_id,
                message,
            }) if message.level.starts_with("error") => {
                // `#[aoc]` calls a solver twice, and rustc reports both calls alike.
                let text = for_reader(&message.rendered);
                if build.errors.iter().all(|(_, earlier)| *earlier != text) {
                    build.errors.push((package_id, text));
                }
            }
            Ok(Message::CompilerMessage { message, .. }) if message.level == "warning" => {
                build.warnings += 1;
                if verbose {
                    ui::say(for_reader(&message.rendered));
                }
            }
            _ => {}
        }
    })?;
    Ok(Build {
        executable: build.executable.filter(|_| status.success()),
        stderr,
        ..build
    })
}

/// Shortens paths to start from the user's folder, and drops colours that they cannot see.
fn for_reader(diagnostic: &str) -> String {
    let mut text = diagnostic.to_string();
    if let Some(here) = env::current_dir()
        .ok()
        .filter(|here| here.parent().is_some())
    {
        text = text.replace(&format!("{}{MAIN_SEPARATOR}", here.display()), "");
    }
    if console::colors_enabled_stderr() {
        text
    } else {
        console::strip_ansi_codes(&text).into_owned()
    }
}

impl Build {
    pub fn library_of(&self, crate_dir: &Path) -> Option<&Artifact> {
        self.local.iter().find(|artifact| {
            !artifact.is_build_script && artifact.manifest.parent() == Some(crate_dir)
        })
    }

    pub fn executable(&self, what: &str, dir: &Path) -> Result<PathBuf> {
        self.executable
            .clone()
            .ok_or_else(|| self.failure(what, dir))
    }

    /// Explains why the build of `what`, in `dir`, gave no executable.
    pub fn failure(&self, what: &str, dir: &Path) -> Error {
        let mut error = Error::new(Exit::Build, format!("{what} does not build"));
        if self.errors.is_empty() {
            return error.with_output(&self.stderr);
        }
        error.output = self.errors.iter().map(|(_, text)| text.as_str()).collect();
        error.hints = hints::for_errors(&console::strip_ansi_codes(&error.output));
        if let Some((PackageId(id), _)) = self.errors.iter().find(|(id, _)| !id.is_local()) {
            let package = id
                .rsplit('#')
                .next()
                .and_then(|spec| spec.split(' ').next())
                .unwrap_or(id);
            let place = files::show(dir);
            error = error.hint(format!("the dependency {package} may be too old for this Rust: run `cargo update {package}` in {place}"));
        }
        error
    }
}
