//! Having Cargo build the days' libraries.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

use super::freshness::Freshness;
use super::launcher::{Launcher, Linker};
use super::messages::{Artifact, Messages};
use super::{BuildOptions, Profile, wrapper};
use crate::base::error::{Error, Exit, Result};
use crate::base::{files, process, words};
use crate::project::{DayCrate, Workspace};

/// A build script that changes its own sources would otherwise be built for ever.
const MOST_BUILDS: usize = 4;

/// A crate, and what came of building it.
pub struct Built<'a> {
    pub krate: &'a DayCrate,
    pub launcher: Result<Launcher>,
}

/// Brings the crates' launchers up to date. One that does not compile stops no other.
pub fn build<'a>(
    workspace: &Workspace,
    mut crates: Vec<&'a DayCrate>,
    options: &BuildOptions,
) -> Result<Vec<Built<'a>>> {
    let _lock = files::lock(&workspace.work_dir().join("build.lock"), "build")?;
    let freshness = &mut Freshness::load(workspace, options.profile);
    let linker = Linker::new(workspace, options)?;
    // Incremental compilation slows a first build, which is what most of many crates get. On
    // Windows, rustc 1.93 crashes on its incremental data if the file system cannot replace a
    // file that is mapped, and goes on crashing until that data is deleted.
    let adds_incremental = crates.len() == 1
        && options.profile == Profile::Release
        && !cfg!(windows)
        && workspace.release_setting("incremental").is_none();
    let cargo = Cargo {
        workspace,
        options,
        adds_incremental,
    };

    let mut built = Vec::new();
    while !crates.is_empty() {
        // Cargo names a library's files after the library, so those of one name take turns.
        let mut names = BTreeSet::new();
        let has_free_name = |krate: &mut &'a DayCrate| names.insert(krate.package.library_name());
        let mut batch = Vec::from_iter(crates.extract_if(.., has_free_name));
        let messages = cargo.build(&batch, freshness)?;
        if messages.is_success {
            built.extend(linker.link_all(&batch, &messages));
            continue;
        }
        // Cargo lists no sources after a failure, so the crates that did compile go round again.
        let has_compiled = |krate: &&DayCrate| messages.days.contains_key(&krate.package.id);
        if !batch.iter().all(has_compiled) {
            crates.extend(batch.extract_if(.., |krate| has_compiled(krate)));
        }
        built.extend(batch.into_iter().map(|krate| Built {
            krate,
            launcher: Err(messages.failure(&krate.name, &krate.package.id)),
        }));
    }
    Ok(built)
}

struct Cargo<'a> {
    workspace: &'a Workspace,
    options: &'a BuildOptions,
    adds_incremental: bool,
}

impl Cargo<'_> {
    /// Runs Cargo until all that it reports is known to come from the files as they are now.
    fn build(&self, crates: &[&DayCrate], freshness: &mut Freshness) -> Result<Messages> {
        let what = match crates {
            [krate] => krate.name.clone(),
            _ => words::count(crates.len(), "crate"),
        };
        for _ in 0..MOST_BUILDS {
            let mut command = self.build_command(crates)?;
            freshness.before_build();
            let messages = Messages::of(&mut command, &what, self.options.verbose)?;
            freshness.after_build(&messages, crates);

            // Our own message is missing if another version of the runner built the day.
            let lacks_message = |built: &Artifact| {
                let is_day = crates
                    .iter()
                    .any(|krate| krate.package.id == built.package_id);
                is_day
                    && built.fresh
                    && messages.is_success
                    && !messages.days.contains_key(&built.package_id)
            };
            let is_doubtful = |built: &&Artifact| !freshness.trusts(built) || lacks_message(built);
            let doubtful = Vec::from_iter(messages.local_artifacts().filter(is_doubtful));
            if doubtful.is_empty() {
                return Ok(messages);
            }
            self.clean(&doubtful)?;
        }
        let message = format!("the sources of {what} change during every build");
        Err(Error::new(Exit::Build, message).hint("a build script should write only in OUT_DIR"))
    }

    /// With a folder of our own, we neither wait for the user's builds nor disturb them.
    fn folder(&self) -> PathBuf {
        self.workspace.work_dir().join("build")
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = process::cargo(&self.workspace.here);
        command.arg(subcommand);
        command.arg("--target-dir").arg(self.folder());
        command.args(["--profile", self.options.profile.name()]);
        // In this setting, Cargo would take a brace for the start of a placeholder.
        if !self.folder().to_string_lossy().contains(['{', '}']) {
            command.env("CARGO_BUILD_BUILD_DIR", self.folder());
        }
        command
    }

    fn build_command(&self, crates: &[&DayCrate]) -> Result<Command> {
        let mut command = self.command("build");
        command.args(["--lib", "--keep-going"]);
        let mut settings = Vec::from_iter(self.settings().into_iter().map(String::from));
        for DayCrate { name, package, .. } in crates {
            command.args(["--package", &package.id]);
            let features = self.options.features.iter();
            for feature in features.filter_map(|given| package.feature(given)) {
                // With `resolver = "1"`, Cargo refuses `PACKAGE/FEATURE` for the package of the
                // current folder.
                command.arg(match package.dir() == self.workspace.here {
                    true => format!("--features={feature}"),
                    false => format!("--features={name}/{feature}"),
                });
            }
            // Only the day is incremental, since other crates cannot inline the small functions
            // of one that is. Cargo keeps this build apart from the day's other builds.
            if self.adds_incremental {
                settings.push(format!("package.'{name}'.incremental=true"));
            }
        }
        for setting in settings {
            let profile = self.options.profile.name();
            command.arg(format!("--config=profile.{profile}.{setting}"));
        }
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", &self.workspace.root);
        wrapper::install(&mut command)?;
        Ok(command)
    }

    /// How our profile differs from the project's.
    fn settings(&self) -> Vec<&'static str> {
        let adds_checks = !self.workspace.sets_overflow_checks();
        let has_checks = self.workspace.release_setting("overflow-checks") == Some(&true.into());
        let mut settings = match self.options.profile {
            // A sum that wraps is a wrong answer that looks right.
            Profile::Release if adds_checks => vec!["overflow-checks=true"],
            // Macros and build scripts get the same setting as in runs, so that Cargo does not
            // compile them again.
            Profile::Bench if adds_checks || has_checks => {
                vec!["build-override.overflow-checks=true"]
            }
            _ => Vec::new(),
        };
        if self.options.debug_info {
            settings.extend(["debug=true", "strip=false"]);
        }
        settings
    }

    /// Makes Cargo compile the packages of these artifacts again.
    fn clean(&self, artifacts: &[&Artifact]) -> Result<()> {
        let mut command = self.command("clean");
        for artifact in artifacts {
            command.arg(format!("--package={}", artifact.package_id));
            // Before version 1.97, `clean` ignores `build.target`. The target names a folder.
            let paths = artifact.filenames.iter();
            let mut folders =
                paths.filter_map(|path| path.strip_prefix(self.folder()).ok()?.iter().next());
            if let Some(target) = folders.find(|&name| name != self.options.profile.folder()) {
                command.arg("--target").arg(target);
            }
        }
        let output = process::output(&mut command)?;
        let error = Error::new(Exit::Build, "Cargo cannot remove an outdated build");
        let error = error.with_output(output.stderr);
        output.status.success().then_some(()).ok_or(error)
    }
}
