//! {{year}} day {{day}}.

use aoc_runner_derive::{aoc, aoc_generator};

type Input = Vec<String>;

#[aoc_generator(day{{day}})]
fn parse(text: &str) -> Input {
    text.lines().map(String::from).collect()
}

#[aoc(day{{day}}, part1)]
fn part1(_input: &Input) -> u64 {
    todo!()
}
{{#part2}}

#[aoc(day{{day}}, part2)]
fn part2(_input: &Input) -> u64 {
    todo!()
}
{{/part2}}
{{#toolkit}}

#[cfg(test)]
toolkit::test_examples!();
{{/toolkit}}
