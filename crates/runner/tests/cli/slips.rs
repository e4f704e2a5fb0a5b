//! Slips on the command line and in a day's names get the next step in plain words.

use crate::support::Sandbox;
use crate::support::mock::{self, Mock, TOKEN};

#[test]
fn a_token_in_the_wrong_place_is_neither_printed_nor_sent() {
    let (sandbox, mock) = Mock::with_workspace();
    for args in [
        "TOKEN",
        "session=TOKEN",
        "credential TOKEN",
        "-d TOKEN",
        "-i TOKEN",
        "--token=TOKEN",
        "submit -d 1 -p 1 TOKEN",
    ] {
        let output = sandbox.aoc(&args.replace("TOKEN", TOKEN));
        output
            .code(2)
            .err("only `cargo aoc credentials` takes")
            .never(TOKEN);
    }
    assert!(mock.requests().is_empty());
}

#[test]
fn a_command_s_own_option_may_stand_before_it() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(200, &mock::page(&[]));
    sandbox.aoc("--save-example 1 read").code(0);
    assert!(sandbox.has("inputs/2022/examples/day01-1.txt"));
}

#[test]
fn a_name_that_the_macros_also_use_is_named() {
    let sandbox = Sandbox::workspace();
    let day = |visibility: &str, name: &str| {
        format!(
            "{visibility} struct {name}(u8);
            #[aoc_generator(DAY)] fn parse(_: &str) -> Vec<{name}> {{ vec![{name}(3)] }}
            #[aoc(DAY, part1)] fn first(items: &[{name}]) -> u8 {{ items[0].0 }}"
        )
    };
    let names = ["Box", "Display", "Error"].map(|name| (name, day("pub", name)));
    let others = [
        (
            "Result",
            "type Result<T> = Option<T>; #[aoc(DAY, part1)] fn p(_: &str) -> u8 { 1 }".into(),
        ),
        (
            "Factory",
            format!("mod inner {{ use super::*; {} }}", day("pub", "Factory")),
        ),
        (
            "Factory",
            "struct Factory; #[aoc(DAY, part1)] fn p(_: &str) -> u8 { 1 }".into(),
        ),
    ];
    for (name, source) in names.into_iter().chain(others) {
        sandbox.day(1, &source);
        let output = sandbox
            .aoc("")
            .code(3)
            .err(&format!("give your `{name}` another name"))
            .never("source.rs");
        assert_eq!(output.stderr.matches("\nhint: ").count(), 1);
    }
    sandbox.day(1, &day("pub", "Factory"));
    sandbox.aoc("").code(0).out(": 3");
}

#[test]
fn a_word_that_was_meant_as_something_else_is_explained_and_not_sent() {
    let (sandbox, mock) = Mock::with_workspace();
    for (args, code, advice) in [
        ("run -d 1", 2, "leave out `run`"),
        ("new 3", 2, "a day needs its option: -d 3"),
        ("submit -p 1 part2", 1, "looks like a day or a part"),
        ("submit -d 7 -p 1 7", 1, "looks like a day or a part"),
        ("leaderboard 12-abc", 2, "the number at the end"),
    ] {
        sandbox.aoc(args).code(code).err(advice);
    }
    assert!(mock.requests().is_empty());
}
