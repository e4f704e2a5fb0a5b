//! No wrong value passes as an answer.

use crate::support::mock::Mock;
use crate::support::{SUM, Sandbox, library};

#[test]
fn a_number_that_is_not_finite_is_neither_recorded_nor_sent() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.remove("inputs/2022/examples");
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn p(input: &str) -> f64 { input.parse::<f64>().unwrap() / 0.0 }",
    );
    for (input, answer) in [("0", "NaN"), ("1", "inf"), ("-1", "-inf")] {
        sandbox.write("inputs/2022/day01.txt", input);
        let reason = format!("{answer} is not a finite number");
        sandbox.aoc("").code(1).out(&reason);
        sandbox.aoc("submit -p 1").code(1).err(&reason);
        sandbox.aoc("check --accept").code(1);
    }
    assert!(mock.requests().is_empty() && !sandbox.has("inputs/2022/day01.answers.toml"));
}

#[test]
fn a_parameter_that_the_code_never_names_is_pointed_out() {
    let sandbox = Sandbox::workspace();
    let uses = "const _: [&str; 2] = [\"max_y\", \"AOC_PARAM_ROW\"];";
    sandbox.day(1, &format!("{SUM}{uses}"));
    let answers = "part1 = 3\n[params]\nMax-Y = 1\nrow = 2\nrwo = 3";
    sandbox.write("inputs/2022/examples/day01.answers.toml", answers);
    for command in ["", "check"] {
        let output = sandbox
            .aoc(command)
            .err("the parameter `rwo`, which day01 never names");
        assert_eq!(output.stderr.matches("never names").count(), 1);
    }
}

#[test]
fn bench_times_no_solver_that_overflows_in_a_run() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn p(input: &str) -> u8 { 255 + input.len() as u8 }",
    );
    sandbox.write("inputs/2022/day01.txt", "xx");
    let object = sandbox
        .aoc("bench --json --readme")
        .code(1)
        .json()
        .remove(0);
    assert!(
        object["status"] == "failed" && object["solver_ns"].is_null(),
        "{object}"
    );
    assert!(sandbox.read("README.md").contains(r#""figures":null"#));
}

#[test]
fn a_second_run_to_find_an_overflow_s_line_is_announced() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn p(input: &str) -> u8 { input.bytes().sum() }",
    );
    let output = sandbox.aoc_with_stdin("-i -", "zzz").code(1);
    let output = output.err("runs a second time");
    if !crate::support::surroundings::wine_lacks("show a backtrace's lines") {
        output.err("crates/day01/src/lib.rs:2");
    }
}

#[test]
fn crlf_is_kept_only_for_a_crate_that_mentions_it_and_then_in_its_examples_too() {
    let sandbox = Sandbox::classic();
    sandbox.write("input/2021/day1.txt", "a\r\n\r\nb\r\n\r\nc\r\n");
    sandbox.write("inputs/2021/examples/day01.txt", "a\n\nb\n");
    for (gap, keeps_crlf) in [(r"\n\n", false), (r"\r\n\r\n", true)] {
        let solver = format!(
            r#"// It is saved in C:\rust.
            #[aoc(day1, part1)] fn p(input: &str) -> usize {{ eprint!("\rbusy"); input.split("{gap}").count() }}"#
        );
        sandbox.write("src/lib.rs", library(2021, &solver));
        let output = sandbox.aoc("").code(0).answers(&["Day 1 - Part 1 : 3"]);
        assert_eq!(output.stderr.contains("keeps its CRLF"), keeps_crlf);
        sandbox
            .aoc("-e")
            .code(0)
            .answers(&["Day 1 - Part 1 (example) : 2"]);
    }
}
