//! Starting processes, which never inherit the site's token.

mod group;
mod relay;
mod scratch;
mod supervision;

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitCode, ExitStatus, Output, Stdio};
use std::{env, thread};

pub use self::relay::HeldPrints;
pub use self::scratch::Scratch;
pub use self::supervision::{Ending, Prints, Supervision, supervise};
use crate::base::error::{Error, Result};

/// The variable that may hold the site's token. No process that we start inherits it.
pub const TOKEN_VARIABLE: &str = "AOC_SESSION";

/// Cargo, as run from `folder`: that is where it looks for its configuration.
pub fn cargo(folder: &Path) -> Command {
    let program = env::var_os("CARGO").unwrap_or("cargo".into());
    let mut command = Command::new(&program);
    // sccache accepts a workspace wrapper only if this variable is set.
    command.current_dir(folder).env("CARGO", program);
    // Under the alias these describe the runner's package, and would make build scripts run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(name);
        }
    }
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(std::path::absolute) {
        command.env("CARGO_TARGET_DIR", target);
    }
    command
}

fn spawn(command: &mut Command) -> Result<Child> {
    command
        .env_remove(TOKEN_VARIABLE)
        .spawn()
        .map_err(|cause| failed(command, &cause))
}

fn failed(command: &Command, cause: &io::Error) -> Error {
    Error::setup(format!(
        "cannot run {}: {cause}",
        command.get_program().display()
    ))
}

/// Runs a command to its end and keeps what it prints.
pub fn output(command: &mut Command) -> Result<Output> {
    let child = spawn(
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped()),
    )?;
    child
        .wait_with_output()
        .map_err(|cause| failed(command, &cause))
}

/// Runs a command, handing over each line of its stdout as it comes. Its stderr is returned, or
/// with `show_stderr` goes straight to the user.
pub fn stream(
    command: &mut Command,
    show_stderr: bool,
    mut on_line: impl FnMut(&[u8]),
) -> Result<(ExitStatus, String)> {
    let stderr = if show_stderr {
        Stdio::inherit()
    } else {
        Stdio::piped()
    };
    let mut child = spawn(
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(stderr),
    )?;
    let stdout = child.stdout.take().expect("stdout is piped");
    let output = thread::scope(|scope| {
        let rest = scope.spawn(|| child.wait_with_output());
        BufReader::new(stdout)
            .split(b'\n')
            .map_while(Result::ok)
            .for_each(|line| on_line(&line));
        rest.join().expect("waiting does not panic")
    });
    let output = output.map_err(|cause| failed(command, &cause))?;
    Ok((
        output.status,
        String::from_utf8_lossy(&output.stderr).into_owned(),
    ))
}

/// Runs a command instead of this process.
pub fn hand_over(command: &mut Command) -> Result<ExitCode> {
    #[cfg(unix)]
    let result: io::Result<ExitStatus> = Err(std::os::unix::process::CommandExt::exec(command));
    #[cfg(not(unix))]
    let result = command.status();
    let status = result.map_err(|cause| failed(command, &cause))?;
    Ok(if status.success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// Shows a file in the user's browser, without waiting for that to close.
pub fn open_in_browser(path: &Path) -> Result<()> {
    let chosen = env::var("BROWSER")
        .ok()
        .filter(|browser| !browser.is_empty());
    let mut commands = chosen.map_or_else(
        || open::commands(path),
        |browser| vec![open::with_command(path, browser)],
    );
    for command in &mut commands {
        command.stdin(Stdio::null());
        command.stdout(Stdio::null()).stderr(Stdio::null());
        if spawn(command).is_ok() {
            return Ok(());
        }
    }
    Err(Error::setup("found no browser to open the report in"))
}

/// A command as the user would type it.
pub fn describe(command: &Command) -> String {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    words.map(quote).collect::<Vec<_>>().join(" ")
}

/// What to type before a command to set a variable for it.
pub fn describe_variable(name: &str, value: &str) -> String {
    if cfg!(windows) {
        format!("set \"{name}={value}\" && ")
    } else {
        format!("{name}={} ", quote(value.as_ref()))
    }
}

fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "/._-=:".contains(c);
    if word.chars().all(is_plain) {
        word.into_owned()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
