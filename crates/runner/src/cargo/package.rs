//! The launcher's Cargo package. It is a workspace of its own, so it is given what Cargo reads
//! only from a workspace's root: the lock file, patches, profiles and resolver.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use toml::{Table, Value, toml};

use super::{Recipe, SolverList, messages, profiles, wrapper};
use crate::error::Result;
use crate::files;
use crate::project::{DayCrate, Project};

const HARNESS: &str = include_str!("../../harness/launcher.rs");

pub struct Package<'a> {
    pub project: &'a Project,
    pub krate: &'a DayCrate,
    pub dir: PathBuf,
    recipe: Recipe,
}

impl<'a> Package<'a> {
    pub fn new(project: &'a Project, krate: &'a DayCrate, recipe: Recipe) -> Self {
        // Several projects may share a target folder, and each recipe keeps its own executable.
        let name = format!(
            "launch-{}-{}",
            krate.name,
            files::digest((&krate.dir, &recipe))
        );
        Self {
            project,
            krate,
            dir: project.work_dir.join("launchers").join(name),
            recipe,
        }
    }

    pub fn cargo_command(&self) -> Result<Command> {
        let mut command = messages::command(
            &self.krate.dir,
            &self.dir,
            &self.project.work_dir.join("build"),
        );
        command.args(["--profile", self.recipe.profile.name()]);
        wrapper::install(&mut command, &self.krate.dir)?;
        Ok(command)
    }

    /// Writes everything but `main.rs`. Cargo trims the lock file to what this launcher needs,
    /// so it is copied anew only when those needs may have changed.
    pub fn write(&self, manifests_changed: bool) -> Result<()> {
        let harness = self.write_harness()?;
        files::replace(
            &self.dir.join("Cargo.toml"),
            self.manifest(&harness)?.to_string(),
        )?;
        let lock_file = self.dir.join("Cargo.lock");
        if (manifests_changed || !lock_file.exists())
            && let Ok(pinned) =
                fs::read(self.project_lock_file()).or_else(|_| fs::read(self.shared_lock_file()))
        {
            files::replace(&lock_file, pinned)?;
        }
        Ok(())
    }

    pub fn write_main(&self, list: &SolverList) -> Result<()> {
        let mut source = String::from("fn main() {\n    aoc_harness::main(&[\n");
        for solver in &list.solvers {
            let (function, holder) = (solver.function(), solver.factory_trait());
            source += &format!(
                "        ({function:?}, <solutions::Factory as solutions::{holder}>::{function}),\n"
            );
        }
        files::replace(&self.dir.join("main.rs"), source + "    ]);\n}\n")
    }

    pub fn project_lock_file(&self) -> PathBuf {
        self.project.root.join("Cargo.lock")
    }

    /// Stands in for a project's missing lock file, so that its days agree on versions.
    fn shared_lock_file(&self) -> PathBuf {
        self.project.work_dir.join("launchers").join("shared.lock")
    }

    pub fn keep_lock_file(&self) -> Result<()> {
        if self.project_lock_file().exists() {
            return Ok(());
        }
        files::replace(
            &self.shared_lock_file(),
            files::read(&self.dir.join("Cargo.lock"))?,
        )
    }

    /// The harness is a package apart, so that an edit to a day does not compile it again.
    fn write_harness(&self) -> Result<PathBuf> {
        let aoc_runner = self.krate.aoc_runner.clone();
        let manifest = toml! {
            [package]
            name = "aoc-harness"
            version = "0.0.0"
            edition = "2021"
            [lib]
            path = "lib.rs"
            [dependencies]
            aoc-runner = aoc_runner
        };
        let manifest = manifest.to_string();
        let dir = self
            .project
            .work_dir
            .join("launchers")
            .join(format!("harness-{}", files::digest(&manifest)));
        files::replace(&dir.join("Cargo.toml"), manifest)?;
        files::replace(&dir.join("lib.rs"), HARNESS)?;
        Ok(dir)
    }

    fn manifest(&self, harness: &Path) -> Result<Table> {
        let root = files::read_toml(&self.project.manifest())?;
        let name = files::name(&self.dir);
        let resolver = resolver(&root);
        let (harness, solutions) = (harness.to_string_lossy(), self.krate.dir.to_string_lossy());
        let (harness, solutions) = (harness.as_ref(), solutions.as_ref());
        let (package, features) = (self.krate.name.as_str(), self.recipe.features.clone());
        let mut manifest = toml! {
            [package]
            name = name
            version = "0.0.0"
            edition = "2021"
            [[bin]]
            name = name
            path = "main.rs"
            [dependencies]
            aoc-harness = { path = harness }
            solutions = { package = package, path = solutions, features = features }
            [workspace]
            resolver = resolver
        };
        manifest.insert(
            "profile".into(),
            profiles::for_launcher(&root, self.krate, &self.recipe).into(),
        );
        for key in ["cargo-features", "patch", "replace"] {
            if let Some(mut value) = root.get(key).cloned() {
                anchor_paths(&mut value, &self.project.root);
                manifest.insert(key.into(), value);
            }
        }
        Ok(manifest)
    }
}

/// The resolver that the project names, or that its root package's edition implies.
fn resolver(root: &Table) -> &str {
    let text = |table: &str, key: &str| root.get(table)?.get(key)?.as_str();
    let inherited = || {
        root.get("package")?
            .get("edition")
            .and(root.get("workspace")?.get("package")?.get("edition"))?
            .as_str()
    };
    text("workspace", "resolver")
        .or(text("package", "resolver"))
        .unwrap_or_else(|| match text("package", "edition").or_else(inherited) {
            None | Some("2015" | "2018") => "1",
            Some("2021") => "2",
            Some(_) => "3",
        })
}

fn anchor_paths(value: &mut Value, root: &Path) {
    for (key, value) in value.as_table_mut().into_iter().flatten() {
        match value {
            Value::String(path) if key == "path" => {
                *path = root.join(&path).to_string_lossy().into_owned()
            }
            _ => anchor_paths(value, root),
        }
    }
}
