//! Running jobs for the user, and showing each outcome as it comes.

use crate::base::error::Result;
use crate::base::process::Supervision;
use crate::base::puzzle::Part;
use crate::build::Builder;
use crate::report::{self, Format};
use crate::run::{self, Job, Outcome, Status};
use crate::store::{PuzzleFiles, Source};

#[derive(Clone, Copy)]
pub struct Solving<'a> {
    pub format: Format,
    pub supervision: Supervision<'a>,
    pub has_several_examples: bool,
    /// A part that is not open yet, so that its `todo!()` is no news.
    pub unopened: Option<Part>,
}

impl Solving<'_> {
    /// Runs one day's jobs in order. If they are cancelled, it returns the outcomes so far.
    pub fn run(&self, jobs: &[Job]) -> Result<Vec<Outcome>> {
        let mut outcomes: Vec<Outcome> = Vec::new();
        for &job in jobs.iter().take_while(|_| !self.supervision.is_cancelled()) {
            self.announce(job)?;
            let outcome = self.with_overflow_line(job, job.solve(self.supervision)?);
            if !self.supervision.is_cancelled() {
                self.show(&outcome, outcomes.last());
                outcomes.push(outcome);
            }
        }
        for variants in outcomes.chunk_by(Outcome::is_variant_of) {
            let first = &variants[0];
            let disagreement = run::disagreement(variants, &first.input, first.solver.part);
            if let (Some(claims), None) = (disagreement, &first.expected) {
                report::note(claims);
            }
        }
        Ok(outcomes)
    }

    /// Under `-v`, shows the command of a job that is about to run.
    pub fn announce(&self, job: Job) -> Result<()> {
        if job.day.launcher.options.verbose {
            report::say(format_args!("$ {}", job.describe()?));
        }
        Ok(())
    }

    pub fn show(&self, outcome: &Outcome, previous: Option<&Outcome>) {
        if !(outcome.status == Status::Unsolved && self.unopened == Some(outcome.solver.part)) {
            self.format
                .show(outcome, previous, self.has_several_examples);
        }
    }

    /// Finds the user's line for an overflow inside `sum()`, which takes debug info. That makes
    /// every build slower, so it is added only now. The second run never gives an answer.
    pub fn with_overflow_line(&self, job: Job, mut outcome: Outcome) -> Outcome {
        let mut options = job.day.launcher.options.clone();
        if !outcome.is_overflow_without_line || !outcome.counts || options.debug_info {
            return outcome;
        }
        let title = outcome.title();
        report::note(format!(
            "{title} overflowed, and runs a second time to find the line"
        ));
        (options.debug_info, options.verbose) = (true, false);
        let mut silent = Supervision::SILENT;
        (silent.timeout, silent.cancel) = (self.supervision.timeout, self.supervision.cancel);
        let mut day = job.day.clone();
        let again = Builder::new(day.project, options)
            .launcher(day.krate)
            .and_then(|launcher| {
                day.launcher = launcher;
                Job { day: &day, ..job }.solve(silent)
            });
        let error = again.ok().and_then(|again| again.error);
        outcome.error = error
            .filter(|error| error.contains("overflow"))
            .or(outcome.error);
        outcome
    }
}

/// Records the guessed answers that the solvers have given too, and drops those of the parts that
/// have their star.
pub fn settle_guesses(puzzle_files: &PuzzleFiles, outcomes: &[Outcome]) -> Result<()> {
    for agreed in run::agreed_guesses(outcomes) {
        let (part, guess) = (agreed.solver.part, agreed.guess.as_deref());
        set_example_answer(puzzle_files, &agreed.input, part, guess)?;
    }
    if outcomes.iter().any(|outcome| outcome.guess.is_some()) {
        super::fetching::apply_history(puzzle_files);
    }
    Ok(())
}

/// Sets or clears an example's answer, and says so.
pub fn set_example_answer(
    puzzle_files: &PuzzleFiles,
    example: &Source,
    part: Part,
    answer: Option<&str>,
) -> Result<()> {
    puzzle_files.set_example_answer(example, part, answer)?;
    let change = match answer {
        Some(answer) => format!("Recorded part{part} = {answer} in"),
        None => format!("Cleared part{part} in"),
    };
    report::did(&change, &example.answers_file().unwrap_or_default());
    Ok(())
}
