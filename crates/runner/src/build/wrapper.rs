//! Watching Cargo compile a day.
//!
//! Cargo calls rustc through this program for the workspace's members, as it does through clippy.
//! For a day, we add one message to rustc's own, which says what is needed to link a launcher.
//! Cargo keeps a compilation's messages and repeats them for as long as it is fresh.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, fs, io, thread};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::solver::SolverList;
use crate::base::error::{Error, FileContext, Result};
use crate::base::{files, process};

const WRAPPER: &str = "RUSTC_WORKSPACE_WRAPPER";
/// Set while we are the wrapper. It holds the workspace wrapper that we replaced, or nothing.
const INNER: &str = "CARGO_AOC_INNER_WRAPPER";
/// Where `aoc_lib!` saves its list of solvers, under rustc's working folder.
const LIST: &str = "target/aoc/completed.json";

/// Our own path. It is read at the start, since Linux stops reporting it once the file has been
/// replaced, as `cargo test` does under a running `watch`.
static RUNNER: LazyLock<io::Result<PathBuf>> = LazyLock::new(env::current_exe);

/// How a day's library was compiled.
#[derive(Hash, Serialize, Deserialize)]
pub struct Compilation {
    time: SystemTime,
    pub rustc: PathBuf,
    /// The options that a program built on this library needs too, each as one word.
    pub options: Vec<String>,
    /// The file of that crate which rustc was given.
    pub aoc_runner: PathBuf,
    /// The variables that describe the package, such as `CARGO_MANIFEST_DIR`.
    pub variables: BTreeMap<String, String>,
    pub list: SolverList,
}

pub fn is_called_by_cargo() -> bool {
    LazyLock::force(&RUNNER);
    env::var_os(INNER).is_some()
}

pub(super) fn install(cargo: &mut Command) -> Result<()> {
    cargo.env(
        WRAPPER,
        RUNNER.as_ref().cannot("find", Path::new("cargo-aoc"))?,
    );
    cargo.env(INNER, env::var_os(WRAPPER).unwrap_or_default());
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
    let Some(mut compilation) = call.as_day() else {
        return process::hand_over(&mut rustc);
    };
    // Incremental compilation would split the crate into 256 units and slow the code.
    if call.codegen("incremental").is_some() && call.codegen("codegen-units").is_none() {
        rustc.arg("-Ccodegen-units=16");
    }

    let (status, list) = thread::scope(|scope| {
        let listing = scope.spawn(|| call.list_solvers());
        (
            rustc.status(),
            listing.join().expect("listing does not panic"),
        )
    });
    if !status.cannot("run", Path::new(program))?.success() {
        return Ok(ExitCode::FAILURE);
    }
    compilation.list = list?;
    let message = serde_json::to_string(&compilation).expect("it is plain data");
    let note = json!({"level": "note", "message": message, "rendered": ""});
    eprintln!("{note}");
    Ok(ExitCode::SUCCESS)
}

/// Writes rustc's arguments into a file, and returns the one argument that stands for them. There
/// may be one for each dependency, which is more than Windows allows on a command line.
pub(super) fn in_file(file: &Path, arguments: &[String]) -> Result<String> {
    files::replace(file, arguments.join("\n"))?;
    Ok(format!("@{}", file.display()))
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
                    if ["--extern", "--out-dir", "--sysroot", "--target"]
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
        let is_shared = |word: &&String| {
            let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
            starts(&["-C", "-L", "-Z", "--sysroot=", "--target="])
                && !starts(&["-Cextra-filename=", "-Cincremental=", "-Cmetadata="])
                && !word.contains("embed-metadata")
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
            aoc_runner: aoc_runner.into(),
            variables: variables.collect(),
            list: SolverList::default(),
        })
    }

    /// Every day, and the user's editor too, writes its list to one file in the workspace. So a
    /// second rustc, which stops once it has expanded the macros, writes it in a folder of ours.
    fn list_solvers(&self) -> Result<SolverList> {
        let out_dir = Path::new(self.values("--out-dir=").next().unwrap_or_default());
        let folder = tempfile::tempdir_in(out_dir).cannot("write in", out_dir)?;
        let mut arguments = vec!["--emit=dep-info".to_string()];
        let own = ["--emit=", "--out-dir=", "-Cincremental="];
        for word in &self.0[1..] {
            if word.contains('.') && Path::new(word).is_file() {
                let source = path::absolute(word).cannot("find", Path::new(word))?;
                arguments.push(source.display().to_string());
            } else if !own.iter().any(|start| word.starts_with(start)) {
                arguments.push(word.clone());
            }
        }
        let mut rustc = Command::new(&self.0[0]);
        rustc.arg(in_file(&folder.path().join("options"), &arguments)?);
        let output = process::output(rustc.current_dir(&folder))?;
        // A crate without `aoc_lib!` writes no list, and has no solvers.
        let list = files::load_cache(&folder.path().join(LIST))
            .or(output.status.success().then(SolverList::default));
        let error = Error::setup("rustc could not list the solvers");
        list.ok_or(error.with_output(output.stderr))
    }
}
