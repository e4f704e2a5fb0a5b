//! A private leaderboard, as the site sends it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::puzzle::{Day, Part, UnixTime};

const LONGEST_NAME: usize = 40;

#[derive(Serialize, Deserialize)]
pub struct Board {
    pub members: BTreeMap<String, Member>,
}

#[derive(Serialize, Deserialize)]
pub struct Member {
    id: u64,
    name: Option<String>,
    pub local_score: u64,
    pub last_star_ts: UnixTime,
    completion_day_level: BTreeMap<Day, BTreeMap<u8, Star>>,
}

#[derive(Serialize, Deserialize)]
struct Star {
    get_star_ts: UnixTime,
}

impl Member {
    /// The name as one short line, without anything that a terminal would obey.
    pub fn name(&self) -> String {
        let turns_text = |c: char| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let name = self.name.as_deref().unwrap_or_default();
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        let name: String = name
            .chars()
            .filter(|&c| !c.is_control() && !turns_text(c))
            .collect();
        if name.trim().is_empty() {
            format!("(anonymous user #{})", self.id)
        } else {
            console::truncate_str(&name, LONGEST_NAME, "…").into_owned()
        }
    }

    /// When the member earned a star, if they have.
    pub fn solved_at(&self, day: Day, part: Part) -> Option<UnixTime> {
        let star = self.completion_day_level.get(&day)?.get(&part.into())?;
        Some(star.get_star_ts)
    }
}
