//! `credentials`, `input` and `read`, against the mock.

use crate::support::mock::{self, DAY, Mock, OPENING, TOKEN};
use crate::support::{Output, Sandbox, library};

const INPUT: &str = "inputs/2022/day01.txt";
const CREDENTIALS: &str = "../config/credentials.toml";

#[test]
fn the_token_is_stored_privately_and_never_shown() {
    let mut sandbox = Sandbox::new();
    sandbox.aoc("credentials").code(2).err("there is no token");
    Output::of(
        sandbox
            .command("credentials")
            .arg(format!(" 'session={TOKEN}'\n")),
    )
    .code(0)
    .never(TOKEN);
    assert_eq!(
        sandbox.read(CREDENTIALS),
        format!("session = \"{TOKEN}\"\n")
    );
    sandbox
        .aoc("credentials")
        .code(0)
        .out("********beef from")
        .out("credentials.toml")
        .never(TOKEN);
    sandbox
        .aoc(&format!("credentials {TOKEN} {TOKEN}"))
        .code(2)
        .err("not a token")
        .never(TOKEN);

    sandbox
        .aoc("credentials show")
        .code(2)
        .err("the stored one stays");

    sandbox.write(CREDENTIALS, format!("session = {TOKEN}"));
    sandbox
        .aoc("credentials")
        .code(2)
        .err("not valid TOML")
        .never(TOKEN);
    sandbox
        .aoc_with_stdin("credentials -", TOKEN)
        .code(0)
        .out("Stored");

    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let file = sandbox.root.join(CREDENTIALS);
        let mode = || file.metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(mode(), 0o600);
        // As cargo-aoc leaves it.
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o644)).unwrap();
        sandbox.aoc("credentials").code(0);
        assert_eq!(mode(), 0o600);
    }
    sandbox.set("AOC_SESSION", "short");
    sandbox
        .aoc("credentials")
        .out("Token ******** from AOC_SESSION");
}

#[test]
fn no_child_process_is_given_the_token() {
    let mut sandbox = Sandbox::workspace();
    sandbox.set("AOC_SESSION", TOKEN);
    sandbox.day(1, r#"#[aoc(DAY, part1)] fn peek(_: &str) -> String { format!("{:?} {:?}", option_env!("AOC_SESSION"), std::env::var_os("AOC_SESSION")) }"#);
    sandbox.aoc("-e -v").out(": None None").never(TOKEN);
}

#[test]
fn an_input_is_fetched_once_and_force_sets_a_different_one_aside() {
    let (mut sandbox, mock) = Mock::with_workspace();
    // A mock is never proxied: nothing listens on this port.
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
    assert!(mock.last_headers().contains(concat!(
        "user-agent: cargo-aoc-workspace/",
        env!("CARGO_PKG_VERSION")
    )));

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
            404,
            "Please don't repeatedly request this endpoint before it unlocks!",
            "still locked",
        ),
        (404, "404 Not Found", "HTTP 404"),
        (200, &mock::document("Back soon"), "Back soon"),
        (200, "", "no input"),
        (200, &"1".repeat(11 << 20), "over 10 MiB"),
    ] {
        mock.reply(status, body);
        refused(expected);
    }
    mock.raw("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\n1\n2\n");
    refused("cut off");
}

#[test]
fn a_site_that_never_answers_is_given_up_on() {
    let (sandbox, mock) = Mock::with_workspace();
    mock.raw("");
    sandbox.aoc("input").code(4).err("did not answer");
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
    sandbox.aoc("input").code(2).err("no token");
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
    sandbox.aoc("input -d 3").code(0).never("git");
    assert!(!sandbox.has("input/2021/.gitignore"));
}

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
