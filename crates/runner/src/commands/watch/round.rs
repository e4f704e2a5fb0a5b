//! One round: build the day, run it on its examples and its input, and hand over to the keys.
//!
//! The keys wait only for what the open part needs. The rest runs behind them: a part that is
//! already solved, and the examples that are only shown.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

use super::Session;
use super::results::{RoundResults, run_behind_keys};
use crate::base::error::Result;
use crate::base::puzzle::Part;
use crate::base::terminal::{keyboard, signals};
use crate::build::{Builder, BuiltDay, Profile};
use crate::commands::steps::fetching;
use crate::commands::steps::solving::{self, Solving};
use crate::project::{Need, Project};
use crate::report::{self, Format};
use crate::run::{Job, Outcome};
use crate::site::Site;
use crate::store::answers::Answers;
use crate::store::{Input, InputChoice, PuzzleFiles, Source};

impl Session {
    /// Returns when the next round is due. It fails only if the terminal is gone.
    pub(super) fn round(&mut self, project: &Project, reopened: Result<()>) -> Result<()> {
        let (prepared, was_stopped) = stoppable(|| {
            let day = reopened.and_then(|()| self.build(project));
            let day = day.inspect_err(|error| self.saves.follow_failure(error))?;
            self.load_inputs(&day).map(|inputs| (day, inputs))
        });
        match prepared {
            _ if was_stopped => {}
            Ok((day, inputs)) => return self.solve(&day, &inputs),
            Err(error) => report::error(&error),
        }
        // The keys and the countdown also work for a day that does not build.
        let puzzle_files = self.puzzle.map(|puzzle| PuzzleFiles::new(project, puzzle));
        let results = RoundResults {
            was_stopped,
            ..RoundResults::default()
        };
        self.handle_keys(puzzle_files.as_ref(), results)
    }

    fn build<'a>(&mut self, project: &'a Project) -> Result<BuiltDay<'a>> {
        let query = self.args.selection.query();
        let mut builder = Builder::new(project, self.args.settings.build_options(Profile::Release));
        let puzzle = builder.puzzle(query.year, query.day, Need::Solver)?;
        self.select(puzzle);
        let day = builder.day(puzzle, &query)?;
        self.saves.follow_build(&day);
        Ok(day)
    }

    /// The examples, and then the input if there is one to run on.
    fn load_inputs(&mut self, day: &BuiltDay) -> Result<Vec<Input>> {
        let puzzle_files = PuzzleFiles::of_day(day);
        let wants_own = self.input == InputChoice::Own && !self.runs_examples_alone;
        let lacks_own = || wants_own && self.locked.is_none() && !puzzle_files.has_input();
        let has_token = || !matches!(Site::if_logged_in(day.project), Ok(None));
        if lacks_own() && has_token() && self.downloads_tried.insert(day.puzzle) {
            fetching::input_if_possible(&puzzle_files)
                .unwrap_or_else(|error| report::error(&error));
        }
        self.saves.follow_inputs(&puzzle_files, &self.input);
        if lacks_own() {
            let misnamed = puzzle_files.refuse_misnamed_input();
            if misnamed.inspect_err(report::error).is_ok() {
                report::note(format!("{} has no input yet", day.puzzle));
                report::hint(report::inputs::advice(&puzzle_files));
            }
        }

        let mut inputs = puzzle_files.load_examples()?;
        inputs.retain(|example| self.runs_examples_alone || !example.is_placeholder());
        match &self.input {
            _ if self.runs_examples_alone => {}
            InputChoice::Given(source, params) => {
                inputs.retain(|example| example.source != *source);
                inputs.push(puzzle_files.load_given(source, params)?);
            }
            _ => inputs.extend(puzzle_files.load_own()?),
        }
        report::inputs::loaded(day, &inputs);
        Ok(inputs)
    }

    fn solve(&mut self, day: &BuiltDay, inputs: &[Input]) -> Result<()> {
        let puzzle_files = PuzzleFiles::of_day(day);
        let open = first_unsolved_part(day, &puzzle_files);
        let mut solving = self.args.settings.solving(Format::Watch, inputs);
        solving.unopened = (open == Some(Part::One)).then_some(Part::Two);

        let solved = (open == Some(Part::Two)).then_some(Part::One);
        let is_solved = |job: &Job| Some(job.solver.part) == solved;
        let holds_keys = |job: &Job| !is_solved(job) && (job.counts() || self.runs_examples_alone);
        let (mut first, mut later): (Vec<_>, Vec<_>) =
            Job::all(day, inputs).into_iter().partition(holds_keys);
        first.sort_by_key(|job| Some(job.solver.part) != open);
        later.sort_by_key(|job| Some(job.solver.part) != open);

        let (outcomes, was_stopped) = stoppable(|| self.run_until_saved(solving, &first));
        if self.saves.check().is_none() {
            // Shown any earlier, they could be lost above the solver's prints.
            report::compiler_warnings(std::slice::from_ref(day), Format::Watch);
            self.review_examples(day, inputs, &outcomes);
        }
        if outcomes.len() < first.len() {
            later.clear();
        }

        let is_given = matches!(self.input, InputChoice::Given(..)) && !self.runs_examples_alone;
        let (sender, receiver) = mpsc::channel();
        let results = RoundResults {
            input: inputs.last().filter(|input| is_given || !input.is_example),
            outcomes,
            was_stopped,
            behind_keys: Some((solving, receiver)),
        };
        let is_over = AtomicBool::new(false);
        thread::scope(|scope| {
            scope.spawn(|| run_behind_keys(&later, solved, solving.supervision, &is_over, sender));
            let result = self.handle_keys(Some(&puzzle_files), results);
            is_over.store(true, Relaxed);
            result
        })
    }

    fn run_until_saved(&mut self, solving: Solving, jobs: &[Job]) -> Vec<Outcome> {
        let outcomes = self.saves.while_solving(|is_saved| {
            let mut solving = solving;
            solving.supervision.cancel = Some(is_saved);
            solving.run(jobs)
        });
        let mut outcomes = outcomes.inspect_err(report::error).unwrap_or_default();
        // An answer is not to be sent before all its variants have run.
        if let Some(stopped) = jobs.get(outcomes.len()) {
            outcomes.retain(|outcome| !outcome.is_of(&stopped.input.source, stopped.solver.part));
        }
        outcomes
    }

    /// Settles the guesses, and says once how an example can differ from the real input.
    fn review_examples(&mut self, day: &BuiltDay, inputs: &[Input], outcomes: &[Outcome]) {
        let settled = solving::settle_guesses(&PuzzleFiles::of_day(day), outcomes);
        settled.unwrap_or_else(|error| report::warning(&error));
        self.saves.ignore_own_records();

        let differs = |outcome: &Outcome| {
            let has_file = matches!(outcome.input, Source::File(_));
            has_file && outcome.answer.is_some() && outcome.mismatch().is_some()
        };
        let could_use_params = day.krate.package.depends_on("toolkit")
            && inputs.iter().all(|input| input.params.is_empty());
        if could_use_params && !self.has_mentioned_params && outcomes.iter().any(differs) {
            self.has_mentioned_params = true;
            report::hint("an example with other constants can set them under [params]");
            report::hint("a solver reads one with `toolkit::param(\"size\", 71)`");
        }
    }
}

/// Does work that Ctrl-C stops without ending the session, and says whether it was stopped.
fn stoppable<T>(work: impl FnOnce() -> T) -> (T, bool) {
    if keyboard::is_present() {
        signals::catching_ctrl_c(|| (work(), signals::was_interrupted()))
    } else {
        (work(), false)
    }
}

/// The first of the day's selected parts that has neither a star nor a known answer.
fn first_unsolved_part(day: &BuiltDay, puzzle_files: &PuzzleFiles) -> Option<Part> {
    // Loading the input has already shown why one of these cannot be read.
    let history = puzzle_files.load_history().unwrap_or_default();
    let answers = Answers::load(&puzzle_files.answers()).unwrap_or_default();
    let is_known = |part| {
        answers
            .get(part)
            .is_some_and(|answer| history.rules_out(part, answer).is_none())
    };
    let is_open = |&part: &Part| day.has(part) && !history.has_star(part) && !is_known(part);
    Part::BOTH.into_iter().find(is_open)
}
