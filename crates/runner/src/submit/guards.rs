//! Reasons, from a puzzle's history, to expect that an answer would only cost a penalty.

use crate::puzzle::{Part, UnixTime};
use crate::store::history::{History, Submission, Verdict};
use crate::ui;

pub fn objection(history: &History, part: Part, answer: &str, now: UnixTime) -> Option<String> {
    let number = |text: &str| text.parse::<i128>().ok();
    let rules_it_out = |earlier: &&Submission| match (
        earlier.verdict,
        number(answer).zip(number(&earlier.answer)),
    ) {
        (Verdict::TooHigh, Some((answer, bound))) => answer >= bound,
        (Verdict::TooLow, Some((answer, bound))) => answer <= bound,
        _ => false,
    };
    if let Some(earlier) = history.of(part).find(|earlier| earlier.answer == answer) {
        Some(format!(
            "{answer} was already judged: {}",
            earlier.verdict.in_words()
        ))
    } else if let Some(earlier) = history.of(part).find(rules_it_out) {
        Some(format!(
            "{answer} cannot be right, since {} was {}",
            earlier.answer,
            earlier.verdict.in_words()
        ))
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
