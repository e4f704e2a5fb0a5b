//! `read`.

use crate::support::mock::{self, Mock};
use crate::support::{Sandbox, library};

#[test]
fn a_page_is_wrapped_cached_and_never_saved_over_an_example() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(
        200,
        &mock::page(&[]).replace("</main>", "<p>To play, please identify yourself</p></main>"),
    );
    sandbox.aoc("read").code(4).err("refused the token");
    mock.reply(200, mock::page(&[]).split("</article>").next().unwrap());
    sandbox.aoc("read").code(4).err("no whole puzzle");
    assert!(!sandbox.has("inputs/2022/day01.html"));
    mock.requests();

    mock.reply(200, &mock::page(&[]));
    let output = sandbox
        .aoc("read")
        .code(0)
        .out("*total*")
        .out("[block 1]\n    a > b\n")
        .out("- Count `1`.\n- Go on.")
        .never("\x1b")
        .never("if (1");
    assert!(output.stdout.lines().all(|line| line.len() <= 80));
    sandbox
        .aoc("read --save-example 1")
        .code(0)
        .out("inputs/2022/examples/day01-1.txt");
    sandbox
        .aoc("read --save-example 2")
        .code(0)
        .out("already saved as inputs/2022/examples/day01.txt");
    sandbox
        .aoc("read --save-example 3")
        .code(2)
        .err("2 code blocks");
    assert_eq!(sandbox.read("inputs/2022/examples/day01-1.txt"), "a > b\n");
    assert_eq!(mock.requests(), ["GET /2022/day/1"]);

    mock.reply(200, &mock::page(&["30"]));
    sandbox
        .aoc("read -p 2")
        .code(0)
        .out("[block 3]")
        .never("Pebble");
    assert_eq!(
        sandbox.read("inputs/2022/day01.answers.toml"),
        "part1 = \"30\"\n"
    );
    sandbox
        .aoc("status")
        .row("1 day01 - *")
        .out("1 of 50 stars");
}

#[test]
fn markup_that_carries_meaning_is_kept() {
    let (mut sandbox, mock) = Mock::with_workspace();
    let article = "<article class=\"day-desc\"><h2>--- Day 1: Moss ---</h2>\
        <p>Stop at 2<sup>31</sup>, or at x<sub>1</sub><sup>n-1</sup>.</p>\
        <ol><li>Water.<ul><li>Twice.</li></ul></li>\n<li>Wait.</li></ol>\
        <table><tr><th>Patch</th><th>Size</th></tr><tr><td>1</td><td>23</td></tr></table>\
        <pre><code>..<em>#\n#</em>..\n...\n</code></pre></article>";
    mock.reply(200, &mock::document(article));
    sandbox
        .aoc("read")
        .code(0)
        .out("Stop at 2^31, or at x_1^(n-1).")
        .out("1. Water.\n   - Twice.\n2. Wait.")
        .out("Patch | Size\n1 | 23\n")
        .out("    ..#\n      ^\n    #..\n    ^\n    ...\n");
    sandbox.aoc("read --save-example 1").code(0);
    assert_eq!(
        sandbox.read("inputs/2022/examples/day01-1.txt"),
        "..#\n#..\n...\n"
    );

    let marked = "\x1b[33m\x1b[1m#\x1b[0m";
    sandbox
        .unset("NO_COLOR")
        .set("CLICOLOR_FORCE", 1)
        .aoc("read")
        .out(&format!("    ..{marked}\n    {marked}..\n    ...\n"));
}

#[test]
fn a_day_that_is_compiled_out_gets_no_answer() {
    let mut sandbox = Sandbox::classic();
    let mock = Mock::serve(&mut sandbox);
    let solver = |day: u8| format!("#[aoc(day{day}, part1)] fn one(_: &str) -> u8 {{ 1 }}");
    sandbox.write(
        "src/day9.rs",
        format!("use aoc_runner_derive::*;\n{}", solver(9)),
    );
    sandbox.write(
        "src/lib.rs",
        library(2021, &format!("#[cfg(any())] mod day9;\n{}", solver(8))),
    );
    mock.verdict(mock::WRONG);
    sandbox.aoc("submit -p 1 1234").code(1);
    assert_eq!(
        mock.requests(),
        ["POST /2021/day/8/answer level=1&answer=1234"]
    );
}
