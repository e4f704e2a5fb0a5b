//! What the fast paths of the shipped days share. A new day needs none of it.

mod batch;
mod format;
#[cfg(feature = "testing")]
pub mod testing;

pub use batch::{Batch, Window};
pub use format::Format;
