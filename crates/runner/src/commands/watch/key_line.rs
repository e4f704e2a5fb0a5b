//! The line that shows the state and the keys.

use super::results::RoundResults;
use crate::base::puzzle::{Part, Puzzle};
use crate::base::{terminal, words};
use crate::run::{Outcome, Status};
use crate::site::{self, download, unlock};
use crate::store::history::History;
use crate::store::{PuzzleFiles, answers};

pub struct KeyLine {
    puzzle: Option<Puzzle>,
    history: History,
    /// The part that the keys are about: the one that is watched, or else the open one.
    pub part: Part,
    runs_examples_alone: bool,
    /// The page of a year's last day says that other stars are missing.
    lacks_stars: bool,
}

impl KeyLine {
    pub fn new(
        puzzle_files: Option<&PuzzleFiles>,
        watched: Option<Part>,
        runs_examples_alone: bool,
    ) -> Self {
        // The round has already shown why a history cannot be read.
        let history = puzzle_files.and_then(|files| files.load_history().ok());
        let history = history.unwrap_or_default();
        let part = watched.or(history.open_part()).unwrap_or(Part::Two);
        let last_day = puzzle_files.filter(|files| !files.puzzle.has(part));
        Self {
            puzzle: puzzle_files.map(|files| files.puzzle),
            history,
            part,
            runs_examples_alone,
            lacks_stars: last_day
                .and_then(download::kept_page)
                .is_some_and(|page| page.lacks_stars()),
        }
    }

    pub fn text(&self, results: &RoundResults) -> String {
        let Some(puzzle) = self.puzzle else {
            return fit("Waiting for a save", &["q quit"]);
        };
        let Self { part, history, .. } = self;
        let day = puzzle.day;
        let switch = if self.runs_examples_alone {
            "x with input"
        } else {
            "x examples only"
        };
        if let Some(left) = unlock::time_left(puzzle) {
            return fit(
                &format!("Day {day} opens in {}", words::wait(left)),
                &["q quit"],
            );
        } else if history.has_star(Part::Two) {
            return fit(
                &format!("Day {day} is solved **"),
                &[switch, "r read", "q quit"],
            );
        } else if self.lacks_stars {
            return fit(
                &format!("Day {day}: the last star needs all the others"),
                &["r read", "q quit"],
            );
        } else if !puzzle.has(*part) {
            return fit(
                &format!("Day {day}"),
                &["s claim the last star", "r read", "q quit"],
            );
        }

        let mut state = format!("Day {day} part {part}");
        if let Some(left) = history.cool_down(site::now()) {
            state += &format!(", cool-down {}", words::wait(left));
        }
        // The template's `todo!()` is no failure, unless the input has an answer to send.
        let is_news = |outcome: &Outcome| {
            outcome.status != Status::Unsolved || results.answer(*part).is_some()
        };
        let of_part = results
            .outcomes
            .iter()
            .filter(|outcome| outcome.solver.part == *part && is_news(outcome));
        if results.was_stopped && results.answer(*part).is_none() {
            state += " · stopped";
        }
        state.extend(of_examples(&Vec::from_iter(of_part)).map(|verdict| format!(" · {verdict}")));
        let is_open = |answer: &&str| {
            !answer.is_empty()
                && !history.has_star(*part)
                && history.rules_out(*part, answer).is_none()
        };
        let submit = match results.answer(*part).filter(is_open) {
            Some(answer) if answer.contains('\n') && answers::letters(answer).is_none() => {
                "s submit".into()
            }
            Some(answer) => format!("s submit {}", answers::on_one_line(answer)),
            None => "s submit".into(),
        };
        let keys = [&submit, "a answer", "e example", switch, "r read", "q quit"];
        fit(&state, &keys[usize::from(self.runs_examples_alone)..])
    }
}

/// Whether a part's examples pass, and if not, what the first that fails gave and should give.
fn of_examples(outcomes: &[&Outcome]) -> Option<String> {
    let is_checked = |outcome: &&&Outcome| outcome.example && outcome.is_as_wanted().is_some();
    let mut examples = Vec::from_iter(outcomes.iter().filter(is_checked).map(|it| &it.input));
    examples.dedup();
    if let Some(mismatch) = outcomes.iter().find_map(|outcome| outcome.mismatch()) {
        let name = match examples.len() {
            1 => "example".into(),
            _ => mismatch.example.short_name(),
        };
        let guessed = if mismatch.is_guess {
            "the guessed "
        } else {
            ""
        };
        return Some(format!(
            "{name} gave {}, not {guessed}{}",
            mismatch.gave, mismatch.wanted
        ));
    }
    match examples.len() {
        _ if outcomes.is_empty() => None,
        0 => Some("no example checked".into()),
        1 => Some("example passes".into()),
        count => Some(format!("{count} examples pass")),
    }
}

/// Joins a state and keys. In a narrow terminal, the last keys lose their words.
pub fn fit(state: &str, keys: &[&str]) -> String {
    let line = |spelled_out: usize| {
        let (whole, rest) = keys.split_at(spelled_out);
        let letters = Vec::from_iter(rest.iter().filter_map(|key| key.split(' ').next())).join(" ");
        let mut pieces = [&[state], whole, &[&letters]].concat();
        pieces.retain(|piece| !piece.is_empty());
        pieces.join(" · ")
    };
    let fits = |line: &String| {
        terminal::width().is_none_or(|width| console::measure_text_width(line) < width)
    };
    (1..=keys.len())
        .rev()
        .map(line)
        .find(fits)
        .unwrap_or_else(|| line(0))
}
