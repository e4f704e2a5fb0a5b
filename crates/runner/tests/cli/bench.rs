//! `bench`: what is timed and how it is shown, never how long it takes.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::Value;

use crate::support::{SUM, Sandbox};

const LENGTH: &str =
    r#"#[aoc(DAY, part1)] fn length(input: &str) -> usize { println!("chatter"); input.len() }"#;

/// A number that no earlier run of the tests has used. Their baselines outlive their sandboxes.
fn unused_number() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    now.as_micros().to_string()
}

/// A workspace whose day 1 has these solvers, and an input of which there is no baseline.
fn day_with_input(solvers: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, solvers);
    sandbox.write("inputs/2022/day01.txt", unused_number());
    sandbox
}

/// The JSON object of the first solver.
#[track_caller]
fn first_object(sandbox: &Sandbox, options: &str) -> Value {
    let output = sandbox.aoc(&format!("bench --json {options}"));
    output.code(0).json().remove(0)
}

#[test]
fn the_table_in_a_terminal_and_in_markdown() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, LENGTH);
    sandbox.write("inputs/2022/day02.txt", "abc");
    sandbox
        .aoc("bench --all -g")
        .code(0)
        .row("1 (example) 2")
        .out("±")
        .row("Day Time Share")
        .out("Total (with examples)")
        .out("█")
        .never("chatter");
    sandbox
        .aoc("bench")
        .code(0)
        .row("Day Part Solver Change Throughput")
        .out("% (noise)");
    sandbox
        .aoc("bench --markdown")
        .code(0)
        .out("| Day | Part | Solver | Throughput |")
        .out("rustc 1.")
        .never("Change");
}

#[test]
fn json_has_the_median_and_compares_only_like_with_like() {
    let sandbox = day_with_input(LENGTH);
    let object = first_object(&sandbox, "");
    let [low, median, high] = [
        &object["solver_range_ns"][0],
        &object["solver_ns"],
        &object["solver_range_ns"][1],
    ]
    .map(|ns| ns.as_f64().unwrap());
    assert!(low <= median && median <= high, "{object}");
    assert_eq!(object["generator_ns"], 0.0);
    assert_eq!(object["input"], "inputs/2022/day01.txt");
    assert_eq!(object["solver_difference"], Value::Null);

    let again = first_object(&sandbox, "");
    assert!(
        again["solver_difference"].is_f64() && again["solver_change"].is_null(),
        "{again}"
    );

    sandbox.write("inputs/2022/day01.answers.toml", "[params]\nrow = 1\n");
    assert_eq!(first_object(&sandbox, "")["solver_difference"], Value::Null);
    sandbox.write("inputs/2022/day01.txt", unused_number());
    assert_eq!(first_object(&sandbox, "")["solver_difference"], Value::Null);
}

/// A solver that leaves a file of this name in each process that calls it.
fn signing(name: &str) -> String {
    format!(
        r#"#[aoc(DAY, part1)] fn sign(_: &str) -> u8 {{
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| std::fs::write("{name}", "").unwrap());
            1
        }}"#
    )
}

#[test]
fn the_chosen_baseline_s_code_is_timed_again() {
    // Names are text: they lead to no other folder, and letter case tells them apart.
    let name = "../a:B*/é";
    let sandbox = day_with_input(&signing("first"));
    let compared_with = |options: &str| {
        let versions = ["first", "second"];
        versions
            .iter()
            .filter(|file| sandbox.has(file))
            .for_each(|file| sandbox.remove(file));
        assert!(first_object(&sandbox, options)["solver_difference"].is_f64());
        versions.map(|file| sandbox.has(file))
    };
    first_object(&sandbox, &format!("--save-baseline {name}"));
    sandbox.day(1, &signing("second"));
    assert_eq!(compared_with(""), [true, true]);
    assert_eq!(compared_with(""), [false, true]);
    assert_eq!(compared_with(&format!("--baseline {name}")), [true, true]);
    assert_eq!(
        compared_with(&format!("--save-baseline {name}")),
        [true, true]
    );
    assert_eq!(compared_with(&format!("--baseline {name}")), [false, true]);

    sandbox
        .aoc(&format!("bench --baseline {}", name.to_lowercase()))
        .code(2)
        .err("there is no baseline named");
}

#[test]
fn a_baseline_of_another_input_is_pointed_out() {
    let sandbox = day_with_input(LENGTH);
    let note = "has no figure for 1 solver on this input";
    sandbox.aoc("bench --save-baseline old").code(0).never(note);
    sandbox.aoc("bench --baseline old").code(0).never(note);
    sandbox.write("inputs/2022/day01.txt", unused_number());
    sandbox.aoc("bench --baseline old").code(0).err(note);
}

#[test]
fn old_code_that_no_longer_runs_leaves_its_figures() {
    let sandbox = day_with_input(&signing("gone/file"));
    sandbox.write("gone/file", "");
    first_object(&sandbox, "");
    sandbox.remove("gone");
    sandbox.day(1, LENGTH);
    assert!(first_object(&sandbox, "")["solver_difference"].is_f64());
}

#[test]
fn unfit_solvers_are_reported_and_the_rest_go_on() {
    let sandbox = Sandbox::workspace();
    let unfit = r#"
        #[aoc(DAY, part1, Off)] fn off(_: &[u64]) -> u8 { 4 }
        #[aoc(DAY, part1, Once)] fn once(_: &[u64]) -> u8 {
            static CALLED: std::sync::Mutex<bool> = std::sync::Mutex::new(false);
            assert!(!std::mem::replace(&mut CALLED.lock().unwrap(), true));
            3
        }
        #[aoc(DAY, part1, Panics)] fn panics(_: &[u64]) -> u8 { panic!("oops") }
        #[aoc(DAY, part2, Todo)] fn later(_: &[u64]) -> u8 { todo!() }"#;
    sandbox.day(1, &format!("{SUM}{unfit}"));
    let output = sandbox
        .aoc("bench")
        .code(1)
        .row("1 Off wrong")
        .row("1 Panics failed")
        .row("2 Todo unsolved")
        .err("it gives 4, expected 3")
        .err("oops")
        .err("when called again");
    let timed = output.stdout.lines().filter(|line| line.contains('±'));
    assert_eq!(timed.count(), 2);

    sandbox.write("inputs/2022/day01.txt", "7");
    let objects = sandbox.aoc("bench --json").code(1).json();
    let timed = objects
        .iter()
        .filter(|object| !object["solver_ns"].is_null());
    assert_eq!(timed.map(|object| &object["part"]).collect::<Vec<_>>(), [2]);
    assert!(objects[0]["error"].as_str().unwrap().contains("disagree"));
}

#[test]
fn a_slow_solver_is_checked_in_both_builds_and_timed_three_times() {
    let sandbox = day_with_input(
        r#"#[aoc(DAY, part1)] fn slow(_: &str) -> u8 {
            std::fs::write("calls", std::fs::read_to_string("calls").unwrap_or_default() + "x").unwrap();
            std::thread::sleep(std::time::Duration::from_millis(1010));
            1
        }"#,
    );
    sandbox
        .aoc("bench -o")
        .code(0)
        .out(" s to ")
        .never("±")
        .err("there is no report");
    assert_eq!(sandbox.read("calls"), "xxxxx");
}

/// The only test that builds Criterion.
#[test]
fn the_report_is_criterion_s() {
    let mut sandbox = day_with_input(LENGTH);
    sandbox.set("BROWSER", "true");
    let output = sandbox.aoc("bench -o").code(0).out("±");
    let mut lines = output.stderr.lines();
    let report = lines.find_map(|line| line.strip_prefix("note: the report is "));
    assert!(sandbox.read(report.unwrap()).contains("2022 day 01 part 1"));
}

#[test]
fn only_the_report_needs_criterion() {
    let mut sandbox = day_with_input(LENGTH);
    // Criterion is built with the dev profile, and the days are not.
    sandbox.set("CARGO_PROFILE_DEV_OPT_LEVEL", 9);
    sandbox.aoc("bench").code(0).out("±");
    sandbox.aoc("bench -o").code(3).out("±").err("Criterion");
}
