//! Reading `dayDD.small.toml`, which holds several small examples with their answers.

use toml_edit::DocumentMut;

use super::answers::{Answers, add_answer, part_index};
use super::decode::unify_line_ends;

/// How the file's name ends, after `dayDD.`.
pub const ENDING: &str = "small.toml";

/// Returns each example's input and answers. An input that both parts list is one example.
pub fn parse(text: &str) -> Result<Vec<(String, Answers)>, String> {
    let document = text.parse::<DocumentMut>();
    let mut examples: Vec<(String, Answers)> = Vec::new();
    for (part, item) in document.map_err(|cause| cause.to_string())?.iter() {
        let pairs = item.as_table_like().filter(|_| part_index(part).is_some());
        let pairs = pairs.ok_or(format!("`{part}` is not [part1] or [part2], nor under one"))?;
        for (input, answer) in pairs.iter() {
            if answer.is_table_like() {
                return Err(format!("the input that starts `{input}.` needs quotes"));
            }
            let input = unify_line_ends(input);
            let known = examples.iter().position(|(other, _)| *other == input);
            let index = known.unwrap_or_else(|| {
                examples.push((input.clone(), Answers::default()));
                examples.len() - 1
            });
            add_answer(&mut examples[index].1.known, part, answer)
                .map_err(|what| format!("the answer for {input:?} {what}"))?;
        }
    }
    Ok(examples)
}
