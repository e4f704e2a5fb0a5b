//! Finding and decoding inputs.

use std::fs::File;

use crate::support::{SUM, Sandbox, library};

const ECHO: &str = r#"#[aoc(DAY, part1)] fn echo(input: &str) -> String { format!("{:?}", input.replace('\r', "<CR>").replace('\n', "<LF>")) }"#;

#[test]
fn without_an_input_the_examples_run_labelled() {
    let sandbox = Sandbox::workspace();
    let first = [
        "Day 1 - Part 1 (example) : 3",
        "Day 1 - Part 2 (example) : 6",
    ];
    sandbox
        .aoc("")
        .code(0)
        .answers(&first)
        .err("save your input as inputs/2022/day01.txt");
    sandbox
        .aoc("-i inputs/2022/examples/day01.txt")
        .answers(&first);

    sandbox.write("inputs/2022/examples/day01-big.txt", "50\n");
    sandbox.write("inputs/2022/examples/day01-big.answers.toml", "part2 = 100");
    sandbox.write("inputs/2022/day1.txt", "5\n");
    sandbox
        .aoc("")
        .code(2)
        .err("inputs/2022/day1.txt looks like it")
        .err("move it to inputs/2022/day01.txt")
        .answers(&[]);
    sandbox
        .aoc("-e")
        .code(0)
        .answers(&[first[0], first[1], "Day 1 - Part 2 (example) : 100"]);

    sandbox.remove("inputs");
    sandbox.aoc("").code(2).err("no input and no example");
    sandbox
        .aoc("-e")
        .code(2)
        .err("save an example as inputs/2022/examples/day01.txt");
}

#[test]
fn text_is_decoded_and_only_line_ends_are_touched() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, ECHO);
    let utf16: Vec<u8> = "\u{feff} é\r\n\r\nb \r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        " é\n\nb ".as_bytes(),
        "\u{feff} é\r\n\r\nb \r\n\r\n".as_bytes(),
        &utf16,
    ] {
        sandbox.write("inputs/2022/day01.txt", bytes);
        sandbox.aoc("").code(0).out(r#": " é<LF><LF>b ""#);
    }
    sandbox
        .aoc_with_stdin("-i -", "piped\r\n")
        .code(0)
        .out(r#": "piped""#);
}

#[test]
fn cargo_aoc_s_folder_keeps_its_crlf_and_yields_to_ours() {
    let sandbox = Sandbox::classic();
    sandbox.write("src/lib.rs", library(2021, &ECHO.replace("DAY", "day3")));
    sandbox.write("input/2021/day3.txt", "a\r\nb\r\n");
    sandbox.aoc("").code(0).out(r#": "a<CR><LF>b<CR>""#);
    sandbox.write("inputs/2021/day03.txt", "c\r\n");
    sandbox.aoc("").code(0).out(r#": "c""#);
}

#[test]
fn an_input_that_cannot_be_used_gets_a_plain_message() {
    let sandbox = Sandbox::workspace();
    sandbox.write("latin.txt", b"1\n\xe9\n");
    File::create(sandbox.root.join("huge.txt"))
        .unwrap()
        .set_len((1 << 30) + 1)
        .unwrap();
    sandbox
        .aoc("-i nowhere.txt")
        .code(2)
        .err("cannot read nowhere.txt")
        .err("hint:");
    sandbox
        .aoc("-i latin.txt")
        .code(2)
        .err("line 2 is not valid UTF-8");
    sandbox.aoc("-i huge.txt").code(2).err("over 1 GiB");
    sandbox.remove("huge.txt");
    for saved in [
        "\n<!DOCTYPE html>\n<html>",
        "Puzzle inputs differ by user.  Please log in.",
    ] {
        sandbox
            .aoc_with_stdin("-i -", saved)
            .code(2)
            .err("not an input");
    }
    sandbox.aoc("-d 1 mine.txt").code(2).err("-i mine.txt");
    sandbox.aoc("-i crates").code(2).err("crates is a folder");
}

#[test]
fn a_part_that_is_asked_for_runs_on_an_example_without_its_answer() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/examples/day01.answers.toml", "part1 = 3");
    let both = [
        "Day 1 - Part 1 (example) : 3",
        "Day 1 - Part 2 (example) : 6",
    ];
    sandbox.aoc("").code(0).answers(&both).never("6\n\tcorrect");
    sandbox.aoc("-e -p 2").code(0).answers(&both[1..]);
    sandbox.aoc("check -p 2").code(2).err("nothing was checked");
    sandbox.aoc("check").code(0).out("1 run: 1 correct");

    sandbox.write("inputs/2022/examples/day01-two.txt", "4");
    sandbox.write("inputs/2022/examples/day01-two.answers.toml", "part2 = 8");
    sandbox
        .aoc("-e")
        .answers(&[both[0], "Day 1 - Part 2 (example) : 8"]);
    sandbox
        .aoc("-i inputs/2022/examples/day01.txt")
        .answers(&both);
    sandbox
        .aoc("-p 2 -i inputs/2022/examples/day01.txt")
        .answers(&both[1..]);
}

#[test]
fn a_guess_is_compared_but_decides_nothing() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "inputs/2022/examples/day01.answers.toml",
        "[guess]\npart1 = 3\npart2 = 7",
    );
    sandbox
        .aoc("-e")
        .code(0)
        .out(": 3\n\tmatches the guessed answer\n")
        .out(": 6\n\tdiffers from the guessed answer, 7\n");
    let object = &sandbox.aoc("-e --json").code(0).json()[1];
    assert_eq!([&object["status"], &object["guess"]], ["solved", "7"]);

    // The block may have been guessed wrongly too.
    sandbox.write("inputs/2022/examples/day01.txt", "no numbers");
    sandbox.write("inputs/2022/day01.txt", "5");
    sandbox
        .aoc("check --accept")
        .code(0)
        .err("only a guessed answer")
        .err("Recorded part 2 = 10");
}

#[test]
fn all_goes_on_after_a_failed_download() {
    let mut sandbox = Sandbox::workspace();
    sandbox.set("AOC_SESSION", "ab".repeat(64));
    for day in [2, 3] {
        sandbox.day(day, SUM);
    }
    sandbox.write("inputs/2022/examples/day02.txt", "4");
    sandbox.write("inputs/2022/day03.txt", "5");
    let output = sandbox.aoc("--all -p 1").code(4);
    assert_eq!(output.stderr.matches("error:").count(), 1, "{output:?}");
    output.answers(&["Day 2 - Part 1 (example) : 4", "Day 3 - Part 1 : 5"]);
}

const ROW: &str = r#"#[aoc(DAY, part1)] fn row(_: &str) -> String { std::env::var("AOC_PARAM_THE_ROW").unwrap_or("real".into()) }"#;

#[test]
fn parameters_come_from_the_answers_file_or_the_option_and_never_from_the_shell() {
    let mut sandbox = Sandbox::workspace();
    sandbox.set("AOC_PARAM_THE_ROW", "stray");
    sandbox.day(1, ROW);
    sandbox.write(
        "inputs/2022/examples/day01.answers.toml",
        "part1 = 10\n[params]\nthe-row = 10",
    );
    sandbox.write("inputs/2022/day01.txt", "x");
    sandbox.aoc("").code(0).answers(&["Day 1 - Part 1 : real"]);
    sandbox.aoc("-e").code(0).out(": 10\n\tcorrect");
    sandbox
        .aoc("check --accept")
        .code(0)
        .row("10 correct")
        .err("Recorded part 1 = real");

    assert_eq!(
        sandbox.aoc("bench -e --json").code(0).json()[0]["status"],
        "correct"
    );

    let given = "-d 1 -i inputs/2022/day01.txt --param the_row=a=b";
    sandbox
        .aoc(given)
        .code(0)
        .answers(&["Day 1 - Part 1 : a=b"])
        .never("wrong");
    sandbox
        .aoc(&format!("check --accept {given}"))
        .code(2)
        .err("cannot be used with");
    sandbox
        .aoc("-i inputs/2022/examples/day01.txt --param other=1 --param the-row=2")
        .out(": 2\n");
    sandbox.aoc("--param the-row=2").code(2).err("--input");
    sandbox
        .aoc("-i x --param row")
        .code(2)
        .err("such as row=10");
}

#[test]
#[cfg(unix)]
fn the_verbose_command_has_the_same_parameters() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, ROW);
    sandbox.write("mine.txt", "x");
    for (option, answer) in [("", "real\n"), ("--param the-row=it's", "it's\n")] {
        let output = sandbox.aoc(&format!("-v -i mine.txt {option}"));
        let command = output
            .stderr
            .lines()
            .find_map(|line| line.strip_prefix("$ "));
        let again = crate::support::Output::of(sandbox.program("sh", "-c").arg(command.unwrap()));
        assert_eq!(again.stdout, answer);
    }
}
