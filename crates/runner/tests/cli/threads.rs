//! Solvers with worker threads: which panics count, and which do not.

use crate::support::Sandbox;

/// The workers that lose the race find the channel closed, before or after the solver returns.
const FIRST_WINS: &str = "#[aoc(DAY, part1)] fn first(_: &str) -> u32 {
    let (tx, rx) = std::sync::mpsc::channel();
    for _ in 0..4 {
        let tx = tx.clone();
        std::thread::spawn(move || loop { tx.send(42).unwrap(); std::thread::yield_now() });
    }
    rx.recv().unwrap()
}";

const FAULTY: &str = r#"use std::{panic::catch_unwind, sync::{mpsc::channel, Arc, Mutex}, thread};
fn broken(input: &str) -> u8 { input.as_bytes()[99] }
#[aoc(DAY, part1, Sums)] fn a(input: &str) -> u8 {
    let (tx, rx) = channel();
    let input = input.to_string();
    thread::spawn(move || { tx.send(3).unwrap(); tx.send(broken(&input)).unwrap() });
    rx.iter().sum()
}
#[aoc(DAY, part1, Ignores)] fn b(input: &str) -> u8 { thread::scope(|s| s.spawn(|| broken(input)).join().unwrap_or(3)) }
#[aoc(DAY, part1, Scoped)] fn c(input: &str) -> u8 { thread::scope(|s| { s.spawn(|| broken(input)); }); 3 }
#[aoc(DAY, part1, Resumes)] fn d(input: &str) -> u8 {
    let caught = thread::scope(|s| s.spawn(|| catch_unwind(|| broken(input))).join().unwrap());
    caught.unwrap_or_else(|payload| std::panic::resume_unwind(payload))
}
#[aoc(DAY, part1, Receives)] fn e(_: &str) -> u8 { let (tx, rx) = channel(); thread::spawn(move || tx.send(broken(""))); rx.recv().unwrap() }
#[aoc(DAY, part1, Poisons)] fn f(_: &str) -> u8 {
    let total = Arc::new(Mutex::new(0));
    let workers = [(); 3].map(|()| { let total = total.clone(); thread::spawn(move || { let mut total = total.lock().unwrap(); *total += broken("") }) });
    workers.into_iter().for_each(|worker| drop(worker.join()));
    3
}
#[aoc(DAY, part2)] fn waits(_: &str) -> u8 { let (tx, rx) = channel(); let other = tx.clone(); thread::spawn(move || other.send(broken(""))); rx.recv().unwrap() }
"#;

fn gives_42_every_time(sandbox: &Sandbox, runs: usize) {
    sandbox.day(1, FIRST_WINS);
    sandbox.remove("inputs/2022/examples");
    for run in 0..runs {
        sandbox.write(&format!("inputs/2022/examples/day01-{run}.txt"), "x");
    }
    let objects = sandbox.aoc("-e --json").code(0).never("panicked").json();
    assert_eq!(objects.len(), runs);
    assert!(objects.iter().all(|object| object["answer"] == "42"));
}

fn blames_the_worker(sandbox: &Sandbox) {
    sandbox.day(1, FAULTY);
    sandbox.write("mine.txt", "x");
    let objects = sandbox.aoc("-p 1 -i mine.txt --json").code(1).json();
    assert_eq!(objects.len(), 6);
    for object in objects {
        let error = object["error"].as_str().unwrap_or_default();
        let names_line = error.starts_with("a thread panicked at crates/day01/src/lib.rs:3:");
        assert!(names_line && object["answer"].is_null(), "{object}");
    }
}

#[test]
fn the_first_result_wins_every_time() {
    gives_42_every_time(&Sandbox::workspace(), 400);
}

#[test]
fn the_first_result_wins_in_a_pool_that_aborts_on_a_panic() {
    let sandbox = Sandbox::workspace();
    // The worker does what `rayon::spawn` does, and the solver returns once it is panicking.
    sandbox.day(
        1,
        "struct Aborts;
    impl Drop for Aborts { fn drop(&mut self) { std::process::abort() } }
    #[aoc(DAY, part1)] fn first(_: &str) -> u32 {
        let (tx, rx) = std::sync::mpsc::sync_channel(0);
        std::thread::spawn(move || { let _pool = Aborts; loop { tx.send(3).unwrap() } });
        let first = rx.recv().unwrap();
        drop(rx);
        std::thread::sleep(std::time::Duration::from_millis(2));
        first
    }",
    );
    sandbox.aoc("").code(0).out("correct");
}

#[test]
fn a_worker_s_panic_fails_the_solver_with_the_worker_s_line() {
    let sandbox = Sandbox::workspace();
    blames_the_worker(&sandbox);
    // Only the first of several panics is shown.
    sandbox
        .aoc("--variant Poisons")
        .code(1)
        .never("PoisonError");
    // The solver would wait for its worker for ever.
    sandbox.aoc("-p 2").code(1).err("index out of bounds");
}

#[test]
fn the_same_holds_where_the_project_aborts_on_a_panic() {
    let sandbox = Sandbox::workspace();
    sandbox.edit(
        "Cargo.toml",
        "[profile.release]",
        "[profile.release]\npanic = 'abort'",
    );
    gives_42_every_time(&sandbox, 200);
    blames_the_worker(&sandbox);
}

#[test]
fn panics_that_cannot_spoil_the_answer_do_not_count() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, r#"use std::{panic, sync::mpsc::channel, thread};
#[aoc(DAY, part1, Catches)] fn a(_: &str) -> u8 { panic::catch_unwind(|| panic!("on purpose")).unwrap_or(3) }
#[aoc(DAY, part1, Pools)] fn pool(_: &str) -> u8 {
    let (_jobs, inbox) = channel::<u8>();
    let inbox = std::sync::Arc::new(std::sync::Mutex::new(inbox));
    for inbox in [inbox.clone(), inbox.clone(), inbox] { thread::spawn(move || inbox.lock().unwrap().recv().unwrap()); }
    thread::sleep(std::time::Duration::from_millis(20));
    3
}
#[aoc(DAY, part1, Hooks)] fn c(_: &str) -> u8 {
    panic::set_hook(Box::new(|_| ()));
    thread::spawn(|| panic!("on purpose")).join().unwrap_or(3)
}
#[aoc(DAY, part2)] fn d(_: &str) -> u8 { panic::set_hook(Box::new(|_| ())); panic!("not caught") }"#);
    let output = sandbox.aoc("-p 1").code(0).never("panicked");
    assert_eq!(output.stdout.matches("\tcorrect").count(), 3);
    sandbox
        .aoc("-p 2")
        .code(1)
        .err("failed: panicked: not caught");
}

#[test]
fn a_worker_whose_recv_fails_fails_a_solver_that_waits_for_its_results() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, "#[aoc(DAY, part1)] fn sum(_: &str) -> u8 {
        let ((feed, jobs), (out, results)) = (std::sync::mpsc::channel::<u8>(), std::sync::mpsc::channel());
        std::thread::spawn(move || for _ in 0..2 { out.send(jobs.recv().unwrap()).unwrap() });
        feed.send(3).unwrap();
        drop(feed);
        results.iter().sum()
    }");
    sandbox
        .aoc("")
        .code(1)
        .answers(&[])
        .err("a thread panicked at crates/day01/src/lib.rs:4:");
}

#[test]
fn no_words_make_a_panic_harmless() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, "#[aoc(DAY, part1)] fn sum(words: &str) -> u8 {
        let ((out, results), words) = (std::sync::mpsc::channel(), words.to_string());
        std::thread::spawn(move || { out.send(3).unwrap(); out.send(None.expect(&words)).unwrap() });
        results.iter().sum()
    }");
    for words in [
        "Disconnected graph",
        "RecvError",
        "a: SendError { .. }",
        "a: Any { .. }",
    ] {
        sandbox
            .aoc_with_stdin("-i -", words)
            .code(1)
            .answers(&[])
            .err(words);
    }
}
