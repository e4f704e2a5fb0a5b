//! A whole evening, from storing the token to checking both stars.

use crate::support::mock::{self, DAY, Mock, OPENING, TOKEN};
use crate::support::{SUM, Sandbox};

#[test]
fn from_the_token_to_two_stars() {
    let midnight = OPENING + 6 * DAY;
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox
        .unset("AOC_SESSION")
        .aoc(&format!("credentials {TOKEN}"))
        .code(0);

    mock.reply(200, "10\n20\n");
    sandbox
        .set("AOC_NOW", midnight - 2)
        .aoc("input --wait")
        .code(0)
        .err("for 2022 day 7")
        .err("Downloaded");
    sandbox
        .set("AOC_NOW", midnight + 5)
        .aoc("new -d 7")
        .code(0)
        .never("save your input");
    mock.reply(200, &mock::page(&[]));
    sandbox
        .aoc("read")
        .code(0)
        .out("Pebble Heaps")
        .out("[block 2]");
    sandbox.aoc("read --save-example 2").code(0);
    assert_eq!(sandbox.read("inputs/2022/examples/day07.txt"), "1\n2\n");
    sandbox.write("inputs/2022/examples/day07.answers.toml", "part1 = 3");

    // Right for the example, wrong for the input.
    sandbox.day(
        7,
        &SUM.replace("iter().sum()", "iter().product::<u64>() + 1"),
    );
    mock.verdict("That's not the right answer; your answer is too high.  Please wait one minute before trying again.");
    sandbox.aoc("submit -p 1").code(1).out("201 is too high");
    sandbox.day(7, SUM);
    sandbox.aoc("submit -p 1").code(1).err("left to wait");
    mock.verdict("That's the right answer!  <a>[Continue to Part Two]</a>")
        .reply(200, &mock::page(&["30"]));
    sandbox
        .set("AOC_NOW", midnight + 900)
        .aoc("submit -p 1")
        .code(0)
        .out("30 is the right answer")
        .out("Now double it.");

    mock.verdict("That's the right answer!</p><p>You have completed Day 7!");
    sandbox.aoc("read").code(0).out("Now double it.");
    sandbox.aoc("submit").code(0).out("60 is the right answer");
    sandbox
        .aoc("check")
        .code(0)
        .row("day07.txt 30 correct 60 correct");
    sandbox
        .aoc("status")
        .code(0)
        .row("7 day07 day07.txt **")
        .row("8 - locked -");

    // A run fetches an input that is missing.
    mock.reply(200, "5\n");
    sandbox
        .aoc("-d 1 -p 1")
        .code(0)
        .answers(&["Day 1 - Part 1 : 5"]);
    let expected = [
        "GET /2022/day/7/input",
        "GET /2022/day/7",
        "POST /2022/day/7/answer level=1&answer=201",
        "POST /2022/day/7/answer level=1&answer=30",
        "GET /2022/day/7",
        "POST /2022/day/7/answer level=2&answer=60",
        "GET /2022/day/1/input",
    ];
    assert_eq!(mock.requests(), expected);
    assert!(
        sandbox
            .snapshot()
            .iter()
            .all(|(_, contents)| !String::from_utf8_lossy(contents).contains(TOKEN))
    );
}
