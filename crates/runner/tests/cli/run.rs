//! Selecting solvers, and what a run prints.

use serde_json::json;

use crate::support::surroundings::wine_lacks;
use crate::support::{SUM, Sandbox, library};

const NAMED: &str =
    "#[aoc(DAY, part1, Fold)] fn fold(n: &[u64]) -> u64 { n.iter().fold(0, |a, b| a + b) }";

#[test]
fn selectors_pick_days_parts_variants_and_years() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, &format!("{SUM}{NAMED}"));
    sandbox.write("inputs/2022/day02.txt", "10\n");
    sandbox.package("crates/y2023-day05", "y2023-day05", "");
    sandbox.write(
        "crates/y2023-day05/src/lib.rs",
        library(2023, &SUM.replace("DAY", "day5")),
    );
    sandbox.write("inputs/2023/day05.txt", "7\n");

    let day2 = [
        "Day 2 - Part 1 : 10",
        "Day 2 - Part 1 - Fold : 10",
        "Day 2 - Part 2 : 20",
    ];
    for args in ["", "aoc -d 2", "-d 02", "--day day2"] {
        sandbox
            .aoc(args)
            .code(0)
            .answers(&day2)
            .out("10\n\tgenerator: ")
            .out(",\n\trunner: ")
            .never("\x1b");
    }
    sandbox.aoc("-p part2").answers(&day2[2..]);
    sandbox.aoc("--variant fold").answers(&day2[1..2]);
    sandbox.aoc("-p 1 --variant default").answers(&day2[..1]);
    sandbox.aoc("-y 2023 -p 1").answers(&["Day 5 - Part 1 : 7"]);
    sandbox
        .aoc("--variant Nope")
        .code(2)
        .err("no solver named Nope")
        .err("part 1 Fold");
    sandbox
        .aoc("-d 9")
        .code(2)
        .err("no day 9 of 2022")
        .err("days of 2022: 1, 2")
        .err("cargo aoc new -d 9");
    sandbox.aoc("-y 2019").code(2).err("years: 2022, 2023");
    sandbox.aoc("-d 26").code(2).err("from 1 to 25");

    sandbox
        .aoc("--all")
        .code(0)
        .row("2022 day 1 day01.txt (example) 3 correct 6 correct")
        .row("2022 day 2 day02.txt 10 20")
        .row("2023 day 5 day05.txt 7 14")
        .out("7 runs: 2 correct, 5 solved");
    sandbox
        .aoc("--all -y 2022 --variant Fold")
        .code(0)
        .answers(&day2[1..2]);
}

#[test]
fn recorded_answers_give_verdicts() {
    let sandbox = Sandbox::workspace();
    sandbox.write("mine.txt", "4\n");
    sandbox.write("mine.answers.toml", "\u{feff}Part1 = 4\r\npart2 = '9'\r\n");
    sandbox
        .aoc("-i mine.txt")
        .code(1)
        .out("Part 1 : 4\n\tcorrect\n")
        .out("Part 2 : 8\n\twrong: expected 9\n");

    let mut objects = sandbox.aoc("-i mine.txt --json").code(1).json();
    assert_eq!(objects.len(), 2);
    for time in ["generator_ns", "solver_ns"] {
        assert!(
            objects[1]
                .as_object_mut()
                .unwrap()
                .remove(time)
                .unwrap()
                .is_u64()
        );
    }
    let expected = json!({"year": 2022, "day": 1, "part": 2, "name": null, "input": "mine.txt", "example": false,
        "status": "wrong", "answer": "8", "expected": "9", "error": null});
    assert_eq!(objects[1], expected);

    for (contents, cause) in [
        ("prat1 = 4", "`prat1` is not part1"),
        ("part1 = 4.0", "neither a string"),
        ("part1 = ABC", "line 1"),
    ] {
        sandbox.write("mine.answers.toml", contents);
        sandbox
            .aoc("-i mine.txt")
            .code(2)
            .err("mine.answers.toml")
            .err(cause)
            .answers(&[]);
    }
}

#[test]
fn prints_pass_through_and_drawings_are_blocks() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, r#"
        #[aoc(DAY, part1)] fn noisy(_: &str) -> u8 { print!("{{ no line end"); eprint!("grumble"); 3 }
        #[aoc(DAY, part2)] fn draw(_: &str) -> &'static str { "\n#  # #\n#  # #\n#### #\n#  # #\n#  # #\n#  # ####\n" }"#);
    sandbox.write(
        "inputs/2022/examples/day01.answers.toml",
        "part1 = 3\npart2 = 'HL'",
    );
    sandbox
        .aoc("")
        .code(0)
        .out("{ no line end\nDay 1 - Part 1 (example) : 3\n")
        .err("grumble\n")
        .out("Part 2 (example) : \n#  # #\n#  # #\n")
        .out("#  # ####\n\treads as HL\n\tcorrect");
    assert_eq!(
        sandbox
            .aoc("--json")
            .code(0)
            .err("no line end")
            .json()
            .len(),
        2
    );
}

#[test]
#[cfg(unix)]
fn verbose_shows_the_input_and_a_command_that_works() {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "1\r\n2\r\n3\r\n444\r\n5\r\n6\r\n");
    let output = sandbox
        .aoc("-v -p 2")
        .code(0)
        .err("13 bytes, 6 lines")
        .err("3 | 3")
        .err("5 | 5")
        .err("6 | 6")
        .never("| 444")
        .err("Finished");
    let command = output
        .stderr
        .lines()
        .find_map(|line| line.strip_prefix("$ "))
        .unwrap();
    assert_eq!(
        crate::support::Output::of(sandbox.program("sh", "-c").arg(command))
            .code(0)
            .stdout,
        "922\n"
    );
}

#[test]
fn build_flags_reach_the_compiler() {
    let sandbox = Sandbox::workspace();
    sandbox.package("crates/day01", "day01", "[features]\nloud = []\n");
    sandbox.day(1, r#"#[aoc(DAY, part1)] fn flags(_: &str) -> String { format!("{} {}", cfg!(debug_assertions), cfg!(feature = "loud")) }
        #[aoc(DAY, part2)] fn sum(_: &str) -> u8 { std::hint::black_box([200, 100]).iter().sum() }"#);
    sandbox.write("inputs/2022/day01.txt", "x");
    let release = sandbox.aoc("").code(1).out(": false false");
    sandbox.aoc("--features loud -p 1").out(": false true");
    let debug = sandbox.aoc("--debug").out(": true false");
    let profile = sandbox.aoc("--profile -p 2");
    let failures = [release, debug, profile].map(|output| output.err("add with overflow"));
    if !wine_lacks("find a backtrace's lines") {
        for output in failures {
            output.err("panicked at crates/day01/src/lib.rs:3:");
        }
    }
    sandbox
        .aoc("--features quiet")
        .code(2)
        .err("no feature `quiet`")
        .err("features: loud");
}

#[test]
#[cfg(unix)]
fn a_coloured_line_is_written_in_one_piece() {
    use std::os::fd::OwnedFd;
    use std::os::unix::net::UnixDatagram;

    // Each write to this kind of socket arrives as a message of its own.
    let (reader, writer) = UnixDatagram::pair().unwrap();
    let mut sandbox = Sandbox::new();
    let mut command = sandbox.set("CLICOLOR_FORCE", 1).command("");
    let mut runner = command.stderr(OwnedFd::from(writer)).spawn().unwrap();
    let mut message = [0; 1024];
    let length = reader.recv(&mut message).unwrap();
    runner.kill().and_then(|()| runner.wait()).unwrap();

    let first = str::from_utf8(&message[..length]).unwrap();
    let is_whole = first.contains("\x1b[1merror:") && first.ends_with('\n');
    assert!(is_whole, "{first:?}");
}
