//! Watching Cargo compile a day.
//!
//! Cargo calls rustc through this program for the workspace's members, as it does through clippy.
//! For a day, we add one message to rustc's own, which says what is needed to link a launcher.
//! Cargo keeps a compilation's messages and repeats them while it is fresh, so we need no cache.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs, io, thread};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::{Error, FileContext, Result};
use crate::macros::SolverList;
use crate::{files, process};

const WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";
/// Set while we are the wrapper. It holds the workspace wrapper that we replaced, or nothing.
const INNER: &str = "CARGO_AOC_INNER_WRAPPER";
/// The folder for incremental compilation, if we should turn that on.
const INCREMENTAL: &str = "CARGO_AOC_INCREMENTAL";
/// Where `aoc_lib!` saves its list of solvers, under rustc's working folder.
pub(super) const LIST: &str = "target/aoc/completed.json";

/// Our own path. It is read at the start, since Linux stops reporting it once the file has been
/// replaced, as `cargo test` does under a running `watch`.
static RUNNER: LazyLock<io::Result<PathBuf>> = LazyLock::new(env::current_exe);

/// How a day's library was compiled.
#[derive(Hash, Serialize, Deserialize)]
pub(super) struct Compilation {
    time: SystemTime,
    pub rustc: PathBuf,
    /// The options that a program built on this library needs too, each as one word.
    pub options: Vec<String>,
    pub library: PathBuf,
    pub aoc_runner: PathBuf,
    /// The variables that describe the package, such as `CARGO_MANIFEST_DIR`.
    pub variables: BTreeMap<String, String>,
    pub list: SolverList,
}

pub fn is_called_by_cargo() -> bool {
    LazyLock::force(&RUNNER);
    env::var_os(INNER).is_some()
}

pub(super) fn install(cargo: &mut Command, incremental: Option<PathBuf>) -> Result<()> {
    cargo.env(
        WRAPPER,
        RUNNER.as_ref().cannot("find", Path::new("cargo-aoc"))?,
    );
    cargo.env(INNER, env::var_os(WRAPPER).unwrap_or_default());
    cargo.envs(incremental.map(|folder| (INCREMENTAL, folder)));
    Ok(())
}

/// Runs `args`, which are rustc and its arguments.
pub fn run(args: Vec<OsString>) -> Result<ExitCode> {
    let inner = env::var_os(INNER).filter(|wrapper| !wrapper.is_empty());
    let mut words = inner.iter().chain(&args);
    let program = words
        .next()
        .ok_or_else(|| Error::setup(format!("unset {INNER}")))?;
    let mut rustc = Command::new(program);
    rustc.args(words);

    let call = Call::new(&args);
    let is_incremental = call.codegen("incremental").is_some();
    if let Some(folder) = env::var(INCREMENTAL).ok().filter(|_| !is_incremental) {
        // Incremental compilation makes a rebuild quicker. It would also split the crate into 256
        // units and slow the code, so we keep the usual 16.
        rustc.arg(format!("-Cincremental={folder}"));
        if call.codegen("codegen-units").is_none() {
            rustc.arg("-Ccodegen-units=16");
        }
    }
    let Some(mut compilation) = call.as_day() else {
        return process::hand_over(&mut rustc);
    };

    let scratch = compilation.library.with_extension("aoc");
    let (status, list) = thread::scope(|scope| {
        let listing = scope.spawn(|| call.list_solvers(&scratch));
        (
            rustc.status(),
            listing.join().expect("listing does not panic"),
        )
    });
    if !status.cannot("run", Path::new(program))?.success() {
        return Ok(ExitCode::FAILURE);
    }
    compilation.list = list?;
    let message = serde_json::to_string(&compilation).cannot("describe", &compilation.library)?;
    let note = json!({"level": "note", "message": message, "rendered": ""});
    eprintln!("{note}");
    Ok(ExitCode::SUCCESS)
}

/// rustc and its arguments, with each option that we look at joined to its value.
struct Call(Vec<String>);

impl Call {
    fn new(args: &[OsString]) -> Self {
        let mut words: Vec<String> = Vec::new();
        // Cargo moves a very long command line into a file, and passes `@FILE`.
        let expand = |arg: &OsString| match arg.to_str().and_then(|arg| arg.strip_prefix('@')) {
            Some(file) => fs::read_to_string(file)
                .unwrap_or_default()
                .lines()
                .map(String::from)
                .collect(),
            None => vec![arg.to_string_lossy().into_owned()],
        };
        for word in args.iter().flat_map(expand) {
            match words.last_mut() {
                Some(last) if ["-C", "-L", "-Z"].contains(&last.as_str()) => *last += &word,
                Some(last) if last == "--codegen" => *last = format!("-C{word}"),
                Some(last)
                    if [
                        "--crate-name",
                        "--extern",
                        "--out-dir",
                        "--sysroot",
                        "--target",
                    ]
                    .contains(&last.as_str()) =>
                {
                    *last += &format!("={word}")
                }
                _ => words.push(word),
            }
        }
        Self(words)
    }

    fn values(&self, start: &str) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter_map(move |word| word.strip_prefix(start))
    }

    fn codegen(&self, name: &str) -> Option<&str> {
        self.values("-C")
            .find_map(|option| option.strip_prefix(name)?.strip_prefix('='))
    }

    /// Describes this call if it compiles a day. The list of solvers is filled in later.
    fn as_day(&self) -> Option<Compilation> {
        let mut dependencies = self
            .values("--extern=")
            .filter_map(|pair| pair.split_once('='));
        let (_, aoc_runner) = dependencies.find(|(_, file)| file.contains("libaoc_runner-"))?;
        let name = self.values("--crate-name=").next()?;
        let suffix = self.codegen("extra-filename").unwrap_or_default();
        let folder = Path::new(self.values("--out-dir=").next()?);
        let is_shared = |word: &&String| {
            let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
            starts(&["-C", "-L", "-Z", "--sysroot=", "--target="])
                && !starts(&["-Cextra-filename=", "-Cincremental=", "-Cmetadata="])
        };
        let variables = env::vars_os().filter_map(|(name, value)| {
            let name = name.into_string().ok()?;
            let describes_package =
                name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
            describes_package.then_some((name, value.into_string().ok()?))
        });
        Some(Compilation {
            time: SystemTime::now(),
            rustc: self.0.first()?.into(),
            options: self.0.iter().filter(is_shared).cloned().collect(),
            library: folder.join(format!("lib{name}{suffix}.rlib")),
            aoc_runner: Path::new(aoc_runner).with_extension("rlib"),
            variables: variables.collect(),
            list: SolverList::default(),
        })
    }

    /// Every day, and the user's editor too, writes its list to one file in the workspace. So a
    /// second rustc, which stops once it has expanded the macros, writes the list in `folder`.
    fn list_solvers(&self, folder: &Path) -> Result<SolverList> {
        let _ = fs::remove_dir_all(folder);
        files::create_folder(folder)?;
        let mut rustc = Command::new(&self.0[0]);
        let own = ["--emit=", "--out-dir=", "-Cincremental="];
        for word in &self.0[1..] {
            if word.contains('.') && Path::new(word).is_file() {
                rustc.arg(path::absolute(word).cannot("find", Path::new(word))?);
            } else if !own.iter().any(|start| word.starts_with(start)) {
                rustc.arg(word);
            }
        }
        let output = process::output(rustc.arg("--emit=dep-info").current_dir(folder))?;
        // A crate without `aoc_lib!` writes no list, and has no solvers.
        let list = files::load_cache(&folder.join(LIST))
            .or(output.status.success().then(SolverList::default));
        let _ = fs::remove_dir_all(folder);
        let error = Error::setup("rustc could not list the solvers");
        list.ok_or(error.with_output(String::from_utf8_lossy(&output.stderr)))
    }
}
