//! The steps that several commands take.

pub mod choosing;
pub mod fetching;
pub mod sending;
pub mod solving;
