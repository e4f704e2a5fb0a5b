//! What several of the shipped days share. A new day needs none of it.

mod error;
mod fields;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use error::InputError;
pub use fields::{Fields, NO_DIGITS};
pub use text::{BOM, content, filled_lines, lines, number};
