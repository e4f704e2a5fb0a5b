//! Sparing Cargo a question that it has just answered.
//!
//! In a large workspace, Cargo takes a tenth of a second to find that it has nothing to do. If it
//! found that last time, and nothing at all has changed since, we use its messages again. That is
//! done only for projects so plain that we know every file involved.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use super::freshness::Ledger;
use super::messages::Messages;
use super::{Workspace, config_files};
use crate::files;

/// The tables of Cargo's configuration that cannot change what is built.
const HARMLESS: [&str; 4] = ["alias", "http", "net", "term"];

/// A build, with a digest of everything that could change Cargo's answer to it.
pub struct Question<'a> {
    workspace: &'a Workspace,
    state: String,
}

impl<'a> Question<'a> {
    /// Returns `None` if only Cargo can tell what matters.
    pub fn new(workspace: &'a Workspace, build: &Command, ledger: &Ledger) -> Option<Self> {
        // `cargo aoc` sets this variable, once rustup has chosen the toolchain.
        let cargo = PathBuf::from(env::var_os("CARGO")?).metadata().ok()?;
        for config in config_files(&workspace.here)
            .iter()
            .filter(|file| file.exists())
        {
            let settings = files::read_toml(config).ok()?;
            settings
                .keys()
                .all(|key| HARMLESS.contains(&key.as_str()))
                .then_some(())?;
        }
        let roots = ["Cargo.toml", "Cargo.lock"].map(|name| workspace.root.join(name));
        let manifests = workspace
            .packages
            .iter()
            .map(|package| &package.manifest_path);
        let contents = roots
            .iter()
            .chain(manifests)
            .map(|file| fs::read(file).ok());
        let state = files::digest((
            Vec::from_iter(contents),
            Vec::from_iter(workspace.packages.iter().map(|package| &package.targets)),
            ledger.state(),
            Vec::from_iter(env::vars_os()),
            format!("{build:?}"),
            cargo.modified().ok(),
        ));
        Some(Self { workspace, state })
    }

    pub fn last_answer(&self) -> Option<Messages> {
        let (state, messages): (String, Messages) = files::load_cache(&file(self.workspace))?;
        let is_intact = messages.days.values().all(|day| day.library.exists());
        (state == self.state && is_intact).then_some(messages)
    }

    /// Keeps the messages of a build that compiled nothing, if all its local packages are members
    /// of the workspace without a build script.
    pub fn remember(&self, messages: &Messages) {
        let is_member = |manifest: &Path| {
            self.workspace
                .packages
                .iter()
                .any(|member| member.manifest_path == manifest)
        };
        let is_plain = messages
            .artifacts
            .iter()
            .all(|built| built.fresh && is_member(&built.manifest_path))
            && messages.folders_with_scripts().next().is_none();
        if messages.is_success && is_plain {
            let _ = files::save_cache(&file(self.workspace), &(&self.state, messages));
        }
    }
}

/// Makes the next run ask Cargo, which can replace whatever is missing from the target folder.
pub fn forget(workspace: &Workspace) {
    let _ = fs::remove_file(file(workspace));
}

fn file(workspace: &Workspace) -> PathBuf {
    workspace.work_dir().join("last-build.json")
}
