//! The part of every launcher that never changes. The runner writes this file into the target
//! folder, where it is compiled once, by the project's own toolchain: it keeps to old Rust.
//!
//! `LAUNCHER SOLVER INPUT` prints the solver's answer: the form for a debugger or a profiler.
//! The runner adds a `REPORT` file, and reads from it a line of words and then free text:
//!
//! | words | text |
//! | --- | --- |
//! | `answer GENERATOR_NS SOLVER_NS` (0 if there is no generator) | the answer |
//! | `error` | the error and its causes |
//! | `panic FILE:LINE:COLUMN` | the message, a NUL, and perhaps a backtrace |
//! | `samples` | a line of nanoseconds per call for the generator, and one for the solver |
//!
//! Samples are asked for with three more arguments: how many of the generator, how many of the
//! solver, and the nanoseconds that each should last.

use std::backtrace::Backtrace;
use std::borrow::Borrow;
use std::error::Error;
use std::fmt::Display;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use aoc_runner::{ArcStr, Runner};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// What `#[aoc]` makes of a solver: a function that runs the generator and returns the rest.
pub type Factory = fn(ArcStr) -> Outcome<Box<dyn Runner>>;

/// Deep recursion is common in these puzzles. Only the pages in use cost memory.
const STACK: usize = 512 << 20;
const THREAD: &str = "solver";

pub fn main(solvers: &[(&str, Factory)]) {
    let mut args = env::args_os().skip(1);
    let name = args.next().unwrap_or_default();
    let (factory, input) = match (solvers.iter().find(|solver| name == solver.0), args.next()) {
        (Some(solver), Some(input)) => (solver.1, PathBuf::from(input)),
        _ => {
            let names: Vec<&str> = solvers.iter().map(|solver| solver.0).collect();
            eprintln!("Arguments: SOLVER INPUT\nSolvers: {}", names.join(", "));
            process::exit(2);
        }
    };
    let report = args.next().map(PathBuf::from);
    let plan: Vec<u64> = args
        .filter_map(|number| number.to_str()?.parse().ok())
        .collect();

    let supervised = report.is_some();
    if let Some(report) = &report {
        report_panics(report.clone());
    }
    let runner = parent();
    let work = move || {
        let code = panic::catch_unwind(|| run(factory, &input, report.as_deref(), &plan));
        let _ = io::stdout().flush();
        process::exit(code.unwrap_or(101));
    };
    let thread = thread::Builder::new().name(THREAD.into()).stack_size(STACK);
    thread
        .spawn(work)
        .expect("cannot start the solver's thread");

    // However the runner ends, its solver must not live on.
    while !supervised || parent() == runner {
        thread::sleep(Duration::from_millis(50));
    }
    process::exit(1);
}

#[cfg(unix)]
fn parent() -> u32 {
    std::os::unix::process::parent_id()
}

/// Windows sends Ctrl-C to every process of a console, and reports no change of parent.
#[cfg(not(unix))]
fn parent() -> u32 {
    0
}

/// Returns the exit code.
fn run(factory: Factory, input: &Path, report: Option<&Path>, plan: &[u64]) -> i32 {
    let result = fs::read_to_string(input)
        .map(|text| ArcStr::from(&text))
        .map_err(Box::from);
    let result = result.and_then(|input| match *plan {
        [generator, solver, slice] => sample(factory, &input, [generator, solver], slice),
        _ => solve(factory, &input),
    });
    let code = i32::from(result.is_err());
    let (words, text) = result.unwrap_or_else(|error| ("error".into(), explain(&*error)));
    match report {
        Some(report) => fs::write(report, format!("{words}\n{text}")).expect("cannot report"),
        None if code == 0 => println!("{text}"),
        None => eprintln!("error: {text}"),
    }
    code
}

fn explain(error: &dyn Error) -> String {
    match error.source() {
        Some(cause) => format!("{error}: {}", explain(cause)),
        None => error.to_string(),
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let start = Instant::now();
    let result = work();
    (result, (start.elapsed().as_nanos() as u64).max(1))
}

fn solve(factory: Factory, input: &ArcStr) -> Outcome<(String, String)> {
    // A process's first look at the clock and at the CPU is slow, and no work of the solver's.
    timed(|| ());
    #[cfg(target_arch = "x86_64")]
    black_box(std::arch::is_x86_feature_detected!("avx512f"));
    let (runner, generator_ns) = timed(|| factory(input.clone()));
    let runner = runner?;
    // Without a generator, the macros keep the input itself.
    let has_generator = Arc::<str>::strong_count(input.borrow()) == 1;
    let (answer, solver_ns) = timed(|| runner.try_run());
    let generator_ns = if has_generator { generator_ns } else { 0 };
    Ok((
        format!("answer {generator_ns} {solver_ns}"),
        answer?.to_string(),
    ))
}

fn sample(
    factory: Factory,
    input: &ArcStr,
    counts: [u64; 2],
    slice: u64,
) -> Outcome<(String, String)> {
    fn keep(answer: &dyn Display) {
        black_box(answer);
    }
    // Opaque, so that even whole-program optimisation cannot hoist the work out of the loops.
    let factory = black_box(factory);
    let (runner, first) = timed(|| factory(input.clone()));
    let runner = runner?;
    let generator = measure(counts[0], slice, Some(first), || {
        drop(black_box(factory(input.clone())))
    });
    let solver = measure(counts[1], slice, None, || black_box(&runner).bench(keep));
    Ok(("samples".into(), format!("{generator}\n{solver}")))
}

/// Takes `count` samples of about `slice` nanoseconds. `first` is a call already made.
fn measure(count: u64, slice: u64, first: Option<u64>, mut call: impl FnMut()) -> String {
    /// Beside a call this long, cold caches do not matter and a spare call does.
    const LONG: u64 = 50_000_000;

    let mut batch = |calls: u64| timed(|| (0..calls).for_each(|_| call())).1;
    let mut samples = Vec::new();
    let mut calls = 1;
    if count > 0 {
        let first = first.unwrap_or_else(|| batch(1));
        if first >= LONG {
            samples.push(first as f64);
        } else {
            // Finding the size of a batch is also the warm-up.
            let mut time = batch(calls);
            while time < slice / 2 {
                calls *= 2;
                time = batch(calls);
            }
            calls = (calls * slice / time).max(1);
        }
    }
    while (samples.len() as u64) < count {
        samples.push(batch(calls) as f64 / calls as f64);
    }
    samples.iter().map(|sample| format!("{sample} ")).collect()
}

/// Reports from the hook, not after unwinding, since a project may set `panic = "abort"`.
fn report_panics(report: PathBuf) {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let payload = info.payload();
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message
            .or_else(|| payload.downcast_ref::<&str>().copied())
            .unwrap_or("");
        let place = info.location().map(ToString::to_string).unwrap_or_default();

        let wants_backtrace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
        let unsolved = message.starts_with("not yet implemented");
        if thread::current().name() != Some(THREAD) || wants_backtrace && !unsolved {
            print(info);
        }
        // Joining a thread that panicked panics again, and says less.
        if message.ends_with("Any { .. }") || message == "a scoped thread panicked" {
            return;
        }
        // The standard library's line is of no use: the runner looks for the caller's.
        let in_std = place.starts_with("/rustc/")
            || place.contains("rustlib")
            || place.starts_with("library");
        let trace = if in_std {
            Backtrace::force_capture().to_string()
        } else {
            String::new()
        };
        let _ = fs::write(&report, format!("panic {place}\n{message}\0{trace}"));
    }));
}
