//! Running solvers, and judging what they give. Each solver runs in a process of its own, so that
//! whatever it does, it fails alone.

mod accept;
pub mod check;
mod failure;
mod job;
mod message;
mod outcome;
mod parallel;

pub use self::failure::Failure;
pub use self::job::{Job, unread_params};
pub use self::outcome::{
    Mismatch, Outcome, Status, agreed_guesses, disagreement, exit_code, is_no_number,
};
pub use self::parallel::{Pending, in_parallel};
