//! Finding and decoding inputs.

use std::fs::File;

use crate::support::{Sandbox, library};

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
    if cfg!(unix) {
        sandbox.aoc("-i crates").code(2).err("crates is a folder");
        sandbox.aoc("-i /dev/zero").code(2).err("never ends");
    }
}
