//! A request that failed, with as much of its cause as callers act on.

use crate::base::error::Error;

pub struct RequestError {
    pub cause: Cause,
    pub error: Error,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The site says that the puzzle has not unlocked, though our clock says that it has.
    StillLocked,
    /// The request was turned away, probably because the token has expired.
    TokenRefused,
    /// The request never arrived, or was turned away for another reason.
    NotDelivered,
    /// Anything else. The site may have acted on the request.
    Other,
}

impl RequestError {
    pub(super) fn not_delivered(error: Error) -> Self {
        Self {
            cause: Cause::NotDelivered,
            error,
        }
    }
}

impl From<Error> for RequestError {
    fn from(error: Error) -> Self {
        Self {
            cause: Cause::Other,
            error,
        }
    }
}

impl From<RequestError> for Error {
    fn from(failure: RequestError) -> Self {
        failure.error
    }
}
