//! {{year}} day {{day}}.

use aoc_runner_derive::{aoc, aoc_generator};
use itertools::Itertools;

#[aoc_generator(day{{day}})]
pub fn parse(input: &str) -> Vec<String> {
    input.lines().map(String::from).collect_vec()
}

#[aoc(day{{day}}, part1)]
pub fn part1(_lines: &[String]) -> u64 {
    todo!()
}
{{#part2}}

#[aoc(day{{day}}, part2)]
pub fn part2(_lines: &[String]) -> u64 {
    todo!()
}
{{/part2}}

#[cfg(test)]
mod tests {
    use super::*;

    fn example() -> &'static str {
        include_str!("{{example}}").trim_end_matches(['\r', '\n'])
    }

    #[test]
    #[ignore = "fill in the example's answer"]
    fn part1_example() {
        assert_eq!(part1(&parse(example())), 0);
    }
{{#part2}}

    #[test]
    #[ignore = "fill in the example's answer"]
    fn part2_example() {
        assert_eq!(part2(&parse(example())), 0);
    }
{{/part2}}
}
