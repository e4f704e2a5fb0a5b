//! The key `e`: choosing the example's block, and changing a part's example answers.

use super::keys::ask;
use crate::base::error::{Error, Result};
use crate::base::puzzle::Part;
use crate::base::{terminal, words};
use crate::commands::steps::solving::set_example_answer;
use crate::report;
use crate::site::guess::Clues;
use crate::site::{download, examples};
use crate::store::{Input, PuzzleFiles, Source, Use, answers};

/// The reply that clears an answer.
const CLEAR: &str = "-";
const PAIR: &str = r#"a small example looks like "ab\ncd" = 3"#;

/// Shows the part's examples, and asks for the block and for its answer. Either can be left as it
/// is, and either reply can be a small example instead.
pub fn edit(puzzle_files: &PuzzleFiles, part: Part) -> Result<()> {
    let page = download::kept_page(puzzle_files);
    let clues = page.map(|page| examples::clues(puzzle_files, &page));
    let clues = clues.filter(|clues| !clues.blocks.is_empty());
    clues.iter().for_each(list_blocks);
    for example in of_part(puzzle_files, part)? {
        let block = clues
            .as_ref()
            .and_then(|clues| clues.block_with(&example.text));
        let block = block.map_or(String::new(), |block| {
            format!(" is block {}, and", block.number)
        });
        report::say(format_args!(
            "{}{block} has {}",
            example.source,
            present_value(&example, part)
        ));
    }
    report::aside(format_args!(
        "To add a small example, reply with \"INPUT\" = ANSWER. The answer {CLEAR} clears one."
    ));

    let mut chosen = None;
    if let Some(clues) = &clues
        && let Some(reply) = ask("Which block is the example? (Enter keeps it):")?
    {
        if is_pair(&reply) {
            return set_small(puzzle_files, part, &reply);
        }
        let number = reply
            .parse()
            .map_err(|_| Error::setup(format!("`{reply}` is not a block's number")))?;
        let saved = examples::replace_block(puzzle_files, clues, number, part)?;
        report::inputs::saved_example(&saved);
        chosen = Some(Source::File(saved.file));
    }
    let Some(reply) = ask(&format!(
        "The example's answer for part {part} (Enter keeps it):"
    ))?
    else {
        return Ok(());
    };
    if is_pair(&reply) {
        return set_small(puzzle_files, part, &reply);
    }
    let mut candidates = of_part(puzzle_files, part)?;
    candidates.retain(|example| matches!(example.source, Source::File(_)));
    candidates.sort_by_key(|example| {
        (
            example.answers.guess(part).is_none(),
            example.use_in(part) != Use::Counts,
        )
    });
    let example = chosen.or(candidates.into_iter().next().map(|example| example.source));
    let example = example.ok_or_else(|| {
        Error::setup("there is no example file to give that answer to").hint(PAIR)
    })?;
    set_example_answer(
        puzzle_files,
        &example,
        part,
        (reply != CLEAR).then_some(&reply),
    )
}

fn list_blocks(clues: &Clues) {
    for block in &clues.blocks {
        let lines = words::count(block.text.lines().count(), "line");
        let line = format!(
            "{:>3}: {lines:<9} {}",
            block.number,
            words::brief(block.text.trim())
        );
        report::say(console::truncate_str(
            &line,
            terminal::width().unwrap_or(usize::MAX),
            "…",
        ));
    }
}

/// The examples that the part runs on.
fn of_part(puzzle_files: &PuzzleFiles, part: Part) -> Result<Vec<Input>> {
    let mut examples = puzzle_files.load_examples()?;
    examples.retain(|example| example.use_in(part) != Use::IsSkipped && !example.is_placeholder());
    Ok(examples)
}

fn present_value(example: &Input, part: Part) -> String {
    match (example.answers.get(part), example.answers.guess(part)) {
        (Some(answer), _) => format!(
            "the answer {} for part {part}",
            answers::on_one_line(answer)
        ),
        (None, Some(guess)) => format!("the guessed answer {guess} for part {part}"),
        (None, None) => format!("no answer for part {part}"),
    }
}

fn set_small(puzzle_files: &PuzzleFiles, part: Part, reply: &str) -> Result<()> {
    let error = || Error::setup("that is no small example").hint(PAIR);
    let (input, answer) = parse_pair(reply).ok_or_else(error)?;
    let example = Source::Small(puzzle_files.small_examples(), input);
    set_example_answer(
        puzzle_files,
        &example,
        part,
        (answer != CLEAR).then_some(&answer),
    )
}

fn is_pair(reply: &str) -> bool {
    reply.starts_with('"') || reply.contains(" = ")
}

/// Reads `"INPUT" = ANSWER` as it would stand in the file, except that the answer needs no quotes.
fn parse_pair(reply: &str) -> Option<(String, String)> {
    let string = |text: &str| {
        Some(
            text.trim()
                .parse::<toml_edit::Value>()
                .ok()?
                .as_str()?
                .to_string(),
        )
    };
    let key = |text: &str| {
        Some(
            text.trim()
                .parse::<toml_edit::Key>()
                .ok()?
                .get()
                .to_string(),
        )
    };
    let mut splits = reply.match_indices('=').map(|(at, _)| at);
    let (input, answer) =
        splits.find_map(|at| Some((key(&reply[..at])?, reply[at + 1..].trim())))?;
    (!answer.is_empty()).then(|| (input, string(answer).unwrap_or(answer.into())))
}

#[test]
fn a_pair_is_typed_as_in_the_file() {
    for (reply, expected) in [
        (r#""1122" = 3"#, Some(("1122", "3"))),
        (r#""a=\"b\"\nc"=x=1"#, Some(("a=\"b\"\nc", "x=1"))),
        (r#""" = "b d""#, Some(("", "b d"))),
        ("1122 = 3", Some(("1122", "3"))),
        (r#""1122" ="#, None),
        (r#""1122 = 3"#, None),
    ] {
        let expected = expected.map(|(input, answer)| (input.into(), answer.into()));
        assert_eq!(parse_pair(reply), expected, "{reply}");
    }
}
