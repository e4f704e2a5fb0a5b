//! What a test does on a machine that lacks something that it needs.

use std::io::{self, Write};
use std::process::Command;
use std::{env, thread};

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

/// Returns true, and says so, under Wine, which lacks this `ability` of Windows.
pub fn wine_lacks(ability: &str) -> bool {
    // Wine sets this variable for every program that it runs.
    let is_wine = cfg!(windows) && env::var_os("WINECONFIGDIR").is_some();
    if is_wine {
        skip(&format!("Wine cannot {ability}"));
    }
    is_wine
}

/// Returns true, and says so, if Cargo is too old for `include` in its configuration.
pub fn cargo_lacks_include() -> bool {
    let output = Command::new(env!("CARGO")).arg("-V").output().unwrap();
    let version = String::from_utf8(output.stdout).unwrap();
    let minor: u32 = version.split('.').nth(1).unwrap().parse().unwrap();
    let is_too_old = minor < 94;
    if is_too_old {
        skip("Cargo ignores `include` in its configuration before version 1.94");
    }
    is_too_old
}
