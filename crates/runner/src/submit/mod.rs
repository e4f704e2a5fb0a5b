//! Whether an answer may be sent, and the exchange with the site that sends it.

mod candidate;
mod exchange;
mod refusal;

pub use self::candidate::{Candidate, ensure_own};
pub use self::exchange::{Exchange, Sent, open_part};
pub use self::refusal::Refusal;
