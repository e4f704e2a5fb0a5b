//! What the site says to an answer.

use super::html;
use crate::store::history::Verdict;

/// The shortest cool-down, for a reply that does not say how long it is.
const USUAL_WAIT: u64 = 60;

/// Waits are in seconds.
#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Right,
    Wrong(Rejection),
    /// Not judged.
    TooSoon {
        wait: u64,
    },
    /// Not judged: the part is solved already, or not open yet.
    WrongLevel,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Rejection {
    pub verdict: Verdict,
    /// The seconds of the cool-down that follows.
    pub wait: u64,
    /// The answer is the right one for another account's input.
    pub is_someone_elses: bool,
}

impl Reply {
    /// Returns `None` for a page that is not a verdict.
    pub fn parse(html: &str) -> Option<Self> {
        let document = html::parse(html);
        // An article with a class is the puzzle, whose text could say anything.
        let text = document
            .articles()
            .into_iter()
            .find(|article| article.class.is_empty())?
            .words();
        // The reply quotes our own answer, which could say anything, so the refusals come first.
        if text.contains("That's not the right answer") {
            let verdict = [
                ("your answer is too high", Verdict::TooHigh),
                ("your answer is too low", Verdict::TooLow),
            ];
            let verdict = verdict
                .into_iter()
                .find(|(marker, _)| text.contains(marker))
                .map_or(Verdict::Wrong, |found| found.1);
            let is_someone_elses = text.contains("the right answer for someone else");
            Some(Self::Wrong(Rejection {
                verdict,
                wait: cool_down(&text).unwrap_or(USUAL_WAIT),
                is_someone_elses,
            }))
        } else if text.contains("You gave an answer too recently") {
            Some(Self::TooSoon {
                wait: time_left(&text).unwrap_or(USUAL_WAIT),
            })
        } else if text.contains("You don't seem to be solving the right level") {
            Some(Self::WrongLevel)
        } else {
            (text.contains("That's the right answer")
                || text.contains("You've finished every puzzle"))
            .then_some(Self::Right)
        }
    }
}

/// Reads "please wait 5 minutes". The first cool-down is written "one minute", and gives `None`.
fn cool_down(text: &str) -> Option<u64> {
    let minutes = text.rsplit_once("lease wait ")?.1.split_once(" minute")?.0;
    Some(60 * u64::from(minutes.parse::<u16>().ok()?))
}

/// Reads "You have 4m 47s left to wait".
fn time_left(text: &str) -> Option<u64> {
    let amounts = text
        .split_once(" left to wait")?
        .0
        .rsplit_once("You have ")?
        .1;
    let seconds = |amount: &str| {
        let (number, unit) = [('h', 3600), ('m', 60), ('s', 1)]
            .into_iter()
            .find_map(|(letter, unit)| Some((amount.strip_suffix(letter)?, unit)))?;
        Some(unit * u64::from(number.parse::<u16>().ok()?))
    };
    amounts.split(' ').map(seconds).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page(text: &str) -> String {
        format!("<html><body><main><article><p>{text}</p></article></main></body></html>")
    }

    #[test]
    fn any_wait_is_read_whichever_units_it_has() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let units = [("h", 3600), ("m", 60), ("s", 1)]
                .map(|(letter, unit)| (random.bool(), random.u64(..60), letter, unit));
            let present = || units.iter().filter(|unit| unit.0);
            let amounts: Vec<String> = present()
                .map(|(_, number, letter, _)| format!("{number}{letter}"))
                .collect();
            let wait = present()
                .map(|(_, number, _, unit)| number * unit)
                .reduce(|a, b| a + b)
                .unwrap_or(USUAL_WAIT);
            let text = format!(
                "You gave an answer too recently.  You have {} left to wait.",
                amounts.join(" ")
            );
            assert_eq!(
                Reply::parse(&page(&text)),
                Some(Reply::TooSoon { wait }),
                "{text}"
            );
        }
    }

    #[test]
    fn a_page_cut_anywhere_before_its_end_is_no_verdict() {
        let whole = page("That&#39;s the  right <em>answer</em>!");
        assert_eq!(Reply::parse(&whole), Some(Reply::Right));
        for cut in 0..whole.find("</body>").unwrap() {
            assert_eq!(Reply::parse(&whole[..cut]), None, "{}", &whole[..cut]);
        }
    }

    #[test]
    fn neither_a_puzzle_nor_an_echo_can_pose_as_the_verdict() {
        assert_eq!(
            Reply::parse(
                "<main><article class=\"day-desc\">That's the right answer</article></main>"
            ),
            None
        );
        let quoting = page(
            "That's not the right answer. (You guessed <code>That's the right answer</code>.)",
        );
        assert!(matches!(Reply::parse(&quoting), Some(Reply::Wrong(_))));
    }
}
