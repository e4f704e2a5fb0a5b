//! `watch`.

use crate::support::{Live, SUM, Sandbox, library};

const SOURCE: &str = "crates/day01/src/lib.rs";

#[test]
fn every_save_starts_a_round_whatever_the_last_one_did() {
    let sandbox = Sandbox::workspace();
    sandbox.aoc("watch -i -").code(2).err("cannot be watched");
    let mut live = Live::start(sandbox.command("watch -p 1"));
    live.until("Part 1 (example) : 3");
    live.until("has no input yet");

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
    let debris = sandbox.root.join("input/2021/debug.txt");
    let source = |answer| {
        library(
            2021,
            &format!(
                "#[aoc(day1, part1)] fn p(_: &str) -> u8 {{
        std::fs::write({debris:?}, \"x\").unwrap();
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
}
