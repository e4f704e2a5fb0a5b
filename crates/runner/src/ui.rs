//! The terminal: results go to stdout; notes, errors and progress go to stderr.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use console::{Term, style};

use crate::error::{Error, Exit};
use crate::paths;

pub fn out(line: impl Display) {
    // A reader that has had enough, such as `head`, is no failure. A full disk is.
    if let Err(cause) = write_line(io::stdout(), line)
        && cause.kind() != ErrorKind::BrokenPipe
    {
        error(&Error::setup(format!("cannot write the output: {cause}")));
        std::process::exit(Exit::Setup as i32);
    }
}

pub fn say(line: impl Display) {
    let _ = write_line(io::stderr(), line);
}

/// Writes the line in one call. In pieces, it could be mixed with a solver's prints, and some
/// consoles garble a colour code that is split.
fn write_line(mut stream: impl Write, line: impl Display) -> io::Result<()> {
    wipe_progress();
    stream.write_all(format!("{line}\n").as_bytes())
}

/// Says what was done to a file.
pub fn did(verb: &str, path: &Path) {
    say(format_args!(
        "{} {}",
        style(verb).for_stderr().green().bold(),
        paths::show(path)
    ));
}

pub fn note(text: impl Display) {
    say(format_args!(
        "{} {text}",
        style("note:").for_stderr().cyan().bold()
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

pub fn hint(text: impl Display) {
    say(format_args!(
        "{} {text}",
        style("hint:").for_stderr().cyan().bold()
    ));
}

/// The width of stdout, if it is a terminal.
pub fn width() -> Option<usize> {
    io::stdout()
        .is_terminal()
        .then(|| Term::stdout().size().1.into())
}

static PROGRESS_IS_SHOWN: AtomicBool = AtomicBool::new(false);

/// Says what is going on, on a terminal only, until something else is printed.
pub fn progress(text: impl Display) {
    let terminal = Term::stderr();
    if terminal.is_term() && std::env::var_os("TERM").is_none_or(|name| name != "dumb") {
        wipe_progress();
        let text = text.to_string();
        let line =
            console::truncate_str(&text, usize::from(terminal.size().1).saturating_sub(1), "…");
        let _ = terminal.write_str(&style(line).for_stderr().dim().to_string());
        PROGRESS_IS_SHOWN.store(true, Relaxed);
    }
}

pub fn wipe_progress() {
    if PROGRESS_IS_SHOWN.swap(false, Relaxed) {
        let _ = Term::stderr().clear_line();
    }
}

/// Another program's coloured text, without the colours where stderr does not show them.
pub fn in_colour_if_shown(text: &str) -> String {
    if console::colors_enabled_stderr() {
        text.into()
    } else {
        console::strip_ansi_codes(text).into_owned()
    }
}

/// Drops control characters, which could drive the terminal, but keeps line ends and tabs.
pub fn printable(text: &str) -> String {
    text.chars()
        .filter(|&c| !c.is_control() || c == '\n' || c == '\t')
        .collect()
}

/// The start of a text, on one line.
pub fn brief(text: &str) -> String {
    let mut line = printable(
        &text
            .chars()
            .take_while(|&c| c != '\n')
            .take(72)
            .collect::<String>(),
    );
    if text.chars().nth(72).is_some() || text.contains('\n') {
        line.push('…');
    }
    line
}

/// `count(2, "day")` is "2 days".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn commas(items: impl IntoIterator<Item = impl Display>) -> String {
    items
        .into_iter()
        .map(|item| item.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

/// A short time in three digits: "1.25 µs".
pub fn nanoseconds(time: f64) -> String {
    scaled(time, &["ns", "µs", "ms", "s"])
}

/// A value in three digits and the unit that suits it, of units a thousand apart.
pub fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        value /= 1000.0;
        unit += 1;
    }
    format!("{} {}", three_digits(value), units[unit])
}

pub fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

/// A wait in its two largest units: "4m 47s".
pub fn wait(seconds: u64) -> String {
    match (
        seconds / 86_400,
        seconds / 3600 % 24,
        seconds / 60 % 60,
        seconds % 60,
    ) {
        (0, 0, 0, s) => format!("{s}s"),
        (0, 0, m, 0) => format!("{m}m"),
        (0, 0, m, s) => format!("{m}m {s}s"),
        (0, h, m, _) => format!("{h}h {m}m"),
        (d, h, ..) => format!("{d}d {h}h"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_keep_three_digits() {
        let shown = [4.0, 99.96, 999.6, 12_345.0, 2.5e12].map(nanoseconds);
        assert_eq!(shown, ["4.00 ns", "100 ns", "1.00 µs", "12.3 µs", "2500 s"]);
    }
}
