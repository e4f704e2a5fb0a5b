//! Every command means the same day when `-d` is absent.

use crate::support::mock::{self, Mock, WRONG};
use crate::support::{Live, Sandbox, library};

/// Writes a day whose answer is 100 more than its number, and an input for it.
fn add_by_hand(sandbox: &Sandbox, day: u8) {
    let solver = format!("#[aoc(DAY, part1)] fn p(_: &str) -> u8 {{ 100 + {day} }}");
    sandbox.day(day, &solver);
    sandbox.write(&format!("inputs/2022/day{day:02}.txt"), "x");
}

/// Checks that a run in `dir` takes this day, and that `submit` sends its answer to it.
#[track_caller]
fn means(sandbox: &Sandbox, mock: &Mock, dir: &str, day: u8) {
    let answer = 100 + day;
    let line = format!("Day {day} - Part 1 : {answer}");
    sandbox.aoc_in(dir, "").code(0).answers(&[&line]);
    mock.verdict(WRONG);
    sandbox.aoc_in(dir, "submit -p 1").code(1);
    let request = format!("POST /2022/day/{day}/answer level=1&answer={answer}");
    assert_eq!(mock.requests(), [request]);
    sandbox.remove(&format!("inputs/2022/day{day:02}.history.toml"));
}

#[test]
fn the_crate_comes_first_then_the_opened_puzzle_then_the_highest_day() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    for day in [2, 3, 10] {
        add_by_hand(&sandbox, day);
    }
    means(&sandbox, &mock, ".", 10);

    mock.reply(200, &mock::page(&[]));
    Live::start(sandbox.command("start -d 3")).until("Waiting for a save");
    mock.requests();
    means(&sandbox, &mock, ".", 3);
    means(&sandbox, &mock, "crates/day02/src", 2);
    sandbox.aoc("bench --json").code(0).out(r#""day":3"#);
    Live::start(sandbox.command("watch")).until("Day 3 - Part 1 : 103");
    sandbox.aoc_in("crates/day02", "-d 10").out(": 110");

    add_by_hand(&sandbox, 4);
    means(&sandbox, &mock, ".", 4);
    sandbox.aoc("new -d 2").code(0);
    means(&sandbox, &mock, ".", 2);
    sandbox.remove("crates/day02");
    means(&sandbox, &mock, ".", 10);
}

#[test]
fn a_puzzle_that_was_read_gets_the_saved_example_but_an_answer_only_if_it_is_named() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(200, &mock::page(&[])).verdict(WRONG);
    sandbox.aoc("read -y 2025 -d 4").code(0);
    sandbox
        .aoc("read --save-example 2")
        .code(0)
        .out("2025/examples/day04.txt");
    for options in ["", "-d 4", "-y 2025 --force"] {
        let output = sandbox.aoc(&format!("submit {options} 55"));
        output.code(2).err("as in -y 2025 -d 4");
    }
    sandbox.aoc("submit -y 2025 -d 4 55").code(1);
    let expected = [
        "GET /2025/day/4",
        "POST /2025/day/4/answer level=1&answer=55",
    ];
    assert_eq!(mock.requests(), expected);
}

#[test]
fn a_run_passes_over_a_puzzle_without_code_and_a_module_added_by_hand_is_the_newest() {
    let mut sandbox = Sandbox::classic();
    let mock = Mock::serve(&mut sandbox);
    mock.reply(200, "x").reply(200, "x");
    sandbox.aoc("new -d 1").code(0);
    sandbox.aoc("input -d 2").code(0);
    sandbox.aoc("").code(0).err("Day 1 - Part 1 unsolved");
    sandbox
        .aoc("submit -p 1 55")
        .code(2)
        .err("opened 2021 day 2");
    let solver = "mod day1; #[aoc(day2, part1)] fn p(_: &str) -> u8 { 2 }";
    sandbox.write("src/lib.rs", library(2021, solver));
    sandbox.aoc("").code(0).answers(&["Day 2 - Part 1 : 2"]);
}

#[test]
fn a_download_that_fails_opens_no_puzzle() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(500, "").reply(200, &mock::page(&[]));
    sandbox.aoc("input -d 2").code(4);
    sandbox.aoc("read").code(0);
    assert_eq!(mock.requests()[1], "GET /2022/day/1");
}
