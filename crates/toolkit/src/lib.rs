//! Small helpers for writing a day.

mod error;
mod text;

pub use error::InputError;
pub use text::{BOM, content, filled_lines, lines, number};
