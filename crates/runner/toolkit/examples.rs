//! What the tests from `test_examples!` do: run one solver on its day's examples.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, thread};

use crate::formats::answers::{self, Answers};
use crate::formats::decode::{decode, unify_line_ends};
use crate::formats::small;
use crate::param::TESTED_EXAMPLE;

/// As much as `cargo aoc` gives a solver, since deep recursion is common in these puzzles.
const STACK: usize = 512 << 20;

/// Examples take turns, since their parameters are global.
static TURN: Mutex<()> = Mutex::new(());

/// A generator followed by its solver.
type Solver = fn(&str) -> Result<String, Box<dyn Error>>;

/// Panics unless `solver` gives the answer of every example that has one for `part`.
#[track_caller]
pub fn test(crate_folder: &str, year: u32, day: u8, part: usize, solver: Solver) {
    let folder = format!("inputs/{year}/examples");
    let stem = format!("day{day:02}");
    let mut folders = Path::new(crate_folder).ancestors();
    let listing = folders.find_map(|root| fs::read_dir(root.join(&folder)).ok());
    let mut files: Vec<PathBuf> = (listing.into_iter().flatten())
        .map(|entry| entry.expect("cannot list the examples").path())
        .filter(|path| holds_examples(path, &stem))
        .collect();
    files.sort();
    assert!(!files.is_empty(), "there is no {folder}/{stem}.txt");

    let mut failures = Vec::new();
    for file in files {
        let examples =
            examples_in(&file).unwrap_or_else(|cause| panic!("{}: {cause}", file.display()));
        for (input, answers) in examples {
            let mut name = file.display().to_string();
            if name.ends_with(small::ENDING) {
                name += &format!(" {input:?}");
            }
            match answers.known[part - 1].as_deref() {
                Some(expected) => {
                    let result = run(solver, input, answers.params)
                        .and_then(|answer| compare(&answer, expected));
                    failures.extend(result.err().map(|failure| format!("{name}: {failure}")));
                }
                None => println!("{name} has no answer for part {part}"),
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Whether `path` is `STEM.txt`, `STEM-NAME.txt` or `STEM.small.toml`.
fn holds_examples(path: &Path, stem: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let rest = name.strip_prefix(stem).unwrap_or_default();
    rest == ".txt"
        || rest.starts_with('-') && rest.ends_with(".txt")
        || rest.strip_prefix('.') == Some(small::ENDING)
}

/// The input and the answers of each example in a file.
fn examples_in(file: &Path) -> Result<Vec<(String, Answers)>, String> {
    let text = read(file)?;
    if file.to_string_lossy().ends_with(small::ENDING) {
        return small::parse(&text);
    }
    let answers = answers::path_beside(file);
    let answers = if answers.exists() {
        read(&answers)
            .and_then(|text| Answers::parse(&text))
            .map_err(|cause| format!("in its answers file, {cause}"))?
    } else {
        Answers::default()
    };
    Ok(vec![(text, answers)])
}

fn compare(answer: &str, expected: &str) -> Result<(), String> {
    let answer = answers::tidy(answer);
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
    *TESTED_EXAMPLE.write().unwrap() = Some(params);
    let result = thread::Builder::new()
        .name("solver".into())
        .stack_size(STACK)
        .spawn(move || solver(&input).map_err(|error| error.to_string()))
        .expect("cannot start the solver's thread")
        .join();
    *TESTED_EXAMPLE.write().unwrap() = None;
    result.unwrap_or_else(|_| Err("the solver panicked".into()))
}
