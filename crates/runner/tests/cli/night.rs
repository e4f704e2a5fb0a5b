//! `start`, and the keys under `watch`.

use crate::support::mock::{self, DAY, Mock, OPENING, RIGHT};
use crate::support::terminal::Terminal;
use crate::support::{Live, SUM, Sandbox};

const MIDNIGHT: u64 = OPENING + 6 * DAY;
const LOCKED: &str = "Please don't repeatedly request this endpoint before it unlocks!";
const TOO_HIGH: &str = "That's not the right answer; your answer is too high.  Please wait 10 minutes before trying again.";
pub const EXAMPLE: &str = "inputs/2022/examples/day07.txt";
pub const EXAMPLE_ANSWERS: &str = "inputs/2022/examples/day07.answers.toml";
/// The end of the status line. Keys count once it is shown.
pub const KEYS: &str = "q quit";

/// An invented puzzle that misleads the guess: its example is block 2, and gives 3 and then 6.
pub fn page(accepted: Option<&str>) -> String {
    let mut main = "<article class=\"day-desc\"><h2>--- Day 7: Pebble Heaps ---</h2>\
        <p>A heap could hold, for example:</p><pre><code>8\n9\n</code></pre>\
        <p>That would be <code><em>17</em></code> pebbles. Another example:</p>\
        <pre><code>1\n2\n</code></pre>\
        <p>These add up to three, and fit in <code><em>1</em></code> bag.</p></article>"
        .to_string();
    main.extend(accepted.map(|answer| {
        format!(
            "<p>Your puzzle answer was <code>{answer}</code>.</p>\
             <article class=\"day-desc\"><h2>--- Part Two ---</h2>\
             <p>Doubled, they are <code><em>6</em></code>, in <em>2</em> bags.</p></article>"
        )
    }));
    mock::document(&main)
}

/// Day 7 with one part, whose body can use `numbers`.
pub fn part_one(sandbox: &Sandbox, body: &str) {
    let solver = "#[aoc(DAY, part1)] pub fn part1(input: &str) -> String {
        let numbers = input.lines().map(|line| line.parse::<u64>().unwrap());
        (BODY).to_string()
    }";
    sandbox.day(7, &solver.replace("BODY", body));
}

/// A workspace in which day 7 has been fetched.
pub fn fetched() -> (Sandbox, Mock) {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write("inputs/2022/day07.txt", "10\n20\n");
    sandbox.write("inputs/2022/day07.html", page(None));
    (sandbox, mock)
}

/// Gives day 7 the star of part 1.
pub fn with_first_star(sandbox: &Sandbox) {
    let history = "version = 1\n[[submission]]\npart = 1\nanswer = '30'\nverdict = 'right'";
    sandbox.write("inputs/2022/day07.history.toml", history);
    sandbox.write("inputs/2022/day07.html", page(Some("30")));
}

#[test]
fn start_checks_the_token_and_fetches_the_puzzle_once_the_site_unlocks_it() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    // The site's clock is behind ours, which starts when it is first read.
    mock.reply(200, "settings").reply(404, LOCKED);
    mock.reply(200, &page(None)).reply(200, "10\n20\n");
    sandbox.set("AOC_NOW", MIDNIGHT - 3);
    let mut live = Live::start(sandbox.command("start"));
    for step in [
        "day 7, which opens in",
        "accepts your token",
        "trying again",
        "Pebble Heaps",
        "Downloaded",
        "Saved block 1",
        "gives 17",
    ] {
        live.until(step);
    }
    let day = "GET /2022/day/7";
    assert_eq!(
        mock.requests(),
        ["GET /settings", day, day, "GET /2022/day/7/input"]
    );
}

#[test]
fn only_a_refused_token_gets_the_hint_about_renewing_it() {
    let mut sandbox = Sandbox::workspace();
    sandbox
        .set("AOC_NOW", MIDNIGHT - 600)
        .set("AOC_SESSION", mock::TOKEN);
    let hints_at_renewal = |sandbox: &Sandbox| {
        let mut live = Live::start(sandbox.command("start -d 7"));
        live.until("warning");
        live.until("Solve it in");
        live.seen.contains("another terminal")
    };
    assert!(!hints_at_renewal(&sandbox));
    Mock::serve(&mut sandbox).reply(302, "");
    assert!(hints_at_renewal(&sandbox));
}

#[test]
fn no_key_reaches_the_site_before_the_unlock() {
    if Terminal::is_lacking() {
        return;
    }
    let (mut sandbox, mock) = fetched();
    sandbox.day(7, SUM);
    sandbox.set("AOC_NOW", MIDNIGHT - 3600);
    let mut user = Terminal::start(sandbox.command("watch"));
    for key in ["a", "r", "s"] {
        user.until(KEYS).press(key).until("still locked");
    }
    assert!(mock.requests().is_empty());
}

#[test]
fn e_replaces_a_wrongly_guessed_block_and_its_answer() {
    if Terminal::is_lacking() {
        return;
    }
    let (sandbox, _mock) = fetched();
    sandbox.day(7, &SUM.replace("iter().sum()", "iter().sum::<u64>() % 10"));
    let mut user = Terminal::start(sandbox.command("start -d 7"));
    user.until("example gave 7, not the guessed 17").until(KEYS);
    user.press("e")
        .until("example? (Enter keeps it):")
        .press("2\r");
    user.until("Saved block 2")
        .until("gives 1 ")
        .until("(Enter keeps it):");
    user.press("3\r")
        .until("Recorded part1 = 3")
        .until("example passes");
    assert_eq!(sandbox.read(EXAMPLE), "1\n2\n");
}

#[test]
fn a_cool_down_is_sat_out_cancelled_or_overruled() {
    if Terminal::is_lacking() {
        return;
    }
    let (sandbox, mock) = fetched();
    part_one(&sandbox, "numbers.product::<u64>()");
    let mut user = Terminal::start(sandbox.command("watch"));
    mock.verdict(TOO_HIGH);
    user.until("s submit 200")
        .press("s")
        .until("200 is too high")
        .until("cool-down");

    part_one(&sandbox, "numbers.sum::<u64>()");
    user.until("s submit 30").press("s").until("Sending 30 in");
    user.press("n").until("nothing was sent").until(KEYS);
    user.press("s").until("Sending 30 in");
    sandbox.day(7, SUM);
    user.until("a save has outdated the answer")
        .until("s submit 30");
    assert_eq!(mock.requests().len(), 1);

    mock.verdict("You gave an answer too recently.  You have 1s left to wait.");
    mock.verdict(RIGHT).reply(200, &page(Some("30")));
    user.press("s")
        .until("y send it now")
        .press("y")
        .until("30 is the right answer");
}

#[test]
fn s_earns_both_stars_and_the_runner_s_own_records_start_no_round() {
    if Terminal::is_lacking() {
        return;
    }
    let (sandbox, mock) = fetched();
    sandbox.write(EXAMPLE, "1\n2\n");
    sandbox.write(EXAMPLE_ANSWERS, "guess.part1 = 3");
    sandbox.day(7, SUM);
    let mut user = Terminal::start(sandbox.command("watch"));
    mock.verdict(RIGHT)
        .reply(200, &page(Some("30")))
        .verdict(RIGHT);
    user.until("Recorded part1 = 3")
        .until("s submit 30")
        .press("s");
    user.until("30 is the right answer")
        .until("Part Two")
        .until("gives 2 in part 2");
    user.until("s submit 60")
        .press("s")
        .until("Send 60 anyway?")
        .press("y");
    user.until("Day 7 is solved **")
        .until(KEYS)
        .press("r")
        .until("Pebble Heaps");
    user.until(KEYS).press("q");
    assert!(user.child.wait().unwrap().success());
    assert!(!user.text().contains(" changed"), "{}", user.text());
    sandbox
        .aoc("check -d 7")
        .code(0)
        .row("30 correct 60 correct");
}

#[test]
fn a_solver_reads_the_keyboard_and_no_early_or_pasted_key_sends() {
    if Terminal::is_lacking() {
        return;
    }
    let (sandbox, mock) = fetched();
    let ask = "{ println!(\"Your move\"); std::io::stdin().lines().next().unwrap().unwrap() }";
    part_one(&sandbox, ask);
    let mut user = Terminal::start(sandbox.command("watch"));
    user.until("Your move").press("north\rs");
    user.until("s submit north").press("yes yes\r");
    // Were the paste taken for keys, `e` would ask a question, and `r` be part of the reply.
    std::thread::sleep(std::time::Duration::from_millis(300));
    part_one(&sandbox, "numbers.sum::<u64>()");
    user.until("s submit 30").press("q");
    assert!(user.child.wait().unwrap().success());
    assert_eq!(mock.requests(), [""; 0]);
}

#[test]
fn the_guards_hold_and_a_drawing_is_read_out_first() {
    if Terminal::is_lacking() {
        return;
    }
    let (sandbox, mock) = fetched();
    sandbox.write(EXAMPLE, "1\n2\n");
    sandbox.write(EXAMPLE_ANSWERS, "part1 = 4");
    part_one(&sandbox, "numbers.sum::<u64>()");
    let mut user = Terminal::start(sandbox.command("watch"));
    user.until(KEYS).press("s").until("day07.txt fails");
    user.until("Send 30 anyway?").press("n").until(KEYS);

    part_one(&sandbox, "nonsense");
    user.until("does not build").until(KEYS).press("s");
    user.until("nothing was sent").until(KEYS);
    user.press("e")
        .until("example? (Enter keeps it):")
        .press("\r");
    user.until("(Enter keeps it):")
        .press("HL\r")
        .until("Recorded part1 = HL");

    part_one(
        &sandbox,
        r##""#  # #\n#  # #\n#### #\n#  # #\n#  # #\n#  # ####""##,
    );
    mock.verdict(TOO_HIGH);
    user.until("s submit HL")
        .press("s")
        .until("#  # ####")
        .until("Send HL?");
    assert_eq!(mock.requests(), [""; 0]);
    user.press("y").until("HL is too high");
    assert_eq!(
        mock.requests(),
        ["POST /2022/day/7/answer level=1&answer=HL"]
    );
}

#[test]
fn a_part_solved_in_the_browser_leads_on_and_the_last_star_is_claimed() {
    if Terminal::is_lacking() {
        return;
    }
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.day(
        25,
        "#[aoc(DAY, part1)] fn p(input: &str) -> usize { input.len() }",
    );
    sandbox.write("inputs/2022/day25.txt", "abc\n");
    mock.reply(200, &page(Some("3")));
    mock.verdict("Congratulations! You've finished every puzzle.");
    let mut user = Terminal::start(sandbox.command("watch"));
    user.until("s submit 3")
        .press("s")
        .until("part 1 is already solved");
    user.until("Part Two")
        .until("s claim the last star")
        .press("s");
    user.until("Day 25 is solved");
    let expected = [
        "GET /2022/day/25",
        "POST /2022/day/25/answer level=2&answer=0",
    ];
    assert_eq!(mock.requests(), expected);
}

#[test]
fn watch_notices_the_unlock_and_a_reproduced_guess_becomes_the_answer() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.day(7, SUM);
    mock.reply(200, &page(None)).reply(200, "10\n20\n");
    sandbox.set("AOC_NOW", MIDNIGHT - 2);
    let mut live = Live::start(sandbox.command("watch"));
    live.until("Part 1 : 30");
    live.until("Waiting for a save");
    assert_eq!(sandbox.read(EXAMPLE), "8\n9\n");
    let answers: toml::Table = sandbox.read(EXAMPLE_ANSWERS).parse().unwrap();
    assert_eq!(answers["part1"].as_str(), Some("17"));
    drop(live);

    // Starting again asks for nothing and changes nothing.
    let before = (mock.requests().len(), sandbox.read(EXAMPLE_ANSWERS));
    sandbox.set("AOC_NOW", MIDNIGHT + 900);
    let mut live = Live::start(sandbox.command("start"));
    live.until("Starting 2022 day 7, today's puzzle");
    live.until("Pebble Heaps");
    live.until("Waiting for a save");
    assert_eq!(before, (2, sandbox.read(EXAMPLE_ANSWERS)));
    assert_eq!(mock.requests(), [""; 0]);
}

#[test]
fn a_site_that_stays_locked_is_left_alone_after_three_more_tries() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    for _ in 0..4 {
        mock.reply(404, LOCKED);
    }
    sandbox.set("AOC_NOW", MIDNIGHT);
    let mut live = Live::start(sandbox.command("start"));
    live.until("error: the site says that the puzzle is still locked");
    live.until("Waiting for a save");
    assert_eq!(mock.requests(), ["GET /2022/day/7"; 4]);
}

#[test]
fn the_choice_of_puzzle_and_a_missing_token() {
    let mut sandbox = Sandbox::workspace();
    let starts = |sandbox: &Sandbox, args: &str, expected: &str| {
        let mut live = Live::start(sandbox.command(args));
        let choice = live.until("Starting");
        assert!(choice.contains(expected), "{choice}");
        live.until("`cargo aoc credentials`");
    };
    starts(
        &sandbox,
        "start",
        "2022 day 2, the first that is left to solve",
    );
    // Day 2 now has code, which is still `todo!()`.
    starts(&sandbox, "start", "2022 day 2");
    sandbox.write("inputs/2022/day01.html", page(None));
    starts(&sandbox, "start", "2022 day 1");
    sandbox.write("inputs/2022/day01.answers.toml", "part1 = 1\npart2 = 2");
    starts(&sandbox, "start", "2022 day 2");

    sandbox.set("AOC_NOW", OPENING + 2 * DAY - 5 * 3600);
    starts(&sandbox, "start", "2022 day 2, today's puzzle");
    sandbox.set("AOC_NOW", OPENING + 2 * DAY - 600);
    starts(&sandbox, "start", "2022 day 3, which opens in");

    sandbox.set("AOC_NOW", OPENING + 365 * DAY - 3600);
    starts(&sandbox, "start", "2023 day 1, which opens in");
    starts(&sandbox, "start -d 9", "2022 day 9");
    sandbox.aoc("start -y 2025 -d 13").code(2).err("no day 13");
}
