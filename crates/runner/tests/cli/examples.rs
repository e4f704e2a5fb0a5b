//! Where an example counts, what settles its guess, and the file of small examples.

use crate::support::mock::{self, Mock, RIGHT};
use crate::support::{Live, SUM, Sandbox};

const ANSWERS: &str = "inputs/2022/examples/day01.answers.toml";
const SMALL: &str = "inputs/2022/examples/day01.small.toml";

/// Day 1 with an input whose answers are 30 and 60, and an example with these answers.
fn with_answers(answers: &str) -> (Sandbox, Mock) {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write("inputs/2022/day01.txt", "10\n20\n");
    sandbox.write(ANSWERS, answers);
    (sandbox, mock)
}

#[test]
fn a_guess_never_follows_the_solver() {
    let (sandbox, mock) = with_answers("[guess]\npart1 = 3\n");
    let page = "<article class=\"day-desc\"><p>For example:</p><pre>1\n2\n</pre>\
        <p>The largest is <code><em>2</em></code>, and all are <code><em>3</em></code>.</p></article>";
    sandbox.write("inputs/2022/day01.html", mock::document(page));
    sandbox.day(
        1,
        &SUM.replace("iter().sum()", "iter().copied().max().unwrap()"),
    );
    let refusal = "gives 2, but the answer guessed from the page is 3";
    sandbox.aoc("submit").code(1).err(refusal);
    assert_eq!(sandbox.read(ANSWERS), "[guess]\npart1 = 3\n");
    assert!(mock.requests().is_empty());

    sandbox.day(1, SUM);
    mock.verdict(RIGHT).reply(200, &mock::page(&["30"]));
    sandbox.aoc("submit").code(0).err("Recorded part1 = 3");
}

#[test]
fn a_star_ends_a_guess_however_it_was_earned() {
    let fails_on_example = SUM.replace("numbers.iter()", "assert!(numbers[0] > 1); numbers.iter()");
    for command in ["submit -p 1 --force", "submit -p 1 30", "read"] {
        let (sandbox, mock) = with_answers("[guess]\npart1 = 17\npart2 = 6\n");
        sandbox.day(1, &fails_on_example);
        if command != "read" {
            mock.verdict(RIGHT);
        }
        mock.reply(200, &mock::page(&["30"]));
        sandbox.aoc(command).code(0);
        assert_eq!(sandbox.read(ANSWERS), "[guess]\npart2 = 6\n", "{command}");
    }
}

#[test]
fn an_example_without_the_part_s_answer_fails_blocks_and_delays_nothing() {
    for (fault, answers) in [
        ("return None", ""),
        ("loop { std::thread::park() }", "part1 = 3"),
    ] {
        let (sandbox, mock) = with_answers(answers);
        let solvers = SUM.replace(
            "-> u64 { 2 * part1(numbers) }",
            &format!(
                "-> Option<u64> {{ if numbers[0] == 1 {{ {fault} }} Some(2 * part1(numbers)) }}"
            ),
        );
        sandbox.day(1, &solvers);
        sandbox.aoc("-e -p 2").code(0).err("does not count");
        sandbox
            .aoc("check --accept")
            .code(0)
            .never("Part 2 (example)");
        sandbox.aoc("check").code(0).row("30 correct 60 correct");

        let mut live = Live::start(sandbox.command("watch"));
        live.until("Waiting for a save");
        assert!(live.seen.contains("Part 2 : 60") && !live.seen.contains("Part 2 (example)"));
        live.until("does not count");

        mock.reply(200, &mock::page(&["30"])).verdict(RIGHT);
        sandbox
            .aoc("submit -p 2")
            .code(0)
            .err("no example checked part 2")
            .never("(example)");
    }
}

#[test]
fn small_examples_are_run_checked_and_guard_a_submission() {
    let (sandbox, mock) = with_answers("");
    sandbox.write("inputs/2022/examples/day01.txt", "");
    let pairs =
        "\u{feff}[Part1]\r\n5 = 5\r\n\"1\\n2\\n\" = '3'\r\n\r\n[part2]\r\n'5' = 10\r\n'7' = 14\r\n";
    sandbox.write(SMALL, pairs);
    // On Windows, the sandbox turns every backslash of the output into a slash.
    let two_lines = r#"on "1\n2""#.replace(std::path::MAIN_SEPARATOR, "/");
    sandbox.aoc("-e").code(0).out(&two_lines).answers(&[
        "Day 1 - Part 1 (example) : 5",
        "Day 1 - Part 2 (example) : 10",
        "Day 1 - Part 1 (example) : 3",
        "Day 1 - Part 2 (example) : 14",
    ]);
    sandbox
        .aoc("check")
        .code(0)
        .row(r#""5" (example) 5 correct 10 correct"#)
        .out("4 runs: 4 correct");

    let mut live = Live::start(sandbox.command("watch -p 1"));
    live.until("Waiting for a save");
    sandbox.edit(SMALL, "5 = 5", "5 = 6");
    live.until("wrong: expected 6");
    sandbox.aoc("check").code(1).out("5 wrong, expected 6");
    sandbox
        .aoc("submit -p 1")
        .code(1)
        .err(r#""5" fails: it gives 5, not 6"#);
    sandbox
        .aoc("submit -p 2 14")
        .code(1)
        .err("14 is the example's answer");

    sandbox.write(SMALL, "'5' = 5");
    sandbox
        .aoc("-e")
        .code(2)
        .err("day01.small.toml: `5` is not [part1]");
    assert_eq!(mock.requests(), [""; 0]);
}

#[test]
fn an_example_that_is_not_read_because_of_its_name_is_pointed_out() {
    let (sandbox, _mock) = with_answers("part1 = 3");
    let misnamed = ["day01b.txt", "Day1_2.TXT", "day01.answer.toml"];
    let others = [
        "day01-b.txt",
        "day01-b.answers.toml",
        "day01.small.toml",
        "day01.txt~",
        "day12.txt",
    ];
    for name in misnamed.iter().chain(&others) {
        sandbox.write(&format!("inputs/2022/examples/{name}"), "");
    }
    for command in ["", "check"] {
        let output = sandbox.aoc(command).code(0);
        assert_eq!(
            output.stderr.matches("is not taken").count(),
            misnamed.len()
        );
        for name in misnamed {
            assert!(
                output.stderr.contains(&format!("{name} is not taken")),
                "{name}"
            );
        }
    }
}
