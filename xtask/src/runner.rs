//! Building this repository's runner and starting it, which is what the `cargo aoc` alias does.
//!
//! `cargo run --quiet` would do, but it is silent during the first build, and without `--quiet`
//! it prints its arguments, which may hold the site's token. Running a copy of the binary also
//! lets Windows rebuild the original while `cargo aoc watch` is running.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// The runner's exit code for a build that failed.
const BUILD_FAILED: u8 = 3;

pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    up_to_date()
        .and_then(|runner| hand_over(Command::new(runner).args(args)))
        .unwrap_or_else(|cause| {
            eprintln!("error: cannot start the runner: {cause}");
            ExitCode::from(BUILD_FAILED)
        })
}

/// Returns our copy of the runner. Cargo is asked for a new one if any of its sources has changed.
fn up_to_date() -> io::Result<PathBuf> {
    let mut hasher = DefaultHasher::new();
    for source in ["Cargo.toml", "Cargo.lock", "crates/runner"] {
        hash_times(&repository().join(source), &mut hasher);
    }
    let state = hasher.finish().to_string();

    let name = format!("cargo-aoc{EXE_SUFFIX}");
    let built = profile_folder()?.join(&name);
    let folder = built.with_file_name("alias");
    let (copy, record) = (folder.join(name), folder.join("sources"));
    fs::create_dir_all(&folder)?;
    // Several commands may start at once. Like Cargo, we go on where there are no locks.
    let turn = File::create(folder.join("lock"))?;
    let _ = turn.lock();
    if copy.exists() && fs::read_to_string(&record).is_ok_and(|recorded| recorded == state) {
        return Ok(copy);
    }

    build()?;
    // The old copy may be running. Windows then lets it be renamed, but not removed or replaced.
    if fs::remove_file(&copy).is_err() && copy.exists() {
        let mut names = (0..100).map(|number| copy.with_extension(format!("old{number}")));
        names.find(|name| fs::rename(&copy, name).is_ok());
    }
    fs::copy(built, &copy)?;
    fs::write(record, state)?;
    Ok(copy)
}

/// The folder in which Cargo puts the runner. It is beside `debug`, which holds this program.
fn profile_folder() -> io::Result<PathBuf> {
    let mut debug = env::current_exe()?;
    debug.pop();
    Ok(debug.with_file_name("runner"))
}

/// `cargo run` sets this variable.
fn repository() -> PathBuf {
    Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("..")
}

fn hash_times(path: &Path, state: &mut impl Hasher) {
    path.metadata()
        .and_then(|file| file.modified())
        .ok()
        .hash(state);
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        hash_times(&entry.path(), state);
    }
}

fn build() -> io::Result<()> {
    let mut cargo = crate::cargo("build --quiet --package cargo-aoc-workspace --profile runner");
    if io::stderr().is_terminal() {
        cargo.args([
            "--config=term.progress.when='always'",
            "--config=term.progress.width=72",
        ]);
    }
    match cargo.status()?.success() {
        true => Ok(()),
        false => Err(io::Error::other("it does not build")),
    }
}

#[cfg(unix)]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    Err(std::os::unix::process::CommandExt::exec(command))
}

/// Ctrl-C reaches every program on the console, and the runner decides whether it ends them.
#[cfg(windows)]
#[allow(unsafe_code)]
fn hand_over(command: &mut Command) -> io::Result<ExitCode> {
    extern "system" fn ignore(_event: u32) -> i32 {
        1
    }
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
    }
    // SAFETY: the handler has the type that Windows expects, and lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(ignore, 1) };
    std::process::exit(command.status()?.code().unwrap_or(1))
}
