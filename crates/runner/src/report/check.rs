//! What `check` has recorded, and what it could not check.

use std::collections::BTreeMap;

use crate::base::puzzle::Puzzle;
use crate::base::{files, words};
use crate::run::check::{Findings, Gap};
use crate::store::answers;

pub fn findings(findings: &Findings) {
    for (part, answer, file) in &findings.recorded {
        let answer = answers::on_one_line(answer);
        super::did(&format!("Recorded part {part} = {answer} in"), file);
    }
    gaps(findings);
    if let Some(file) = findings.left_alone.as_deref().map(files::show) {
        super::hint(format!(
            "--accept replaces nothing; if the old answer is wrong, delete it from {file}"
        ));
    }
}

/// Makes one note, which names each thing once.
fn gaps(findings: &Findings) {
    let mut by_reasons: BTreeMap<_, Vec<Puzzle>> = BTreeMap::new();
    for (&puzzle, gaps) in &findings.gaps {
        by_reasons.entry(gaps).or_default().push(puzzle);
    }
    let lines = by_reasons.iter().map(|(gaps, puzzles)| {
        let reasons = words::commas(gaps.iter().map(in_words));
        format!("({reasons}): {}", names(puzzles))
    });
    match &lines.collect::<Vec<_>>()[..] {
        [] => {}
        [line] => super::note(format!("not checked {line}")),
        lines => super::note(format!("not checked\n  {}", lines.join("\n  "))),
    }
}

fn in_words(gap: &Gap) -> &'static str {
    match gap {
        Gap::NoExample => "no example",
        Gap::NoInput => "no input",
        Gap::NoAnswer => "no recorded answer",
        Gap::NoExampleAnswer => "an example without an answer",
        Gap::Guessed => "only a guessed answer",
        Gap::Unsolved => "an unsolved part",
        Gap::Unreadable => "a picture that cannot be read",
    }
}

/// Shows consecutive days as a range.
fn names(puzzles: &[Puzzle]) -> String {
    let runs = puzzles.chunk_by(|a, b| a.year == b.year && a.day.next() == b.day);
    words::commas(runs.map(|run| match run {
        [first, .., last] => format!("{} days {}-{}", first.year, first.day, last.day),
        _ => run[0].to_string(),
    }))
}
