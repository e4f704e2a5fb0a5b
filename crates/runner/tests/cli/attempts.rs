//! Submissions and downloads that are cut short: by the network, a kill or a full disk.

use crate::support::mock::{self, Mock, RIGHT, TOKEN};
use crate::support::{Live, Sandbox};

const ANSWERS: &str = "inputs/2022/day01.answers.toml";
const HISTORY: &str = "inputs/2022/day01.history.toml";
const INPUT: &str = "inputs/2022/day01.txt";
const POST: &str = "POST /2022/day/1/answer level=1&answer=5";
const GET: &str = "GET /2022/day/1";

#[cfg(unix)]
const TOO_LARGE: usize = 200_000;

/// Runs a command that has room for small files, but not for one of [`TOO_LARGE`] bytes.
#[cfg(unix)]
fn on_full_disk(sandbox: &Sandbox, args: &str) -> crate::support::Output {
    let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" {args}");
    let mut shell = sandbox.program("sh", "-c");
    crate::support::Output::of(shell.arg(script).arg(env!("CARGO_BIN_EXE_cargo-aoc")))
}

#[test]
fn an_answer_that_was_plainly_not_judged_may_go_again() {
    let (mut sandbox, mock) = Mock::with_workspace();
    let logged_out = mock::document("<a href=\"/2022/auth/login\">[Log In]</a>");
    for (status, body, expected) in [
        (302, "", "a redirect"),
        (400, "", "to renew it"),
        (403, "Blocked by policy", "Blocked by policy"),
        (404, "404 Not Found", "HTTP 404"),
        (200, &logged_out, "refused the token"),
    ] {
        mock.reply(status, body);
        sandbox
            .aoc("submit -p 1 5")
            .code(4)
            .err(expected)
            .err("can be sent again")
            .never(TOKEN);
        assert_eq!(mock.requests(), [POST]);
    }
    // This mock hangs up on a connection, so the TLS handshake fails before the answer is sent.
    Mock::serve_through(&mut sandbox, "https", |_| std::io::empty());
    sandbox
        .aoc("submit -p 1 5")
        .code(4)
        .err("cannot reach")
        .err("can be sent again");
    assert_eq!(sandbox.read(HISTORY), "version = 1\n");
}

#[test]
fn an_answer_that_may_have_been_judged_is_held_back() {
    let (sandbox, mock) = Mock::with_workspace();
    let whole = |status: u16, body: &str| {
        format!(
            "HTTP/1.1 {status} Reply\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        )
    };
    let cut_off =
        |header: &str| format!("HTTP/1.1 200 OK\r\n{header}\r\n\r\n<main><article><p>{RIGHT}");
    for (reply, expected) in [
        (whole(504, "Gateway Timeout"), "Gateway Timeout"),
        (whole(200, &mock::page(&[])), "no verdict"),
        (
            whole(200, &mock::document("<article><p>Hmm.</p></article>")),
            "Hmm.",
        ),
        (cut_off("Content-Length: 900"), "cut off"),
        (cut_off("Connection: close"), "no verdict"),
    ] {
        sandbox.write(HISTORY, "version = 1");
        mock.raw(&reply)
            .reply(200, &mock::page(&[]))
            .reply(200, &mock::page(&[]));
        sandbox
            .aoc("submit -p 1 5")
            .code(4)
            .err(expected)
            .err("may have been judged");
        sandbox
            .aoc("submit -p 1 5")
            .code(1)
            .err("no verdict came back")
            .err("--force");
        assert_eq!(mock.requests(), [POST, GET, GET]);
        assert!(!sandbox.has(ANSWERS));
    }

    // A forced repeat that is turned away says nothing about the first attempt.
    mock.reply(500, "").reply(302, "").reply(500, "");
    sandbox.aoc("submit -p 1 5 --force").code(4);
    sandbox
        .aoc("submit -p 1 5")
        .code(1)
        .err("no verdict came back");
    mock.reply(500, "").verdict(mock::WRONG);
    sandbox
        .aoc("submit -p 1 5 --force")
        .code(1)
        .out("5 is wrong");
    assert!(!sandbox.read(HISTORY).contains("unanswered"));
}

#[test]
fn a_right_answer_whose_reply_was_lost_is_found_on_the_page() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.reply(502, "").reply(200, &mock::page(&["5"]));
    sandbox
        .aoc("submit -p 1 5")
        .code(0)
        .out("5 is the right answer")
        .out("Now double it.");
    assert_eq!(mock.requests(), [POST, GET]);
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"5\"\n");
}

#[test]
fn a_kill_after_the_request_never_sends_the_answer_twice() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.raw("")
        .reply(200, &mock::page(&[]))
        .reply(200, &mock::page(&["5"]));
    let running = Live::start(sandbox.command("submit -p 1 5"));
    mock.await_request();
    drop(running);
    sandbox
        .aoc("submit -p 1 5")
        .code(1)
        .err("no verdict came back");
    sandbox.aoc("submit -p 1 5").code(0).out("already solved");
    assert_eq!(mock.requests(), [POST, GET, GET]);
}

#[test]
fn a_repeat_mends_the_answers_file_from_the_history() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.verdict(RIGHT).reply(200, &mock::page(&["5"]));
    sandbox.aoc("submit -p 1 5").code(0);
    for repeat in ["submit -p 1 5", "submit 5", "read"] {
        sandbox.remove(ANSWERS);
        sandbox.aoc(repeat);
        assert_eq!(sandbox.read(ANSWERS), "part1 = \"5\"\n", "{repeat}");
    }
    assert_eq!(mock.requests(), [POST, GET]);
}

#[test]
fn the_answer_of_an_input_that_was_replaced_meanwhile_is_not_sent() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write(INPUT, "10");
    let path = sandbox.root.join(INPUT);
    let replace = format!("if input == \"10\" {{ std::fs::write({path:?}, \"20\").unwrap() }}");
    sandbox.day(
        1,
        &format!("#[aoc(DAY, part1)] fn slow(input: &str) -> u8 {{ {replace} 3 }}"),
    );
    sandbox
        .aoc("submit -p 1 --force")
        .code(2)
        .err("your input has changed");
    assert!(mock.requests().is_empty());
}

#[test]
#[cfg(unix)]
fn nothing_is_sent_unless_the_attempt_can_be_noted() {
    let (sandbox, mock) = Mock::with_workspace();
    let answer = "1".repeat(TOO_LARGE);
    sandbox.write(
        HISTORY,
        format!("version = 1\n[[unanswered]]\npart = 1\nanswer = '{answer}'"),
    );
    on_full_disk(&sandbox, "submit -p 1 5")
        .code(2)
        .err("could not be noted");
    assert!(mock.requests().is_empty());
}

#[test]
#[cfg(unix)]
fn a_full_disk_during_a_forced_download_changes_nothing() {
    let (sandbox, mock) = Mock::with_workspace();
    let large = "#".repeat(TOO_LARGE);
    let history = "version = 1\nwait_until = 1770000900\n";
    let inputs = || {
        let mut files = sandbox.snapshot();
        files.retain(|(path, _)| path.starts_with(sandbox.root.join("inputs")));
        files
    };
    sandbox.write(ANSWERS, "part1 = 1");
    sandbox.write(HISTORY, history);
    sandbox.write(INPUT, "7");
    let before = inputs();
    mock.reply(200, &large);
    on_full_disk(&sandbox, "input --force")
        .code(2)
        .err("cannot write");
    assert_eq!(inputs(), before);
    mock.reply(200, "8");
    sandbox.aoc("input --force").code(0);
    assert_eq!(
        [INPUT, HISTORY].map(|path| sandbox.read(path)),
        ["8", history]
    );
}
