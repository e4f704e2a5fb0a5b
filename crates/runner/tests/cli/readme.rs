//! `bench --readme`: what the table holds, and what it leaves alone.

use serde_json::Value;

use crate::support::{SUM, Sandbox};

/// A workspace whose day 1 has an input. Its answers are 987654321 and twice that.
fn solved() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "987654321");
    sandbox
}

#[track_caller]
fn updated(sandbox: &Sandbox, options: &str) -> String {
    sandbox.aoc(&format!("bench --readme {options}")).code(0);
    sandbox.read("README.md")
}

#[track_caller]
fn row(readme: &str, day: u8) -> &str {
    let start = format!("| [{day}](");
    readme
        .lines()
        .find(|line| line.starts_with(&start))
        .expect(readme)
}

#[test]
fn a_row_has_the_link_title_stars_and_times_and_no_answer() {
    let sandbox = solved();
    sandbox.write(
        "inputs/2022/day01.html",
        "<main><article class=\"day-desc\"><h2>--- Day 1: A | *b* &lt;!-- aoc:end --&gt; ---</h2></article></main>",
    );
    sandbox.write(
        "inputs/2022/day01.history.toml",
        "version = 1\n[[submission]]\npart = 1\nanswer = \"987654321\"\nverdict = \"right\"\n",
    );
    let (before, after) = (
        "\u{feff}# Mine \r\n\r\n<!-- aoc:begin -->",
        "<!-- aoc:end -->\nlast",
    );
    sandbox.write("README.md", format!("{before}\r\nold\r\n{after}"));
    let start = r"| [1](crates/day01/src/lib.rs) | A \| \*b\* \<!-- aoc\:end --\> | ★ | ";

    let readme = updated(&sandbox, "");
    assert!(row(&readme, 1).starts_with(start), "{readme}");
    assert_eq!(row(&readme, 1).matches("s |").count(), 4, "{readme}");
    assert!(
        readme.contains("**2022**: 1 star\r\n") && readme.contains("Total: **"),
        "{readme}"
    );
    assert!(!readme.contains("987654321") && !readme.contains("1975308642"));
    let section = readme
        .strip_prefix(before)
        .unwrap()
        .strip_suffix(after)
        .unwrap();
    assert!(!section.replace("\r\n", "").contains('\n') && !section.contains("\nold"));

    // A fresh clone has none of the private files, and runs on the example.
    for end in ["txt", "html", "history.toml"] {
        sandbox.remove(&format!("inputs/2022/day01.{end}"));
    }
    assert_eq!(updated(&sandbox, ""), readme);
}

#[test]
fn other_rows_stay_and_machines_stay_apart() {
    let sandbox = solved();
    sandbox.day(2, SUM);
    sandbox.write("inputs/2022/examples/day02.txt", "1");
    let first = updated(&sandbox, "--all");
    assert_eq!(
        row(&first, 2),
        "| [2](crates/day02/src/lib.rs) |  |  |  |  |"
    );
    assert!(first.contains("for 2 parts"), "{first}");

    sandbox.write("inputs/2022/day02.txt", "5");
    let second = updated(&sandbox, "-d 2");
    assert_eq!(row(&second, 1), row(&first, 1));
    assert!(
        !second.contains("Machine") && second.contains("for 4 parts"),
        "{second}"
    );

    sandbox.edit("README.md", "\"machine\":\"", "\"machine\":\"Abacus ");
    let third = updated(&sandbox, "-d 2");
    let on_abacus = format!("{} Abacus ", row(&first, 1));
    assert!(row(&third, 1).starts_with(&on_abacus), "{third}");
    assert!(!row(&third, 2).contains("Abacus"), "{third}");
    let totals: Vec<&str> = third
        .lines()
        .filter(|line| line.starts_with("Total"))
        .collect();
    assert!(
        matches!(totals[..], [a, b] if a.contains("for 2 parts") && a.contains("Abacus") != b.contains("Abacus")),
        "{third}"
    );
}

#[test]
fn a_shared_generator_counts_once_and_a_day_links_to_its_module() {
    let sandbox = Sandbox::classic();
    let own = "#[aoc_generator(DAY, part1)] fn one(input: &str) -> Vec<u64> { vec![input.len() as u64] }\n";
    let apart = own.to_string() + &SUM.replace("generator(DAY)", "generator(DAY, part2)");
    for (day, solvers) in [("day1", SUM), ("day2", &apart)] {
        sandbox.write(
            &format!("src/{day}.rs"),
            format!("use aoc_runner_derive::*;\n{}", solvers.replace("DAY", day)),
        );
        sandbox.write(&format!("input/2021/{day}.txt"), "1");
    }
    sandbox.edit("src/lib.rs", "aoc_lib", "mod day1; mod day2; aoc_lib");

    let objects = sandbox.aoc("bench --all --readme --json").code(0).json();
    let generator = |index: usize| objects[index]["generator_ns"].as_f64().unwrap();
    let readme = sandbox.read("README.md");
    let data = readme
        .lines()
        .filter_map(|line| line.strip_prefix("<!-- aoc:row ")?.strip_suffix(" -->"));
    let rows: Vec<Value> = data
        .map(|json| serde_json::from_str(json).unwrap())
        .collect();
    for (index, expected) in [generator(0), generator(2) + generator(3)]
        .into_iter()
        .enumerate()
    {
        assert!(
            (rows[index]["figures"]["ns"]["parse"].as_f64().unwrap() - expected).abs() < 0.01,
            "{readme}"
        );
    }
    assert!(
        row(&readme, 2).starts_with("| [2](src/day2.rs) |"),
        "{readme}"
    );
}

#[test]
fn what_would_spoil_the_table_is_refused() {
    let sandbox = solved();
    for options in ["-e", "-p 1", "-i x", "--variant x", "--debug"] {
        sandbox
            .aoc(&format!("bench --readme {options}"))
            .code(2)
            .err("cannot be used with");
    }
    for (readme, complaint) in [
        ("# Mine\n<!-- aoc:begin -->\nmy text\n", "it needs one"),
        (
            "<!-- aoc:begin -->\n\n<!-- aoc:row { -->\n<!-- aoc:end -->",
            "line 3 is damaged",
        ),
    ] {
        sandbox.write("README.md", readme);
        sandbox.aoc("bench --readme").code(2).err(complaint);
        assert_eq!(sandbox.read("README.md"), readme);
    }
}
