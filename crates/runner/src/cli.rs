//! The command line.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use crate::commands::Cli;
use crate::puzzle::Day;

/// Parses the arguments, or exits with usage text.
pub fn parse(mut args: Vec<OsString>) -> Cli {
    // Cargo passes the name of its subcommand.
    if args.first().is_some_and(|first| first == "aoc") {
        args.remove(0);
    }
    // Options count on either side of a command, so the command moves to the front.
    if let Some(position) = command_position(&args) {
        args[..=position].rotate_right(1);
    }
    if let Some(advice) = advice_for(&args) {
        Cli::command()
            .error(ErrorKind::InvalidSubcommand, advice)
            .exit();
    }
    Cli::parse_from(std::iter::once("cargo-aoc".into()).chain(args))
}

/// Explains the slips that clap would word badly. The command, if there is one, comes first.
fn advice_for(args: &[OsString]) -> Option<String> {
    let word = args.first()?.to_string_lossy();
    if word != "credentials"
        && args
            .iter()
            .any(|arg| looks_like_token(&arg.to_string_lossy()))
    {
        // Any other use could print the token, record it or send it as an answer.
        Some(
            "an argument looks like the site's token, which only `cargo aoc credentials` takes"
                .into(),
        )
    } else if args.iter().any(|arg| arg == "--release") {
        Some("runs are optimised already: leave out --release".into())
    } else if let Some(day) = bare_day(args) {
        Some(format!("a day needs its option: -d {day}"))
    } else if word.starts_with('-') {
        None
    } else if word.contains(['.', '/', '\\']) {
        Some(format!("an input needs its option: -i {word}"))
    } else {
        let advice = match word.as_ref() {
            "run" => "running needs no command: leave out `run`",
            "test" => "the command for that is `check`",
            "login" => "the command for that is `credentials`",
            "download" => "the command for that is `input`",
            _ => return None,
        };
        Some(advice.into())
    }
}

/// A day that stands alone, or right after a command that takes no word of its own.
fn bare_day(args: &[OsString]) -> Option<&str> {
    let cli = Cli::command();
    let takes_no_word = |command: &clap::Command| command.get_positionals().next().is_none();
    let position = usize::from(
        cli.find_subcommand(args.first()?)
            .is_some_and(takes_no_word),
    );
    args.get(position)?
        .to_str()
        .filter(|word| word.parse::<Day>().is_ok())
}

/// A token has at least 64 hexadecimal digits, which is twice as many as the hashes that some
/// puzzles ask for. A path may hold such a name innocently.
fn looks_like_token(arg: &str) -> bool {
    let is_token = |digits: &str| digits.len() >= 64 && digits.contains(char::is_alphabetic);
    !arg.contains(['/', '\\']) && arg.split(|c: char| !c.is_ascii_hexdigit()).any(is_token)
}

/// The first word that is neither an option nor an option's value.
fn command_position(args: &[OsString]) -> Option<usize> {
    let cli = Cli::command();
    let valued = || {
        let commands = cli.get_subcommands().chain([&cli]);
        commands
            .flat_map(clap::Command::get_arguments)
            .filter(|option| option.get_action().takes_values())
    };
    let mut position = 0;
    loop {
        let word = args.get(position)?.to_string_lossy();
        let value_follows = if let Some(long) = word.strip_prefix("--") {
            valued().any(|option| option.get_long() == Some(long))
        } else if let Some(letters) = word.strip_prefix('-') {
            let first_valued =
                letters.find(|c| valued().any(|option| option.get_short() == Some(c)));
            first_valued.is_some_and(|index| index + 1 == letters.len())
        } else {
            return Some(position);
        };
        position += 1 + usize::from(value_follows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_definition_is_consistent() {
        Cli::command().debug_assert();
    }

    #[test]
    fn an_option_s_value_is_no_command() {
        let position =
            |line: &str| command_position(&line.split(' ').map(OsString::from).collect::<Vec<_>>());
        assert_eq!(position("-d 2 bench"), Some(2));
        assert_eq!(position("-d2 --part=1 bench"), Some(2));
        assert_eq!(position("-vi input bench"), Some(2));
        assert_eq!(position("--save-example 2 read"), Some(2));
        assert_eq!(position("--input input"), None);
    }
}
