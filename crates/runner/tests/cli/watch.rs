//! `watch`.

use crate::support::{Live, SUM, Sandbox, library};

const SOURCE: &str = "crates/day01/src/lib.rs";

#[test]
fn every_save_starts_a_round_whatever_the_last_one_did() {
    let sandbox = Sandbox::workspace();
    sandbox.aoc("watch -i -").code(2).err("cannot be watched");
    let mut live = Live::start(sandbox.command("watch -p 1"));
    live.until("has no input yet");
    live.until("Part 1 (example) : 3");

    sandbox.write("inputs/2022/day01.txt", "40\n");
    live.until("Part 1 (example) : 3");
    live.until("Part 1 : 40");
    sandbox.write("inputs/2022/day01.answers.toml", "part1 = 41");
    live.until("wrong: expected 41");

    sandbox.edit(SOURCE, "numbers.iter().sum()", "nonsense");
    live.until("day01 does not build");
    sandbox.edit(
        SOURCE,
        "nonsense",
        "println!(\"hanging\"); loop { std::thread::park() }",
    );
    live.until("hanging");

    // As an editor saves: a new file, renamed over the old one.
    sandbox.write(
        "crates/day01/src/.draft",
        library(
            2022,
            &SUM.replace("DAY", "day1")
                .replace(".sum()", ".sum::<u64>() + 1"),
        ),
    );
    std::fs::rename(
        sandbox.root.join("crates/day01/src/.draft"),
        sandbox.root.join(SOURCE),
    )
    .unwrap();
    live.until("Part 1 : 41");
    live.until("correct");

    sandbox.aoc("new").code(0);
    live.until("day 2 has no input yet");
    assert!(!live.seen.contains("failed"), "{}", live.seen);
}

#[test]
fn a_replaced_folder_is_watched_again_and_a_solver_s_own_files_start_nothing() {
    let sandbox = Sandbox::classic();
    let debris = ["input/2021/debug.txt", "state.toml", "src/table.rs"];
    let debris = debris.map(|path| sandbox.root.join(path));
    let source = |answer| {
        library(
            2021,
            &format!(
                "#[aoc(day1, part1)] fn p(_: &str) -> u8 {{
        for path in {debris:?} {{ std::fs::write(path, std::process::id().to_string()).unwrap() }}
        std::thread::sleep(std::time::Duration::from_millis(100));
        {answer}
    }}"
            ),
        )
    };
    sandbox.write("input/2021/day1.txt", "x");
    sandbox.write("src/lib.rs", source(1));
    let mut live = Live::start(sandbox.command("watch"));
    live.until("Part 1 : 1");

    sandbox.write(".new/lib.rs", source(2));
    for (from, to) in [("src", ".old"), (".new", "src")] {
        std::fs::rename(sandbox.root.join(from), sandbox.root.join(to)).unwrap();
    }
    live.until("Part 1 : 2");
    sandbox.write("src/lib.rs", source(3));
    live.until("Part 1 : 3");
    let mut rounds = live.seen.lines().filter(|line| line.ends_with(" changed"));
    assert!(rounds.all(|line| line.contains("lib.rs")), "{}", live.seen);
}

const IDLE: &str = "Waiting for a save";

#[test]
fn whatever_the_build_depends_on_is_followed() {
    let sandbox = Sandbox::workspace();
    sandbox.day(
        1,
        "#[aoc(DAY, part1)] fn p(_: &str) -> String {
            [include_str!(\"../../../word.txt\"), env!(\"SCRIPTED\")].concat()
        }",
    );
    sandbox.write(
        "crates/day01/build.rs",
        "fn main() {
            println!(\"cargo:rerun-if-changed=table.dat\");
            let table = std::fs::read_to_string(\"table.dat\").unwrap();
            println!(\"cargo:rustc-env=SCRIPTED={table}\");
        }",
    );
    sandbox.write("crates/day01/table.dat", "-one");
    let mut live = Live::start(sandbox.command("watch"));
    live.until("day01 does not build");

    let mut save = |path: &str, contents: &str, expected: &str| {
        live.until(IDLE);
        sandbox.write(path, contents);
        live.until(expected);
    };
    save("word.txt", "found", ": found-one");
    save("crates/day01/table.dat", "-two", ": found-two");
    save(".cargo/config.toml", "", "config.toml changed");
    save("rust-toolchain.toml", "", "rust-toolchain.toml changed");
}
