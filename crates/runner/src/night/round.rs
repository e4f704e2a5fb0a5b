//! One round: build the day, and run it on its examples and its input.

use std::sync::atomic::AtomicBool;

use super::{Night, Plan};
use crate::account::{download, guess, unlock};
use crate::catalog::{BuiltDay, Catalog};
use crate::error::Result;
use crate::project::Project;
use crate::puzzle::{Part, Puzzle};
use crate::report::Format;
use crate::session::{InputChoice, Inputs, Runner};
use crate::site::Site;
use crate::solve::Outcome;
use crate::store::{Input, PuzzleFiles};
use crate::ui;

/// What the latest round has shown.
#[derive(Default)]
pub struct Screen {
    /// What it ran on after the examples.
    pub input: Option<Input>,
    pub outcomes: Vec<Outcome>,
}

impl Screen {
    /// A part's answer for the input.
    pub fn answer(&self, part: Part) -> Option<&str> {
        let name = &self.input.as_ref()?.name;
        self.outcomes
            .iter()
            .filter(|outcome| outcome.solver.part == part && outcome.input == *name)
            .find_map(|outcome| outcome.answer.as_deref())
    }
}

impl Plan {
    pub(super) fn build<'a>(&self, project: &'a Project) -> Result<BuiltDay<'a>> {
        Catalog::new(project, self.query.clone(), self.recipe.clone()).one()
    }
}

impl Night {
    /// Shows whatever goes wrong. If the project cannot be opened again, it stays as it was.
    pub(super) fn round(&mut self, project: &mut Project) -> Screen {
        self.saves.begin_round();
        let opened = Project::open(self.plan.manifest.as_deref()).map(|fresh| *project = fresh);
        let screen = match opened.and_then(|()| self.plan.build(project)) {
            Ok(day) => {
                self.saves.follow_build(project, &day);
                self.turn_to(day.puzzle);
                self.run(project, &day)
            }
            Err(error) => {
                self.saves.follow_failure(&error);
                // The keys and the countdown also work for a day that does not build.
                self.turn_to_likely_puzzle(project);
                Err(error)
            }
        };
        screen.inspect_err(ui::error).unwrap_or_default()
    }

    /// Chooses the puzzle from the source code, without building it.
    pub(super) fn turn_to_likely_puzzle(&mut self, project: &Project) {
        let query = &self.plan.query;
        if let Ok(year) = project.year(query.year)
            && let Some(day) = query.day.or_else(|| project.days(year).pop_last())
        {
            self.turn_to(Puzzle { year, day });
        }
    }

    pub(super) fn turn_to(&mut self, puzzle: Puzzle) {
        let is_awaited = self.awaited == Some(puzzle) || unlock::time_left(puzzle).is_some();
        self.awaited = is_awaited.then_some(puzzle);
        self.puzzle = Some(puzzle);
    }

    fn run(&mut self, project: &Project, day: &BuiltDay) -> Result<Screen> {
        let inputs = Inputs::new(project, day, self.plan.options.verbose);
        self.download(&inputs.files)
            .unwrap_or_else(|error| ui::error(&error));
        self.saves
            .follow_inputs(&inputs.files, self.given.as_deref());

        let (plan, is_locked) = (&self.plan, self.awaited.is_some());
        let solve = |is_saved: &AtomicBool| {
            let mut runner = Runner::new(project, plan.options, Format::Lines);
            runner.supervision.cancel = Some(is_saved);
            let input = match plan.input {
                InputChoice::Own => inputs.own_if_present()?,
                InputChoice::Given { .. } => inputs.chosen(&plan.input)?.pop(),
                InputChoice::Examples => {
                    let outcomes = runner.each(day, &inputs.chosen(&plan.input)?)?;
                    return Ok(Screen {
                        input: None,
                        outcomes,
                    });
                }
            };
            let round = runner.round(day, &inputs.filled_examples()?, input.as_ref())?;
            if input.is_none() && !is_locked {
                inputs.check_for_misnamed()?;
                ui::note(format!("{} has no input yet", day.puzzle));
                ui::hint(inputs.advice());
            }
            let outcomes = [round.examples, round.real].concat();
            Ok(Screen { input, outcomes })
        };
        let mut screen: Screen = self.saves.while_solving::<Result<_>>(solve)?;
        self.settle_guesses(&inputs.files, &mut screen);
        Ok(screen)
    }

    fn download(&mut self, puzzle_files: &PuzzleFiles) -> Result<()> {
        let is_wanted = self.plan.input == InputChoice::Own && self.awaited.is_none();
        if is_wanted
            && !puzzle_files.has_input()
            && Site::if_logged_in(puzzle_files.project)?.is_some()
            && self.downloads_tried.insert(puzzle_files.puzzle)
        {
            download::fetch_if_possible(puzzle_files)?;
        }
        Ok(())
    }

    /// Compares the guessed answers with the results, unless a file has been saved since the run.
    pub(super) fn settle_guesses(&mut self, puzzle_files: &PuzzleFiles, screen: &mut Screen) {
        let has_guess = screen
            .outcomes
            .iter()
            .any(|outcome| outcome.guess.is_some());
        if has_guess && self.saves.check().is_none() {
            let settle = || guess::settle(puzzle_files, &mut screen.outcomes);
            let settled = self.saves.while_recording(settle);
            settled.unwrap_or_else(|error| ui::warning(&error));
        }
    }
}
