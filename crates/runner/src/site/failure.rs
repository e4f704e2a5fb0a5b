//! A request that failed, with as much of its cause as callers act on.

use crate::error::Error;

pub struct Failure {
    pub cause: Cause,
    pub error: Error,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The site says that the puzzle has not unlocked, though our clock says that it has.
    StillLocked,
    /// The request never arrived, or was turned away, as with a dead token.
    NotHeard,
    /// Anything else. The site may have acted on the request.
    Other,
}

impl Failure {
    pub(super) fn not_heard(error: Error) -> Self {
        Self {
            cause: Cause::NotHeard,
            error,
        }
    }

    pub fn is_still_locked(&self) -> bool {
        self.cause == Cause::StillLocked
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self {
            cause: Cause::Other,
            error,
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        failure.error
    }
}
