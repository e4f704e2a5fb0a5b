//! The part of every launcher that never changes. The runner writes this file into the target
//! folder, where the project's own toolchain compiles it, so it must build with Rust 1.77.
//!
//! `LAUNCHER SOLVER INPUT` prints the solver's answer, which suits a debugger or a profiler.
//! The runner adds a `REPORT` file, and reads from it a line of words and then free text:
//!
//! | words | text |
//! | --- | --- |
//! | `answer GENERATOR_NS SOLVER_NS` (0 if there is no generator) | the answer |
//! | `error` | the error and its causes |
//! | `panic FILE:LINE:COLUMN`, which may have been caught | the message, a NUL, and perhaps a backtrace |
//! | `worker-panic FILE:LINE:COLUMN`, which ends the process | the same |
//! | `samples` | a line of nanoseconds per call for the generator, and one for the solver |
//!
//! Samples are asked for with three more arguments: how many of the generator, how many of the
//! solver, and the nanoseconds that each should last.

use std::any::Any;
use std::backtrace::Backtrace;
use std::borrow::Borrow;
use std::error::Error;
use std::fmt::Display;
use std::fs::File;
use std::hint::black_box;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{env, fs, panic, process, thread};

use aoc_runner::{ArcStr, Runner};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// What `#[aoc]` makes of a solver: a function that runs the generator and returns the rest.
pub type Factory = fn(ArcStr) -> Outcome<Box<dyn Runner>>;

/// Deep recursion is common in these puzzles. Only the pages in use cost memory.
const STACK: usize = 512 << 20;
/// How long a thread that finds its channel closed is held, for the solver to finish without it.
const GRACE: Duration = Duration::from_secs(1);

/// Set once the solver has given its result, which no other thread's panic can spoil any more.
static HAS_FINISHED: AtomicBool = AtomicBool::new(false);

static REPORT: Mutex<Report> = Mutex::new(Report {
    file: None,
    has_panic: false,
});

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

    let work = move || {
        if let Some(path) = report {
            Report::lock().file = Some(await_runner(&path).unwrap_or_else(|_| process::exit(1)));
            report_panics(!plan.is_empty());
        }
        finish(panic::catch_unwind(|| run(factory, &input, &plan)))
    };
    let thread = thread::Builder::new().name("solver".into());
    let thread = thread.stack_size(STACK).spawn(work);
    let _ = thread.expect("cannot start the solver's thread").join();
}

/// Opens the report, once the runner has put something in it. That is the runner's sign that this
/// process, and any that it starts, will end with the runner.
fn await_runner(report: &Path) -> io::Result<File> {
    while fs::metadata(report)?.len() == 0 {
        thread::sleep(Duration::from_micros(50));
    }
    File::options().write(true).open(report)
}

/// Returns the report's words and text.
fn run(factory: Factory, input: &Path, plan: &[u64]) -> Outcome<(String, String)> {
    let input = ArcStr::from(&fs::read_to_string(input)?);
    match *plan {
        [generator, solver, slice] => sample(factory, &input, [generator, solver], slice),
        _ => solve(factory, &input),
    }
}

fn finish(result: thread::Result<Outcome<(String, String)>>) {
    let (code, words, text) = match result {
        Ok(Ok((words, text))) => (0, words, text),
        Ok(Err(error)) => (1, "error".into(), explain(&*error)),
        Err(payload) => (101, "panic ".into(), message_of(&*payload).into()),
    };
    // The lock is held until the process ends, so that no other thread writes after this one.
    let mut report = Report::lock();
    match code {
        0 if report.file.is_none() => println!("{text}"),
        1 if report.file.is_none() => eprintln!("error: {text}"),
        // The hook has said more about the panic, unless the solver put its own hook in its place.
        101 if report.has_panic => {}
        _ => report.write(&words, &text),
    }
    process::exit(code);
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
    // The first reading of the clock and of the CPU's features is slow, so it is not timed.
    timed(|| ());
    #[cfg(target_arch = "x86_64")]
    black_box(std::arch::is_x86_feature_detected!("avx512f"));
    let (runner, generator_ns) = timed(|| factory(input.clone()));
    let runner = runner?;
    // Without a generator, the macros keep the input itself.
    let has_generator = Arc::<str>::strong_count(input.borrow()) == 1;
    let (answer, solver_ns) = timed(|| runner.try_run());
    let answer = answer?.to_string();
    HAS_FINISHED.store(true, SeqCst);
    let generator_ns = if has_generator { generator_ns } else { 0 };
    Ok((format!("answer {generator_ns} {solver_ns}"), answer))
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
    /// A call this long counts as a sample: cold caches hardly affect it, and a warm-up is slow.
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

/// The file that the runner reads. Each write replaces the one before.
struct Report {
    file: Option<File>,
    has_panic: bool,
}

impl Report {
    fn lock() -> MutexGuard<'static, Self> {
        REPORT.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write(&mut self, words: &str, text: &str) {
        let Some(file) = &mut self.file else { return };
        let emptied = file.set_len(0).and_then(|()| file.rewind());
        let contents = format!("{words}\n{text}");
        if let Err(cause) = emptied.and_then(|()| file.write_all(contents.as_bytes())) {
            let _ = file.set_len(0);
            let _ = writeln!(
                io::stderr(),
                "cannot write the solver's result to a temporary file: {cause}"
            );
            process::exit(1);
        }
    }

    fn write_panic(&mut self, word: &str, place: &str, message: &str) {
        // A line of the standard library is of no use, so the runner looks for the caller's.
        let in_std = place.starts_with("/rustc/")
            || place.contains("rustlib")
            || place.starts_with("library");
        let trace = in_std.then(|| Backtrace::force_capture().to_string());
        let text = format!("{message}\0{}", trace.unwrap_or_default());
        self.write(&format!("{word} {place}"), &text);
        self.has_panic = true;
    }
}

/// Reports panics from the hook, since nothing runs after it if the project sets `panic = "abort"`.
///
/// A panic on the solver's own thread counts only if the solver does not catch it. One on another
/// thread ends the process, since the answer could lack that thread's share of the work.
///
/// A channel often closes a moment before the solver returns, so a thread that panics over that is
/// held here first. If the solver finishes meanwhile, it cannot have noticed the panic.
fn report_panics(is_sampling: bool) {
    let solver = thread::current().id();
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        let message = message_of(info.payload());
        let is_worker = thread::current().id() != solver;
        let is_closed_channel = is_closed_channel(message);
        if is_worker && is_sampling {
            // The answer has been checked, and holding the threads of every call would pile them up.
            return;
        } else if is_worker && (is_closed_channel || HAS_FINISHED.load(SeqCst)) {
            thread::sleep(GRACE);
            if HAS_FINISHED.load(SeqCst) {
                return;
            }
        }

        let mut report = Report::lock();
        // An earlier panic of the solver's own may be what closed the channel.
        if !(is_worker && is_closed_channel && report.has_panic) {
            let word = if is_worker { "worker-panic" } else { "panic" };
            let place = info.location().map(ToString::to_string).unwrap_or_default();
            report.write_panic(word, &place, message);
        }
        let wants_backtrace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
        if wants_backtrace && !message.starts_with("not yet implemented") {
            print(info);
        }
        if is_worker {
            process::exit(101);
        }
    }));
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let literal = payload.downcast_ref::<&str>().copied();
    formatted.or(literal).unwrap_or("")
}

/// Whether a message ends as `unwrap` and `expect` show the error of a closed channel, from the
/// standard library or from crossbeam.
fn is_closed_channel(message: &str) -> bool {
    let errors = ["SendError { .. }", "\"SendError(..)\"", "RecvError"];
    let error = message.rsplit_once(": ").map(|(_, error)| error);
    error.is_some_and(|error| errors.contains(&error))
}
