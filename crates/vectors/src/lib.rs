//! What the shipped days share, most of it for their vector code. A new day needs none of it.

mod compress;
mod padded;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
pub mod text;

pub use compress::compress_into;
pub use padded::{Batch, Padded, Window};

/// The most bytes in a vector.
pub const WIDEST: usize = 64;
