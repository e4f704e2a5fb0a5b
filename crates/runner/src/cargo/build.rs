//! Having Cargo build the days' libraries, all in one call.

use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use super::freshness::Ledger;
use super::messages::Messages;
use super::repeat::{self, Question};
use super::{Launcher, Package, Profile, Recipe, Workspace, launcher, wrapper};
use crate::error::{Error, Exit, Result};
use crate::{files, process, ui};

/// A build script that changes its own sources would otherwise be built for ever.
const MOST_REBUILDS: usize = 3;

/// Brings the packages' launchers up to date. One that does not compile stops no other.
pub fn launchers(
    workspace: &Workspace,
    packages: &[&Package],
    recipe: &Recipe,
) -> Result<Vec<Result<Launcher>>> {
    let _turn = files::lock(&workspace.work_dir().join("build.lock"), "build")?;
    let ledger = &mut Ledger::load(workspace, recipe.profile);
    let builder = Builder { workspace, recipe };
    let question = Question::new(workspace, &builder.build_command(packages)?, ledger);
    let question = question.filter(|_| !recipe.verbose);
    let last_answer = question.as_ref().and_then(Question::last_answer);
    let is_repeat = last_answer.is_some();
    let first = last_answer.map_or_else(|| builder.build(packages, ledger), Ok)?;

    let mut built = packages.to_vec();
    built.retain(|package| first.days.contains_key(&package.id));
    // If some crate failed, Cargo has not listed the sources of the others, so those are built
    // again on their own.
    let needs_second = !first.is_success && !built.is_empty();
    let second = needs_second
        .then(|| builder.build(&built, ledger))
        .transpose()?;
    let with_messages = packages.iter().map(|&package| match &second {
        Some(second) if first.days.contains_key(&package.id) => (package, second),
        _ => (package, &first),
    });
    let launchers = launcher::link_all(workspace, recipe, &Vec::from_iter(with_messages))?;
    if launchers.iter().any(Result::is_err) {
        repeat::forget(workspace);
    } else if let Some(question) = question.filter(|_| !is_repeat) {
        question.remember(&first);
    }
    Ok(Vec::from_iter(
        launchers
            .into_iter()
            .map(|result| result.map_err(Error::blaming_a_full_disk)),
    ))
}

#[derive(Clone, Copy)]
struct Builder<'a> {
    workspace: &'a Workspace,
    recipe: &'a Recipe,
}

impl Builder<'_> {
    /// Runs Cargo until all that it reports is known to come from the files as they are now.
    fn build(self, packages: &[&Package], ledger: &mut Ledger) -> Result<Messages> {
        let mut messages = self.build_once(packages, ledger)?;
        for _ in 0..MOST_REBUILDS {
            let untrusted = messages
                .artifacts
                .iter()
                .filter(|built| !ledger.trusts(built));
            let mut doubtful: Vec<&String> = untrusted.map(|built| &built.package_id).collect();
            if messages.is_success {
                // Our own message is missing if another version of the runner built the day.
                let ids = packages.iter().map(|package| &package.id);
                doubtful.extend(ids.filter(|id| !messages.days.contains_key(*id)));
            }
            if doubtful.is_empty() {
                break;
            }
            self.clean(&doubtful)?;
            messages = self.build_once(packages, ledger)?;
        }
        for package in packages.iter().filter(|_| !self.recipe.verbose) {
            messages.count_warnings(package);
        }
        Ok(messages)
    }

    fn build_once(self, packages: &[&Package], ledger: &mut Ledger) -> Result<Messages> {
        let what = match packages {
            [package] => package.name.clone(),
            _ => ui::count(packages.len(), "crate"),
        };
        let mut command = self.build_command(packages)?;
        ledger.before_build();
        let started = SystemTime::now();
        let verbose = self.recipe.verbose;
        let messages = self.keeping_list(|| Messages::of(&mut command, &what, verbose))?;
        ledger.after_build(&messages, packages, started);
        Ok(messages)
    }

    fn cargo(self, subcommand: &str) -> Command {
        let mut command = process::cargo(&self.workspace.here);
        // With a folder of our own, we neither wait for the user's builds nor disturb them.
        let folder = self.workspace.work_dir().join("build");
        command.arg(subcommand).arg("--target-dir").arg(folder);
        command.args(["--profile", self.recipe.profile.name()]);
        command
    }

    fn build_command(self, packages: &[&Package]) -> Result<Command> {
        let Self { workspace, recipe } = self;
        let mut command = self.cargo("build");
        command.args(["--lib", "--keep-going"]);
        for package in packages {
            command.args(["--package", &package.id]);
            let features = recipe.features.iter();
            for feature in features.filter_map(|given| package.feature(given)) {
                // With `resolver = "1"`, Cargo refuses `PACKAGE/FEATURE` for the package of the
                // current folder.
                command.arg(match package.dir() == workspace.here {
                    true => format!("--features={feature}"),
                    false => format!("--features={}/{feature}", package.name),
                });
            }
        }
        let profile = recipe.profile.name();
        for setting in self.settings() {
            command.arg(format!("--config=profile.{profile}.{setting}"));
        }
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", &workspace.root);

        // Incremental compilation slows a first build, which is what most of many crates get. And
        // without overflow checks, runs share their libraries with benchmarks, which must not use it.
        // On Windows, rustc 1.93 crashes on its incremental data if the file system cannot replace a
        // file that is mapped, and goes on crashing until that data is deleted.
        let adds_incremental = recipe.profile == Profile::Release
            && !cfg!(windows)
            && packages.len() == 1
            && workspace.release_setting("overflow-checks") != Some(&false.into())
            && workspace.release_setting("incremental").is_none()
            && env::var_os("CARGO_INCREMENTAL").is_none();
        let folder = adds_incremental.then(|| workspace.work_dir().join("incremental"));
        wrapper::install(&mut command, folder)?;
        Ok(command)
    }

    /// How our profile differs from the project's.
    fn settings(self) -> Vec<&'static str> {
        let adds_checks = !self.workspace.sets_overflow_checks();
        let has_checks = self.workspace.release_setting("overflow-checks") == Some(&true.into());
        let mut settings = match self.recipe.profile {
            // A sum that wraps is a wrong answer that looks right.
            Profile::Release if adds_checks => vec!["overflow-checks=true"],
            // Macros and build scripts get the same setting as in runs, so that Cargo does not
            // compile them again.
            Profile::Bench if adds_checks || has_checks => {
                vec!["build-override.overflow-checks=true"]
            }
            _ => Vec::new(),
        };
        if self.recipe.debug_info {
            settings.extend(["debug=true", "strip=false"]);
        }
        settings
    }

    /// Makes Cargo compile these packages again.
    fn clean(self, package_ids: &[&String]) -> Result<()> {
        let packages = package_ids.iter().map(|id| format!("--package={id}"));
        let output = process::output(self.cargo("clean").args(packages))?;
        let error = Error::new(Exit::Build, "Cargo cannot remove an outdated build");
        let error = error.with_output(String::from_utf8_lossy(&output.stderr));
        output.status.success().then_some(()).ok_or(error)
    }

    /// `aoc_lib!` writes its list in the workspace, where the user's `aoc_main!` reads it. This
    /// leaves that file, or its absence, as it was before `build`.
    fn keeping_list<T>(self, build: impl FnOnce() -> T) -> T {
        let list = self.workspace.root.join(wrapper::LIST);
        let before = fs::read(&list);
        let folders = list.ancestors().skip(1);
        let new_folders: Vec<_> = folders.take_while(|folder| !folder.exists()).collect();
        let result = build();
        match before {
            Ok(contents) => drop(files::replace(&list, contents)),
            Err(_) => drop(fs::remove_file(&list)),
        }
        for folder in new_folders {
            let _ = fs::remove_dir(folder);
        }
        result
    }
}
