//! What the site holds for the user's account, fetched and kept in the project.

mod clues;
pub mod day;
pub mod download;
#[allow(dead_code)]
pub mod guess;
pub mod leaderboard;
pub mod progress;
pub mod reading;
pub mod records;
#[allow(dead_code)]
pub mod unlock;
