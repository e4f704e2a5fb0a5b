//! Linking a day's library into a launcher: a small program that can call each of its solvers.
//! rustc is given the options and the environment that Cargo used for the library.

use std::collections::BTreeMap;
use std::env::{self, consts};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::thread::{self, ScopedJoinHandle};

use super::messages::Messages;
use super::wrapper::Compilation;
use super::{Package, Recipe, Workspace, side};
use crate::error::{Error, Exit, FileContext, Result};
use crate::macros::{SolverList, hints};
use crate::{files, process};

const HARNESS: &str = include_str!("../../harness/launcher.rs");

/// The variable that lists the folders in which a program's shared libraries are looked for.
const LIBRARY_PATH: &str = if cfg!(windows) {
    "PATH"
} else if cfg!(target_os = "macos") {
    "DYLD_FALLBACK_LIBRARY_PATH"
} else {
    "LD_LIBRARY_PATH"
};

/// Cargo passes this for the libraries of a profile with link-time optimisation.
const FOR_LTO: &str = "-Clinker-plugin-lto";

pub type Variables = BTreeMap<String, OsString>;

#[derive(Clone, Debug)]
pub struct Launcher {
    pub executable: PathBuf,
    variables: Variables,
    pub recipe: Recipe,
    pub list: SolverList,
    /// The local files and folders that it was built from, with their manifests.
    pub sources: Vec<PathBuf>,
}

impl Launcher {
    /// Starts it with the environment that `cargo run` would give it.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.envs(&self.variables);
        command
    }
}

/// Links a launcher for each package, on all cores, using what Cargo reported about its build.
pub(super) fn link_all(
    workspace: &Workspace,
    recipe: &Recipe,
    builds: &[(&Package, &Messages)],
) -> Result<Vec<Result<Launcher>>> {
    let configured = &side::configured_variables(workspace)?;
    let link = |&(package, messages): &(&Package, &Messages)| {
        Linker {
            workspace,
            messages,
            configured,
            recipe,
        }
        .link(package)
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    Ok(thread::scope(|scope| {
        let start = |share| scope.spawn(move || Vec::from_iter(<[_]>::iter(share).map(link)));
        let threads = Vec::from_iter(builds.chunks(builds.len().div_ceil(cores)).map(start));
        let finish = |thread: ScopedJoinHandle<_>| thread.join().expect("linking does not panic");
        threads.into_iter().flat_map(finish).collect()
    }))
}

struct Linker<'a> {
    workspace: &'a Workspace,
    messages: &'a Messages,
    configured: &'a Variables,
    recipe: &'a Recipe,
}

impl Linker<'_> {
    fn link(&self, package: &Package) -> Result<Launcher> {
        let Self {
            workspace,
            messages,
            ..
        } = self;
        let Some(day) = messages
            .days
            .get(&package.id)
            .filter(|_| messages.is_success)
        else {
            return Err(messages.failure(&package.name, &package.id));
        };
        let variables = self.variables(package, day);
        let name = format!("launch-{}{}", package.name, consts::EXE_SUFFIX);
        let executable = self
            .folder(&package.name, (&package.id, &day.library))
            .join(name);

        let rustc = |kind: &str| {
            let mut rustc = Command::new(&day.rustc);
            rustc.current_dir(&workspace.root).envs(&variables);
            rustc.args(["--edition=2021", "--cap-lints=allow", "--crate-type", kind]);
            rustc
        };
        let link = || {
            let harness = self.harness(day, rustc("lib"))?;
            let mut rustc = rustc("bin");
            rustc.arg("--crate-name=launcher");
            rustc.args(self.program_options(day));
            rustc.arg(dependency("solutions", &day.library));
            rustc.arg(dependency("aoc_harness", &harness));
            Ok(rustc)
        };
        let origin = files::digest((day, HARNESS));
        let made = make(&executable, origin, &day.list.main_source(), link);
        made.map_err(|error| hints::for_launcher(&package.name, error))?;

        let mut sources = messages.sources(package, &workspace.root);
        let local = messages.artifacts.iter();
        sources.extend(local.map(|built| built.manifest_path.clone()));
        Ok(Launcher {
            executable,
            variables,
            recipe: self.recipe.clone(),
            list: day.list.clone(),
            sources,
        })
    }

    /// The harness is a separate library, so that an edit to a day does not compile it again.
    fn harness(&self, day: &Compilation, mut rustc: Command) -> Result<PathBuf> {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock();
        let library = self
            .folder("harness", (&day.options, &day.aoc_runner))
            .join("libaoc_harness.rlib");
        rustc
            .arg("--crate-name=aoc_harness")
            .args(&day.options)
            .arg(dependency("aoc_runner", &day.aoc_runner));
        let origin = files::digest((stamp(&day.aoc_runner), HARNESS));
        make(&library, origin, HARNESS, || Ok(rustc)).map(|()| library)
    }

    fn folder(&self, name: &str, identity: impl std::hash::Hash) -> PathBuf {
        let name = format!("{name}-{}", files::digest(identity));
        self.workspace.work_dir().join("launchers").join(name)
    }

    /// A library's options say that there is link-time optimisation, but not which kind.
    fn program_options<'a>(&self, day: &'a Compilation) -> impl Iterator<Item = &'a str> {
        let is_thin = self.workspace.release_setting("lto") == Some(&"thin".into());
        let has_lto = day.options.iter().any(|option| option == FOR_LTO);
        day.options.iter().map(move |option| match option.as_str() {
            // The launcher's own code is only a table, so optimising it would just take time.
            "-Copt-level=3" if !has_lto => "-Copt-level=0",
            FOR_LTO if is_thin => "-Clto=thin",
            FOR_LTO => "-Clto=fat",
            other => other,
        })
    }

    /// The variables that `cargo run` would add for a program of this package.
    fn variables(&self, package: &Package, day: &Compilation) -> Variables {
        let mut variables = self.configured.clone();
        let mut add = |name: &str, value: OsString| variables.insert(name.into(), value);
        for (name, value) in &day.variables {
            add(name, value.into());
        }
        let scripts = &self.messages.scripts;
        for script in scripts
            .iter()
            .filter(|script| script.package_id == package.id)
        {
            add("OUT_DIR", script.out_dir.clone().into());
            for (name, value) in &script.env {
                add(name, value.into());
            }
        }

        let linked = scripts.iter().flat_map(|script| {
            let folders = script.linked_paths.iter().map(|path| {
                path.split_once('=')
                    .map_or(path.as_str(), |(_kind, folder)| folder)
            });
            folders
                .map(PathBuf::from)
                .filter(|folder| folder.starts_with(&script.out_dir))
        });
        let mut folders: Vec<PathBuf> = linked.collect();
        if !folders.is_empty() {
            let usual = variables
                .remove(LIBRARY_PATH)
                .or_else(|| env::var_os(LIBRARY_PATH));
            folders.extend(usual.iter().flat_map(env::split_paths));
            variables.extend(env::join_paths(folders).map(|path| (LIBRARY_PATH.into(), path)));
        }
        variables
    }
}

/// Compiles `source` to `output`, unless that is still what was last made from the same `origin`.
fn make(
    output: &Path,
    origin: String,
    source: &str,
    rustc: impl FnOnce() -> Result<Command>,
) -> Result<()> {
    let record = output.with_file_name("origin");
    let state = || files::digest((&origin, stamp(output)));
    if fs::read_to_string(&record).is_ok_and(|recorded| recorded == state()) {
        return Ok(());
    }
    let source_file = output.with_file_name("source.rs");
    files::replace(&source_file, source)?;
    let result = process::output(
        rustc()?
            .arg(&source_file)
            .arg("-o")
            .arg(output.with_extension("new")),
    )?;
    if !result.status.success() {
        return Err(Error::new(Exit::Build, "rustc failed")
            .with_output(String::from_utf8_lossy(&result.stderr)));
    }
    files::replace_program(&output.with_extension("new"), output).cannot("write", output)?;
    // Without the record, the next run only compiles it again.
    let _ = files::replace(&record, state());
    Ok(())
}

fn stamp(path: &Path) -> Option<(u64, std::time::SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

fn dependency(name: &str, library: &Path) -> String {
    format!("--extern={name}={}", library.display())
}
