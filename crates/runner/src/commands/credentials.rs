//! `cargo aoc credentials`.

use std::io::{self, IsTerminal};
use std::path::Path;

use console::Term;

use clap::Args;

use crate::base::error::{Exit, FileContext, Result};
use crate::report;
use crate::site::token::{self, Token};

#[derive(Args)]
pub struct Credentials {
    /// The site's `session` cookie; `-` asks for it without showing it
    // Several words, so that a paste with spaces is not echoed in a usage error.
    pub token: Vec<String>,
}

pub fn credentials(args: &Credentials) -> Result<Exit> {
    let pasted = match args.token.join(" ").as_str() {
        "" => match Token::find()? {
            Some(token) => {
                report::out(format_args!(
                    "Token {} from {}",
                    token.masked(),
                    token.source()
                ));
                return Ok(Exit::Success);
            }
            None => ask()?,
        },
        "-" => ask()?,
        given => given.into(),
    };
    let token = Token::store(&pasted)?;
    report::out(format_args!(
        "Stored token {} in {}",
        token.masked(),
        token.source()
    ));
    if Token::from_variable().is_some() {
        report::note(format!("{} is set, and comes first", token::VARIABLE));
    }
    Ok(Exit::Success)
}

fn ask() -> Result<String> {
    let terminal = [Term::stderr(), Term::stdout()]
        .into_iter()
        .find(Term::is_term);
    let line = match terminal.filter(|_| io::stdin().is_terminal()) {
        Some(terminal) => terminal
            .write_str("Log in to adventofcode.com, and find its cookie `session` in your browser's developer tools.\nPaste it here (it stays hidden): ")
            .and_then(|()| terminal.read_secure_line()),
        None => io::stdin().lines().next().unwrap_or(Ok(String::new())),
    };
    Some(line.cannot("read", Path::new("standard input"))?)
        .filter(|line| !line.trim().is_empty())
        .ok_or_else(token::missing)
}
