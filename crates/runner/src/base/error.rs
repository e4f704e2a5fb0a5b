//! What can go wrong, and the exit code that says so.

use std::fmt::Display;
use std::path::Path;

use super::files;

/// The exit codes. Where several apply, the highest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    /// A solver failed or was wrong, or an answer was not accepted.
    Failure = 1,
    /// The call or the set-up is wrong.
    Setup = 2,
    Build = 3,
    /// The site could not be reached, refused the token or gave no verdict.
    Site = 4,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error {
    pub exit: Exit,
    pub message: String,
    /// Another program's own words, shown above the message.
    pub output: String,
    /// What the user can do next.
    pub hints: Vec<String>,
}

impl Error {
    pub fn new(exit: Exit, message: impl Into<String>) -> Self {
        Self {
            exit,
            message: message.into(),
            output: String::new(),
            hints: Vec::new(),
        }
    }

    pub fn setup(message: impl Into<String>) -> Self {
        Self::new(Exit::Setup, message)
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn with_output(mut self, output: impl AsRef<[u8]>) -> Self {
        self.output = String::from_utf8_lossy(output.as_ref()).into_owned();
        self
    }
}

/// Names the file in an error about it.
pub trait FileContext<T> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T, E: Display> FileContext<T> for Result<T, E> {
    fn cannot(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::setup(format!("cannot {verb} {}: {cause}", files::show(path))))
    }
}
