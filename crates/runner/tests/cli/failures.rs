//! Whatever goes wrong, it goes wrong alone and says why.

use crate::support::surroundings::wine_lacks;
use crate::support::{SUM, Sandbox, library};

#[test]
fn each_solver_fails_alone() {
    let sandbox = Sandbox::workspace();
    sandbox.day(1, r#"fn dive(depth: u64) -> u64 { let frame = std::hint::black_box([depth; 64]); if depth == 0 { 0 } else { dive(depth - 1) + 1 + frame[1] - depth } }
#[aoc(DAY, part1, Aborts)] fn a(_: &str) -> u8 { std::process::abort() }
#[aoc(DAY, part1, Errs)] fn b(_: &str) -> Result<u8, String> { Err("no luck".into()) }
#[aoc(DAY, part1, Exits)] fn c(_: &str) -> u8 { let _ = std::panic::catch_unwind(|| panic!("caught")); std::process::exit(0) }
#[aoc(DAY, part1, Gives)] fn d(_: &str) -> Option<u8> { None }
#[aoc(DAY, part1, Overflows)] fn e(_: &str) -> u64 { dive(u64::MAX / 2) }
#[aoc(DAY, part1, Panics)] fn f(input: &str) -> u8 { input.as_bytes()[99] }
#[aoc(DAY, part1, Threads)] fn g(_: &str) -> u8 { std::thread::spawn(|| panic!("in a thread")).join().unwrap() }
#[aoc(DAY, part1, Todo)] fn h(_: &str) -> u8 { todo!() }
#[aoc(DAY, part1, Zdeep)] fn i(_: &str) -> u64 { dive(200_000) }
#[aoc(DAY, part2)] fn hangs(_: &str) -> u8 { loop { std::thread::park() } }"#);
    sandbox.write("inputs/2022/day01.txt", "x");

    let objects = sandbox.aoc("-p 1 --json").code(1).json();
    let overflow = match wine_lacks("end a process whose stack overflows, only the thread") {
        true => "",
        false => "stack overflow",
    };
    let expected = [
        ("failed", "aborted"),
        ("failed", "no luck"),
        ("failed", "exited with code 0"),
        ("failed", "returned None"),
        ("failed", overflow),
        ("failed", "index out of bounds"),
        ("failed", "in a thread"),
        ("unsolved", "todo!()"),
        ("solved", ""),
    ];
    assert_eq!(objects.len(), expected.len());
    for (object, (status, cause)) in objects.iter().zip(expected) {
        assert!(
            object["status"] == status
                && object["error"].as_str().unwrap_or_default().contains(cause),
            "{object}"
        );
    }
    sandbox
        .aoc("--variant Panics")
        .code(1)
        .answers(&[])
        .err("panicked at crates/day01/src/lib.rs:8:")
        .err("input.as_bytes()[99]");
    sandbox
        .aoc("--variant Todo")
        .code(0)
        .answers(&[])
        .err("unsolved");
    assert_eq!(
        sandbox.aoc("-p 2 --timeout 0.2 --json").code(1).json()[0]["status"],
        "timeout"
    );
}

#[test]
fn a_panic_is_explained_where_the_project_aborts_on_it() {
    let sandbox = Sandbox::workspace();
    sandbox.edit(
        "Cargo.toml",
        "[profile.release]",
        "[profile.release]\npanic = 'abort'",
    );
    sandbox.day(1, r#"#[aoc(DAY, part1)] fn a(_: &str) -> u8 { panic!("oops") } #[aoc(DAY, part2)] fn b(_: &str) -> u8 { todo!() }"#);
    sandbox
        .aoc("")
        .code(1)
        .err("lib.rs:2:")
        .err("oops")
        .err("Part 2 (example) unsolved");
}

#[test]
fn a_generator_s_error_fails_each_solver() {
    let sandbox = Sandbox::workspace();
    sandbox
        .aoc_with_stdin("-i -", "one")
        .code(1)
        .answers(&[])
        .err("Part 1 failed: invalid digit")
        .err("Part 2 failed: invalid digit");
}

#[test]
fn a_broken_crate_blocks_no_other_and_the_macros_errors_get_hints() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, "#[aoc(DAY, part1)] fn part1(_: &str) -> u8 { \"text\" }");
    sandbox
        .aoc("-d 2")
        .code(3)
        .err("mismatched types")
        .err("--> crates/day02/src/lib.rs:2:")
        .err("day02 does not build");
    sandbox.aoc("-d 1").code(0).out(": 3");
    sandbox
        .aoc("--all")
        .code(3)
        .out(": 3")
        .err("day02 does not build");

    let generator = "#[aoc_generator(DAY, part1)] fn parse(_: &str) -> Vec<u8> { vec![] }";
    for (source, hint) in [
        ("#[aoc_generator(DAY)] fn parse(i: &str) -> Vec<&str> { vec![i] } #[aoc(DAY, part1)] fn p(_: &[&str]) -> u8 { 0 }".into(), "cannot borrow"),
        (format!("#[aoc(DAY, part1)] fn p(_: &[u8]) -> u8 {{ 0 }} {generator}"), "must stand above"),
        (format!("{generator} #[aoc(DAY, part2)] fn p(_: &Vec<u8>) -> u8 {{ 0 }}"), "limited to the other part"),
        (format!("{generator} #[aoc(DAY, part1)] fn p(_: &mut Vec<u8>) -> u8 {{ 0 }}"), "cannot take `&mut`"),
        (format!("{generator} #[aoc(DAY, part1)] fn p(_: Vec<u8>) -> u8 {{ 0 }}"), "by reference"),
        ("#[aoc(DAY, part1)] fn p(_: &str) -> impl std::fmt::Display { 0 }".into(), "must name its return type"),
        ("#[aoc(DAY, part1)] fn p(_: &str) {}".into(), "must return its answer"),
        ("#[aoc(DAY, part1)] fn p(_: &str) -> Result<u8, ()> { Ok(0) }".into(), "must convert to"),
        ("type R = Option<u8>; #[aoc(DAY, part1)] fn p(_: &str) -> R { None }".into(), "not an alias"),
    ] {
        sandbox.day(2, &source);
        sandbox.aoc("-d 2").code(3).err(hint);
    }
    sandbox.day(2, SUM);
    sandbox.edit("crates/day02/src/lib.rs", "aoc_lib!", "// aoc_lib!");
    sandbox
        .aoc("-d 2")
        .code(3)
        .err("end the library's root file with `aoc_lib!");
}

#[test]
fn a_project_that_is_not_fit_to_run_gets_a_next_step() {
    let sandbox = Sandbox::new();
    sandbox
        .aoc("")
        .code(2)
        .err("no Cargo.toml")
        .err("cargo aoc init");
    sandbox
        .aoc("--manifest-path nowhere/Cargo.toml")
        .code(2)
        .err("no manifest at");
    sandbox.write("Cargo.toml", "[package");
    sandbox.aoc("").code(2).err("Cargo cannot load the project");
    sandbox.write("Cargo.toml", "[workspace]");
    sandbox
        .aoc("")
        .code(2)
        .err("found no Advent of Code solvers");

    sandbox.package(".", "binary", "");
    sandbox.write(
        "src/main.rs",
        library(2021, &SUM.replace("DAY", "day1")).replace("aoc_lib", "aoc_main"),
    );
    sandbox
        .aoc("")
        .code(2)
        .err("src/main.rs are in a binary")
        .err("move them to the library");
}

#[test]
fn a_day_in_two_crates_is_refused() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, &SUM.replace("DAY", "day1"));
    sandbox
        .aoc("-d 1")
        .code(2)
        .err("more than one crate: crates/day01, crates/day02");
}

#[test]
fn an_overflow_names_its_line_and_says_how_to_wrap() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn big(input: &str) -> u8 { input.len() as u8 * 200 }",
    );
    sandbox
        .aoc("")
        .code(1)
        .err("panicked at crates/day01/src/lib.rs:2:")
        .err("multiply with overflow")
        .err("`wrapping_*`")
        .err("`overflow-checks = false` under `[profile.release]`");
    sandbox
        .aoc_in("crates/day01", "")
        .err("panicked at src/lib.rs:2:")
        .err("as u8 * 200");
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_written_is_reported_with_its_cause() {
    let mut sandbox = Sandbox::workspace();
    // A limit of nothing on the size of files acts as a full disk, once SIGXFSZ is ignored.
    sandbox.day(1, r#"unsafe extern "C" { fn setrlimit(resource: i32, limits: &[u64; 2]) -> i32; fn signal(signal: i32, action: usize) -> usize; }
        #[aoc(DAY, part1)] fn fills(_: &str) -> u8 { unsafe { signal(25, 1); setrlimit(1, &[0, 0]); } 3 }"#);
    sandbox
        .aoc("-p 1")
        .code(1)
        .err("cannot write the solver's result")
        .err("too large");
    sandbox.set("TMPDIR", "/no/such/folder");
    sandbox
        .aoc("")
        .code(2)
        .err("cannot write in /no/such/folder");
}

#[test]
fn a_day_in_the_middle_of_an_edit_fails_to_build_and_does_not_vanish() {
    let sandbox = Sandbox::workspace();
    sandbox.day(2, SUM);
    let source = sandbox.read("crates/day02/src/lib.rs");
    for damage in [
        b"/* never closed\n".as_slice(),
        b"// caf\xe9\n",
        b"const A: &str = \"never closed;\n",
    ] {
        sandbox.write(
            "crates/day02/src/lib.rs",
            [damage, source.as_bytes()].concat(),
        );
        for args in ["", "-d 2", "check"] {
            sandbox.aoc(args).code(3).err("day02 does not build");
        }
    }
}

#[test]
fn a_reader_that_leaves_stops_a_solver_that_prints_for_ever() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        r#"#[aoc(DAY, part1)] fn chatter(_: &str) -> u8 { loop { println!("more") } }"#,
    );
    let (_, writer) = std::io::pipe().unwrap();
    let mut command = sandbox.command("--timeout 60");
    crate::support::Output::of(command.stdout(writer))
        .code(1)
        .err("failed printing");
}
