//! Small helpers for writing a day.
//!
//! - [`numbers()`] finds the integers in a text.
//! - [`param()`] reads a value that differs between an example and the real input.
//! - [`InputError`] points at the line that a parser refused.
//! - `test_examples!`, with the `examples` feature, makes `cargo test` check a day's examples.

mod error;
#[cfg(feature = "examples")]
#[doc(hidden)]
pub mod examples;
mod numbers;
mod param;

/// The runner compiles these files too, so `cargo test` and `cargo aoc check` always agree.
mod formats {
    #[cfg(feature = "examples")]
    pub mod answers;
    #[cfg(feature = "examples")]
    pub mod decode;
    #[cfg(feature = "examples")]
    pub mod small;
    pub mod variable;
}

pub use error::InputError;
pub use numbers::{Numbers, numbers};
pub use param::param;
#[cfg(feature = "examples")]
pub use toolkit_macros::test_examples;
