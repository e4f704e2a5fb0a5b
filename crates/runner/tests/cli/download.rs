//! `input`, against the mock.

use crate::support::mock::{self, DAY, Mock, OPENING, TOKEN};
use crate::support::surroundings::lacks;
use crate::support::{Sandbox, library};

const INPUT: &str = "inputs/2022/day01.txt";

#[test]
fn an_input_is_fetched_once_and_force_sets_a_different_one_aside() {
    let (mut sandbox, mock) = Mock::with_workspace();
    // A mock without TLS is never proxied. Nothing listens on this port.
    sandbox
        .set("ALL_PROXY", "http://127.0.0.1:1")
        .unset("NO_PROXY")
        .unset("no_proxy");
    mock.reply(200, " 1\n");
    sandbox
        .aoc("input")
        .code(0)
        .err("Downloaded inputs/2022/day01.txt");
    sandbox.aoc("input").code(0).err("already here");
    assert_eq!(mock.requests(), ["GET /2022/day/1/input"]);
    assert_eq!(sandbox.read(INPUT), " 1\n");
    assert!(
        mock.last_headers()
            .contains(&format!("cookie: session={TOKEN}"))
    );

    sandbox.write("inputs/2022/day01.answers.toml", "part1 = 1");
    sandbox.write("inputs/2022/day01.history.toml", "version = 1");
    mock.reply(200, " 1\n")
        .reply(500, "")
        .reply(200, "2\n")
        .reply(200, "3\n");
    sandbox.aoc("input --force").code(0).err("the same");
    sandbox.aoc("input --force").code(4);
    assert!(sandbox.has(INPUT) && sandbox.has("inputs/2022/day01.answers.toml"));
    sandbox
        .aoc("input --force")
        .code(0)
        .err("day01.history.toml.1.bak");
    sandbox.aoc("input --force").code(0);
    let contents = ["txt", "txt.1.bak", "txt.2.bak", "answers.toml.1.bak"]
        .map(|end| sandbox.read(&format!("inputs/2022/day01.{end}")));
    assert_eq!(contents, ["3\n", " 1\n", "2\n", "part1 = 1"]);
    assert!(
        !sandbox.has("inputs/2022/day01.answers.toml")
            && !sandbox.has("inputs/2022/day01.history.toml")
    );
}

#[test]
fn only_a_whole_input_is_stored() {
    let (sandbox, mock) = Mock::with_workspace();
    let refused = |expected: &str| {
        sandbox
            .aoc("input")
            .code(4)
            .err(expected)
            .never(TOKEN)
            .never("\x1b");
        assert_eq!(mock.requests().len(), 1);
        assert!(!sandbox.has(INPUT));
    };
    for (status, body, expected) in [
        (
            400,
            "Puzzle inputs differ by user.  Please log in.",
            "refused the token from AOC_SESSION",
        ),
        (500, &format!("\x1b[31mcannot parse {TOKEN}"), "to renew it"),
        (302, "", "a redirect"),
        (
            403,
            "<h1>Blocked: games</h1>",
            "a refusal (HTTP 403): Blocked: games",
        ),
        (400, "Bad header", "Bad header"),
        (
            404,
            "Please don't repeatedly request this endpoint before it unlocks!",
            "still locked",
        ),
        (404, "404 Not Found", "HTTP 404"),
        (200, &mock::document("Back soon"), "Back soon"),
        (200, "", "no input"),
        (200, &"1".repeat(11 << 20), "larger than"),
    ] {
        mock.reply(status, body);
        refused(expected);
    }
    mock.raw("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n1\n2\n");
    refused("cut off");
}

#[test]
fn a_site_that_never_answers_is_given_up_on() {
    let (mut sandbox, mock) = Mock::with_workspace();
    mock.raw("");
    sandbox
        .set("AOC_TIMEOUT_MS", 200)
        .aoc("input")
        .code(4)
        .err("did not answer");
}

#[test]
fn the_calendar_picks_the_day_and_prevents_requests() {
    let (mut sandbox, mock) = Mock::with_workspace();
    sandbox.set("AOC_NOW", OPENING + 3 * DAY - 1000);
    sandbox
        .aoc("input -d 4")
        .code(2)
        .err("locked for another 16m")
        .err("--wait");
    sandbox.aoc("read -d 4").code(2).err("locked");
    sandbox.aoc("submit -d 4 -p 1 5").code(2).err("locked");
    sandbox.aoc("new -d 4").code(0);
    sandbox.aoc("input -y 2025 -d 13").code(2).err("no day 13");
    assert!(mock.requests().is_empty());

    mock.reply(200, "3").reply(200, "1").reply(200, "2");
    sandbox.aoc("input").code(0);
    sandbox
        .aoc("input -a -g")
        .code(0)
        .err("Created crates/day03/src/lib.rs");
    assert_eq!(
        mock.requests(),
        [3, 1, 2].map(|day| format!("GET /2022/day/{day}/input"))
    );

    sandbox
        .set("AOC_NOW", OPENING + 30 * DAY)
        .unset("AOC_SESSION");
    sandbox.aoc("input -d 4").code(2).err("no token");
    sandbox.set("AOC_SESSION", TOKEN);
    mock.reply(500, "");
    sandbox
        .aoc("new")
        .code(0)
        .err("warning:")
        .err("Created crates/day05/src/lib.rs");
    assert_eq!(mock.requests(), ["GET /2022/day/5/input"]);
}

#[test]
fn a_cargo_aoc_project_gets_its_downloads_and_git_gets_none() {
    if lacks("git") {
        return;
    }
    let mut sandbox = Sandbox::classic();
    sandbox.write(
        "src/lib.rs",
        library(2021, "#[aoc(day1, part1)] fn one(_: &str) -> u8 { 1 }"),
    );
    sandbox.write(".gitignore", "target");
    sandbox.git("init").code(0);
    sandbox.unset("CARGO_TARGET_DIR");
    let mock = Mock::serve(&mut sandbox);
    mock.reply(200, "1").reply(200, "2").reply(200, "3");
    sandbox.aoc("input").code(0).never("git");
    sandbox
        .git("status --short --untracked-files")
        .out("input/2021/.gitignore")
        .never("day1.txt");

    sandbox.remove("input/2021/.gitignore");
    sandbox
        .aoc("input -d 2")
        .code(0)
        .err("git would track input/2021/day2.txt");
    sandbox.write(".gitignore", "input/2021/day*");
    sandbox.aoc("input -d 3").code(0).never("git");
    assert!(!sandbox.has("input/2021/.gitignore"));
}

#[test]
fn a_clock_that_runs_fast_does_not_end_the_wait() {
    let (mut sandbox, mock) = Mock::with_workspace();
    mock.reply(
        404,
        "Please don't repeatedly request this endpoint before it unlocks!",
    )
    .reply(200, "1\n");
    sandbox
        .set("AOC_NOW", OPENING - 1)
        .aoc("input --wait")
        .code(0)
        .err("trying again");
    assert_eq!(sandbox.read(INPUT), "1\n");
}

#[test]
fn a_cargo_aoc_project_s_input_is_used_or_named() {
    let sandbox = Sandbox::classic();
    let solver = "#[aoc(day1, part1)] fn echo(input: &str) -> String { input.into() }";
    sandbox.write("src/lib.rs", library(2021, solver));
    for misnamed in ["input/2021/01.txt", "input/day1.txt"] {
        sandbox.write(misnamed, "4");
        sandbox
            .aoc("")
            .code(2)
            .err(misnamed)
            .err("move it to input/2021/day1.txt");
        sandbox.remove(misnamed);
    }
    sandbox.write("input/2021/day01.txt", "5");
    sandbox.aoc("").code(0).answers(&["Day 1 - Part 1 : 5"]);
    sandbox.write("input/2021/day1.txt", "6");
    sandbox.aoc("").code(0).answers(&["Day 1 - Part 1 : 6"]);
}

#[test]
fn the_manifest_s_repository_is_the_contact_unless_it_has_a_password() {
    let (sandbox, mock) = Mock::with_workspace();
    let user_agent = |day: u8| {
        mock.reply(200, "1");
        sandbox.aoc(&format!("input -d {day}")).code(0);
        let headers = mock.last_headers();
        let line = headers
            .lines()
            .find_map(|line| line.strip_prefix("user-agent: "));
        line.unwrap().to_string()
    };
    let name = concat!("cargo-aoc-workspace/", env!("CARGO_PKG_VERSION"));
    assert_eq!(user_agent(1), name);
    let repository = "[package]\nrepository = \"https://me:secret@git.invalid/me/advent\"";
    sandbox.edit("crates/day01/Cargo.toml", "[package]", repository);
    assert_eq!(user_agent(2), name);
    sandbox.edit("crates/day01/Cargo.toml", "me:secret@", "");
    assert_eq!(
        user_agent(3),
        format!("{name} (+https://git.invalid/me/advent)")
    );
}
