//! `status --refresh` and `leaderboard`, against the mock.

use serde_json::{Value, json};

use crate::support::mock::{self, DAY, Mock, OPENING, TOKEN};

/// On the fourth day of 2022's event.
const NOW: u64 = OPENING + 3 * DAY + 100;
const REQUEST: &str = "GET /2022/leaderboard/private/view/77.json";

fn board() -> String {
    let star = |day: u64, seconds: u64| json!({"get_star_ts": OPENING + (day - 1) * DAY + seconds, "star_index": null});
    let member = |id: u64, name: Value, score: u64, days: Value| json!({"id": id, "name": name, "stars": 0, "local_score": score, "last_star_ts": id, "completion_day_level": days});
    let members = json!({
        "1": member(1, json!("early\u{1b}[2J\u{9b}\u{202e}\nbird/auth/login"), 9, json!({"1": {"1": star(1, 61), "2": star(1, DAY + 3725)}})),
        "2": member(2, Value::Null, 20, json!({"1": {"1": star(1, 100), "2": star(1, 400)}, "3": {"1": star(3, 5)}})),
        "3": member(3, json!("half"), 9, json!({"1": {"1": star(1, 10)}})),
        "4": member(4, json!("w".repeat(500)), 0, json!({})),
    });
    json!({"event": "2022", "owner_id": 77, "members": members}).to_string()
}

#[test]
fn stars_earned_in_a_browser_count_after_one_request() {
    let (sandbox, mock) = Mock::with_workspace();
    let calendar = mock::document(
        "<pre class=\"calendar\"><a class=\"calendar-day3\">3</a>\
         <a class=\"calendar-day2 calendar-verycomplete\">2</a>\
         <a class=\"calendar-day1 calendar-complete\">1</a></pre>",
    );
    mock.reply(200, &calendar);
    sandbox
        .aoc("status --refresh")
        .code(0)
        .row("1 day01 - *")
        .row("2 - - **")
        .row("3 - - -");
    assert_eq!(mock.requests(), ["GET /2022"]);

    let logged_out =
        mock::document("<a href=\"/2022/auth/login\"></a><a class=\"calendar-day1\"></a>");
    mock.reply(200, &logged_out)
        .reply(200, &mock::document("Back soon"));
    sandbox
        .aoc("status --refresh")
        .code(4)
        .err("refused the token");
    sandbox.aoc("status --refresh").code(4).err("Back soon");
    sandbox
        .aoc("status --refresh -y 2030")
        .code(2)
        .err("locked");
    sandbox.aoc("status").code(0).out("3 of 50 stars");
    assert_eq!(mock.requests().len(), 2);

    // The calendar gives no answers, so the page is asked before anything is sent.
    mock.reply(200, &mock::page(&["30"]));
    sandbox
        .aoc("submit -p 1 31")
        .code(1)
        .out("accepted 30, not 31");
    assert_eq!(mock.requests(), ["GET /2022/day/1"]);
}

#[test]
fn a_leaderboard_shows_standings_and_times_and_keeps_names_harmless() {
    let (mut sandbox, mock) = Mock::with_workspace();
    sandbox.set("AOC_NOW", NOW);
    sandbox.aoc("leaderboard").code(2).err("leaderboard ID");
    mock.reply(200, &board());
    sandbox
        .aoc("leaderboard 77")
        .code(0)
        .row("1 20 *.+. (anonymous user #2)")
        .row("2 9 *... early[2J bird/auth/login")
        .row("2 9 +... half")
        .row(&format!("4 0 .... {}…", "w".repeat(39)))
        .never("\x1b");
    sandbox
        .aoc("leaderboard -d 1")
        .code(0)
        .row("1 00:01:40 00:06:40 00:05:00 (anonymous")
        .row("2 00:01:01 1d 01:02:05 1d 01:01:04 early")
        .row("3 00:00:10 - - half")
        .row("- - - - www");
    sandbox.aoc("leaderboard -d 5").code(2).err("locked");
    assert_eq!(mock.requests(), [REQUEST]);

    let holds_name =
        |(_, contents): &(_, Vec<u8>)| String::from_utf8_lossy(contents).contains("bird");
    assert!(!sandbox.snapshot().iter().any(holds_name));
    assert_eq!(sandbox.read("../config/leaderboards/.gitignore"), "*\n");
}

#[test]
fn a_leaderboard_is_asked_for_once_in_15_minutes_however_that_ends() {
    let (mut sandbox, mock) = Mock::with_workspace();
    mock.reply(302, "").reply(200, &board());
    sandbox.set("AOC_NOW", NOW);
    sandbox.aoc("leaderboard 77").code(4).err("may not see it");
    sandbox.aoc("leaderboard 77").code(4).err("try again in");
    sandbox.aoc("leaderboard").code(2);
    assert_eq!(mock.requests(), [REQUEST]);
    // A renewed token need not wait.
    sandbox.set("AOC_SESSION", format!("{TOKEN}00"));
    sandbox.aoc("leaderboard 77").code(0);
    assert_eq!(mock.requests(), [REQUEST]);

    sandbox.remove("target");
    sandbox
        .set("AOC_NOW", NOW + 870)
        .aoc("leaderboard")
        .code(0)
        .out("Fetched 14m");
    assert!(mock.requests().is_empty());

    mock.reply(200, "{\"members\": 1");
    sandbox.set("AOC_NOW", NOW + 990);
    sandbox
        .aoc("leaderboard")
        .code(0)
        .err("no leaderboard")
        .out("Fetched 16m")
        .out("half");
    sandbox.aoc("leaderboard").code(0).out("Fetched 16m");
    assert_eq!(mock.requests(), [REQUEST]);
}
