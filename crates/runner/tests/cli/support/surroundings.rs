//! What a test does on a machine that lacks something that it needs.

use std::io::{self, Write};
use std::process::Command;
use std::thread;

/// Says that the running test leaves something untried. Unlike `eprintln!`, this is also shown
/// when the test passes.
pub fn skip(reason: &str) {
    let thread = thread::current();
    let test = thread.name().unwrap();
    let note = format!("skipped in {test}: {reason}\n");
    io::stderr().write_all(note.as_bytes()).unwrap();
}

/// Returns true, and says so, if `program` is not installed.
pub fn lacks(program: &str) -> bool {
    let is_missing = Command::new(program).arg("--version").output().is_err();
    if is_missing {
        skip(&format!("{program} is not installed"));
    }
    is_missing
}
