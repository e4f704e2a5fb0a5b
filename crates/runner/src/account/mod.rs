//! What the site holds for the user's account, fetched and kept in the project.

pub mod download;
pub mod progress;
pub mod reading;
pub mod records;
