//! `cargo aoc watch`: run the examples and then the input, on every save.

use clap::Args;

use super::open;
use super::options::{Selection, Settings};
use crate::cargo::Profile;
use crate::error::{Exit, Result};
use crate::night::{Night, Plan};

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn watch(args: &Watch) -> Result<Exit> {
    let project = open(&args.selection.which.scope)?;
    Night::new(&project, plan(&args.selection, &args.settings))?.watch(project)?;
    Ok(Exit::Success)
}

pub fn plan(selection: &Selection, settings: &Settings) -> Plan {
    Plan {
        manifest: selection.which.scope.manifest_path.clone(),
        query: selection.query(),
        recipe: settings.recipe(Profile::Release),
        input: selection.input_choice(),
        options: settings.run_options(),
    }
}
