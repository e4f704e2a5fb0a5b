//! Settings of Cargo that change where and how it writes libraries, and commands that overlap.

use std::thread;
use std::time::Duration;

use crate::like_cargo::{CONFIG, write_older};
use crate::support::mock::{Mock, WRONG};
use crate::support::{Live, SUM, Sandbox, library};

const SOURCE: &str = "crates/day01/src/lib.rs";

/// Runs day 1 before and after an edit, and after an older file has taken the source's place.
fn follows_every_change(sandbox: &Sandbox) {
    let first = sandbox.read(SOURCE);
    sandbox.aoc("-p 2").code(0).out(": 6");
    sandbox.edit(SOURCE, "2 * part1", "3 * part1");
    sandbox.aoc("-p 2").code(1).out(": 9");
    write_older(sandbox, SOURCE, &first);
    sandbox.aoc("-p 2").code(0).out(": 6");
}

#[test]
fn days_run_without_metadata_in_their_libraries_and_in_the_new_layout() {
    let mut sandbox = Sandbox::workspace();
    sandbox.unset("CARGO_TARGET_DIR").set("RUSTC_BOOTSTRAP", 1);
    // Cargo 1.99 renames the first setting to the second.
    sandbox.set("CARGO_UNSTABLE_NO_EMBED_METADATA", true);
    sandbox.set("CARGO_UNSTABLE_EMBED_METADATA", false);
    follows_every_change(&sandbox);
    follows_every_change(sandbox.set("CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT", true));
}

#[test]
fn an_older_file_is_seen_when_the_project_names_its_target() {
    let sandbox = Sandbox::workspace();
    let version = sandbox.cargo("-vV").stdout;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    sandbox.write(CONFIG, format!("build.target = '{}'", host.unwrap()));
    follows_every_change(&sandbox);
}

#[test]
fn members_that_share_a_library_name_each_give_their_latest_answer() {
    let sandbox = Sandbox::workspace();
    let solver = |day, answer| {
        library(
            2022,
            &format!("#[aoc(day{day}, part1)] fn p(_: &str) -> u8 {{ {answer} }}"),
        )
    };
    for day in [1, 2] {
        let name = format!("day0{day}");
        sandbox.package(&format!("crates/{name}"), &name, "[lib]\nname = 'solution'");
        sandbox.write(&format!("crates/{name}/src/lib.rs"), solver(day, 0));
        sandbox.write(&format!("inputs/2022/{name}.txt"), "x");
    }
    let gives = |answers: [u8; 2]| {
        let lines = [1, 2].map(|day| format!("Day {day} - Part 1 : {}", answers[day - 1]));
        sandbox
            .aoc("--all")
            .code(0)
            .answers(&[&lines[0], &lines[1]]);
    };
    gives([0, 0]);
    gives([0, 0]);
    sandbox.write(SOURCE, solver(1, 1));
    gives([1, 0]);
    write_older(&sandbox, SOURCE, &solver(1, 2));
    gives([2, 0]);
    write_older(&sandbox, "crates/day02/src/lib.rs", &solver(2, 3));
    gives([2, 3]);
}

#[test]
fn sources_that_never_stop_changing_give_no_answer() {
    let sandbox = Sandbox::workspace();
    sandbox.aoc("").code(0);
    let script = r#"fn main() {
        let file = std::fs::File::options().append(true).open("src/lib.rs").unwrap();
        std::io::Write::write_all(&mut &file, b"\n").unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    }"#;
    sandbox.write("crates/day01/build.rs", script);
    sandbox
        .aoc("")
        .code(3)
        .answers(&[])
        .err("change during every build");
}

#[test]
fn a_command_keeps_its_build_while_another_builds_a_save() {
    let mut sandbox = Sandbox::workspace();
    let mock = Mock::serve(&mut sandbox);
    sandbox.write("inputs/2022/day01.txt", "10\n20\n");
    let waits = "println!(\"waiting\");
        while !std::path::Path::new(\"go\").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) }
        numbers.iter().sum()";
    sandbox.day(1, &SUM.replace("numbers.iter().sum()", waits));
    mock.verdict(WRONG);
    let mut submit = Live::start(sandbox.command("submit -p 1"));
    submit.until("waiting");

    sandbox.day(1, &SUM.replace("iter().sum()", "iter().product()"));
    sandbox.aoc("-p 1").code(0).out(": 200");
    sandbox.write("go", "");
    submit.until("30 is wrong");
    assert_eq!(
        mock.requests(),
        ["POST /2022/day/1/answer level=1&answer=30"]
    );
}

#[test]
fn the_user_s_own_build_during_ours_keeps_its_list_of_solvers() {
    let sandbox = Sandbox::classic();
    let part =
        |part| format!("#[aoc(day1, part{part})] pub fn p{part}(_: &str) -> u8 {{ {part} }}");
    sandbox.write("input/2021/day1.txt", "x");
    sandbox.write(
        "src/main.rs",
        "aoc_runner_derive::aoc_main! { lib = advent }",
    );
    sandbox.write("src/lib.rs", library(2021, &part(1)));
    // Only the runner's builds are optimised, and they wait here for the user's.
    let script = r#"fn main() {
        if std::env::var("PROFILE").unwrap() == "release" {
            std::fs::write("../waiting", "").unwrap();
            while std::path::Path::new("../waiting").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) }
        }
    }"#;
    sandbox.write("build.rs", script);
    sandbox.cargo("run").code(0).never("Part 2");

    sandbox.write("src/lib.rs", library(2021, &(part(1) + &part(2))));
    let mut ours = Live::start(sandbox.command(""));
    while !sandbox.has("../waiting") {
        thread::sleep(Duration::from_millis(10));
    }
    sandbox.cargo("build --lib").code(0);
    sandbox.remove("../waiting");
    ours.until("Part 2 : 2");
    sandbox.cargo("run").code(0).out("Part 2");
}

#[test]
#[cfg(unix)]
fn only_the_one_day_that_is_run_is_compiled_incrementally() {
    let mut sandbox = Sandbox::workspace();
    sandbox.edit("Cargo.toml", "[profile.bench]\noverflow-checks = false", "");
    sandbox.package("crates/day01", "day01", "toolkit.workspace = true");
    sandbox.package("crates/day02", "day02", "day01.path = '../day01'");
    sandbox.day(2, SUM);
    let log = "case $* in *-C?incremental*) how=incremental;; *) how=whole;; esac
        echo \"$CARGO_CRATE_NAME $how\" >> \"$0.log\"; exec \"$@\"";
    sandbox.script("../spy", log);
    let spy = sandbox.root.with_file_name("spy");
    sandbox
        .set("RUSTC_WORKSPACE_WRAPPER", spy.display())
        .unset("CARGO_INCREMENTAL");
    let compiles = |args: &str| {
        sandbox.write("../spy.log", "");
        sandbox.aoc_with_stdin(args, "1").code(0);
        let log = sandbox.read("../spy.log");
        let ours = log.lines().filter(|line| line.starts_with(['d', 't']));
        ours.collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(compiles("-d 1 -i -"), "day01 incremental, toolkit whole");
    assert_eq!(compiles("bench -d 1 -i -"), "day01 whole");
    assert_eq!(compiles("-d 2 -i -"), "day01 whole, day02 incremental");
}

#[test]
#[cfg(unix)]
fn a_dependency_may_be_a_dylib() {
    let sandbox = Sandbox::workspace();
    let manifest = "[package]\nname = 'shared'\nedition = '2021'\n[lib]\ncrate-type = ['dylib']";
    sandbox.write("crates/shared/Cargo.toml", manifest);
    sandbox.write(
        "crates/shared/src/lib.rs",
        "#[inline(never)] pub fn three() -> u8 { 3 }",
    );
    sandbox.package("crates/day01", "day01", "shared.path = '../shared'");
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn p(_: &str) -> u8 { shared::three() }",
    );
    let mut run = sandbox.command("");
    // `cargo test` has put the toolchain's libraries on this path.
    run.env_remove("LD_LIBRARY_PATH")
        .env_remove("DYLD_FALLBACK_LIBRARY_PATH");
    crate::support::Output::of(&mut run).code(0).out("correct");
}
