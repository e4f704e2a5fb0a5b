//! `new`, `-g` and `init`.

use crate::support::surroundings::lacks;
use crate::support::{Sandbox, library, repository};

#[test]
fn new_days_are_clean_unsolved_and_checked_for_overflow() {
    let sandbox = Sandbox::new();
    sandbox
        .aoc("init . -y 2022")
        .code(0)
        .err("Created crates/day01/src/lib.rs")
        .out("cargo aoc -d 1");
    sandbox
        .aoc("new")
        .code(0)
        .err("Created inputs/2022/examples/day02.txt")
        .out("solve it in crates/day02/src/lib.rs");
    sandbox
        .aoc("-y 2025 -d 12 new")
        .code(0)
        .out("cargo aoc -y 2025 -d 12");
    assert!(
        !sandbox
            .read("crates/y2025-day12/src/lib.rs")
            .contains("part2")
    );

    sandbox
        .aoc("-y 2022")
        .code(0)
        .err("Day 2 - Part 1 (example) unsolved")
        .err("Day 2 - Part 2 (example) unsolved")
        .never("warning");
    sandbox
        .aoc("")
        .code(0)
        .err("Day 12 - Part 1 (example) unsolved");
    sandbox
        .cargo("clippy --workspace --all-targets -- -D warnings")
        .code(0);
    sandbox.cargo("fmt --all --check").code(0);

    sandbox.edit(
        "crates/day02/src/lib.rs",
        "todo!()",
        "_input.len() as u64 - 1",
    );
    let input = "-d 2 -p 1 -i inputs/2022/examples/day02.txt";
    sandbox.aoc(input).code(1).err("subtract with overflow");
}

#[test]
fn only_real_puzzles_are_accepted() {
    let sandbox = Sandbox::workspace();
    sandbox.aoc("new -y 2014").code(2).err("2015 or later");
    sandbox
        .aoc("new -y 2025 -d 13")
        .code(2)
        .err("2025 ends with day 12");
    sandbox.aoc("new -d 25").code(0);
    sandbox.aoc("new").code(2).err("no day 26 in 2022");
    assert!(!sandbox.has("crates/day26") && !sandbox.has("crates/y2025-day13"));
}

#[test]
fn repeating_fills_in_what_is_missing_and_keeps_the_rest() {
    let sandbox = Sandbox::workspace();
    let before = sandbox.snapshot();
    sandbox.aoc("new -d 1").code(0).never("Created");
    sandbox.aoc("init .").code(0).never("Created");
    assert_eq!(sandbox.snapshot(), before);

    let source = sandbox.read("crates/day01/src/lib.rs");
    sandbox.remove("crates/day01/Cargo.toml");
    sandbox
        .aoc("new -d 1")
        .code(0)
        .err("Created crates/day01/Cargo.toml");
    assert_eq!(sandbox.read("crates/day01/src/lib.rs"), source);
    sandbox.remove("crates/day01/src");
    sandbox
        .aoc("new -d 1")
        .code(0)
        .err("Created crates/day01/src/lib.rs");

    sandbox.package("other", "other", "");
    sandbox
        .aoc("init other")
        .code(2)
        .err("already holds another project");
}

#[test]
fn a_project_s_own_templates_are_used() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "templates/day.rs",
        "#[aoc_runner_derive::aoc(day{{day}}, part1)] fn mine(_: &str) -> u32 { {{year}} }",
    );
    sandbox.write("templates/day.toml", "[package");
    sandbox.aoc("new").code(2).err("templates/day.toml");
    assert!(!sandbox.has("crates/day02"));
    sandbox.write(
        "templates/day.toml",
        format!(
            "# mine\n[package]\nname = '{{{{name}}}}'\nedition = '2024'\n{}",
            crate::support::DEPENDENCIES
        ),
    );
    sandbox
        .aoc("-g -d 5")
        .code(0)
        .answers(&["Day 5 - Part 1 (example) : 2022"]);
    assert!(
        sandbox
            .read("crates/day05/Cargo.toml")
            .starts_with("# mine\n[package]\nname = 'day05'")
    );
}

#[test]
fn a_one_crate_project_gets_a_module() {
    let sandbox = Sandbox::classic();
    sandbox.write("src/day9.rs", "#[aoc(day9, part1)] // an undeclared draft");
    sandbox
        .aoc("new")
        .code(0)
        .err("Created src/day1.rs")
        .out("input/2021/day1.txt");
    sandbox
        .aoc("-g -d 2")
        .code(0)
        .err("Day 2 - Part 2 (example) unsolved");
    sandbox.aoc("-g").code(0).never("Created");
    assert_eq!(
        sandbox.read("src/lib.rs"),
        library(2021, "mod day1;\nmod day2;\n")
    );
    sandbox.write(
        "src/main.rs",
        "aoc_runner_derive::aoc_main! { lib = advent }",
    );
    sandbox
        .aoc("new")
        .code(0)
        .out("save your input as input/2021/day3.txt");
    sandbox.write("src/day3.rs", "// not begun");
    sandbox
        .aoc("new -d 3")
        .code(0)
        .out("solve it in src/day3.rs");
    sandbox.aoc("new -y 2022").code(2).err("holds 2021 only");
}

#[test]
fn a_workspace_that_lists_its_members_gains_one() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Cargo.toml",
        "# mine\n[workspace]\nmembers = [\"day1\"]\nresolver = \"2\"\n",
    );
    sandbox.package("day1", "day1", "");
    sandbox.write(
        "day1/src/lib.rs",
        library(2021, "#[aoc(day1, part1)] fn one(_: &str) -> u8 { 1 }"),
    );
    sandbox.aoc("new").code(0);
    assert_eq!(
        sandbox.read("Cargo.toml"),
        "# mine\n[workspace]\nmembers = [\"day1\", \"day02\"]\nresolver = \"2\"\n"
    );
    sandbox
        .aoc("")
        .code(0)
        .err("Day 2 - Part 1 (example) unsolved");
}

#[test]
fn init_makes_this_repository_s_profiles_and_keeps_personal_data_out_of_git() {
    let sandbox = Sandbox::new();
    sandbox.aoc("init .").code(0).out("2025 day 1 is ready");
    let ours = std::fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let [ours, made] =
        [ours, sandbox.read("Cargo.toml")].map(|text| text.parse::<toml::Table>().unwrap());
    for profile in ["release", "bench"] {
        assert_eq!(ours["profile"][profile], made["profile"][profile]);
    }

    if lacks("git") {
        return;
    }
    for name in [
        "day01.txt",
        "day01.answers.toml",
        "day01.history.toml",
        "day01.html",
        "day01.txt.1.bak",
    ] {
        sandbox.write(&format!("inputs/2025/{name}"), "");
    }
    sandbox.git("add -A").code(0);
    sandbox
        .git("ls-files")
        .out("README.md")
        .out(".github/workflows/examples.yml")
        .out("inputs/2025/examples/day01.txt")
        .never("2025/day01");
}

#[test]
fn a_new_day_joins_the_others_and_no_folder_of_ours_becomes_a_member() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "Cargo.toml",
        "[workspace]\nmembers = [\"*\"]\nresolver = \"2\"\n",
    );
    sandbox.package("day01", "day01", "");
    sandbox.write(
        "day01/src/lib.rs",
        library(2021, "#[aoc(day1, part1)] fn one(_: &str) -> u8 { 1 }"),
    );
    for (args, made) in [
        ("new -y 2020", "y2020-day01"),
        ("new -y 2020", "y2020-day02"),
        ("new", "day02"),
    ] {
        sandbox
            .aoc(args)
            .code(0)
            .err(&format!("Created {made}/src/lib.rs"));
    }
    sandbox
        .aoc("")
        .code(0)
        .err("Day 2 - Part 1 (example) unsolved");
}

#[test]
fn a_folder_that_holds_another_puzzle_is_not_taken_for_the_new_one() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, "#[aoc(day3, part1)] fn copied(_: &str) -> u8 { 1 }");
    sandbox
        .aoc("new -d 2")
        .code(2)
        .err("does not hold 2022 day 2");
    sandbox.edit("Cargo.toml", "year = 2022", "year = 2023");
    sandbox
        .aoc("new")
        .code(0)
        .err("Created crates/y2023-day01/src/lib.rs");
}

#[test]
fn a_project_with_a_folder_per_year_gets_the_day_in_its_year() {
    let sandbox = Sandbox::new();
    let manifest =
        "[workspace]\nmembers = [\n  \"2021/day01\", # old\n  \"./2022/*\",\n]\nresolver = \"2\"\n";
    sandbox.write("Cargo.toml", manifest);
    for (year, name) in [(2021, "day01"), (2022, "second-day01")] {
        sandbox.package(&format!("{year}/day01"), name, "");
        let source = library(year, "#[aoc(day1, part1)] fn one(_: &str) -> u8 { 1 }");
        sandbox.write(&format!("{year}/day01/src/lib.rs"), source);
    }
    for (year, day) in [(2022, 2), (2021, 2), (2023, 1)] {
        let created = format!("Created {year}/day0{day}/src/lib.rs");
        sandbox.aoc(&format!("new -y {year}")).code(0).err(&created);
    }
    assert_eq!(
        sandbox.read("Cargo.toml"),
        manifest.replace("\n]", "\n  \"2021/day02\",\n  \"2023/day01\",\n]")
    );
    sandbox
        .cargo("metadata --no-deps")
        .code(0)
        .out("y2022-day02");
}

#[test]
fn a_day_that_exists_can_be_replaced_and_another_year_made_the_default() {
    let sandbox = Sandbox::workspace();
    sandbox
        .aoc("new -d 1")
        .code(0)
        .out("2022 day 1 already exists, in crates/day01")
        .never("is ready");
    sandbox.remove("crates/day01");
    sandbox
        .aoc("new -d 1")
        .code(0)
        .out("solve it in crates/day01");

    sandbox
        .aoc("new -y 2026")
        .code(0)
        .out("solve it in crates/y2026-day01");
    sandbox.edit("Cargo.toml", "year = 2022", "year = 2026");
    sandbox
        .aoc("new")
        .code(0)
        .out("solve it in crates/y2026-day02");
}

#[test]
fn init_joins_a_repository_and_keeps_its_files() {
    if lacks("git") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.git("init").code(0);
    sandbox.write("advent/.gitignore", "*.swp");
    sandbox.write("advent/Readme.md", "Mine");
    sandbox.aoc("init advent -y 2022").code(0).never("README");
    assert!(!sandbox.has("advent/.git"));
    assert_eq!(sandbox.read("advent/Readme.md"), "Mine");
    for private in ["a.swp", "target/aoc/input.txt", "inputs/2022/day01.txt"] {
        sandbox.write(&format!("advent/{private}"), "");
        sandbox
            .git(&format!("check-ignore advent/{private}"))
            .code(0);
    }
}

/// A limit on the size of files kills the runner as it writes the day's long source.
#[test]
#[cfg(unix)]
fn a_killed_new_leaves_nothing_that_git_would_track() {
    if lacks("git") {
        return;
    }
    let sandbox = Sandbox::workspace();
    sandbox.remove(".gitignore");
    sandbox.write("templates/day.rs", "// long\n".repeat(50_000));
    let status = || {
        sandbox
            .git("status --short --untracked-files")
            .code(0)
            .stdout
    };
    let (before, files_before) = (status(), sandbox.snapshot().len());

    let mut shell = sandbox.program("sh", "-c");
    shell.args([
        "ulimit -c 0; ulimit -f 200; exec \"$0\" new",
        env!("CARGO_BIN_EXE_cargo-aoc"),
    ]);
    assert_eq!(shell.output().unwrap().status.code(), None);
    assert!(sandbox.snapshot().len() > files_before);
    assert_eq!(status(), before);
    sandbox.aoc("new").code(0).err("Created crates/day02");
}

#[test]
fn init_makes_a_repository_unless_one_around_it_would_track_the_workspace() {
    if lacks("git") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.git("init").code(0);
    sandbox.write(".gitignore", "/ignored\n");
    sandbox.aoc("init tracked").code(0);
    sandbox
        .aoc("init ignored/advent")
        .code(0)
        .err("Created ignored/advent/.git\n");
    assert!(sandbox.has("ignored/advent/.git") && !sandbox.has("tracked/.git"));
}
