//! What the tests from `test_examples!` do: run one solver on its day's examples.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, RwLock};
use std::{fs, thread};

use crate::answers::{self, Answers};
use crate::decode::{decode, unify_line_ends};
use crate::variable::param_variable;

/// As much as `cargo aoc` gives a solver, since deep recursion is common in these puzzles.
const STACK: usize = 512 << 20;

/// The parameters of the example that is running. They are global so that a solver's own threads
/// see them, which means that examples take turns.
static PARAMS: RwLock<Vec<(String, String)>> = RwLock::new(Vec::new());
static TURN: Mutex<()> = Mutex::new(());

/// A generator followed by its solver.
type Solver = fn(&str) -> Result<String, Box<dyn Error>>;

/// Panics unless `solver` gives the answer of every example that has one for `part`.
#[track_caller]
pub fn test(crate_folder: &str, year: u32, day: u8, part: usize, solver: Solver) {
    let folder = format!("inputs/{year}/examples");
    let stem = format!("day{day:02}");
    let examples = Path::new(crate_folder)
        .ancestors()
        .find_map(|root| fs::read_dir(root.join(&folder)).ok());
    let mut examples: Vec<PathBuf> = (examples.into_iter().flatten())
        .map(|entry| entry.expect("cannot list the examples").path())
        .filter(|path| is_example_of(path, &stem))
        .collect();
    examples.sort();
    assert!(!examples.is_empty(), "there is no {folder}/{stem}.txt");

    let failures: Vec<String> = examples
        .iter()
        .filter_map(|example| {
            let failure = check(example, part, solver).err()?;
            Some(format!("{}: {failure}", example.display()))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Whether `path` is `STEM.txt` or `STEM-NAME.txt`.
fn is_example_of(path: &Path, stem: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".txt")
        && (name == format!("{stem}.txt") || name.starts_with(&format!("{stem}-")))
}

fn check(example: &Path, part: usize, solver: Solver) -> Result<(), String> {
    let answers = answers::path_beside(example);
    let Answers { known, params, .. } = if answers.exists() {
        read(&answers)
            .and_then(|text| Answers::parse(&text))
            .map_err(|cause| format!("in its answers file, {cause}"))?
    } else {
        Answers::default()
    };
    let Some(expected) = &known[part - 1] else {
        println!("{} has no answer for part {part}", example.display());
        return Ok(());
    };
    let answer = answers::tidy(&run(solver, read(example)?, params)?);
    match answers::matches(&answer, expected) {
        Some(false) if answer.contains('\n') || expected.contains('\n') => {
            Err(format!("expected\n{expected}\nbut got\n{answer}"))
        }
        Some(false) => Err(format!("expected {expected}, but got {answer}")),
        Some(true) | None => Ok(()),
    }
}

fn read(path: &Path) -> Result<String, String> {
    let bytes = fs::read(path).map_err(|cause| cause.to_string())?;
    Ok(unify_line_ends(&decode(&bytes)?))
}

fn run(solver: Solver, input: String, params: Vec<(String, String)>) -> Result<String, String> {
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    *PARAMS.write().unwrap() = params;
    let result = thread::Builder::new()
        .name("solver".into())
        .stack_size(STACK)
        .spawn(move || solver(&input).map_err(|error| error.to_string()))
        .expect("cannot start the solver's thread")
        .join();
    PARAMS.write().unwrap().clear();
    result.unwrap_or_else(|_| Err("the solver panicked".into()))
}

/// A parameter of the running example. The environment has no say in tests.
pub(crate) fn param_text(name: &str) -> Option<String> {
    // The day's other tests may run meanwhile, on threads named like `tests::parses`.
    let thread = thread::current();
    if thread.name().is_some_and(|name| name.contains("::")) {
        return None;
    }
    let params = PARAMS.read().unwrap();
    let mut params = params.iter();
    let (_, text) = params.find(|(key, _)| param_variable(key) == param_variable(name))?;
    Some(text.clone())
}
