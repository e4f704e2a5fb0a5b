//! Renaming files that another program may be using. xtask compiles this file too.

use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

/// Renames a file or a folder. Windows refuses that while another program, such as a virus
/// scanner, has the file open, so there we keep trying for two seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |cause: &io::Error| {
        matches!(
            cause.raw_os_error(),
            Some(ACCESS_DENIED | SHARING_VIOLATION)
        )
    };
    let retries = if cfg!(windows) { 100 } else { 0 };
    for _ in 0..retries {
        match fs::rename(from, to) {
            Err(cause) if is_in_use(&cause) => thread::sleep(Duration::from_millis(20)),
            result => return result,
        }
    }
    fs::rename(from, to)
}

/// Puts `new` in the place of `program`, which may be running, as may its earlier versions.
pub fn replace_program(new: &Path, program: &Path) -> io::Result<()> {
    // Windows lets a running program be renamed, but not replaced, so it moves to the first name
    // that is not in use.
    if cfg!(windows) && program.exists() {
        let mut names = (0..100).map(|number| program.with_extension(format!("old{number}")));
        names.find(|name| fs::rename(program, name).is_ok());
    }
    rename(new, program)
}
