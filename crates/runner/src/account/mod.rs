//! What the site holds for the user's account, fetched and kept in the project.

mod clues;
pub mod day;
pub mod download;
pub mod guess;
pub mod leaderboard;
pub mod progress;
pub mod reading;
pub mod records;
pub mod unlock;
