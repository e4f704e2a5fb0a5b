//! `cargo aoc watch`: run the examples and then the input, on every save.

use std::collections::BTreeSet;
use std::path::Path;

use console::style;

use clap::Args;

use super::open;
use super::options::{Selection, Settings};
use crate::account::download;
use crate::cargo::Profile;
use crate::catalog::Catalog;
use crate::error::{Error, Exit, Result};
use crate::puzzle::Puzzle;
use crate::report::Format;
use crate::session::Inputs;
use crate::session::Runner;
use crate::store::Source;
use crate::watcher::{Saves, TICK};
use crate::{files, site, ui};

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn watch(args: &Watch) -> Result<Exit> {
    let mut saves = Saves::new(&open(&args.selection.which.scope)?);
    let given = match args.selection.input.as_deref().map(Source::given) {
        Some(Ok(Source::File(path))) => Some(path),
        Some(_) => {
            return Err(Error::setup("standard input cannot be watched").hint("give -i a file"));
        }
        None => None,
    };
    let mut downloads_tried = BTreeSet::new();
    loop {
        saves.begin_round();
        if let Err(error) = round(args, given.as_deref(), &mut saves, &mut downloads_tried) {
            ui::error(&error);
        }
        if saves.check().is_none() {
            ui::say(style("Waiting for a save; Ctrl-C stops").for_stderr().dim());
        }
        let saved = loop {
            match saves.poll() {
                Some(saved) => break files::show(saved),
                None => std::thread::sleep(TICK),
            }
        };
        ui::say(
            style(format!("\n── {saved} changed"))
                .for_stderr()
                .cyan()
                .bold(),
        );
    }
}

fn round(
    args: &Watch,
    given: Option<&Path>,
    saves: &mut Saves,
    downloads_tried: &mut BTreeSet<Puzzle>,
) -> Result<()> {
    let Watch {
        selection,
        settings,
    } = args;
    let project = open(&selection.which.scope).inspect_err(|error| saves.follow_failure(error))?;
    let day = Catalog::new(
        &project,
        selection.query(),
        settings.recipe(Profile::Release),
    )
    .one()
    .inspect_err(|error| saves.follow_failure(error))?;
    saves.follow_build(&project, &day);

    let inputs = Inputs::new(&project, &day, settings.verbose);
    // A download that failed is not tried again on every save.
    if !selection.example
        && given.is_none()
        && site::ensure_open(day.puzzle).is_ok()
        && downloads_tried.insert(day.puzzle)
    {
        download::fetch_if_possible(&inputs.files).unwrap_or_else(|error| ui::error(&error));
    }
    saves.follow_inputs(&inputs.files, given);
    saves.while_solving(|is_saved| {
        let mut runner = Runner::new(&project, settings.run_options(), Format::Lines);
        runner.supervision.cancel = Some(is_saved);
        if selection.example {
            return runner
                .each(&day, &inputs.chosen(&selection.input_choice())?)
                .map(drop);
        }
        runner.each(&day, &inputs.filled_examples()?)?;
        let input = match given {
            Some(path) => Some(inputs.load(Source::File(path.into()))?),
            None => inputs.own_if_present()?,
        };
        if input.is_none() {
            inputs.check_for_misnamed()?;
            ui::note(format!("{} has no input yet", day.puzzle));
            ui::hint(inputs.advice());
        }
        runner.each(&day, input.as_slice()).map(drop)
    })
}
