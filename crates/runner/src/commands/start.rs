//! `cargo aoc start`: wait for a puzzle, get it ready, and watch it.

use clap::Args;

use super::options::{Selection, Settings, Which};
use super::{open, watch};
use crate::error::{Exit, Result};
use crate::night;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("The day [default: tonight's, or the first that is left to solve]")))]
#[command(mut_arg("year", |arg| arg.help("The year [default: the running event's if -d is absent, or else the project's]")))]
pub struct Start {
    #[command(flatten)]
    pub which: Which,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn start(args: &Start) -> Result<Exit> {
    let mut which = args.which.clone();
    let project = open(&which.scope)?;
    let puzzle = night::choose_puzzle(&project, which.scope.year, which.day)?;
    (which.scope.year, which.day) = (Some(puzzle.year), Some(puzzle.day));
    let selection = Selection {
        which,
        ..Selection::default()
    };
    night::start(&project, puzzle, watch::plan(&selection, &args.settings))?;
    Ok(Exit::Success)
}
