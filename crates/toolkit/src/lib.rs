//! What several of the shipped days share. A new day needs none of it.

mod batch;
mod error;
mod format;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use batch::{Batch, Window};
pub use error::InputError;
pub use format::Format;
pub use text::{BOM, content, filled_lines, lines, number};
