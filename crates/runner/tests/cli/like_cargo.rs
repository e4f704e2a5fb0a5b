//! A solver is built and run as `cargo run --release` would build and run the project's own binary.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::support::surroundings::cargo_lacks_include;
use crate::support::{Sandbox, library};

pub const CONFIG: &str = ".cargo/config.toml";
pub const HELPER: &str = "../helper/inner/src/lib.rs";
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

pub type Change = fn(&Sandbox);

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
pub fn helper(project: &Sandbox, source: &str) {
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

pub fn write_older(project: &Sandbox, path: &str, contents: &str) {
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
