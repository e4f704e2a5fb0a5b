//! Files that other versions wrote. Those in `fixtures/first-release` come from that release's binary.

use crate::support::Sandbox;
use crate::support::mock::{Mock, RIGHT, TOKEN};

const ANSWERS: &str = "inputs/2022/day01.answers.toml";
const HISTORY: &str = "inputs/2022/day01.history.toml";
const OLD_ANSWERS: &str = include_str!("../fixtures/first-release/day01.answers.toml");
const OLD_HISTORY: &str = include_str!("../fixtures/first-release/day01.history.toml");
const OLD_CREDENTIALS: &str = include_str!("../fixtures/first-release/credentials.toml");

#[test]
fn the_first_release_s_history_and_credentials_open_whole() {
    let (mut sandbox, mock) = Mock::with_workspace();
    sandbox.unset("AOC_SESSION");
    sandbox.write("../config/credentials.toml", OLD_CREDENTIALS);
    sandbox.write(ANSWERS, OLD_ANSWERS);
    sandbox.write(HISTORY, OLD_HISTORY);
    sandbox.aoc("status").code(0).out("1 of 50 stars");
    for (answer, reason) in [
        ("30", "the answer of part 1"),
        ("101", "100 was too high"),
        ("9", "10 was too low"),
        ("5\"é", "already judged: wrong"),
        ("60", "the cool-down has 8m"),
    ] {
        sandbox.aoc(&format!("submit {answer}")).code(1).err(reason);
    }

    mock.verdict(RIGHT);
    sandbox
        .set("AOC_NOW", 1_770_000_500)
        .aoc("submit 60")
        .code(0);
    assert_eq!(
        mock.requests(),
        ["POST /2022/day/1/answer level=2&answer=60"]
    );
    assert!(mock.last_headers().contains(TOKEN));
    assert!(
        sandbox
            .read(HISTORY)
            .starts_with(&OLD_HISTORY.replace("\r\n", "\n"))
    );
}

#[test]
fn the_first_release_s_answers_judge_a_run() {
    let sandbox = Sandbox::workspace();
    sandbox.write(ANSWERS, OLD_ANSWERS);
    sandbox.write("inputs/2022/day01.txt", "30");
    sandbox.aoc("-p 1").code(0).out("correct");
    sandbox.write("inputs/2022/day01.txt", "31");
    sandbox.aoc("-p 1").code(1).out("wrong");
}

#[test]
fn a_newer_or_damaged_history_is_left_alone() {
    let (sandbox, mock) = Mock::with_workspace();
    for (contents, cause) in [
        ("version = 2", "newer"),
        ("version = [", "cannot understand"),
    ] {
        sandbox.write(HISTORY, contents);
        sandbox.aoc("submit -p 1 8").code(2).err(cause);
        assert_eq!(sandbox.read(HISTORY), contents);
    }
    assert!(mock.requests().is_empty());
}
