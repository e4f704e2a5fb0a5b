//! `cargo aoc check`: compare every day with what is recorded, and record what is not.

use std::path::Path;

use clap::Args;

use super::options::{Every, Selection, Settings};
use super::{conclude, open};
use crate::cargo::Profile;
use crate::catalog::{Catalog, Days};
use crate::error::{Error, Exit, Result};
use crate::report::{self, Format};
use crate::session::{self, CheckRequest, Findings, Runner};
use crate::solve::{Outcome, Status};
use crate::store::answers;
use crate::{files, ui};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub every: Every,
    /// Record the present answers of real inputs, for parts that have none
    #[arg(long, conflicts_with_all = ["variant", "example", "params"])]
    pub accept: bool,
    /// Print one JSON object per solver and input
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn check(args: &Check) -> Result<Exit> {
    let Check {
        selection,
        settings,
        ..
    } = args;
    if args.accept && selection.input.is_some() && selection.which.day.is_none() {
        return Err(Error::setup(
            "--accept with -i needs -d, or it could record another day's answers",
        ));
    }
    let project = open(&selection.which.scope)?;
    let all = selection.which.day.is_none() && selection.input.is_none();
    let mut query = selection.query();
    if all && query.variant.is_none() {
        // A day that has lost the selected part's solver must not drop out of the check.
        query.part = None;
    }
    let Days { built, mut errors } =
        Catalog::new(&project, query, settings.recipe(Profile::Release)).days(all)?;

    let format = Format::Failures.json_or(args.json);
    let runner = Runner::new(&project, settings.run_options(), format);
    let request = CheckRequest {
        choice: selection.input_choice(),
        part: selection.part,
        is_one_variant: selection.variant.is_some(),
        accept: args.accept,
    };
    let mut findings = session::check(&runner, &built, &request);
    errors.append(&mut findings.errors);

    if !args.json {
        report::summary(&findings.outcomes);
    }
    findings.gaps.show();
    if args.accept {
        explain_kept_answer(&findings.outcomes);
    }
    if errors.is_empty() && is_empty_handed(&findings) {
        let advice = if args.accept {
            "only a solved part's answer for a real input can be recorded"
        } else {
            "fill in an example's answers file, or record your input's answers with --accept"
        };
        errors.push(Error::setup("nothing was checked").hint(advice));
    }
    Ok(conclude(&findings.outcomes, &errors))
}

fn is_empty_handed(findings: &Findings) -> bool {
    let mut statuses = findings.outcomes.iter().map(|outcome| outcome.status);
    !findings.has_recorded && !statuses.any(Status::is_verdict)
}

/// Says why `--accept` left an answer that differs, unless the site's verdict is the reason.
fn explain_kept_answer(outcomes: &[Outcome]) {
    let differs = |outcome: &&Outcome| {
        outcome.status == Status::Wrong && !outcome.example && !outcome.is_judged_by_site
    };
    if let Some(outcome) = outcomes.iter().find(differs) {
        let file = files::show(&answers::path_beside(Path::new(&outcome.input)));
        ui::hint(format!(
            "--accept replaces nothing; if the old answer is wrong, delete it from {file}"
        ));
    }
}
