//! The line that shows the state and the keys.

use super::Screen;
use crate::account::unlock;
use crate::puzzle::{Part, Puzzle};
use crate::store::PuzzleFiles;
use crate::store::history::History;
use crate::{report, site, ui};

pub struct Status {
    puzzle: Option<Puzzle>,
    history: History,
    /// The part that the keys are about: the one that is watched, or else the open one.
    pub part: Part,
    answer: Option<String>,
}

impl Status {
    pub fn new(puzzle_files: Option<&PuzzleFiles>, watched: Option<Part>, screen: &Screen) -> Self {
        // The round has already shown why a history cannot be read.
        let history = puzzle_files.and_then(|files| History::load(&files.history()).ok());
        let history = history.unwrap_or_default();
        let part = watched.or(history.open_part()).unwrap_or(Part::Two);
        let is_open = |answer: &&str| {
            history.accepted(part).is_none() && history.rules_out(part, answer).is_none()
        };
        Self {
            puzzle: puzzle_files.map(|files| files.puzzle),
            answer: screen.answer(part).filter(is_open).map(report::short),
            history,
            part,
        }
    }

    pub fn line(&self) -> String {
        let Some(puzzle) = self.puzzle else {
            return fit("Waiting for a save", &["q quit"]);
        };
        let (day, part, stars) = (puzzle.day, self.part, self.history.stars());
        if let Some(left) = unlock::time_left(puzzle) {
            return fit(
                &format!("Day {day} opens in {}", ui::wait(left)),
                &["q quit"],
            );
        } else if stars == Part::BOTH.len() {
            return fit(&format!("Day {day} is solved **"), &["r read", "q quit"]);
        }
        let mut state = format!("Day {day} part {part}");
        if let Some(left) = self.history.cool_down(site::now()) {
            state += &format!(", cool-down {}", ui::wait(left));
        }
        let submit = match &self.answer {
            _ if !puzzle.has(part) => "s claim the last star".into(),
            Some(answer) => format!("s submit {answer}"),
            None => "s submit".into(),
        };
        fit(&state, &[&submit, "e example", "r read", "q quit"])
    }
}

/// Joins a state and keys. In a narrow terminal, the last keys lose their words.
pub fn fit(state: &str, keys: &[&str]) -> String {
    let line = |spelled_out: usize| {
        let (whole, rest) = keys.split_at(spelled_out);
        let letters: Vec<&str> = rest
            .iter()
            .filter_map(|key| key.split(' ').next())
            .collect();
        let letters = letters.join(" ");
        let mut pieces = [&[state], whole, &[&letters]].concat();
        pieces.retain(|piece| !piece.is_empty());
        pieces.join(" · ")
    };
    let fits =
        |line: &String| ui::width().is_none_or(|width| console::measure_text_width(line) < width);
    (1..=keys.len())
        .rev()
        .map(line)
        .find(fits)
        .unwrap_or_else(|| line(0))
}
