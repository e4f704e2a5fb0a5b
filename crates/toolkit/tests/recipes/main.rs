//! The recipes of `docs/recipes.md`. Each file beside this one is in the manual word for word.

#[macro_use]
extern crate aoc_runner_derive;

mod borrow;
mod error;
mod grid;
mod hash;
mod heap;
mod mutate;
mod point;
mod search;

use std::error::Error;
use std::fs;

use aoc_runner::{ArcStr, Runner};

type Solver = fn(ArcStr) -> Result<Box<dyn Runner>, Box<dyn Error>>;

/// The answer, or the generator's error.
fn solve(solver: Solver, input: &str) -> String {
    match solver(ArcStr::from(input)) {
        Ok(runner) => runner.run().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_recipe_gives_its_answer() {
    assert_eq!(solve(Factory::day1_part1, "#.#\n#.#\n.##"), "3");
    assert_eq!(solve(Factory::day2_part1, "R4, L7, L1, L2"), "8");
    assert_eq!(solve(Factory::day3_part1, "4, -4, 7, 4, 4"), "3");
    assert_eq!(solve(Factory::day4_part1, ".#E\n.#.\n..."), "6");
    assert_eq!(solve(Factory::day5_part1, "a -> b\nstart -> c"), "c");
    assert_eq!(solve(Factory::day6_part1, "9 1 5 2 7"), "5");
    assert_eq!(solve(Factory::day7_part1, "eight by"), "8388608");
    assert!(heap::HEAP.peak_usage() >= 8 << 20);
    assert_eq!(
        solve(Factory::day8_part1, "12\n3x"),
        r#"line 2, "3x": invalid digit found in string"#
    );
}

#[test]
fn each_recipe_is_in_the_manual() {
    let manual = include_str!("../../../../docs/recipes.md");
    for entry in fs::read_dir("tests/recipes").unwrap() {
        let path = entry.unwrap().path();
        let recipe = fs::read_to_string(&path).unwrap();
        assert!(
            path.ends_with("main.rs") || manual.contains(&recipe),
            "{path:?}"
        );
    }
}

aoc_lib! { year = 2022 }
