//! `bench`: what is timed and how it is shown, never how long it takes.

use crate::support::{SUM, Sandbox};

#[test]
fn the_table_json_markdown_and_report() {
    let mut sandbox = Sandbox::workspace();
    sandbox.day(
        2,
        "#[aoc(DAY, part1)] fn length(input: &str) -> usize { println!(\"noise\"); input.len() }",
    );
    sandbox.write("inputs/2022/day02.txt", "abc");
    sandbox.write("inputs/2022/examples/day02.txt", "a");

    sandbox
        .aoc("-d 1 bench -g")
        .code(0)
        .row("Day Part Generator Solver Throughput")
        .row("1 (example) 2")
        .out("±");
    sandbox
        .aoc("bench --all")
        .code(0)
        .out("Change")
        .row("Day Time Share")
        .out("Total")
        .out("█")
        .never("noise");
    sandbox
        .aoc("bench --markdown")
        .code(0)
        .row("| Day | Part | Solver | Throughput |")
        .out("rustc 1.")
        .never("Change");

    let objects = sandbox.aoc("bench --json").code(0).json();
    assert_eq!(objects.len(), 1);
    let object = &objects[0];
    assert!(
        object["day"] == 2
            && object["example"] == false
            && object["input"] == "inputs/2022/day02.txt",
        "{object}"
    );
    assert!(
        object["generator_ns"] == 0.0
            && object["solver_ns"].is_f64()
            && object["solver_range_ns"].is_array(),
        "{object}"
    );
    // Another input has another baseline.
    sandbox.write(
        "inputs/2022/day02.txt",
        format!("{:?}", std::time::SystemTime::now()),
    );
    sandbox.set("BROWSER", "true");
    let output = sandbox
        .aoc("bench -o")
        .code(0)
        .never("Change")
        .err("criterion/report/index.html");
    let report = output
        .stderr
        .lines()
        .find_map(|line| line.strip_prefix("note: the report is "))
        .unwrap();
    assert!(sandbox.read(report).contains("2022 day 02 part 1"));

    // These share the report's folder, so they cannot be tests of their own.
    unfit_solvers_are_reported_and_the_rest_go_on(&sandbox);
    a_slow_solver_is_timed_directly(&sandbox);
}

fn unfit_solvers_are_reported_and_the_rest_go_on(sandbox: &Sandbox) {
    sandbox.day(
        1,
        &format!(
            "{SUM}
        #[aoc(DAY, part1, Off)] fn off(_: &[u64]) -> u8 {{ 4 }}
        #[aoc(DAY, part1, Once)] fn once(_: &[u64]) -> u8 {{
            static CALLED: std::sync::Mutex<bool> = std::sync::Mutex::new(false);
            assert!(!std::mem::replace(&mut CALLED.lock().unwrap(), true));
            3
        }}
        #[aoc(DAY, part1, Panics)] fn panics(_: &[u64]) -> u8 {{ panic!(\"oops\") }}
        #[aoc(DAY, part2, Kept)] fn kept(n: &[u64]) -> u64 {{
            static ONCE: std::sync::Once = std::sync::Once::new();
            ONCE.call_once(|| std::thread::sleep(std::time::Duration::from_millis(50)));
            part2(n)
        }}
        #[aoc(DAY, part2, Todo)] fn later(_: &[u64]) -> u8 {{ todo!() }}"
        ),
    );
    let output = sandbox
        .aoc("bench -d 1")
        .code(1)
        .row("1 Off wrong")
        .row("1 Panics failed")
        .row("2 Todo unsolved");
    let output = output
        .err("it gives 4, expected 3")
        .err("oops")
        .err("when called again")
        .err("Kept (example) was far slower on its first call");
    assert_eq!(
        output
            .stdout
            .lines()
            .filter(|line| line.contains('±'))
            .count(),
        3
    );

    sandbox.write("inputs/2022/day01.txt", "7");
    let objects = sandbox.aoc("bench -d 1 --json").code(1).json();
    let timed: Vec<_> = objects
        .iter()
        .filter(|object| !object["solver_ns"].is_null())
        .collect();
    assert!(
        timed.len() == 2 && timed.iter().all(|object| object["part"] == 2),
        "{objects:?}"
    );
    assert!(objects[0]["error"].as_str().unwrap().contains("disagree"));
}

fn a_slow_solver_is_timed_directly(sandbox: &Sandbox) {
    sandbox.day(2, r#"#[aoc(DAY, part1)] fn slow(_: &str) -> u8 {
        std::fs::write("calls", std::fs::read_to_string("calls").unwrap_or_default() + "x").unwrap();
        std::thread::sleep(std::time::Duration::from_millis(1010));
        1
    }"#);
    sandbox
        .aoc("bench -o")
        .code(0)
        .out(" to ")
        .never("±")
        .err("there is no report");
    assert_eq!(sandbox.read("calls"), "xxx");
}
