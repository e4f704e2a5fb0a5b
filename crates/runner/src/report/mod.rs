//! Printing. Results go to stdout; notes, errors and progress go to stderr.

pub mod bench;
pub mod check;
pub mod inputs;
pub mod leaderboard;
mod outcome;
mod sent;
mod summary;

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use console::style;

pub use self::outcome::{Format, still_running};
pub use self::sent::sent;
pub use self::summary::summary;
use crate::base::error::{Error, Exit};
use crate::base::{files, terminal, words};
use crate::build::BuiltDay;

pub fn out(line: impl Display) {
    // A reader that has had enough, such as `head`, is no failure. A full disk is.
    if let Err(cause) = write_line(io::stdout(), line)
        && cause.kind() != ErrorKind::BrokenPipe
    {
        error(&Error::setup(format!("cannot write the output: {cause}")));
        std::process::exit(Exit::Setup as i32);
    }
}

pub fn json(value: &impl serde::Serialize) {
    out(serde_json::to_string(value).expect("outcomes are plain data"));
}

pub fn say(line: impl Display) {
    let _ = write_line(io::stderr(), line);
}

/// Writes the line in one call. In pieces, it could be mixed with a solver's prints, and some
/// consoles garble a colour code that is split.
fn write_line(mut stream: impl Write, line: impl Display) -> io::Result<()> {
    terminal::wipe_progress();
    stream.write_all(format!("{line}\n").as_bytes())
}

/// Says something of little weight.
pub fn aside(line: impl Display) {
    say(style(line).for_stderr().dim());
}

/// Says what was done to a file.
pub fn did(verb: &str, path: &Path) {
    let verb = style(verb).for_stderr().green().bold();
    say(format_args!("{verb} {}", files::show(path)));
}

pub fn note(text: impl Display) {
    say(format_args!(
        "{} {text}",
        style("note:").for_stderr().cyan().bold()
    ));
}

pub fn hint(text: impl Display) {
    say(format_args!(
        "{} {text}",
        style("hint:").for_stderr().cyan().bold()
    ));
}

pub fn error(error: &Error) {
    explain(style("error:").for_stderr().red().bold(), error);
}

/// Shows an error that does not stop the command.
pub fn warning(error: &Error) {
    explain(style("warning:").for_stderr().yellow().bold(), error);
}

fn explain(label: impl Display, error: &Error) {
    if !error.output.is_empty() {
        say(format_args!("{}\n", error.output.trim_end()));
    }
    say(format_args!("{label} {}", error.message.trim_end()));
    error.hints.iter().for_each(hint);
}

/// Shows the compiler's warnings about days' crates: in full under `-v`, a line each under
/// `watch`, and otherwise as a count when they are new.
pub fn compiler_warnings(days: &[BuiltDay], format: Format) {
    for BuiltDay {
        krate, launcher, ..
    } in days
        .chunk_by(|a, b| a.krate == b.krate)
        .map(|days| &days[0])
    {
        let warnings = &launcher.warnings;
        if launcher.options.verbose {
            warnings.iter().for_each(|it| say(&it.in_full));
        } else if format == Format::Watch {
            warnings
                .iter()
                .for_each(|it| warning(&Error::setup(&it.summary)));
        } else if launcher.is_newly_compiled && !warnings.is_empty() {
            let count = words::count(warnings.len(), "warning");
            note(format!(
                "{} compiled with {count}; -v shows more",
                krate.name
            ));
        }
    }
}
