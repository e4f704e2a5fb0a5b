//! Having Cargo build the days' libraries, all in one call.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs};

use super::freshness::Ledger;
use super::messages::{Artifact, Messages};
use super::{Launcher, Package, Profile, Recipe, Workspace, launcher, wrapper};
use crate::error::{Error, Exit, Result};
use crate::{files, process, ui};

/// A build script that changes its own sources would otherwise be built for ever.
const MOST_ROUNDS: usize = 4;

impl Workspace {
    /// Brings the packages' launchers up to date. One that does not compile stops no other.
    pub fn launchers(
        &self,
        packages: &[&Package],
        recipe: &Recipe,
    ) -> Result<Vec<Result<Launcher>>> {
        let _turn = files::lock(&self.work_dir().join("build.lock"), "build")?;
        let mut builder = Builder::new(self, recipe);
        let mut messages = builder.build(packages)?;
        let (built, broken): (Vec<&Package>, Vec<_>) = packages
            .iter()
            .partition(|package| messages.days.contains_key(&package.id));
        let failure = |package: &&Package| messages.failure(&package.name, &package.id);
        let mut failures = broken.iter().map(failure).collect::<Vec<_>>().into_iter();
        if !messages.is_success && !built.is_empty() {
            // Cargo lists a library's sources only at the end of a build that succeeded.
            messages = builder.build(&built)?;
        }
        if messages.is_success {
            builder.compiled.clear();
        }
        builder.save()?;

        let mut launchers = launcher::link_all(self, &built, &messages)?.into_iter();
        let result = |package: &&Package| match built.iter().any(|other| other.id == package.id) {
            true => launchers.next(),
            false => failures.next().map(Err),
        };
        Ok(packages.iter().filter_map(result).collect())
    }
}

struct Builder<'a> {
    workspace: &'a Workspace,
    recipe: &'a Recipe,
    ledger: Ledger,
    /// What was compiled from sources that the ledger may not list yet.
    compiled: Vec<Artifact>,
}

impl<'a> Builder<'a> {
    fn new(workspace: &'a Workspace, recipe: &'a Recipe) -> Self {
        let mut builder = Self {
            workspace,
            recipe,
            ledger: Ledger::default(),
            compiled: Vec::new(),
        };
        builder.ledger = Ledger::load(&builder.ledger_file(), &workspace.root);
        builder
    }

    /// Cargo keeps release and bench builds in one folder, and cleans them together.
    fn ledger_file(&self) -> PathBuf {
        let folder = if self.recipe.profile == Profile::Dev {
            "debug"
        } else {
            "release"
        };
        self.workspace
            .work_dir()
            .join(format!("sources-{folder}.json"))
    }

    fn save(&self) -> Result<()> {
        let mut ledger = self.ledger.clone();
        ledger.distrust(self.compiled.iter());
        files::save_cache(&self.ledger_file(), &ledger)
    }

    /// Runs Cargo until all that it reports is known to come from the files as they are now.
    fn build(&mut self, packages: &[&Package]) -> Result<Messages> {
        let what = match packages {
            [package] => package.name.clone(),
            _ => ui::count(packages.len(), "crate"),
        };
        self.ledger.refresh();
        for round in 1.. {
            // If we are killed during the build, the next one must still know these contents.
            self.save()?;
            let started = SystemTime::now();
            let mut command = self.build_command(packages)?;
            let messages =
                self.keeping_list(|| Messages::of(&mut command, &what, self.recipe.verbose))?;
            self.take_in(&messages, packages, started);

            let lacks_message = |artifact: &Artifact| {
                let is_day = packages
                    .iter()
                    .any(|package| package.id == artifact.package_id);
                is_day && messages.is_success && !messages.days.contains_key(&artifact.package_id)
            };
            let doubtful = messages
                .artifacts
                .iter()
                .filter(|artifact| !self.ledger.trusts(artifact) || lacks_message(artifact));
            let doubtful: Vec<&Artifact> = doubtful.collect();
            if doubtful.is_empty() || round == MOST_ROUNDS {
                self.count_warnings(&messages, packages);
                return Ok(messages);
            }
            self.clean(&doubtful)?;
        }
        unreachable!("the last round returns")
    }

    fn take_in(&mut self, messages: &Messages, packages: &[&Package], started: SystemTime) {
        let compiled = || messages.artifacts.iter().filter(|artifact| !artifact.fresh);
        self.ledger.trust(compiled());
        self.compiled.extend(compiled().cloned());
        if compiled().next().is_some() {
            self.ledger.refresh();
        }
        if messages.is_success {
            let sources = packages
                .iter()
                .flat_map(|package| messages.sources(package, self.workspace));
            // A build script that names no file depends on its whole package.
            let has_script = |artifact: &&Artifact| {
                messages
                    .scripts
                    .iter()
                    .any(|script| script.package_id == artifact.package_id)
            };
            let folders = messages
                .artifacts
                .iter()
                .filter(has_script)
                .filter_map(|artifact| artifact.manifest_path.parent());
            self.ledger
                .add_sources(sources.chain(folders.map(PathBuf::from)).collect(), started);
        }
    }

    fn count_warnings(&self, messages: &Messages, packages: &[&Package]) {
        for package in packages.iter().filter(|_| !self.recipe.verbose) {
            let is_new = self
                .compiled
                .iter()
                .any(|artifact| artifact.package_id == package.id);
            let count = messages
                .warnings
                .iter()
                .filter(|id| **id == package.id)
                .count();
            if is_new && count > 0 && messages.is_success {
                ui::note(format!(
                    "{} compiled with {}; -v shows more",
                    package.name,
                    ui::count(count, "warning")
                ));
            }
        }
    }

    fn cargo(&self, subcommand: &str) -> Command {
        let mut command = process::cargo(&self.workspace.here);
        command.args([subcommand, "--profile", self.recipe.profile.name()]);
        // With a folder of our own, we neither wait for the user's builds nor disturb them.
        command
            .arg("--target-dir")
            .arg(self.workspace.work_dir().join("build"));
        command
    }

    fn build_command(&self, packages: &[&Package]) -> Result<Command> {
        let Self {
            workspace, recipe, ..
        } = self;
        let mut command = self.cargo("build");
        command.args(["--lib", "--keep-going"]);
        for package in packages {
            command.arg(format!("--package={}@{}", package.name, package.version));
            for feature in recipe
                .features
                .iter()
                .filter_map(|given| package.feature(given))
            {
                // Cargo's first resolver refuses the package's name in the package's own folder.
                command.arg(match package.dir() == workspace.here {
                    true => format!("--features={feature}"),
                    false => format!("--features={}/{feature}", package.name),
                });
            }
        }
        command.args(
            self.settings()
                .iter()
                .map(|setting| format!("--config={setting}")),
        );
        command.env("CARGO_BUILD_DEP_INFO_BASEDIR", &workspace.root);

        let is_chosen = workspace.release_setting("incremental").is_some()
            || env::var_os("CARGO_INCREMENTAL").is_some();
        let adds_incremental = recipe.profile == Profile::Release && !is_chosen;
        wrapper::install(
            &mut command,
            adds_incremental.then(|| workspace.work_dir().join("incremental")),
        )?;
        Ok(command)
    }

    /// How our builds differ from `cargo build`.
    fn settings(&self) -> Vec<String> {
        let profile = self.recipe.profile.name();
        let adds_checks = !self.workspace.sets_overflow_checks();
        let runs_are_checked =
            adds_checks || self.workspace.release_setting("overflow-checks") == Some(&true.into());
        let mut settings = match self.recipe.profile {
            // A sum that wraps is a wrong answer that looks right.
            Profile::Release if adds_checks => vec!["overflow-checks=true"],
            // Benchmarks then use the macros that were built for runs.
            Profile::Bench if runs_are_checked => vec!["build-override.overflow-checks=true"],
            _ => Vec::new(),
        };
        if self.recipe.debug_info {
            settings.extend(["debug=true", "strip=false"]);
        }
        settings
            .iter()
            .map(|setting| format!("profile.{profile}.{setting}"))
            .collect()
    }

    /// Makes Cargo compile these artifacts' packages again.
    fn clean(&self, artifacts: &[&Artifact]) -> Result<()> {
        let manifests: BTreeSet<_> = artifacts
            .iter()
            .map(|artifact| &artifact.manifest_path)
            .collect();
        let mut command = self.cargo("clean");
        for manifest in manifests {
            let name = files::read_toml(manifest)?
                .get("package")
                .and_then(|package| Some(package.get("name")?.as_str()?.to_string()));
            command.arg(format!("--package={}", name.unwrap_or_default()));
        }
        let output = process::output(&mut command)?;
        if output.status.success() {
            return Ok(());
        }
        let error = Error::new(Exit::Build, "Cargo cannot remove an outdated build");
        Err(error.with_output(String::from_utf8_lossy(&output.stderr)))
    }

    /// `aoc_lib!` writes its list in the workspace, where the user's `aoc_main!` reads it. This
    /// leaves that file, or its absence, as it was before `build`.
    fn keeping_list<T>(&self, build: impl FnOnce() -> T) -> T {
        let list = self.workspace.root.join(wrapper::LIST);
        let before = fs::read(&list);
        let new_folders: Vec<_> = list
            .ancestors()
            .skip(1)
            .take_while(|folder| !folder.exists())
            .collect();
        let result = build();
        match before {
            Ok(contents) => drop(files::replace(&list, contents)),
            Err(_) => drop(fs::remove_file(&list)),
        }
        new_folders
            .iter()
            .for_each(|folder| drop(fs::remove_dir(folder)));
        result
    }
}
