//! `submit`, when no example's answer is known for sure.

use crate::support::Sandbox;
use crate::support::mock::{self, Mock};
use crate::support::terminal::Terminal;

#[test]
fn an_example_without_a_known_answer_is_pointed_out() {
    const EXAMPLE_ANSWERS: &str = "inputs/2022/examples/day01.answers.toml";
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write("inputs/2022/day01.txt", "10");
    let too_soon = "You gave an answer too recently.";
    mock.verdict(too_soon).verdict(too_soon).verdict(too_soon);
    sandbox
        .aoc("submit -p 1")
        .err("Sending 10")
        .never("no example checked");

    sandbox.write(EXAMPLE_ANSWERS, "part1 = 3");
    sandbox
        .aoc("submit -p 2 --force")
        .err("no example checked part 2");

    mock.requests();
    sandbox.write(EXAMPLE_ANSWERS, "[guess]\npart1 = 4");
    sandbox
        .aoc("submit -p 1")
        .code(1)
        .err("gives 3, but the answer guessed from the page is 4")
        .err("--force");
    if Terminal::is_lacking() {
        return;
    }
    Terminal::start(sandbox.command("submit -p 1"))
        .until("anyway?")
        .press("\r")
        .until("nothing was sent");
    assert!(mock.requests().is_empty());
    sandbox.aoc("submit -p 1 --force").err("Sending 10");

    sandbox.remove("inputs/2022/day01.history.toml");
    mock.verdict(mock::WRONG);
    Terminal::start(sandbox.command("submit -p 1"))
        .until("anyway?")
        .press("y\r")
        .until("10 is wrong");
}
