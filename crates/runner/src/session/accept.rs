//! Recording a solver's answer as the right one, for `check --accept`.

use super::Inputs;
use crate::error::{Error, Exit, Result};
use crate::puzzle::Part;
use crate::solve::Outcome;
use crate::store::answers::{self, Answers};
use crate::store::history::History;
use crate::store::{Input, Source};
use crate::{report, ui};

/// Records `answer` beside the input, unless something speaks against it. `outcomes` are the
/// day's, its examples' included.
pub fn record(
    inputs: &Inputs,
    input: &Input,
    part: Part,
    answer: &str,
    outcomes: &[Outcome],
) -> Result<()> {
    let refuse = |reason: &str| {
        let message = format!("on {}, {reason}, so nothing is recorded", input.name);
        Err(Error::new(Exit::Failure, message))
    };
    let Source::File(file) = &input.source else {
        return refuse("there is no file to keep answers beside");
    };
    let fails_example = |outcome: &Outcome| {
        let has_failed = outcome.status.is_bad() || outcome.lacks_known_answer();
        outcome.example && outcome.solver.part == part && has_failed
    };
    if outcomes.iter().any(fails_example) {
        return refuse(&format!("part {part} is in doubt while its example fails"));
    } else if input.text.is_empty() {
        return refuse("the file is empty");
    } else if inputs.is_own(&input.source) && inputs.files.input_is_an_example() {
        return refuse("the file holds the example");
    }

    // While the solver ran, the input may have been replaced, or the site may have given a verdict.
    let _turn = inputs.files.lock()?;
    let path = answers::path_beside(file);
    if !input.is_unchanged() {
        return refuse("the file changed while the solver ran");
    } else if Answers::load(&path)?.get(part) != input.answers.get(part) {
        return refuse(&format!(
            "another answer for part {part} was recorded meanwhile"
        ));
    } else if inputs.is_own(&input.source)
        && let Some(verdict) = History::load(&inputs.files.history())?.rules_out(part, answer)
    {
        return refuse(&verdict.against(answer));
    }
    inputs.files.make_private(&path)?;
    answers::record(&path, part, answer)?;
    let answer = report::short(answer);
    ui::did(&format!("Recorded part {part} = {answer} in"), &path);
    Ok(())
}
