//! One round of `watch`: the examples, then the real input.

use std::time::Duration;

use super::Runner;
use crate::catalog::BuiltDay;
use crate::error::Result;
use crate::solve::{Job, Outcome};
use crate::store::Input;
use crate::ui;

/// How long the real input waits for a solver on an example that has no answer for it. Such an
/// example may be meant for the other part, and then the solver may never end.
const BEFORE_INPUT: Duration = Duration::from_millis(200);
/// How long a solver that needed more than that gets after the real input.
const AFTER_INPUT: Duration = Duration::from_secs(5);

/// The outcomes of a round. A round that was cancelled has only those that came before.
#[derive(Default)]
pub struct Round {
    /// On the examples that suit their parts.
    pub examples: Vec<Outcome>,
    pub real: Vec<Outcome>,
}

impl Round {
    /// Leaves out a part that was only tried on the main example: a failure there proves nothing.
    fn add_example(&mut self, job: Job, outcome: Outcome) {
        if job.input.suits(job.solver.part) {
            self.examples.push(outcome);
        }
    }
}

impl Runner<'_> {
    /// Runs a day on its examples and then on `input`, and shows each outcome as it comes.
    pub fn round(
        &self,
        day: &BuiltDay,
        examples: &[Input],
        input: Option<&Input>,
    ) -> Result<Round> {
        let mut round = Round::default();
        let mut postponed = Vec::new();
        for (index, example) in examples.iter().enumerate() {
            self.introduce(example, examples.len() > 1);
            let mut previous = None;
            for job in Job::all(self.project, day, example) {
                let part = job.solver.part;
                let is_left_over = || !examples.iter().any(|other| other.suits(part));
                if !(example.suits(part) || index == 0 && is_left_over()) {
                    continue;
                }
                let may_hold_up = input.is_none() || example.expected(part).is_some();
                let patience = (!may_hold_up).then_some(BEFORE_INPUT);
                match self.run(job, patience, previous.as_ref())? {
                    Some(outcome) => round.add_example(job, previous.insert(outcome).clone()),
                    None => postponed.push(job),
                }
            }
        }
        if let Some(input) = input {
            round.real = self.each(day, std::slice::from_ref(input))?;
        }
        for job in postponed {
            match self.run(job, Some(AFTER_INPUT), None)? {
                Some(outcome) => round.add_example(job, outcome),
                None if self.supervision.is_cancelled() => break,
                None => ui::note(format!(
                    "part {} was stopped after {} s on {}, which has no answer for it; -e lets it run",
                    job.solver.part,
                    AFTER_INPUT.as_secs(),
                    job.input.name
                )),
            }
        }
        Ok(round)
    }
}
