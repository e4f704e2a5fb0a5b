//! An answer is never stale, and nothing in the target folder is precious.

use std::fs::{self, File};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::support::{SUM, Sandbox};

/// The second run finds everything built.
fn settle(sandbox: &Sandbox, answer: &str) {
    sandbox.aoc("-i inputs/2022/day01.txt").code(0).out(answer);
    sandbox
        .aoc("-i inputs/2022/day01.txt -v")
        .code(0)
        .out(answer)
        .never("Compiling");
}

#[test]
fn every_kind_of_edit_is_seen() {
    let mut sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "x");
    sandbox.write(
        "helper/Cargo.toml",
        "[package]\nname = 'helper'\nedition = '2021'",
    );
    sandbox.write("helper/src/lib.rs", "pub const WORD: &str = \"a\";");
    sandbox.write("crates/day01/word.txt", "a");
    sandbox.package(
        "crates/day01",
        "day01",
        "helper.path = '../../helper'\n[features]\nloud = []",
    );
    sandbox.day(1, r#"#[aoc(DAY, part1)] fn words(_: &str) -> String {
        ["a", helper::WORD, include_str!("../word.txt"), option_env!("WORD").unwrap_or("a"), if cfg!(feature = "loud") { "b" } else { "a" }].concat()
    }"#);
    settle(&sandbox, ": aaaaa");
    sandbox.edit("crates/day01/src/lib.rs", "[\"a\"", "[\"b\"");
    settle(&sandbox, ": baaaa");
    // An older file moved into place, which Cargo alone would miss.
    sandbox.edit("helper/src/lib.rs", "\"a\"", "\"b\"");
    let helper = File::options()
        .write(true)
        .open(sandbox.root.join("helper/src/lib.rs"))
        .unwrap();
    helper
        .set_modified(SystemTime::now() - Duration::from_secs(3600))
        .unwrap();
    settle(&sandbox, ": bbaaa");
    sandbox.write("crates/day01/word.txt", "b");
    settle(&sandbox, ": bbbaa");
    sandbox.set("WORD", "b");
    settle(&sandbox, ": bbbba");
    sandbox.edit(
        "crates/day01/Cargo.toml",
        "loud = []",
        "loud = []\ndefault = ['loud']",
    );
    settle(&sandbox, ": bbbbb");

    sandbox.day(1, "#[aoc(DAY, part2, New)] fn renamed(_: &str) -> u8 { 7 }");
    sandbox
        .aoc("")
        .code(0)
        .answers(&["Day 1 - Part 2 - New : 7"]);
    sandbox.day(3, SUM);
    sandbox
        .aoc_with_stdin("-i - -p 1", "1")
        .answers(&["Day 3 - Part 1 : 1"]);
}

#[test]
fn sixteen_runs_at_once_each_get_their_own_answer() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, SUM);
    thread::scope(|scope| {
        for number in 0..16 {
            let (sandbox, day) = (&sandbox, number % 2 + 1);
            scope.spawn(move || {
                sandbox
                    .aoc_with_stdin(&format!("-d {day} -p 1 -i -"), &number.to_string())
                    .code(0)
                    .answers(&[&format!("Day {day} - Part 1 : {number}")])
            });
        }
    });
}

#[test]
fn the_configured_folders_are_used_and_losing_their_files_only_costs_a_build() {
    let mut sandbox = Sandbox::workspace();
    sandbox.unset("CARGO_TARGET_DIR");
    sandbox.write(
        ".cargo/config.toml",
        "build.target-dir = 'out'\nbuild.build-dir = 'out/{workspace-path-hash}'\nenv.WORD = 'a'",
    );
    sandbox.aoc_in("crates/day01", "").code(0).out(": 3");
    assert!(sandbox.has("out/CACHEDIR.TAG") && !sandbox.has("crates/day01/target"));
    assert!(sandbox.has("out/aoc/build/release/build"));

    let files_named = |ends: &[&str]| {
        let files = sandbox
            .snapshot()
            .into_iter()
            .map(|(path, _)| path)
            .filter(|path| path.starts_with(sandbox.root.join("out/aoc")));
        let found: Vec<_> = files
            .filter(|path| ends.iter().any(|end| path.ends_with(end)))
            .collect();
        assert!(found.len() >= ends.len());
        found
    };
    files_named(&["freshness-release.json", "origin"])
        .iter()
        .for_each(|path| fs::remove_file(path).unwrap());
    sandbox.aoc("").code(0).out(": 3");
    let launcher = format!("launch-day01{}", std::env::consts::EXE_SUFFIX);
    files_named(&[
        "freshness-release.json",
        "source.rs",
        "libaoc_harness.rlib",
        &launcher,
        "Cargo.lock",
    ])
    .iter()
    .for_each(|path| fs::write(path, "{").unwrap());
    sandbox.aoc("").code(0).out(": 3");
    sandbox.remove("out/aoc");
    sandbox.aoc("").code(0).out(": 3");

    sandbox.day(2, SUM);
    let second_day = sandbox.aoc_with_stdin("-v -i -", "1").code(0);
    second_day
        .err("Compiling day02")
        .never("Compiling aoc-runner");
}

#[test]
fn a_restored_file_is_seen_when_another_day_built_the_shared_crate() {
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "helper/Cargo.toml",
        "[package]\nname = 'helper'\nedition = '2021'",
    );
    sandbox.write("helper/src/lib.rs", "pub const N: u8 = 1;");
    for day in [1, 2] {
        sandbox.package(
            &format!("crates/day0{day}"),
            &format!("day0{day}"),
            "helper.path = '../../helper'",
        );
        sandbox.day(day, "#[aoc(DAY, part1)] fn n(_: &str) -> u8 { helper::N }");
        sandbox.write(&format!("inputs/2022/day0{day}.txt"), "x");
    }
    sandbox.aoc("-d 2").out(": 1");
    sandbox.write("backup/lib.rs", "pub const N: u8 = 2;");
    sandbox.write("helper/src/lib.rs", "pub const N: u8 = 33;");
    sandbox.aoc("-d 1").out(": 33");
    sandbox.remove("helper/src");
    fs::rename(sandbox.root.join("backup"), sandbox.root.join("helper/src")).unwrap();
    sandbox.aoc("-d 2").out(": 2");
}
