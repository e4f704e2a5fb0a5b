//! What is said about inputs and examples as they are saved or loaded.

use super::{hint, note, out, say, warning};
use crate::base::error::Error;
use crate::base::{files, words};
use crate::build::BuiltDay;
use crate::run;
use crate::site::examples::Saved;
use crate::site::{self, token::Token};
use crate::store::{Input, PuzzleFiles, Replaced, answers};

/// Points out what is odd about the inputs that a day is about to run on.
pub fn loaded(day: &BuiltDay, inputs: &[Input]) {
    let puzzle_files = PuzzleFiles::of_day(day);
    for file in puzzle_files.misnamed_examples() {
        let (file, stem) = (files::show(&file), puzzle_files.stem());
        let message = format!("{file} is not taken for an example, because of its name");
        warning(&Error::setup(message).hint(format!(
            "a further example is {stem}-NAME.txt, and its answers are {stem}-NAME.answers.toml"
        )));
    }
    for input in inputs {
        if day.launcher.options.verbose {
            preview(input);
        }
        if input.text.is_empty() && input.answers.is_empty() {
            note(format!("{} is empty", input.source));
        }
        let may_keep_crs = day.krate.scan.mentions_carriage_return && !input.is_example;
        if may_keep_crs && files::line_end_of(input.text.as_bytes()) == "\r\n" {
            let (source, krate) = (&input.source, &day.krate.name);
            note(format!(
                "{source} keeps its CRLF line ends, since {krate} mentions \\r"
            ));
        }
        for name in run::unread_params(day, input) {
            let (source, krate) = (&input.source, &day.krate.name);
            let message = format!("{source} has the parameter `{name}`, which {krate} never names");
            warning(&Error::setup(message));
        }
    }
}

/// Shows enough of an input to tell whether it is the right one, and whole.
fn preview(Input { source, text, .. }: &Input) {
    let count = text.lines().count();
    let (bytes, lines) = (
        words::count(text.len(), "byte"),
        words::count(count, "line"),
    );
    say(format_args!("{source}: {bytes}, {lines}"));
    for (number, line) in (1..).zip(text.lines()) {
        if number <= 3 || number + 2 > count {
            say(format_args!("{number:>8} | {}", words::brief(line)));
        } else if number == 4 {
            say("       …");
        }
    }
}

/// How to come by a missing input.
pub fn advice(puzzle_files: &PuzzleFiles) -> String {
    let place = files::show(&puzzle_files.input);
    match site::ensure_open(puzzle_files.puzzle) {
        Ok(()) if matches!(Token::find(), Ok(Some(_))) => {
            format!("save your input as {place}, or download it with `cargo aoc input`")
        }
        Ok(()) => format!("save your input as {place}, or log in with `cargo aoc credentials`"),
        Err(closed) => format!("{}; its input goes in {place}", closed.message),
    }
}

pub fn downloaded(puzzle_files: &PuzzleFiles) {
    let input = &puzzle_files.input;
    super::did("Downloaded", input);
    if puzzle_files.is_input_exposed() {
        let folder = files::show(input.parent().unwrap_or(input));
        note(format!(
            "git would track {}, which should stay private",
            files::show(input)
        ));
        hint(format!("add {folder}/day* to .gitignore"));
    }
}

pub fn saved_example(
    Saved {
        block,
        file,
        is_new,
        guesses,
    }: &Saved,
) {
    if *is_new {
        out(format_args!("Saved block {block} as {}", files::show(file)));
    }
    for (part, guess) in guesses {
        out(format_args!(
            "Guessed that block {block} gives {guess} in part {part}"
        ));
    }
    if *is_new && guesses.is_empty() {
        note(format!(
            "its answers go in {}",
            files::show(&answers::path_beside(file))
        ));
    }
}

pub fn replaced_answer(puzzle_files: &PuzzleFiles, Replaced { old, accepted }: &Replaced) {
    let file = files::show(&puzzle_files.answers());
    let line_end = if old.contains('\n') { "\n" } else { "" };
    note(format!(
        "{file} had the answer {line_end}{old}{line_end}, which the accepted {accepted} replaces"
    ));
}
