//! `cargo aoc watch`: run the examples and then the input, on every save.

use std::collections::BTreeSet;
use std::sync::atomic::Ordering::Relaxed;

use console::style;

use clap::Args;

use super::open;
use super::options::{Selection, Settings};
use crate::cargo::Profile;
use crate::catalog::Catalog;
use crate::error::{Error, Exit, Result};
use crate::puzzle::Puzzle;
use crate::report::Format;
use crate::session::Inputs;
use crate::session::Runner;
use crate::store::{Source, answers};
use crate::watcher::Saves;
use crate::{files, site, ui};

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn watch(args: &Watch) -> Result<Exit> {
    let mut saves = Saves::new(&open(&args.selection.which.scope)?)?;
    match args
        .selection
        .input
        .as_deref()
        .map(Source::given)
        .transpose()?
    {
        Some(Source::Stdin) => {
            return Err(Error::setup("standard input cannot be watched").hint("give -i a file"));
        }
        Some(Source::File(path)) => saves.follow([answers::path_beside(&path), path]),
        None => {}
    }
    let mut downloads_tried = BTreeSet::new();
    loop {
        if let Err(error) = round(args, &mut saves, &mut downloads_tried) {
            ui::error(&error);
        }
        if !saves.pending.load(Relaxed) {
            ui::say(style("Waiting for a save; Ctrl-C stops").for_stderr().dim());
        }
        let saved = saves.next();
        ui::say(
            style(format!("\n── {} changed", files::show(&saved)))
                .for_stderr()
                .cyan()
                .bold(),
        );
    }
}

fn round(args: &Watch, saves: &mut Saves, downloads_tried: &mut BTreeSet<Puzzle>) -> Result<()> {
    let Watch {
        selection,
        settings,
    } = args;
    saves.cover_project()?;
    let project = open(&selection.which.scope)?;
    let day = Catalog::new(
        &project,
        selection.query(),
        settings.recipe(Profile::Release),
    )
    .one()?;
    saves.follow(day.launcher.sources.iter().cloned());

    let inputs = Inputs::new(&project, &day, settings.verbose);
    // These may be links to files elsewhere.
    saves.follow([inputs.files.input.clone(), inputs.files.answers()]);
    let mut runner = Runner::new(&project, settings.run_options(), Format::Lines);
    runner.supervision.cancel = Some(&saves.pending);
    if selection.example {
        return runner
            .each(&day, &inputs.chosen(&selection.input_choice())?)
            .map(drop);
    }
    runner.each(&day, &inputs.filled_examples()?)?;
    let input = match &selection.input {
        Some(path) => Some(inputs.load(Source::given(path)?)?),
        // A download that failed is not tried again on every save.
        None if site::ensure_open(day.puzzle).is_ok() && downloads_tried.insert(day.puzzle) => {
            inputs.own()?
        }
        None => inputs.own_if_present()?,
    };
    if input.is_none() {
        inputs.check_for_misnamed()?;
        ui::note(format!("{} has no input yet", day.puzzle));
        ui::hint(inputs.advice());
    }
    runner.each(&day, input.as_slice()).map(drop)
}
