//! Asking `cargo metadata` what a project consists of.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::Deserialize;
use serde_json::Value;

use super::{DayCrate, Project, Scan, config};
use crate::error::{Error, FileContext, Result};
use crate::puzzle::Year;
use crate::stamps::Stamps;
use crate::{files, process};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    features: BTreeMap<String, Value>,
}

#[derive(Deserialize)]
struct Target {
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    req: String,
    /// `None` for a normal dependency.
    kind: Option<String>,
    source: Option<String>,
    path: Option<String>,
    registry: Option<String>,
}

pub fn ask_cargo(manifest: &Path) -> Result<Project> {
    let started = SystemTime::now();
    let nearest = manifest.parent().unwrap_or(manifest);
    let mut cargo = process::cargo(nearest);
    cargo
        .args([
            "metadata",
            "--no-deps",
            "--format-version=1",
            "--manifest-path",
        ])
        .arg(manifest);
    let output = process::output(&mut cargo)?;
    if !output.status.success() {
        let error = Error::setup("Cargo cannot load the project");
        return Err(error.with_output(String::from_utf8_lossy(&output.stderr)));
    }
    let Metadata {
        packages,
        workspace_root: root,
        target_directory,
    } = serde_json::from_slice(&output.stdout).cannot("understand Cargo's view of", manifest)?;

    let root_manifest = root.join("Cargo.toml");
    let root_table = files::read_toml(&root_manifest)?;
    let declared_year = declared_year(&root_table)
        .transpose()
        .cannot("use [workspace.metadata.aoc] year in", &root_manifest)?;

    let mut sources = config::files(nearest);
    sources.extend(nearest.ancestors().map(|dir| dir.join("Cargo.toml")));
    sources.extend(globbed_folders(&root, &root_table));
    sources.push(root_manifest);
    for package in &packages {
        sources.push(package.manifest_path.clone());
        // Cargo finds these two targets by their files alone.
        let src = package.manifest_path.with_file_name("src");
        sources.extend(package.library().is_none().then(|| src.join("lib.rs")));
        sources.extend(
            package
                .sources(&["bin"])
                .is_empty()
                .then(|| src.join("main.rs")),
        );
    }
    Ok(Project {
        crates: packages
            .iter()
            .filter_map(|package| package.as_day_crate(&packages))
            .collect(),
        work_dir: target_directory.join("aoc"),
        declared_year,
        nearest: nearest.into(),
        stamps: Stamps::take(sources, started),
        root,
    })
}

pub fn declared_year(manifest: &toml::Table) -> Option<Result<Year, &'static str>> {
    let year = manifest
        .get("workspace")?
        .get("metadata")?
        .get("aoc")?
        .get("year")?;
    Some(year.to_string().trim_matches('"').parse())
}

/// The folders in which a new crate would join the workspace with no manifest changing.
fn globbed_folders(root: &Path, manifest: &toml::Table) -> Vec<PathBuf> {
    let members = manifest
        .get("workspace")
        .and_then(|table| table.get("members")?.as_array());
    let mut found = Vec::new();
    for pattern in members
        .into_iter()
        .flatten()
        .filter_map(toml::Value::as_str)
    {
        let mut folders = vec![root.to_path_buf()];
        for step in pattern.split('/') {
            if step.contains(['*', '?', '[']) {
                let inside = folders
                    .iter()
                    .flat_map(|folder| files::list(folder))
                    .filter(|path| path.is_dir());
                let inside = inside.collect();
                found.append(&mut folders);
                folders = inside;
            } else {
                folders.iter_mut().for_each(|folder| folder.push(step));
            }
        }
    }
    found
}

impl Package {
    fn sources(&self, kinds: &[&str]) -> Vec<PathBuf> {
        let suits = |target: &&Target| {
            target
                .kind
                .iter()
                .any(|kind| kinds.contains(&kind.as_str()))
        };
        self.targets
            .iter()
            .filter(suits)
            .map(|target| target.src_path.clone())
            .collect()
    }

    fn library(&self) -> Option<PathBuf> {
        self.sources(&["lib", "rlib", "dylib"]).pop()
    }

    fn as_day_crate(&self, members: &[Package]) -> Option<DayCrate> {
        let dependencies = || {
            self.dependencies
                .iter()
                .filter(|dependency| dependency.kind.is_none())
        };
        let aoc_runner = dependencies().find(|dependency| dependency.name == "aoc-runner")?;
        let is_member = |name: &String| members.iter().any(|member| member.name == *name);
        let local = dependencies().filter(|dependency| dependency.path.is_some());
        Some(DayCrate {
            name: self.name.clone(),
            dir: self.manifest_path.parent()?.into(),
            library: self.library(),
            binaries: self.sources(&["bin"]),
            features: self.features.keys().cloned().collect(),
            aoc_runner: aoc_runner.as_toml(),
            has_itertools: dependencies().any(|dependency| dependency.name == "itertools"),
            siblings: local
                .map(|dependency| dependency.name.clone())
                .filter(is_member)
                .collect(),
            scan: Scan::default(),
        })
    }
}

impl Dependency {
    fn as_toml(&self) -> toml::Table {
        let mut keys = vec![("version", self.req.as_str())];
        keys.extend(self.path.as_deref().map(|path| ("path", path)));
        keys.extend(
            self.registry
                .as_deref()
                .map(|index| ("registry-index", index)),
        );
        // A git source reads `git+URL`, with perhaps `?branch=NAME`, `?tag=NAME` or `?rev=HASH`.
        if let Some(git) = self
            .source
            .as_deref()
            .and_then(|source| source.strip_prefix("git+"))
        {
            let (url, reference) = git.split_once('?').unwrap_or((git, ""));
            keys.push(("git", url));
            keys.extend(reference.split_once('='));
        }
        keys.into_iter()
            .map(|(key, value)| (key.into(), value.into()))
            .collect()
    }
}
