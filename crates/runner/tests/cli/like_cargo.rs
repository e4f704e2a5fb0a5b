//! A solver is built and run as `cargo run --release` would build and run the project's own binary.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::support::surroundings::cargo_lacks_include;
use crate::support::{Sandbox, library};

const CONFIG: &str = ".cargo/config.toml";
const HELPER: &str = "../helper/inner/src/lib.rs";
const COPY_DATA: &str = r#"fn main() {
    println!("cargo:rustc-env=DATA={}", std::fs::read_to_string("data").unwrap());
    // MORE
}"#;

struct SetUp {
    name: &'static str,
    /// What the manifest says after its dependencies on aoc-runner.
    manifest: &'static str,
    /// An expression, which both the solver and the binary print.
    answer: &'static str,
    /// Each step changes the project, and then both should print the text beside it.
    steps: &'static [(Change, &'static str)],
}

type Change = fn(&Sandbox);

const WITH_INCLUDE: &str = "a configuration that includes another";

const SET_UPS: &[SetUp] = &[
    SetUp {
        name: WITH_INCLUDE,
        manifest: "",
        answer: r#"std::env::var("WORD").unwrap() + env!("WORD")"#,
        steps: &[
            (
                |project| {
                    project.write(CONFIG, "include = ['more.toml']");
                    project.write(".cargo/more.toml", "env.WORD = 'a'");
                },
                "aa",
            ),
            (
                |project| project.write(".cargo/more.toml", "env.WORD = 'b'"),
                "bb",
            ),
        ],
    },
    SetUp {
        // Cargo ignores this setting before version 1.97.
        name: "a lock file in another place",
        manifest: "",
        answer: r#"std::env::var("WORD").unwrap()"#,
        steps: &[(
            |project| {
                project.write(
                    CONFIG,
                    "resolver.lockfile-path = 'locks/Cargo.lock'\nenv.WORD = 'a'",
                )
            },
            "a",
        )],
    },
    SetUp {
        name: "a configured profile for dependencies only",
        manifest: "helper.path = '../helper/inner'",
        answer: r#"format!("{} {}", helper::CHECKS, cfg!(debug_assertions))"#,
        steps: &[(
            |project| {
                helper(project, "pub const CHECKS: bool = cfg!(debug_assertions);");
                project.write(
                    CONFIG,
                    "[profile.release.package.'*']\ndebug-assertions = true",
                );
            },
            "true false",
        )],
    },
    SetUp {
        name: "a dependency that inherits from its own workspace",
        manifest: "helper.path = '../helper/inner'",
        answer: "helper::ABOUT",
        steps: &[
            (
                |project| {
                    helper(
                        project,
                        r#"pub const ABOUT: &str = env!("CARGO_PKG_DESCRIPTION");"#,
                    )
                },
                "first",
            ),
            (
                |project| project.edit("../helper/Cargo.toml", "first", "second"),
                "second",
            ),
        ],
    },
    SetUp {
        name: "an older source of a dependency",
        manifest: "helper.path = '../helper/inner'",
        answer: "helper::N",
        steps: &[
            (|project| helper(project, "pub const N: u8 = 1;"), "1"),
            (
                |project| write_older(project, HELPER, "pub const N: u8 = 2;"),
                "2",
            ),
        ],
    },
    SetUp {
        name: "an older build script, and older data for it",
        manifest: "",
        answer: r#"env!("DATA").to_string() + &std::env::var("DATA").unwrap()"#,
        steps: &[
            (
                |project| {
                    project.write("data", "a");
                    project.write("build.rs", COPY_DATA);
                },
                "aa",
            ),
            (|project| write_older(project, "data", "b"), "bb"),
            (
                |project| {
                    project.write("../outside", "c");
                    let script = COPY_DATA.replace("\"data\"", "\"../outside\"");
                    write_older(
                        project,
                        "build.rs",
                        &script.replace(
                            "// MORE",
                            r#"println!("cargo:rerun-if-changed=../outside");"#,
                        ),
                    );
                },
                "cc",
            ),
            (|project| write_older(project, "../outside", "d"), "dd"),
        ],
    },
    #[cfg(unix)]
    SetUp {
        name: "a repointed link",
        manifest: "",
        answer: r#"include_str!("../link")"#,
        steps: &[
            (
                |project| {
                    for name in ["a", "b"] {
                        write_older(project, name, name);
                    }
                    std::os::unix::fs::symlink("a", project.root.join("link")).unwrap();
                },
                "a",
            ),
            (
                |project| {
                    project.remove("link");
                    std::os::unix::fs::symlink("b", project.root.join("link")).unwrap();
                },
                "b",
            ),
        ],
    },
    #[cfg(unix)]
    SetUp {
        name: "a shared library from a build script",
        manifest: "",
        answer: r#"{ #[link(name = "seven")] extern "C" { fn seven() -> u8; } unsafe { seven() } }"#,
        steps: &[(
            |project| {
                project.write(
                    "seven.rs",
                    r#"#[no_mangle] pub extern "C" fn seven() -> u8 { 7 }"#,
                );
                project.write("build.rs", r#"fn main() {
                let [rustc, out] = ["RUSTC", "OUT_DIR"].map(|name| std::env::var(name).unwrap());
                std::process::Command::new(rustc).args(["seven.rs", "--crate-type=cdylib", "--out-dir", &out]).status().unwrap();
                println!("cargo:rustc-link-search=native={out}");
            }"#);
            },
            "7",
        )],
    },
    SetUp {
        name: "the package's variables at run time",
        manifest: "",
        answer: r#"std::fs::read_to_string(std::env::var("CARGO_MANIFEST_DIR").unwrap() + "/data").unwrap() + &std::env::var("CARGO_PKG_NAME").unwrap()"#,
        steps: &[(|project| project.write("data", "an "), "an advent")],
    },
    SetUp {
        name: "a macro that reads a path from rustc's folder",
        manifest: "helper.path = '../helper/inner'",
        answer: "helper::data!()",
        steps: &[(
            |project| {
                helper(
                    project,
                    r#"#[proc_macro] pub fn data(_: proc_macro::TokenStream) -> proc_macro::TokenStream {
                std::fs::read_to_string("data").unwrap().parse().unwrap()
            }"#,
                );
                project.edit(
                    "../helper/inner/Cargo.toml",
                    "[package]",
                    "lib.proc-macro = true\n[package]",
                );
                project.write("data", "5");
            },
            "5",
        )],
    },
    SetUp {
        name: "link-time optimisation and aborting panics",
        manifest: "[profile.release]\nlto = 'thin'\npanic = 'abort'",
        answer: r#"cfg!(panic = "abort")"#,
        steps: &[(|_| {}, "true")],
    },
];

/// A package outside the project, in a workspace of its own.
fn helper(project: &Sandbox, source: &str) {
    project.write(
        "../helper/Cargo.toml",
        "[workspace]\nmembers = ['inner']\nresolver = '2'\npackage.description = 'first'",
    );
    project.write(
        "../helper/inner/Cargo.toml",
        "[package]\nname = 'helper'\nedition = '2021'\ndescription.workspace = true",
    );
    project.write(HELPER, source);
}

fn write_older(project: &Sandbox, path: &str, contents: &str) {
    project.write(path, contents);
    let file = File::options()
        .write(true)
        .open(project.root.join(path))
        .unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600))
        .unwrap();
}

#[test]
fn every_set_up_gives_cargo_s_answer_and_changes_no_file() {
    for SetUp {
        name,
        manifest,
        answer,
        steps,
    } in SET_UPS
    {
        if *name == WITH_INCLUDE && cargo_lacks_include() {
            continue;
        }
        println!("{name}");
        let project = Sandbox::new();
        project.package(".", "advent", manifest);
        let solver = format!(
            "#[aoc(day1, part1)] pub fn answer(_: &str) -> String {{ ({answer}).to_string() }}"
        );
        project.write("src/lib.rs", library(2021, &solver));
        project.write(
            "src/main.rs",
            r#"fn main() { print!("{}", advent::answer("")) }"#,
        );
        project.write("input/2021/day1.txt", "x");
        for (change, expected) in *steps {
            change(&project);
            // Cargo alone would miss an older file, so it starts afresh.
            let locals = if project.has(HELPER) {
                "-p advent -p helper"
            } else {
                "-p advent"
            };
            project.cargo(&format!("clean --release {locals}")).code(0);
            assert_eq!(project.cargo("run --release").code(0).stdout, *expected);

            project.remove("target");
            let before = project.snapshot();
            project
                .aoc("")
                .code(0)
                .answers(&[&format!("Day 1 - Part 1 : {expected}")]);
            assert!(
                project.snapshot() == before,
                "a file of the project changed"
            );
        }
    }
}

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
    use crate::support::{Live, Output};

    let project = Sandbox::workspace();
    let source = "crates/day01/src/lib.rs";
    project.write("lib", "This file has the name of one of rustc's arguments.");
    project.aoc("-p 2").code(0).out(": 6");
    project.write("backup", project.read(source));
    project.edit(source, "2 * part1", "3 * part1");

    // This wrapper holds Cargo up once day 1 is compiled, and the runner is killed meanwhile.
    project.write("hold.sh", "#!/bin/sh\n\"$@\" || exit\ncase $* in *day01*) touch held; while [ -e held ]; do sleep 0.01; done; esac\n");
    Output::of(&mut project.program("chmod", "+x hold.sh")).code(0);
    let mut run = project.command("-p 2");
    run.env("RUSTC_WRAPPER", project.root.join("hold.sh"));
    let live = Live::start(run);
    while !project.has("held") {
        std::thread::sleep(Duration::from_millis(10));
    }
    drop(live);
    project.remove("held");

    std::fs::rename(project.root.join("backup"), project.root.join(source)).unwrap();
    project.aoc("-d 1 -p 2").code(0).out(": 6");
}

#[test]
fn a_target_folder_that_cannot_be_written_is_named_as_the_cause() {
    let mut project = Sandbox::workspace();
    // A test cannot fill a disk, so the build script fails in the words of a full one.
    project.write(
        "crates/day01/build.rs",
        r#"fn main() { panic!("No space left on device") }"#,
    );
    project
        .aoc("")
        .code(3)
        .err("the disk that holds the target folder is full");

    let below_a_file = project.root.join("Cargo.toml/target");
    project.set("CARGO_TARGET_DIR", below_a_file.display());
    project
        .aoc("")
        .code(2)
        .err("cannot create Cargo.toml/target")
        .never("failed");
}

#[test]
#[cfg(unix)]
fn cargo_s_build_is_skipped_only_in_a_plain_project_in_which_nothing_has_changed() {
    let mut project = Sandbox::workspace();
    project.write(
        "../cargo.sh",
        format!(
            "#!/bin/sh\necho $1 >> \"$0.log\"\nexec '{}' \"$@\"\n",
            env!("CARGO")
        ),
    );
    crate::support::Output::of(&mut project.program("chmod", "+x ../cargo.sh")).code(0);
    let spy = project.root.with_file_name("cargo.sh");
    let usual = std::env::var_os("CARGO_HOME")
        .map_or(std::env::home_dir().unwrap().join(".cargo"), Into::into);
    if ["config", "config.toml"]
        .iter()
        .any(|name| usual.join(name).exists())
    {
        return crate::support::surroundings::skip("Cargo has a configuration of its own");
    }
    project.set("CARGO", spy.display());
    let builds = |project: &Sandbox, args: &str| {
        project.write("../cargo.sh.log", "");
        project.aoc(args).code(0).out(": 3");
        project.read("../cargo.sh.log").contains("build")
    };
    let settles = |project: &Sandbox| (0..4).any(|_| !builds(project, ""));

    let noticed: [Change; 5] = [
        |project| {
            project.edit(
                "crates/day01/src/lib.rs",
                "2 * part1",
                "part1(numbers) + part1",
            )
        },
        |project| {
            write_older(
                project,
                "crates/day01/src/lib.rs",
                &project.read("crates/day01/src/lib.rs"),
            )
        },
        |project| project.edit("Cargo.toml", "[profile.bench]", "[profile.bench] # edited"),
        |project| project.remove("Cargo.lock"),
        |project| project.write("crates/day01/src/main.rs", "fn main() {}"),
    ];
    for change in noticed {
        assert!(settles(&project));
        change(&project);
        assert!(builds(&project, ""));
    }
    assert!(settles(&project) && builds(&project, "-v"));
    assert!(settles(&project) && builds(project.set("ANY_VARIABLE", 1), ""));

    project.write(CONFIG, "include = []");
    assert!(!settles(&project));
    project.remove(CONFIG);
    project.write("crates/day01/build.rs", "fn main() {}");
    assert!(!settles(&project));
    project.remove("crates/day01/build.rs");
    helper(&project, "");
    project.package(
        "crates/day01",
        "day01",
        "helper.path = '../../../helper/inner'",
    );
    assert!(!settles(&project));
}
