//! Reasons, from a puzzle's history, to expect that an answer would only cost a penalty.

use crate::puzzle::{Part, UnixTime};
use crate::store::history::History;
use crate::ui;

pub fn objection(history: &History, part: Part, answer: &str, now: UnixTime) -> Option<String> {
    if let Some(earlier) = history.rules_out(part, answer) {
        Some(earlier.against(answer))
    } else if part == Part::Two && history.accepted(Part::One) == Some(answer) {
        Some(format!("{answer} is the answer of part 1"))
    } else {
        let left = history
            .wait_until?
            .checked_sub(now)
            .filter(|&left| left > 0)?;
        Some(format!("the cool-down has {} left to wait", ui::wait(left)))
    }
}
