//! The types and the plumbing that every other module uses.

pub mod error;
pub mod files;
pub mod process;
pub mod puzzle;
pub mod table;
pub mod terminal;
pub mod words;
