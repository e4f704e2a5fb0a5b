//! The projects that cargo-aoc's users have.

use crate::support::{DEPENDENCIES, Output, SUM, Sandbox, library};

fn constant(day: u8, answer: &str) -> String {
    format!(
        "#[aoc(day{day}, part1)] fn day{day}_answer(_: &str) -> String {{ ({answer}).to_string() }}"
    )
}

#[test]
fn everything_that_the_macros_accept_runs_and_nothing_else_does() {
    let sandbox = Sandbox::new();
    sandbox.package(
        ".",
        "my-advent",
        "[lib]\nname = 'other_name'\npath = 'code/root.rs'\n[features]\nlate = []",
    );
    sandbox.write("code/root.rs", library(2021, r#"
        #[path = "../elsewhere/any name.rs"] mod first;
        // mod day20;
        /* #[aoc(day21, part1)] */
        #[cfg(feature = "late")] mod day22;
        macro_rules! solve { ($day:ident, $name:ident) => { #[aoc($day, part1)] fn $name(input: &[u8]) -> usize { input.len() } } }
        solve!(day3, third);
        #[aoc_generator(day2, part1)] fn one(input: &str) -> Option<u8> { input.parse().ok() }
        #[aoc_generator(day2, part2, Wide)] fn two(input: &str) -> u64 { input.len() as u64 }
        #[cfg_attr(all(), aoc(day2, part1))] fn byte(byte: &u8) -> Result<u8, String> { Ok(*byte) }
        #[aoc(day2, part2, Wide)] fn wide(length: &u64) -> Option<u64> { Some(*length) }"#));
    sandbox.write("elsewhere/any name.rs", "use super::*; #[aoc(day1, part1)] #[aoc(day1, part2)] fn both(input: &str) -> String { input.into() }");
    sandbox.write("code/day20.rs", constant(20, "0"));
    sandbox.write(
        "code/day22.rs",
        format!("use super::*; {}", constant(22, "22")),
    );
    for day in [1, 2, 3, 22] {
        sandbox.write(&format!("input/2021/day{day}.txt"), "42\n");
    }
    sandbox.cargo("generate-lockfile").code(0);
    let before = sandbox.snapshot();

    let all = [
        "Day 1 - Part 1 : 42",
        "Day 1 - Part 2 : 42",
        "Day 2 - Part 1 : 42",
        "Day 2 - Part 2 - Wide : 2",
        "Day 3 - Part 1 : 2",
    ];
    sandbox.aoc("--all").code(0).answers(&all);
    sandbox.aoc_in("input/2021", "").code(0).answers(&all[4..]);
    sandbox
        .aoc("-d 22")
        .code(2)
        .err("days of 2021: 1, 2, 3\n")
        .err("--features");
    sandbox
        .aoc("--features late")
        .answers(&["Day 22 - Part 1 : 22"]);
    assert_eq!(sandbox.snapshot(), before);
}

#[test]
fn every_edition_runs_with_a_main_beside_it() {
    let sandbox = Sandbox::new();
    sandbox.write("input/2021/day1.txt", "4");
    sandbox.write("src/lib.rs", format!("extern crate aoc_runner; #[macro_use] extern crate aoc_runner_derive;\n{}\naoc_lib! {{ year = 2021 }}", SUM.replace("DAY", "day1")));
    sandbox.write("src/main.rs", "aoc_runner_derive::aoc_main! { lib = old }");
    for edition in [2015, 2018, 2021, 2024] {
        sandbox.write(
            "Cargo.toml",
            format!("[package]\nname = 'old'\nedition = '{edition}'\n{DEPENDENCIES}"),
        );
        sandbox.aoc("-p 2").code(0).answers(&["Day 1 - Part 2 : 8"]);
    }
}

#[test]
fn a_crate_per_year_in_a_larger_workspace() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = ['aoc2020', 'aoc2021', 'common', 'broken']\nexclude = ['old2019']\nresolver = '2'");
    for name in ["common", "broken"] {
        sandbox.write(
            &format!("{name}/Cargo.toml"),
            format!("[package]\nname = '{name}'"),
        );
    }
    sandbox.write("common/src/lib.rs", "pub const BASE: u32 = 2000;");
    sandbox.write("broken/src/lib.rs", "this is not Rust");
    for (dir, year) in [("aoc2020", 2020), ("aoc2021", 2021), ("old2019", 2019)] {
        sandbox.package(dir, dir, "common.path = '../common'");
        sandbox.write(
            &format!("{dir}/src/lib.rs"),
            library(
                year,
                &constant(4, &format!("common::BASE + {}", year - 2000)),
            ),
        );
        sandbox.write(&format!("{dir}/input/{year}/day4.txt"), "x");
    }
    sandbox.aoc("").answers(&["Day 4 - Part 1 : 2021"]);
    sandbox.aoc("-y 2019").code(2).err("its years: 2020, 2021");
    sandbox
        .aoc_in("aoc2020/src", "")
        .answers(&["Day 4 - Part 1 : 2020"]);
    sandbox
        .aoc_in("old2019", "")
        .answers(&["Day 4 - Part 1 : 2019"]);
    sandbox
        .aoc_in("old2019", "--manifest-path ../aoc2020/Cargo.toml")
        .answers(&["Day 4 - Part 1 : 2020"]);
    sandbox
        .aoc("--all")
        .code(0)
        .out("AOC 2020")
        .answers(&["Day 4 - Part 1 : 2020", "Day 4 - Part 1 : 2021"]);
}

#[test]
fn patches_profiles_and_configuration_are_the_project_s() {
    let sandbox = Sandbox::new();
    sandbox.package(".", "advent", "either = '1'\n[patch.crates-io]\neither.path = 'patched'\n[profile.release.package.'*']\ndebug-assertions = true\n");
    sandbox.write(
        "patched/Cargo.toml",
        "[package]\nname = 'either'\nversion = '1.99.0'",
    );
    sandbox.write(
        "patched/src/lib.rs",
        "pub const CHECKS: bool = cfg!(debug_assertions);",
    );
    sandbox.write(".cargo/config.toml", "[env]\nGREETING = 'hello'");
    let facts = r#"format!("{} {} {}", either::CHECKS, cfg!(debug_assertions), std::env::var("GREETING").unwrap())"#;
    sandbox.write("src/lib.rs", library(2021, &constant(1, facts)));
    sandbox.write("input/2021/day1.txt", "x");
    let mut from_outside = sandbox.command("--manifest-path");
    from_outside
        .arg(sandbox.root.join("Cargo.toml"))
        .current_dir(sandbox.root.parent().unwrap());
    Output::of(&mut from_outside)
        .code(0)
        .answers(&["Day 1 - Part 1 : true false hello"]);
}

/// Two versions of a package in a vendored folder stand in for a registry.
#[test]
fn the_lock_file_decides_and_a_dependency_that_no_longer_builds_is_named() {
    let sandbox = Sandbox::classic();
    let vendor = |version: &str, source: &str| {
        sandbox.write(
            &format!("vendor/{version}/Cargo.toml"),
            format!("[package]\nname = 'aged'\nversion = '{version}'"),
        );
        sandbox.write(
            &format!("vendor/{version}/.cargo-checksum.json"),
            r#"{"files": {}}"#,
        );
        sandbox.write(&format!("vendor/{version}/src/lib.rs"), source);
    };
    sandbox.write(".cargo/config.toml", "registries.private.index = 'sparse+http://127.0.0.1:1/'\n[source.original]\nregistry = 'sparse+http://127.0.0.1:1/'\nreplace-with = 'vendored'\n[source.vendored]\ndirectory = 'vendor'");
    sandbox.package(
        ".",
        "advent",
        "aged = { version = '1', registry = 'private' }",
    );
    sandbox.write("src/lib.rs", library(2021, &constant(1, "aged::NUMBER")));
    sandbox.write("input/2021/day1.txt", "x");
    vendor("1.0.0", "pub const NUMBER: u8 = \"no longer builds\";");
    sandbox.cargo("generate-lockfile").code(0);
    vendor("1.1.0", "pub const NUMBER: u8 = 11;");

    let lock_file = sandbox.read("Cargo.lock");
    sandbox.aoc("").code(3).err("cargo update aged@1.0.0");
    assert_eq!(sandbox.read("Cargo.lock"), lock_file);
    sandbox.cargo("update aged@1.0.0").code(0);
    sandbox.aoc("").code(0).answers(&["Day 1 - Part 1 : 11"]);
}

#[test]
#[cfg(unix)]
fn the_project_s_own_rustc_wrapper_is_still_called() {
    if crate::support::surroundings::cargo_lacks_include() {
        return;
    }
    let sandbox = Sandbox::workspace();
    sandbox.script("wrap.sh", "echo \"$@\" >> \"$0.log\"\nexec \"$@\"\n");
    sandbox.write(".cargo/config.toml", "include = ['more.toml']");
    sandbox.write(".cargo/more.toml", "build.rustc-wrapper = './wrap.sh'");
    sandbox.aoc("").code(0).out(": 3");
    assert!(sandbox.read("wrap.sh.log").contains("--crate-name day01"));
}

#[test]
fn a_solver_s_relative_paths_stay_out_of_a_cargo_aoc_project() {
    let sandbox = Sandbox::classic();
    sandbox.write(
        "src/lib.rs",
        library(
            2021,
            &constant(1, r#"std::fs::write("picture.svg", "new").is_ok()"#),
        ),
    );
    sandbox.write("input/2021/day1.txt", "x");
    sandbox.write("picture.svg", "tracked");
    sandbox.aoc("").code(0).out(": true");
    assert_eq!(sandbox.read("picture.svg"), "tracked");
}
