//! Private leaderboards, fetched no more often than the site allows.
//!
//! They are kept beside the token rather than in the project. So other people's names stay out of
//! its repository, and the limit holds across projects and after `cargo clean`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{UnixTime, Year};
use crate::base::{files, words};
use crate::site::{self, Board, Site, token};

/// The site asks for at least this many seconds between two requests for a leaderboard.
const INTERVAL: u64 = 15 * 60;
const REMEMBERED_ID: &str = "last-id.json";

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub board: Board,
    pub fetched_at: UnixTime,
}

/// What is kept of one leaderboard in one year.
#[derive(Default, Serialize, Deserialize)]
struct Kept {
    asked_at: UnixTime,
    /// If that request failed, the digest of the token that it used.
    failed_with: Option<String>,
    snapshot: Option<Snapshot>,
}

/// The ID of the leaderboard that was last shown.
pub fn remembered_id() -> Result<u64> {
    files::load_cache(&folder()?.join(REMEMBERED_ID)).ok_or_else(|| {
        Error::setup("no leaderboard has been named yet").hint(
            "run `cargo aoc leaderboard ID`, with the number at the end of the leaderboard's address",
        )
    })
}

/// The newest state of a leaderboard that we may have. If the site fails, an older one will do,
/// and comes with the error.
pub fn latest(site: &Site, year: Year, id: u64) -> Result<(Snapshot, Option<Error>)> {
    site::ensure_begun(year)?;
    let folder = folder()?;
    let _lock = files::lock(&folder.join("lock"), "command")?;
    // Some people keep their settings in git.
    files::create(&folder.join(".gitignore"), "*\n")?;
    let path = folder.join(format!("{year}-{id}.json"));
    let mut kept: Kept = files::load_cache(&path).unwrap_or_default();
    let save =
        |kept: &Kept| files::replace(&path, serde_json::to_vec(kept).expect("it is plain data"));

    let (now, token) = (site::now(), site.token_digest());
    let wait = INTERVAL.saturating_sub(now.abs_diff(kept.asked_at));
    let is_token_renewed = kept.failed_with.as_ref().is_some_and(|old| *old != token);
    let mut failure = None;
    if wait == 0 || is_token_renewed {
        // The request is noted first, so that it counts however it ends.
        (kept.asked_at, kept.failed_with) = (now, Some(token));
        save(&kept)?;
        match site.leaderboard(year, id) {
            Ok(board) => {
                kept.snapshot = Some(Snapshot {
                    board,
                    fetched_at: now,
                });
                kept.failed_with = None;
                save(&kept)?;
            }
            Err(error) if kept.snapshot.is_some() => failure = Some(error),
            Err(error) => return Err(error),
        }
    }
    let snapshot = kept.snapshot.ok_or_else(|| {
        let message = format!(
            "the last request for leaderboard {id} failed, and the site allows one in 15 minutes"
        );
        Error::new(Exit::Site, message).hint(format!("try again in {}", words::wait(wait)))
    })?;
    files::replace(&folder.join(REMEMBERED_ID), id.to_string())?;
    Ok((snapshot, failure))
}

fn folder() -> Result<PathBuf> {
    Ok(token::folder()?.join("leaderboards"))
}
