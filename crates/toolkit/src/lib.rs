//! What several of the shipped days share. A new day needs none of it.

mod error;
#[cfg(feature = "testing")]
pub mod testing;
mod text;

pub use error::InputError;
pub use text::{BOM, content};
