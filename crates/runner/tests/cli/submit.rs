//! `submit`, against the mock.

use crate::support::mock::{self, Mock, RIGHT};
use crate::support::{Output, SUM, Sandbox};

const ANSWERS: &str = "inputs/2022/day01.answers.toml";
const NOW: u64 = 1_770_000_000;

#[test]
fn wrong_answers_are_remembered_with_their_bounds_and_cool_downs() {
    let (mut sandbox, mock) = Mock::with_workspace();
    let mut now = NOW;
    for (answer, reply, said) in [
        (
            100,
            "That&#39;s not the right answer; your answer is too high.  Please wait one minute before trying again.",
            "100 is too high. Wait 1m before",
        ),
        (
            10,
            "That's not the right answer; your answer is too low.  Because you have guessed incorrectly 4 times, please wait 5 minutes before trying again.",
            "10 is too low. Wait 5m before",
        ),
        (
            50,
            "That's not the right answer.  It is the right answer for someone else. (You guessed <code>50</code>.)",
            "50 is wrong",
        ),
        (
            60,
            "You gave an answer too recently.  You have 4m 47s left to wait.",
            "not judged: the cool-down has 4m 47s",
        ),
    ] {
        mock.verdict(reply);
        sandbox
            .set("AOC_NOW", now)
            .aoc(&format!("submit -p 1 {answer}"))
            .code(1)
            .out(said);
        sandbox.aoc("submit -p 1 70").code(1).err("left to wait");
        now += 400;
    }
    assert_eq!(mock.requests().len(), 4);

    sandbox.set("AOC_NOW", now);
    for (answer, reason) in [
        ("50", "already judged: wrong"),
        ("101", "100 was too high"),
        ("-9", "10 was too low"),
    ] {
        sandbox
            .aoc(&format!("submit -p 1 {answer}"))
            .code(1)
            .err("nothing was sent")
            .err(reason);
    }
    assert!(mock.requests().is_empty() && !sandbox.has(ANSWERS));

    mock.verdict("You gave an answer too recently.")
        .verdict(RIGHT)
        .reply(200, &mock::page(&["101"]));
    sandbox.aoc("submit -p 1 60").code(1).out("not judged");
    sandbox
        .aoc("submit -p 1 101 --force")
        .code(0)
        .out("101 is the right answer");
    sandbox.aoc("submit -p 1 101").code(0).out("already solved");
    sandbox
        .aoc("submit -p 1 102 --force")
        .code(1)
        .out("accepted 101, not 102");
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn parts_solved_in_the_browser_are_taken_from_the_page() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(200, &mock::page(&["30"]));
    sandbox
        .aoc("submit -p 2 30")
        .code(1)
        .err("the answer of part 1");
    assert_eq!(mock.requests(), ["GET /2022/day/1"]);

    mock.verdict("You don't seem to be solving the right level.  Did you already complete it?")
        .reply(200, &mock::page(&["30", "60"]));
    sandbox.aoc("submit -p 2 60").code(0).out("already solved");
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"30\"\npart2 = \"60\"\n");
}

#[test]
fn the_answers_file_earns_no_star_and_yields_to_the_site() {
    let (sandbox, mock) = Mock::with_workspace();
    sandbox.write(ANSWERS, "part1 = 29 # mine\n");
    sandbox.aoc("status").code(0).out("0 of 50 stars");
    mock.verdict(RIGHT);
    Output::of(sandbox.command("submit -p 1").arg("a&b=c é"))
        .code(0)
        .err("29");
    assert_eq!(
        mock.requests()[0],
        "POST /2022/day/1/answer level=1&answer=a%26b%3Dc+%C3%A9"
    );
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"a&b=c é\" # mine\n");
}

#[test]
fn the_last_star_is_claimed_without_an_answer() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(200, &mock::page(&["7"]))
        .verdict("Congratulations!  You've finished every puzzle!");
    sandbox.aoc("submit -d 25 -p 2").code(0);
    assert_eq!(
        mock.requests()[1],
        "POST /2022/day/25/answer level=2&answer=0"
    );
    assert_eq!(
        sandbox.read("inputs/2022/day25.answers.toml"),
        "part1 = \"7\"\n"
    );
    sandbox.aoc("status").row("25 - - **");
}

#[test]
fn a_doubtful_answer_is_not_sent() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox
        .aoc("submit -p 1 -e --force")
        .code(2)
        .err("from an example or another input");
    sandbox
        .aoc("submit -p 1 -i other.txt")
        .code(2)
        .err("from an example or another input");
    sandbox
        .aoc("submit -p 1 -i inputs/2022/day01.txt --param row=1 --force")
        .code(2)
        .err("--param");
    sandbox
        .aoc("submit -p 1 3")
        .code(1)
        .err("the example's answer");
    Output::of(sandbox.command("submit -p 1 --force").arg(" "))
        .code(2)
        .err("empty");
    sandbox.write("inputs/2022/day01.txt", "1\n2");
    sandbox.aoc("submit -p 1").code(2).err("holds the example");

    sandbox.write("inputs/2022/day01.txt", "10");
    let solver =
        |body: &str| format!("#[aoc(DAY, part1)] fn part1(_: &str) -> &'static str {{ {body} }}");
    for (source, code, reason) in [
        (solver("todo!()"), 1, "gave no answer"),
        (solver("\"#.\\n.#\""), 2, "if it draws letters, type them"),
        (
            solver("\"4\""),
            1,
            "the example inputs/2022/examples/day01.txt fails",
        ),
        (
            "#[aoc(DAY, part1)] fn part1(input: &str) -> u8 { if input == \"10\" { 9 } else { todo!() } }".into(),
            1,
            "the example inputs/2022/examples/day01.txt fails",
        ),
        (
            format!("{SUM}#[aoc(DAY, part1, Three)] fn three(_: &[u64]) -> u8 {{ 3 }}"),
            1,
            "disagree",
        ),
    ] {
        sandbox.day(1, &source);
        sandbox
            .aoc("submit -p 1")
            .code(code)
            .err("nothing was sent")
            .err(reason);
    }
    assert!(mock.requests().is_empty());

    mock.verdict(RIGHT);
    sandbox
        .aoc("submit -p 1 --variant default")
        .code(0)
        .out("10 is the right answer");
}

#[test]
fn what_the_site_said_outlives_moving_or_refetching_the_input() {
    let (sandbox, mock) = Mock::with_workspace();
    sandbox.write("crates/day01/input/2022/day1.txt", "7\r\n");
    mock.verdict("That's not the right answer.")
        .reply(200, "7\n")
        .reply(200, "8\n");
    sandbox.aoc("submit -p 1 5").code(1);
    sandbox.write("inputs/2022/day01.txt", "7\r\n");
    sandbox.aoc("submit -p 1 5").code(1).err("already judged");
    sandbox.aoc("input --force").code(0);
    sandbox.aoc("submit -p 1 5").code(1).err("already judged");
    sandbox.aoc("input --force").code(0);
    sandbox.aoc("submit -p 1 5").code(1).err("left to wait");
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn without_a_part_the_open_one_is_answered() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(500, "");
    sandbox.aoc("submit 30").code(4).err("-p names the part");
    mock.reply(200, &mock::page(&[]))
        .verdict(RIGHT)
        .reply(200, &mock::page(&["30"]))
        .verdict(RIGHT);
    sandbox
        .aoc("submit 30")
        .code(0)
        .out("Now double it.")
        .never("Pebble");
    sandbox.aoc("submit 30").code(1).err("the answer of part 1");
    sandbox.aoc("submit 60").code(0);
    sandbox
        .aoc("submit 60")
        .code(0)
        .out("Part 2 is already solved");
    let expected = [
        "GET /2022/day/1",
        "GET /2022/day/1",
        "POST /2022/day/1/answer level=1&answer=30",
        "GET /2022/day/1",
        "POST /2022/day/1/answer level=2&answer=60",
    ];
    assert_eq!(mock.requests(), expected);
}

#[test]
fn wait_sits_out_a_cool_down_but_sends_no_wrong_answer_twice() {
    let (mut sandbox, mock) = Mock::with_workspace();
    mock.verdict(mock::WRONG);
    sandbox
        .aoc("submit -p 1 5 --wait")
        .code(1)
        .out("5 is wrong");
    sandbox
        .aoc("submit -p 1 5 --wait")
        .code(1)
        .err("already judged");
    sandbox.aoc("submit -p 1 6").code(1).err("--wait");
    assert_eq!(mock.requests().len(), 1);

    let history = sandbox.read("inputs/2022/day01.history.toml");
    let end = history.parse::<toml::Table>().unwrap()["wait_until"]
        .as_integer()
        .unwrap();
    mock.verdict("You gave an answer too recently.  You have 0s left to wait.")
        .verdict(RIGHT)
        .reply(200, &mock::page(&["6"]));
    sandbox
        .set("AOC_NOW", end - 1)
        .aoc("submit -p 1 6 --wait")
        .code(0)
        .err("for the cool-down to end")
        .out("6 is the right answer");
    assert_eq!(
        mock.requests()[..2],
        ["POST /2022/day/1/answer level=1&answer=6"; 2]
    );
}

#[test]
fn a_guessed_example_that_fails_is_only_a_mismatch() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write("inputs/2022/day01.txt", "10");
    sandbox.write("inputs/2022/examples/day01.txt", "not the example");
    sandbox.write(
        "inputs/2022/examples/day01.answers.toml",
        "[guess]\npart1 = 3",
    );
    sandbox
        .aoc("submit -p 1")
        .code(1)
        .err("gives no answer, but the answer guessed from the page is 3");
    assert!(mock.requests().is_empty());
}

#[test]
fn a_slip_in_the_input_s_files_sends_and_records_nothing() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write("inputs/2022/day01.txt", "1\r\n2");
    let output = sandbox.aoc("check --accept").code(1);
    assert_eq!(output.stderr.matches("holds the example").count(), 1);
    sandbox.write("inputs/2022/day01.txt", "10");
    sandbox.write("inputs/2022/day01.answers.toml", "[params]\nrow = 10");
    sandbox.aoc("submit -p 1").code(2).err("[params]");
    assert!(mock.requests().is_empty());
}

#[test]
fn the_last_star_is_not_claimed_while_the_page_says_that_others_are_missing() {
    let (sandbox, mock) = Mock::with_workspace();
    let ready = mock::page(&["3"]);
    let lacking = ready.replace(
        "Now double it.",
        "You don't have enough stars. You need 2 more.",
    );
    mock.reply(200, &lacking).reply(200, &lacking);
    sandbox
        .aoc("submit -d 25 --force")
        .code(1)
        .err("needs all the other stars");
    assert_eq!(mock.requests(), ["GET /2022/day/25"; 2]);

    mock.reply(200, &ready)
        .verdict("You've finished every puzzle.");
    sandbox
        .aoc("submit -d 25")
        .code(0)
        .out("The last star is yours")
        .never("right answer");
}
