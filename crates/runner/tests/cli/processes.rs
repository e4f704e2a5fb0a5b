//! A solver, and whatever it started, end when they should and leave nothing behind.

use std::fs::{self, File};
use std::thread;
use std::time::Duration;

use crate::support::{Live, Sandbox};

/// Starts a copy of its own process. Each of the two locks a file, and then hangs.
const SPAWNS: &str = r#"#[aoc(DAY, part1)] fn spawns(_: &str) -> u8 {
    let name = std::env::var("COPY").unwrap_or("solver".into());
    let held = std::fs::File::create(&name).unwrap();
    held.lock().unwrap();
    if name == "solver" {
        let mut args = std::env::args_os();
        let mut copy = std::process::Command::new(args.next().unwrap());
        copy.args(args.take(2)).env("COPY", "copy").spawn().unwrap();
    } else {
        println!("both have started");
    }
    loop { std::thread::park() }
}"#;

/// A lock ends with the process that holds it.
fn is_running(sandbox: &Sandbox, name: &str) -> bool {
    File::open(sandbox.root.join(name)).is_ok_and(|file| file.try_lock().is_err())
}

#[track_caller]
fn assert_both_end(sandbox: &Sandbox) {
    let have_ended = (0..3000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        !is_running(sandbox, "solver") && !is_running(sandbox, "copy")
    });
    assert!(have_ended);
}

fn start(sandbox: &Sandbox, args: &str) -> Live {
    let mut live = Live::start(sandbox.command(args));
    live.until("both have started");
    live
}

#[test]
fn all_end_with_a_killed_runner_which_leaves_no_copy_of_the_input() {
    let mut sandbox = Sandbox::workspace();
    sandbox.day(1, SPAWNS);
    // With these line ends, the solver cannot be given the file itself.
    let secret = format!("secret {}", fastrand::u64(..));
    sandbox.write("inputs/2022/day01.txt", format!("{secret}\r\n"));
    let temporary = sandbox.root.join("temporary");
    fs::create_dir(&temporary).unwrap();
    sandbox
        .set("TMPDIR", temporary.display())
        .set("TMP", temporary.display());

    let mut live = start(&sandbox, "");
    assert!(is_running(&sandbox, "solver") && is_running(&sandbox, "copy"));
    live.child.kill().and_then(|()| live.child.wait()).unwrap();
    assert_both_end(&sandbox);

    let command = sandbox.command("");
    let target = command
        .get_envs()
        .find(|(name, _)| *name == "CARGO_TARGET_DIR");
    let work_dir = std::path::Path::new(target.unwrap().1.unwrap()).join("aoc");
    let entries = fs::read_dir(work_dir)
        .unwrap()
        .chain(fs::read_dir(temporary).unwrap());
    for path in entries.flatten().map(|entry| entry.path()) {
        let text = fs::read_to_string(&path).unwrap_or_default();
        assert!(!text.contains(&secret), "{path:?} holds the input");
    }
}

#[test]
fn all_end_with_the_time_limit() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, SPAWNS);
    // On a busy machine, a short limit may end the solver before it has started its copy.
    let has_started = ["0.3", "3", "30"].iter().any(|limit| {
        let output = sandbox
            .aoc(&format!("--timeout {limit}"))
            .code(1)
            .err("timed out");
        output.stdout.contains("both have started")
    });
    assert!(has_started);
    assert_both_end(&sandbox);
}

#[test]
fn all_end_with_a_save_under_watch() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, SPAWNS);
    let mut live = start(&sandbox, "watch");
    sandbox.day(1, "#[aoc(DAY, part1)] fn quick(_: &str) -> u8 { 3 }");
    live.until("Part 1 (example) : 3");
    assert_both_end(&sandbox);
}

#[test]
#[cfg(target_os = "linux")]
fn no_solver_outlives_a_runner_that_is_killed_as_it_starts_one() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn hangs(_: &str) -> u8 { loop { std::thread::park() } }",
    );
    for attempt in 0..20 {
        // Every process of the run inherits this pipe, so it closes when the last has ended.
        let (reader, mut writer) = std::io::pipe().unwrap();
        let mut command = sandbox.command("-v");
        command.stdin(reader);
        let mut live = Live::start(command);
        live.until("$ ");
        thread::sleep(Duration::from_micros(attempt * 150));
        drop(live);
        let have_ended = (0..6000).any(|_| {
            thread::sleep(Duration::from_millis(10));
            std::io::Write::write(&mut writer, b".").is_err()
        });
        assert!(have_ended);
    }
}

#[test]
fn under_watch_a_part_without_an_answer_does_not_hold_up_the_real_input() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, r#"#[aoc(DAY, part2)] fn waits(input: &str) -> usize {
        if input == "real" { std::fs::write("solved", "").unwrap() }
        while !std::path::Path::new("solved").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) }
        input.len()
    }"#);
    sandbox.write("inputs/2022/examples/day01.answers.toml", "part1 = 3");
    sandbox.write("inputs/2022/day01.txt", "real");
    let mut live = Live::start(sandbox.command("watch"));
    live.until("Part 2 : 4");
    live.until("Part 2 (example) : 3");
    assert!(!live.seen.contains("timed out"), "{}", live.seen);
}

#[test]
#[cfg(unix)]
fn a_solver_has_the_keyboard_and_obeys_ctrl_c_and_ctrl_z() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, r#"#[aoc(DAY, part1)] fn echo(_: &str) -> String {
        let mut lines = std::io::stdin().lines().map(Result::unwrap);
        println!("ready");
        println!("got {}", lines.next().unwrap());
        lines.next().unwrap()
    }
    #[aoc(DAY, part2)] fn hangs(_: &str) -> u8 { println!("hanging"); loop { std::thread::park() } }"#);
    sandbox.write("inputs/2022/day01.txt", "x");
    let mut shell = sandbox.program("sh", "-i");
    shell
        .env("AOC", env!("CARGO_BIN_EXE_cargo-aoc"))
        .env("PS1", "[$?] ")
        .env_remove("ENV");
    let mut user = crate::support::terminal::Terminal::start(shell);

    user.until("[0] ").press("\"$AOC\"\n").until("ready");
    user.press("one\n")
        .until("got one")
        .press("\x1a")
        .until("Stopped");
    user.press("fg\n")
        .until("AOC")
        .press("two\n")
        .until("Part 1 : two");
    user.until("hanging").press("\x03").until("[130] ");
    // Ctrl-C ends the whole run, even while the solver has the terminal.
    user.press("\"$AOC\"\n").until("ready");
    user.press("one\n")
        .until("got one")
        .press("\x03")
        .until("[130] ");
    assert_eq!(user.text().matches("hanging").count(), 1);
}
