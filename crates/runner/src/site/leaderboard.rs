//! Private leaderboards, fetched no more often than the site allows.
//!
//! They are kept beside the token rather than in the project. So other people's names stay out of
//! its repository, and the limit holds across projects and after `cargo clean`.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::base::error::{Error, Result};
use crate::base::files;
use crate::base::puzzle::{UnixTime, Year};
use crate::site::{self, Board, Site, token};

/// The site asks for at least this many seconds between two requests for a leaderboard.
const INTERVAL: u64 = 15 * 60;
const REMEMBERED_ID: &str = "last-id.json";

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    pub board: Board,
    pub fetched_at: UnixTime,
}

/// The ID of the leaderboard that was last shown.
pub fn remembered_id() -> Result<u64> {
    files::load_cache(&folder()?.join(REMEMBERED_ID)).ok_or_else(|| {
        Error::setup("no leaderboard has been named yet").hint(
            "run `cargo aoc leaderboard ID`, with the number at the end of the leaderboard's address",
        )
    })
}

/// The saved copy of a leaderboard, which is fetched anew if it is older than [`INTERVAL`].
pub fn latest(site: &Site, year: Year, id: u64) -> Result<Snapshot> {
    site::ensure_begun(year)?;
    let folder = folder()?;
    let _lock = files::lock(&folder.join("lock"), "command")?;
    // Some people keep their settings in git.
    files::create(&folder.join(".gitignore"), "*\n")?;
    let path = folder.join(format!("{year}-{id}.json"));
    let now = site::now();
    let snapshot = match files::load_cache::<Snapshot>(&path) {
        Some(saved) if now.abs_diff(saved.fetched_at) < INTERVAL => saved,
        _ => Snapshot {
            board: site.leaderboard(year, id)?,
            fetched_at: now,
        },
    };
    files::save_cache(&path, &snapshot)?;
    files::save_cache(&folder.join(REMEMBERED_ID), &id)?;
    Ok(snapshot)
}

fn folder() -> Result<PathBuf> {
    Ok(token::folder()?.join("leaderboards"))
}
