//! `check` and `check --accept`.

use crate::support::{SUM, Sandbox};

const ANSWERS: &str = "inputs/2022/day01.answers.toml";

#[test]
fn accepted_answers_catch_a_later_mistake() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "10\n20\n");
    sandbox
        .aoc("check")
        .code(0)
        .row("day01.txt (example) 3 correct 6 correct")
        .err("(no recorded answer): 2022 day 1\n");

    sandbox.write(ANSWERS, "part2 = 60 # by hand");
    sandbox
        .aoc("check --accept")
        .code(0)
        .err("Recorded part 1 = 30")
        .never("Recorded part 2");
    assert_eq!(
        sandbox.read(ANSWERS),
        "part2 = 60 # by hand\npart1 = \"30\"\n"
    );
    sandbox
        .aoc("check")
        .code(0)
        .out("4 runs: 4 correct")
        .never("not checked");

    sandbox.edit(
        "crates/day01/src/lib.rs",
        "2 * part1(numbers)",
        "3 + part1(numbers)",
    );
    sandbox
        .aoc("check --accept")
        .code(1)
        .row("day01.txt 30 correct 33 wrong, expected 60")
        .err("delete it from inputs/2022/day01.answers.toml");
    assert!(sandbox.read(ANSWERS).starts_with("part2 = 60"));
    sandbox.aoc("-p 1 check").code(0);
    let statuses: Vec<_> = sandbox
        .aoc("check --json")
        .code(1)
        .json()
        .iter()
        .map(|object| object["status"].clone())
        .collect();
    assert_eq!(statuses, ["correct", "correct", "correct", "wrong"]);
}

#[test]
fn accept_leaves_examples_alone_and_refuses_variants_that_disagree() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        &format!("{SUM}#[aoc(DAY, part2, Off)] fn off(n: &[u64]) -> u64 {{ 3 + part1(n) }}"),
    );
    sandbox.remove("inputs/2022/examples/day01.answers.toml");
    sandbox.write("inputs/2022/day01.txt", "10\n");
    sandbox
        .aoc("check --accept")
        .code(1)
        .err("default gives 20, Off gives 13, so nothing is recorded");
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"10\"\n");
    assert!(!sandbox.has("inputs/2022/examples/day01.answers.toml"));
}

#[test]
fn every_example_and_recorded_input_counts_beside_a_broken_day() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/examples/day01-two.txt", "4");
    sandbox.write("inputs/2022/examples/day01-two.answers.toml", "part2 = 8");
    sandbox.write("inputs/2022/day01-friend.txt", "5");
    sandbox.write("inputs/2022/day01-friend.answers.toml", "part1 = 5");
    sandbox.day(2, "#[aoc(DAY, part1)] fn broken(");
    sandbox
        .aoc("check")
        .code(3)
        .row("day01-two.txt (example) 8 correct")
        .row("day01-friend.txt 5 correct")
        .out("4 runs: 4 correct")
        .err("day02 does not build");
    sandbox
        .aoc("check -d 1")
        .code(0)
        .err("(no input, no recorded answer): 2022 day 1");
}

#[test]
fn nothing_to_check_is_not_a_pass() {
    let sandbox = Sandbox::new();
    sandbox.aoc("init . -y 2022").code(0);
    sandbox.aoc("new").code(0);
    sandbox
        .aoc("check")
        .code(2)
        .err("note: not checked (no example, no input): 2022 days 1-2\n")
        .err("nothing was checked");
}

#[test]
fn accept_records_nothing_under_another_input_s_or_day_s_name() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.small", "4");
    sandbox
        .aoc("check --accept -i inputs/2022/day01.small")
        .code(2)
        .err("needs -d");
    sandbox
        .aoc("check --accept -d 1 -i inputs/2022/day01.small")
        .code(0);
    assert!(sandbox.has("inputs/2022/day01.small.answers.toml") && !sandbox.has(ANSWERS));
}

#[test]
fn accept_keeps_an_answer_that_was_recorded_while_it_ran() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "4");
    sandbox.day(1, &format!("#[aoc(DAY, part1)] fn late(i: &str) -> u8 {{ if i == \"4\" {{ std::fs::write({ANSWERS:?}, \"part1 = 7\").unwrap() }} 3 }}"));
    sandbox.aoc("check --accept").err("recorded meanwhile");
    assert_eq!(sandbox.read(ANSWERS), "part1 = 7");
}

#[test]
fn accept_leaves_out_a_part_that_fails_its_example() {
    let sandbox = Sandbox::workspace();
    sandbox.edit("crates/day01/src/lib.rs", "2 * part1", "3 * part1");
    sandbox.write("inputs/2022/day01.txt", "10");
    sandbox
        .aoc("check --accept")
        .code(1)
        .err("part 2 is in doubt while its example fails");
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"10\"\n");
}

#[test]
fn an_answer_that_is_written_down_must_be_given() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "10");
    sandbox.aoc("check --accept").code(0);
    sandbox.edit("crates/day01/src/lib.rs", "2 * part1(numbers)", "todo!()");
    sandbox.aoc("").code(0).err("unsolved");
    let output = sandbox
        .aoc("check")
        .code(1)
        .err("2022 day 1 part 2 reaches todo!()");
    assert_eq!(output.stderr.matches("part 2").count(), 1, "{output:?}");

    sandbox.edit("crates/day01/src/lib.rs", "#[aoc(day1, part2)]", "");
    for args in [
        "check",
        "check -p 2",
        "check -e",
        "check -i inputs/2022/day01.txt",
    ] {
        sandbox
            .aoc(args)
            .code(1)
            .err("2022 day 1 part 2 has no solver");
    }
    sandbox.aoc("check -p 1").code(0);
}

#[test]
fn accept_is_stopped_by_an_example_that_reaches_todo() {
    let sandbox = Sandbox::workspace();
    let partial = "if numbers.len() == 2 { todo!() } else { 0 }";
    sandbox.edit("crates/day01/src/lib.rs", "2 * part1(numbers)", partial);
    sandbox.write("inputs/2022/day01.txt", "10");
    for args in [
        "check --accept -d 1 -i inputs/2022/day01.txt",
        "check --accept",
    ] {
        sandbox.aoc(args).code(1).err("part 2 is in doubt");
        assert_eq!(sandbox.read(ANSWERS), "part1 = \"10\"\n");
    }
}

#[test]
fn accept_records_nothing_for_an_input_that_was_replaced_while_it_ran() {
    let sandbox = Sandbox::workspace();
    sandbox.remove("inputs/2022/examples");
    sandbox.write("inputs/2022/day01.txt", "4");
    sandbox.day(1, r#"
        #[aoc(DAY, part1)] fn a(i: &str) -> String { std::fs::write("inputs/2022/day01.txt", "5").unwrap(); i.into() }
        #[aoc(DAY, part2)] fn b(i: &str) -> String { i.into() }"#);
    sandbox
        .aoc("check --accept")
        .code(1)
        .row("day01.txt 4 4")
        .err("changed while the solver ran");
    assert!(!sandbox.has(ANSWERS));
}

#[test]
fn the_site_s_verdicts_outrank_the_answers_file() {
    let sandbox = Sandbox::workspace();
    let judge = |answer: u8, verdict: &str| {
        let submission = format!("part = 1\nanswer = '{answer}'\nverdict = '{verdict}'");
        sandbox.write(
            "inputs/2022/day01.history.toml",
            format!("version = 1\n[[submission]]\n{submission}"),
        );
    };
    sandbox.write("inputs/2022/day01.txt", "5");
    sandbox.write(ANSWERS, "part1 = 5");
    judge(5, "wrong");
    sandbox
        .aoc("")
        .code(1)
        .out(": 5\n\twrong: 5 was already judged");
    sandbox.aoc("-i crates/../inputs/2022/day01.txt").code(1);
    sandbox.aoc("check").code(1).row("5 wrong, says the site");
    judge(7, "too-low");
    sandbox.aoc("").code(1).out("since 7 was too low");
    sandbox.aoc("bench -p 1").code(1).err("since 7 was too low");
    sandbox.aoc("-e").code(0);

    // The solver is right, and the answers file holds an answer that the site has ruled out.
    sandbox.write(ANSWERS, "part1 = 9");
    judge(8, "too-high");
    sandbox.aoc("").code(0).never("wrong").never("correct");
    sandbox.aoc("check --accept -p 1").code(0);
    assert_eq!(sandbox.read(ANSWERS), "part1 = \"5\"\n");

    judge(6, "right");
    sandbox.aoc("").code(1).out("wrong: expected 6");
    sandbox
        .aoc("check --accept -p 1")
        .code(1)
        .never("delete it");
    sandbox.remove(ANSWERS);
    judge(5, "right");
    sandbox.aoc("check").code(0).row("day01.txt 5 correct");
}

#[test]
fn days_run_at_once_and_their_output_stays_in_order() {
    if std::thread::available_parallelism().unwrap().get() < 2 {
        return crate::support::surroundings::skip("this needs two cores");
    }
    let sandbox = Sandbox::workspace();
    // Day 1 cannot end before day 2 has printed all that it prints.
    sandbox.day(
        1,
        r#"#[aoc(DAY, part1)] fn waits(_: &str) -> u8 {
        print!("day 1 ");
        std::io::Write::flush(&mut std::io::stdout()).unwrap();
        let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
        assert!((0..6000).any(|_| { pause(); std::path::Path::new("done").exists() }));
        print!("waited");
        3
    }
    #[aoc(DAY, part2)] fn fails(_: &str) -> Option<u8> { None }"#,
    );
    sandbox.day(2, r#"#[aoc(DAY, part1)] fn quick(_: &str) -> u8 { println!("day 2 is done"); std::fs::write("done", "").unwrap(); 1 }
        #[aoc(DAY, part1, Other)] fn other(_: &str) -> u8 { 1 }"#);
    sandbox.write("inputs/2022/examples/day02.small.toml", "part1.x = 1");
    sandbox.aoc("check").code(1).err(
        "day 1 waited\nDay 1 - Part 2 (example) failed: the solver returned None\nday 2 is done\n",
    );
    sandbox.remove("done");
    let objects = sandbox.aoc("check --json").json();
    assert!(
        objects
            .iter()
            .map(|object| &object["day"])
            .eq([1, 1, 2, 2].map(serde_json::Value::from).iter())
    );
}
