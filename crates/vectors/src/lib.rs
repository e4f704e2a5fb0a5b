//! What the fast paths of the shipped days share. A new day needs none of it.

mod bits;
mod compress;
mod padded;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use bits::bits_of;
pub use compress::compress_into;
pub use padded::{Batch, Padded, Window};

/// The most bytes in a vector.
pub const WIDEST: usize = 64;
