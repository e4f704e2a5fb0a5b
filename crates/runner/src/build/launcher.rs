//! Linking a day's library into a launcher: a small program that can call each of its solvers.
//! rustc is given the options and the environment that Cargo used for the library.

use std::collections::BTreeMap;
use std::env::{self, consts};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::thread;

use super::cargo::Built;
use super::messages::{Messages, Warning};
use super::solver::SolverList;
use super::wrapper::{self, Compilation};
use super::{BuildOptions, helper, hints};
use crate::base::error::{Error, Exit, Result};
use crate::base::{files, process};
use crate::project::{DayCrate, Package, Workspace};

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

#[derive(Clone)]
pub struct Launcher {
    pub executable: PathBuf,
    /// What `cargo run` would add to a program's environment.
    pub variables: Variables,
    pub options: BuildOptions,
    pub list: SolverList,
    /// The local files and folders that it was built from, with their manifests.
    pub sources: Vec<PathBuf>,
    /// rustc's warnings about the crate, which may be from an earlier build.
    pub warnings: Vec<Warning>,
    pub is_newly_compiled: bool,
    _folder_lock: Arc<File>,
}

pub struct Linker<'a> {
    workspace: &'a Workspace,
    options: &'a BuildOptions,
    configured: Variables,
    /// The launchers go in the first numbered folder that is not locked. It stays locked while any
    /// of them exists, so no other command can replace a launcher that is in use.
    folder: PathBuf,
    lock: Arc<File>,
}

impl<'a> Linker<'a> {
    pub fn new(workspace: &'a Workspace, options: &'a BuildOptions) -> Result<Self> {
        for number in 0.. {
            let folder = workspace.work_dir().join(format!("launchers/{number}"));
            if let Some(lock) = files::try_lock(&folder.join("lock"))? {
                return Ok(Self {
                    workspace,
                    options,
                    configured: helper::configured_variables(workspace)?,
                    folder,
                    lock: lock.into(),
                });
            }
        }
        unreachable!("the numbers never run out")
    }

    /// Links a launcher for each crate of a successful build, on all cores.
    pub fn link_all<'c>(&self, crates: &[&'c DayCrate], messages: &Messages) -> Vec<Built<'c>> {
        let link = |&krate: &&'c DayCrate| Built {
            krate,
            launcher: self.link(&krate.package, messages),
        };
        let cores = thread::available_parallelism().map_or(1, usize::from);
        thread::scope(|scope| {
            let shares = crates.chunks(crates.len().div_ceil(cores));
            let threads =
                shares.map(|share| scope.spawn(|| Vec::from_iter(share.iter().map(link))));
            let results = Vec::from_iter(threads)
                .into_iter()
                .map(|thread| thread.join());
            results
                .flat_map(|share| share.expect("linking does not panic"))
                .collect()
        })
    }

    fn link(&self, package: &Package, messages: &Messages) -> Result<Launcher> {
        let (Some(day), Some(library)) =
            (messages.days.get(&package.id), messages.library(package))
        else {
            return Err(messages.failure(&package.name, &package.id));
        };
        let variables = self.variables(package, day, messages);
        let rustc = || {
            let mut rustc = Command::new(&day.rustc);
            rustc.current_dir(&self.workspace.root).envs(&variables);
            rustc
        };
        let identity = files::digest((&package.id, &library.filenames));
        let name = format!("launch-{}{}", package.name, consts::EXE_SUFFIX);
        let executable = self.folder.join(identity).join(name);

        let options = || {
            let mut options = self.program_options(day);
            options.extend(dependency("solutions", &library.filenames));
            options.extend(dependency(
                "aoc_harness",
                &[self.harness(day, messages, rustc())?],
            ));
            Ok(options)
        };
        make(&executable, day, &day.list.main_source(), rustc(), options)
            .map_err(|error| hints::for_launcher(&package.name, error))?;

        let mut sources = messages.sources(package, &self.workspace.root);
        sources.extend(
            messages
                .local_artifacts()
                .map(|built| built.manifest_path.clone()),
        );
        Ok(Launcher {
            executable,
            variables,
            options: self.options.clone(),
            list: day.list.clone(),
            sources,
            warnings: messages
                .warnings
                .get(&package.id)
                .cloned()
                .unwrap_or_default(),
            is_newly_compiled: !library.fresh,
            _folder_lock: Arc::clone(&self.lock),
        })
    }

    /// The harness is a separate library, so that an edit to a day does not compile it again.
    fn harness(&self, day: &Compilation, messages: &Messages, rustc: Command) -> Result<PathBuf> {
        static LOCK: Mutex<()> = Mutex::new(());
        let _lock = LOCK.lock();
        let mut options = day.options.clone();
        options.retain(|option| !option.starts_with("-Ldependency="));
        options.extend(dependency(
            "aoc_runner",
            messages.files_beside(&day.aoc_runner),
        ));
        options.extend(["--crate-type=lib".into(), "--crate-name=aoc_harness".into()]);
        let folder = self
            .folder
            .with_file_name(format!("harness-{}", files::digest(&options)));
        let library = folder.join("libaoc_harness.rlib");
        make(&library, stamp(&day.aoc_runner), HARNESS, rustc, || {
            Ok(options)
        })
        .map(|()| library)
    }

    fn program_options(&self, day: &Compilation) -> Vec<String> {
        // A library's options say that there is link-time optimisation, but not which kind.
        let is_thin = self.workspace.release_setting("lto") == Some(&"thin".into());
        let has_lto = day.options.iter().any(|option| option == FOR_LTO);
        let options = day.options.iter().map(|option| match option.as_str() {
            // The launcher's own code is only a table, so optimising it would just take time.
            "-Copt-level=3" if !has_lto => "-Copt-level=0",
            FOR_LTO if is_thin => "-Clto=thin",
            FOR_LTO => "-Clto=fat",
            other => other,
        });
        // On Unix, `-Crpath` lets the launcher find a dependency that is a `dylib`.
        let own = ["--crate-name=launcher", "-Crpath"];
        options.chain(own).map(String::from).collect()
    }

    fn variables(&self, package: &Package, day: &Compilation, messages: &Messages) -> Variables {
        let mut variables = self.configured.clone();
        let mut add = |name: &str, value: OsString| variables.insert(name.into(), value);
        for (name, value) in &day.variables {
            add(name, value.into());
        }
        let mut libraries = Vec::new();
        for script in &messages.scripts {
            libraries.extend(script.library_folders());
            if script.package_id == package.id {
                add("OUT_DIR", script.out_dir.clone().into());
                for (name, value) in &script.env {
                    add(name, value.into());
                }
            }
        }
        if !libraries.is_empty() {
            let usual = variables.remove(LIBRARY_PATH).or(env::var_os(LIBRARY_PATH));
            libraries.extend(usual.iter().flat_map(env::split_paths));
            variables.extend(env::join_paths(libraries).map(|path| (LIBRARY_PATH.into(), path)));
        }
        variables
    }
}

/// Compiles `source` to `output`, unless that is still what was last made from the same `origin`.
fn make(
    output: &Path,
    origin: impl std::hash::Hash,
    source: &str,
    mut rustc: Command,
    options: impl FnOnce() -> Result<Vec<String>>,
) -> Result<()> {
    let record = output.with_file_name("origin");
    let state = || files::digest((&origin, HARNESS, stamp(output)));
    if fs::read_to_string(&record).is_ok_and(|recorded| recorded == state()) {
        return Ok(());
    }
    let source_file = output.with_file_name("source.rs");
    files::replace(&source_file, source)?;
    rustc.arg(wrapper::in_file(
        &output.with_file_name("options"),
        &options()?,
    )?);
    rustc.args(["--edition=2021", "--cap-lints=allow"]);
    let result = process::output(rustc.arg(source_file).arg("-o").arg(output))?;
    if !result.status.success() {
        let error = Error::new(Exit::Build, "rustc failed");
        return Err(error.with_output(result.stderr));
    }
    // Without the record, the next run only compiles it again.
    let _ = files::replace(&record, state());
    Ok(())
}

fn stamp(path: &Path) -> Option<(u64, std::time::SystemTime)> {
    let file = path.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

/// The options that give rustc a library. Its metadata may be in a file of its own.
fn dependency(name: &str, files: &[PathBuf]) -> Vec<String> {
    let is_for_rustc = |file: &&PathBuf| {
        file.extension()
            .is_some_and(|end| end == "rlib" || end == "rmeta")
    };
    let option = |file: &PathBuf| format!("--extern={name}={}", file.display());
    files.iter().filter(is_for_rustc).map(option).collect()
}
