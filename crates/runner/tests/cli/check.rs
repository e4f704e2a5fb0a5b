//! `check` and `check --accept`.

use crate::support::{SUM, Sandbox};

const ANSWERS: &str = "inputs/2022/day01.answers.toml";

#[test]
fn accepted_answers_catch_a_later_mistake() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "10\n20\n");
    sandbox
        .aoc("check")
        .code(0)
        .row("day01.txt (example) 3 correct 6 correct")
        .err("(no recorded answer): 2022 day 1\n");

    sandbox.write(ANSWERS, "part2 = 60 # by hand");
    sandbox
        .aoc("check --accept")
        .code(0)
        .err("Recorded part 1 = 30")
        .never("Recorded part 2");
    assert_eq!(
        sandbox.read(ANSWERS),
        "part2 = 60 # by hand\npart1 = \"30\"\n"
    );
    sandbox
        .aoc("check")
        .code(0)
        .out("4 runs: 4 correct")
        .never("not checked");

    sandbox.edit(
        "crates/day01/src/lib.rs",
        "2 * part1(numbers)",
        "3 + part1(numbers)",
    );
    sandbox
        .aoc("check --accept")
        .code(1)
        .row("day01.txt 30 correct 33 wrong, expected 60")
        .err("delete it from inputs/2022/day01.answers.toml");
    assert!(sandbox.read(ANSWERS).starts_with("part2 = 60"));
    sandbox.aoc("-p 1 check").code(0);
    let statuses: Vec<_> = sandbox
        .aoc("check --json")
        .code(1)
        .json()
        .iter()
        .map(|object| object["status"].clone())
        .collect();
    assert_eq!(statuses, ["correct", "correct", "correct", "wrong"]);
}

#[test]
fn accept_leaves_examples_alone_and_refuses_variants_that_disagree() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        &format!("{SUM}#[aoc(DAY, part2, Off)] fn off(n: &[u64]) -> u64 {{ 3 + part1(n) }}"),
    );
    sandbox.remove("inputs/2022/examples/day01.answers.toml");
    sandbox.write("inputs/2022/day01.txt", "10\n");
    sandbox
        .aoc("check --accept")
        .code(1)
        .err("default gives 20, Off gives 13, so nothing is recorded");
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"10\"\n");
    assert!(!sandbox.has("inputs/2022/examples/day01.answers.toml"));
}

#[test]
fn every_example_and_recorded_input_counts_beside_a_broken_day() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/examples/day01-two.txt", "4");
    sandbox.write("inputs/2022/examples/day01-two.answers.toml", "part2 = 8");
    sandbox.write("inputs/2022/day01-friend.txt", "5");
    sandbox.write("inputs/2022/day01-friend.answers.toml", "part1 = 5");
    sandbox.day(2, "#[aoc(DAY, part1)] fn broken(");
    sandbox
        .aoc("check")
        .code(3)
        .row("day01-two.txt (example) 8 correct")
        .row("day01-friend.txt 5 correct")
        .out("4 runs: 4 correct")
        .err("day02 does not build");
    sandbox
        .aoc("check -d 1")
        .code(0)
        .err("(no input): 2022 day 1");
}

#[test]
fn nothing_to_check_is_not_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.aoc("init . -y 2022").code(0);
    sandbox.aoc("new").code(0);
    sandbox
        .aoc("check")
        .code(2)
        .err("(no example): 2022 days 1-2")
        .err("nothing was checked");
    sandbox.write("inputs/2022/examples/day01.answers.toml", "part1 = 1");
    sandbox
        .aoc("check")
        .code(2)
        .err("(unsolved): 2022 day 1 part 1 on inputs/2022/examples/day01.txt")
        .err("nothing was checked");
}

#[test]
fn accept_records_nothing_under_another_input_s_or_day_s_name() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.small", "4");
    sandbox
        .aoc("check --accept -i inputs/2022/day01.small")
        .code(2)
        .err("needs -d");
    sandbox
        .aoc("check --accept -d 1 -i inputs/2022/day01.small")
        .code(0);
    assert!(sandbox.has("inputs/2022/day01.small.answers.toml") && !sandbox.has(ANSWERS));
}

#[test]
fn accept_keeps_an_answer_that_was_recorded_while_it_ran() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "4");
    sandbox.day(1, &format!("#[aoc(DAY, part1)] fn late(i: &str) -> u8 {{ if i == \"4\" {{ std::fs::write({ANSWERS:?}, \"part1 = 7\").unwrap() }} 3 }}"));
    sandbox
        .aoc("check --accept")
        .err("recorded meanwhile")
        .err("(no solver): 2022 day 1 part 2");
    assert_eq!(sandbox.read(ANSWERS), "part1 = 7");
}

#[test]
fn accept_leaves_out_a_part_that_fails_its_example() {
    let sandbox = Sandbox::workspace();
    sandbox.edit("crates/day01/src/lib.rs", "2 * part1", "3 * part1");
    sandbox.write("inputs/2022/day01.txt", "10");
    sandbox
        .aoc("check --accept")
        .code(1)
        .err("part 2 is in doubt while its example fails");
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"10\"\n");
}
