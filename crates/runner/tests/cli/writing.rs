//! Writing a day: the template, the toolkit and the example tests.

use std::fs;

use crate::support::{Sandbox, repository};

const SOURCE: &str = "crates/day13/src/lib.rs";
const EXAMPLE: &str = "inputs/2022/examples/day13.txt";
const SMALL: &str = "inputs/2022/examples/day13.small.toml";
const ANSWERS: &str = "inputs/2022/examples/day13.answers.toml";

/// A variant that needs the runner's stack, and reads its parameter on a thread of its own. The
/// unit test beside it runs while examples do.
const VARIANT: &str = r#"
#[aoc(day13, part1, Deep)]
fn deep(input: &Input) -> Option<i64> {
    fn depth(n: i64) -> i64 { if n == 0 { 0 } else { std::hint::black_box(depth(n - 1)) + 1 } }
    let row = std::thread::spawn(|| toolkit::param("row", 1000)).join().ok()?;
    Some(input.iter().sum::<i64>() * row + depth(1_000_000) - 1_000_000)
}

#[cfg(any())]
#[aoc(day13, part2, Absent)]
fn absent(_: &Input) -> u8 { 0 }

#[cfg(test)]
mod tests {
    #[test]
    fn mine() {
        for _ in 0..50 {
            assert_eq!(super::part1(&vec![1]), 1000);
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
    }
}

#[cfg(test)]
toolkit::"#;

#[test]
fn cargo_test_and_check_agree_on_a_day_made_from_the_template() {
    let mut sandbox = Sandbox::new();
    sandbox.aoc("init . -y 2022").code(0);
    sandbox.aoc("new -d 13").code(0);

    // Part 2 stays as the template has it.
    for (old, new) in [
        ("Vec<String>", "Vec<i64>"),
        ("-> Input {", "-> Result<Input, toolkit::InputError> {"),
        (
            "text.lines().map(String::from).collect()",
            r#"match text.find(['?', '\r', '\u{feff}']) {
                Some(at) => Err(toolkit::InputError::at(text, &text[at..], "expected a number")),
                None => Ok(toolkit::numbers(text).collect()),
            }"#,
        ),
        (
            "-> u64 {\n    todo!()",
            r#"-> i64 { _input.iter().sum::<i64>() * toolkit::param("row", 1000)"#,
        ),
        ("#[cfg(test)]\ntoolkit::", VARIANT),
    ] {
        sandbox.edit(SOURCE, old, new);
    }
    let as_on_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    sandbox.write(SOURCE, as_on_windows(&sandbox.read(SOURCE)));
    sandbox.write(EXAMPLE, as_on_windows("x=-3\n2-4\n\n"));
    sandbox.write(
        ANSWERS,
        as_on_windows("part1 = 30\n[params]\nrow = 10\n[guess]\npart2 = 1\n"),
    );
    sandbox.write("inputs/2022/examples/day13-b.txt", "2");
    sandbox.write("inputs/2022/examples/day13-b.answers.toml", "part1 = 2000");

    sandbox.write(SMALL, as_on_windows("[part1]\n'4' = 4000\n"));
    sandbox
        .cargo("test -p day13 --lib")
        .code(0)
        .out("day13_part1_deep ... ok")
        .out("4 passed; 0 failed; 0 ignored");

    // A variable that is left in the shell changes no example's answer.
    sandbox.set("AOC_PARAM_ROW", 7);
    let test = || sandbox.cargo("test -p day13 --lib example_tests");
    test().code(0).out("3 passed");
    sandbox.aoc("check -d 13").code(0).out("6 runs: 6 correct");

    for (path, old, new, cause) in [
        (SMALL, "4000", "4001", "\"4\": expected 4001"),
        (ANSWERS, "= 30", "= 31", "expected 31"),
        (ANSWERS, "row = 10", "row = 'ten'", "`row` is \"ten\""),
        (
            ANSWERS,
            "[params]",
            "part2 = 5\n[params]",
            "not yet implemented",
        ),
        (ANSWERS, "part1", "prat1", "`prat1` is not part1 or part2"),
        (EXAMPLE, "2-4", "2-?", "line 2, \"2-?\": expected a number"),
        (
            EXAMPLE,
            "2-4",
            "9223372036854775808",
            "9223372036854775808 does not fit in i64",
        ),
        (SOURCE, "- 1_000_000", "- 999_999", "expected 30"),
    ] {
        let before = sandbox.read(path);
        sandbox.edit(path, old, new);
        test().code(101).out(cause);
        let check = sandbox.aoc("check -d 13");
        check.code(if new == "prat1" { 2 } else { 1 });
        sandbox.write(path, before);
    }

    sandbox.remove("inputs/2022/examples");
    test().code(101).out(&format!("there is no {EXAMPLE}"));
}

#[test]
fn a_workspace_without_the_toolkit_gets_plain_days_until_init_adds_it() {
    let sandbox = Sandbox::workspace();
    sandbox.package("crates/day01", "day01", "");
    sandbox.remove("crates/toolkit");
    sandbox.edit(
        "Cargo.toml",
        "toolkit = { path = \"crates/toolkit\" }\n",
        "",
    );
    sandbox.aoc("new -d 14").code(0);
    for file in ["Cargo.toml", "src/lib.rs"] {
        assert!(
            !sandbox
                .read(&format!("crates/day14/{file}"))
                .contains("toolkit")
        );
    }

    // The manual's way to read a parameter.
    let manual = fs::read_to_string(repository().join("docs/writing-a-day.md")).unwrap();
    let line = manual
        .lines()
        .find(|line| line.contains("env::var"))
        .unwrap();
    sandbox.edit(
        "crates/day14/src/lib.rs",
        "todo!()",
        &format!("{line} row as u64"),
    );
    sandbox.write("inputs/2022/examples/day14.txt", "x");
    sandbox.write(
        "inputs/2022/examples/day14.answers.toml",
        "[params]\nrow = 10",
    );
    sandbox
        .aoc("-d 14 -p 1")
        .code(0)
        .answers(&["Day 14 - Part 1 (example) : 10"]);

    sandbox.aoc("init .").code(0).err("Created crates/toolkit");
    sandbox.aoc("new").code(0);
    sandbox.edit(
        "crates/day15/src/lib.rs",
        "todo!()",
        "toolkit::numbers::<u64>(&_input[0]).sum()",
    );
    sandbox
        .aoc_with_stdin("-p 1 -i -", "1-2")
        .code(0)
        .answers(&["Day 15 - Part 1 : 3"]);
}

#[test]
fn init_copies_this_repository_s_toolkit() {
    let sandbox = Sandbox::new();
    sandbox.aoc("init .").code(0);
    for folder in ["", "formats"] {
        for entry in fs::read_dir(repository().join("crates/runner/toolkit").join(folder)).unwrap()
        {
            let path = entry.unwrap().path();
            let copy = match path.file_name().unwrap().to_str().unwrap() {
                "formats" => continue,
                "macros.rs" => "crates/toolkit/macros/src/lib.rs".into(),
                name => format!("crates/toolkit/src/{folder}/{name}"),
            };
            assert_eq!(sandbox.read(&copy), fs::read_to_string(path).unwrap());
        }
    }
    let [ours, made] = [repository(), &sandbox.root].map(|root| {
        let manifest = fs::read_to_string(root.join("crates/toolkit/Cargo.toml"));
        manifest.unwrap().parse::<toml::Table>().unwrap()
    });
    for table in ["features", "dependencies"] {
        assert_eq!(ours[table], made[table]);
    }
}

#[test]
fn the_examples_feature_leaves_parameters_as_they_are_in_a_run() {
    let sandbox = Sandbox::workspace();
    sandbox.package(
        "crates/day01",
        "day01",
        "toolkit = { workspace = true, features = ['examples'] }",
    );
    sandbox.day(
        1,
        r#"#[aoc(DAY, part1)] fn p(_: &str) -> u8 { toolkit::param("row", 1) }"#,
    );
    sandbox
        .aoc_with_stdin("-i - --param row=7", "x")
        .code(0)
        .answers(&["Day 1 - Part 1 : 7"]);
}
