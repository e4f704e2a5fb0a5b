//! The command line.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};

use super::Cli;
use crate::base::puzzle::Day;
use crate::site::token;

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
    let is_token = |arg: &OsString| token::looks_like_one(&arg.to_string_lossy());
    if args.first()? != "credentials" && args.iter().any(is_token) {
        // Any other use could print the token, record it or send it as an answer.
        let advice =
            "an argument looks like the site's token, which only `cargo aoc credentials` takes";
        return Some(advice.into());
    }
    let word = args.first()?.to_string_lossy();
    if word == "run" {
        return Some("running a day needs no command: leave out `run`".into());
    } else if !word.starts_with('-') && word.contains(['.', '/', '\\']) {
        return Some(format!("an input needs its option: -i {word}"));
    }
    bare_day(args).map(|day| format!("a day needs its option: -d {day}"))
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
