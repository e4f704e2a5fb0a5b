//! Bringing the answers files in line with what the site has said.

use super::PuzzleFiles;
use super::answers::{self, Answers};
use super::history::History;
use crate::base::error::Result;
use crate::base::puzzle::Part;

/// An answer in the answers file that had to give way to the accepted one.
pub struct Replaced {
    pub old: String,
    pub accepted: String,
}

impl PuzzleFiles<'_> {
    pub fn load_history(&self) -> Result<History> {
        History::load(&self.history())
    }

    pub fn save_history(&self, history: &History) -> Result<()> {
        self.store(&self.history(), history.to_toml().as_bytes())
    }

    /// Copies the accepted answers into the answers file, so that `check` guards them, and drops
    /// the guesses of the parts that have their star. It can be repeated after an interruption.
    pub fn apply_history(&self) -> Result<Vec<Replaced>> {
        let _lock = self.lock()?;
        let history = self.load_history()?;
        let mut replaced = Vec::new();
        for part in Part::BOTH
            .into_iter()
            .filter(|&part| history.has_star(part))
        {
            if let Some(accepted) = history.accepted(part).filter(|_| self.puzzle.has(part)) {
                replaced.extend(self.copy_accepted(part, accepted)?);
            }
            for example in self.example_files() {
                answers::drop_guess(&answers::path_beside(&example), part)?;
            }
        }
        Ok(replaced)
    }

    fn copy_accepted(&self, part: Part, accepted: &str) -> Result<Option<Replaced>> {
        let old = Answers::load(&self.answers())?.get(part).map(String::from);
        // A drawing with letters that we cannot read is the only thing that a run can match.
        let stays = |old: &str| old == accepted || answers::matches(old, accepted).is_none();
        if old.as_deref().is_some_and(stays) {
            return Ok(None);
        }
        answers::record(&self.answers(), part, Some(accepted))?;
        let accepted = accepted.into();
        Ok(old.map(|old| Replaced { old, accepted }))
    }
}
