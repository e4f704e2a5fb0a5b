//! What the runner adds to Cargo's builds: overflow checks, and freshness where Cargo is misled.

use crate::like_cargo::{CONFIG, HELPER, helper, write_older};
use crate::support::surroundings::cargo_lacks_include;
use crate::support::{Sandbox, library};

#[test]
fn an_older_file_that_is_moved_in_during_the_build_is_seen() {
    let project = Sandbox::classic();
    project.package(".", "advent", "helper.path = '../helper/inner'");
    helper(&project, "pub const N: u8 = 1;");
    // The build script moves it in once the first version has been compiled.
    project.edit(
        "Cargo.toml",
        "[dependencies]",
        "[build-dependencies]\nhelper.path = '../helper/inner'\n[dependencies]",
    );
    write_older(&project, "../older.rs", "pub const N: u8 = 2;");
    project.write(
        "build.rs",
        format!(
            r#"fn main() {{
        let _ = std::fs::rename("../older.rs", "{HELPER}");
        println!("cargo:rustc-env=N={{}}", helper::N);
    }}"#
        ),
    );
    project.write(
        "src/lib.rs",
        library(
            2021,
            r#"#[aoc(day1, part1)] fn n(_: &str) -> &'static str { env!("N") }"#,
        ),
    );
    project
        .aoc_with_stdin("-i -", "x")
        .code(0)
        .answers(&["Day 1 - Part 1 : 2"]);
}

#[test]
fn overflow_fails_unless_the_project_chooses_wrapping() {
    let mut project = Sandbox::classic();
    project.write(
        "src/lib.rs",
        library(
            2021,
            "#[aoc(day1, part1)] fn sum(input: &str) -> u8 { 255 + input.len() as u8 }",
        ),
    );
    project.write("input/2021/day1.txt", "xx");
    let fails = |project: &Sandbox| {
        project
            .aoc("")
            .code(1)
            .err("src/lib.rs:2:")
            .err("overflow-checks = false")
    };
    let wraps = |project: &Sandbox| project.aoc("").code(0).answers(&["Day 1 - Part 1 : 1"]);
    let choice = "[profile.release]\noverflow-checks = false\n";
    fails(&project);

    if cargo_lacks_include() {
        project.write(CONFIG, choice);
    } else {
        project.write(CONFIG, "include = ['more.toml']");
        project.write(".cargo/more.toml", choice);
    }
    wraps(&project);
    project.remove(".cargo");
    project.package(".", "advent", choice);
    wraps(&project);
    project.package(".", "advent", "");
    fails(&project);
    wraps(project.set("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS", false));
}

#[test]
fn projects_that_share_a_target_folder_each_get_their_own_answer() {
    let sandbox = Sandbox::new();
    for name in ["one", "two"] {
        sandbox.package(name, "advent", "");
        let solver = format!("#[aoc(day1, part1)] fn name(_: &str) -> &'static str {{ {name:?} }}");
        sandbox.write(&format!("{name}/src/lib.rs"), library(2021, &solver));
        sandbox.write(&format!("{name}/input/2021/day1.txt"), "x");
    }
    for name in ["one", "two", "one"] {
        sandbox
            .aoc_in(name, "")
            .code(0)
            .answers(&[&format!("Day 1 - Part 1 : {name}")]);
    }
}

#[test]
#[cfg(unix)]
fn watch_goes_on_building_after_the_runner_s_binary_is_replaced() {
    let project = Sandbox::workspace();
    let runner = project.root.with_file_name("cargo-aoc");
    // A child copies it, since a file that one of our threads has open for writing cannot be run.
    let install = || {
        let _ = std::fs::remove_file(&runner);
        let mut copy = project.program("cp", "");
        assert!(
            copy.arg(env!("CARGO_BIN_EXE_cargo-aoc"))
                .arg(&runner)
                .status()
                .unwrap()
                .success()
        );
    };
    install();
    let mut live =
        crate::support::Live::start(project.program(runner.to_str().unwrap(), "watch -e -p 2"));
    live.until("Part 2 (example) : 6");
    install();
    project.edit("crates/day01/src/lib.rs", "2 * part1", "3 * part1");
    live.until("Part 2 (example) : 9");
}

#[test]
#[cfg(unix)]
fn a_backup_that_is_restored_after_an_interrupted_build_is_seen() {
    use crate::support::Live;

    let project = Sandbox::workspace();
    let source = "crates/day01/src/lib.rs";
    project.write("lib", "This file has the name of one of rustc's arguments.");
    project.aoc("-p 2").code(0).out(": 6");
    project.write("backup", project.read(source));
    project.edit(source, "2 * part1", "3 * part1");

    // This wrapper holds Cargo up once day 1 is compiled, and the runner is killed meanwhile.
    project.script("hold.sh", "\"$@\" || exit\ncase $* in *day01*) touch held; while [ -e held ]; do sleep 0.01; done; esac\n");
    let mut run = project.command("-p 2");
    run.env("RUSTC_WRAPPER", project.root.join("hold.sh"));
    let live = Live::start(run);
    while !project.has("held") {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    drop(live);
    project.remove("held");

    std::fs::rename(project.root.join("backup"), project.root.join(source)).unwrap();
    project.aoc("-d 1 -p 2").code(0).out(": 6");
}

#[test]
fn a_target_folder_that_cannot_be_written_is_named_as_the_cause() {
    let mut project = Sandbox::workspace();
    let below_a_file = project.root.join("Cargo.toml/target");
    project.set("CARGO_TARGET_DIR", below_a_file.display());
    project
        .aoc("")
        .code(2)
        .err("cannot create Cargo.toml/target")
        .never("failed");
}
