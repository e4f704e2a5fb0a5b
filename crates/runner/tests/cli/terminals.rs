//! The terminal is left as it was found, and the keys survive what a shell does to a job.

use std::io::Write;

use rustix::process::{Pid, Signal, kill_process};

use crate::night::KEYS;
use crate::support::Sandbox;
use crate::support::terminal::Terminal;

const RUNNER: &str = env!("CARGO_BIN_EXE_cargo-aoc");

/// Runs a script in which `$0` is the runner.
fn script(sandbox: &Sandbox, shell: &str, script: &str) -> Terminal {
    let mut command = sandbox.program(shell, "-c");
    command.args([script, RUNNER]);
    Terminal::start(command)
}

#[test]
fn the_modes_are_restored_on_every_way_out() {
    let sandbox = Sandbox::workspace();
    // The shell stays after the runner, so that the terminal can be asked for its modes.
    let commands = "trap : INT; echo before; read line; sh -c 'echo $$ > pid; exec \"$0\" watch' \"$0\"; echo after; read line";
    for way in ["q", "\x03", "a signal"] {
        let mut user = script(&sandbox, "sh", commands);
        let usual = user.until("before").modes();
        assert_ne!(user.press("\r").until(KEYS).modes(), usual);
        if way == "a signal" {
            let runner = Pid::from_raw(sandbox.read("pid").trim().parse().unwrap());
            kill_process(runner.unwrap(), Signal::TERM).unwrap();
        } else {
            user.press(way);
        }
        assert_eq!(user.until("after").modes(), usual, "{way:?}");
    }
}

#[test]
fn a_question_takes_a_burst_of_keys_as_it_takes_single_ones() {
    let sandbox = Sandbox::workspace();
    let mut user = Terminal::start(sandbox.command("watch"));
    for _ in 0..20 {
        user.until(KEYS).press("a").until("Your answer");
        for _ in 0..50 {
            user.press("7");
        }
        user.until("777").press("\x03");
    }
    user.until(KEYS).press("q");
    assert!(user.child.wait().unwrap().success());
}

#[test]
fn a_stopped_solver_leaves_the_main_screen_and_a_cursor() {
    let sandbox = Sandbox::workspace();
    let draws = r#"#[aoc(DAY, part1)] fn p(_: &str) -> u8 { println!("\x1b[?1049h\x1b[?25ldrawing"); loop { std::thread::park() } }"#;
    sandbox.day(1, draws);
    for (args, key, end) in [
        ("", "\x03", "after"),
        ("--timeout 1", "", "after"),
        ("watch", "\x03", KEYS),
    ] {
        let mut user = script(
            &sandbox,
            "sh",
            &format!("trap : INT; \"$0\" {args}; echo after; read line"),
        );
        if !key.is_empty() {
            user.until("drawing").press(key);
        }
        let printed = user.until(end).with_codes();
        let last = |on: &str, off: &str| printed.rfind(on) > printed.rfind(off);
        assert!(
            last("\x1b[?1049l", "\x1b[?1049h") && last("\x1b[?25h", "\x1b[?25l"),
            "{args}"
        );
    }
}

#[test]
fn the_keys_work_after_a_time_in_the_background() {
    let sandbox = Sandbox::workspace();
    let commands = "set -m; \"$0\" watch; bg; echo resumed; read line; fg; echo \"ended with $?\"";
    let mut user = script(&sandbox, "bash", commands);
    user.until(KEYS).press("\x1a").until("resumed").press("\r");
    user.until(KEYS).press("q").until("ended with 0");
}

#[test]
fn watch_ends_when_its_terminal_closes_without_a_signal() {
    use rustix::pty::{self, OpenptFlags};

    let sandbox = Sandbox::workspace();
    // It is not the runner's controlling terminal, so closing it sends no SIGHUP.
    let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC).unwrap();
    pty::grantpt(&ours)
        .and_then(|()| pty::unlockpt(&ours))
        .unwrap();
    let name = pty::ptsname(&ours, Vec::new())
        .unwrap()
        .into_string()
        .unwrap();
    let theirs = || {
        std::fs::File::options()
            .read(true)
            .write(true)
            .open(&name)
            .unwrap()
    };
    let mut watch = sandbox.command("watch");
    watch
        .env("TERM", "xterm")
        .stdin(theirs())
        .stdout(theirs())
        .stderr(theirs());
    let mut runner = watch.spawn().unwrap();

    let mut printed = Vec::new();
    while !String::from_utf8_lossy(&printed).contains("s submit") {
        let mut buffer = [0; 4096];
        let length = rustix::io::read(&ours, &mut buffer).unwrap();
        printed.write_all(&buffer[..length]).unwrap();
    }
    drop(ours);
    assert_eq!(runner.wait().unwrap().code(), Some(2));
}

#[test]
fn bench_gives_a_solver_no_keyboard_to_wait_for() {
    let sandbox = Sandbox::workspace();
    let asks = "#[aoc(DAY, part1)] fn p(_: &str) -> Option<String> { std::io::stdin().lines().next()?.ok() }";
    sandbox.day(1, asks);
    Terminal::start(sandbox.command("bench")).until("failed: the solver returned None");
}
