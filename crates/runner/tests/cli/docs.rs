//! The docs cannot drift from the binary.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{Output, Sandbox, repository};

fn document(path: &str) -> String {
    fs::read_to_string(repository().join(path))
        .unwrap()
        .replace("\r\n", "\n")
}

fn long_options(text: &str) -> BTreeSet<&str> {
    let words = text.split(|c: char| !c.is_ascii_lowercase() && c != '-');
    words
        .filter(|word| {
            word.starts_with("--")
                && !word.ends_with('-')
                && !["--help", "--version"].contains(word)
        })
        .collect()
}

#[test]
fn the_reference_has_every_command_and_option_and_no_other() {
    let sandbox = Sandbox::new();
    // A command is described on the page of its topic, in a section with its name.
    let pages = [
        "commands",
        "night",
        "benchmarks",
        "projects",
        "site",
        "shells",
    ];
    let reference = pages
        .map(|page| document(&format!("docs/{page}.md")))
        .join("\n## ");
    let section = |title: &str| {
        reference
            .split("\n## ")
            .find(|section| section.starts_with(title))
            .expect(title)
    };
    let shared = long_options(section("Shared options"));

    let help = sandbox.aoc("--help").code(0).stdout;
    let commands = help
        .split("Commands:\n")
        .nth(1)
        .unwrap()
        .lines()
        .map_while(|line| line.split_whitespace().next());
    let mut known = BTreeSet::new();
    for command in commands.filter(|&command| command != "help").chain([""]) {
        let help = sandbox.aoc(&format!("{command} --help")).code(0).stdout;
        let own = long_options(section(&if command.is_empty() {
            "Run".into()
        } else {
            format!("`{command}`")
        }));
        for option in long_options(&help) {
            assert!(
                own.contains(option) || shared.contains(option),
                "{command} {option} is not documented"
            );
            known.insert(option.to_string());
        }
    }
    for option in long_options(&reference) {
        assert!(known.contains(option), "{option} does not exist");
    }
}

#[test]
fn the_readme_s_commands_parse() {
    let sandbox = Sandbox::new();
    let readme = document("README.md");
    let commands: Vec<&str> = readme
        .lines()
        .filter_map(|line| line.strip_prefix("cargo aoc ")?.split('#').next())
        .collect();
    assert!(commands.len() > 5);
    for command in commands {
        sandbox.aoc(&format!("{command} --help")).code(0);
    }
}

#[test]
fn the_readme_shows_day_2_s_real_answers() {
    let readme = document("README.md");
    let shown = readme
        .split("$ cargo aoc -d 2\n")
        .nth(1)
        .unwrap()
        .lines()
        .take_while(|line| line.starts_with("Day "));
    let shown: Vec<&str> = shown.filter_map(|line| line.split("  ").next()).collect();
    Output::of(Sandbox::new().command("-d 2 -e").current_dir(repository()))
        .code(0)
        .answers(&shown);
}

#[test]
fn the_manual_s_day_runs() {
    let sandbox = Sandbox::workspace();
    let page = document("docs/writing-a-day.md");
    sandbox.write(
        "crates/day01/src/lib.rs",
        page.split("```rust")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap(),
    );
    sandbox.aoc("").code(0).answers(&[
        "Day 1 - Part 1 (example) : 3",
        "Day 1 - Part 1 - Fold (example) : 3",
    ]);
}

#[test]
fn criterion_is_pinned_to_the_version_that_is_linted_here() {
    let version = |dependencies: &toml::Value| dependencies["criterion"]["version"].clone();
    let [workspace, statistics] = ["Cargo.toml", "crates/runner/harness/statistics.toml"]
        .map(|path| document(path).parse::<toml::Table>().unwrap());
    assert_eq!(
        version(&workspace["workspace"]["dependencies"]),
        version(&statistics["dependencies"])
    );
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        Sandbox::new()
            .aoc(&format!("completions {shell}"))
            .code(0)
            .out("save-example");
    }
}

/// The names that follow `crate::` in a source file, alone or in braces.
fn used_modules(source: &str) -> Vec<&str> {
    let is_name = |c: char| c.is_alphanumeric() || c == '_';
    let paths = source
        .split("crate::")
        .skip(1)
        .flat_map(|rest| match rest.strip_prefix('{') {
            Some(list) => list.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        });
    paths
        .filter_map(|path| path.trim_start().split(|c| !is_name(c)).next())
        .collect()
}

#[test]
fn imports_run_in_the_order_of_the_architecture_s_table() {
    let page = document("docs/architecture.md");
    let table = page
        .split("| Module | Job | Where to look |")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let order: Vec<&str> = table
        .lines()
        .filter_map(|row| row.split('`').nth(1))
        .collect();
    let rank = |module: &str| order.iter().position(|known| *known == module);

    let root = repository().join("crates/runner/src");
    let (mut queue, mut seen) = (vec![root.clone()], BTreeSet::new());
    while let Some(path) = queue.pop() {
        if let Ok(entries) = fs::read_dir(&path) {
            queue.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let top = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let module = top.to_str().unwrap().trim_end_matches(".rs");
        if module == "main" {
            continue;
        }
        let own = rank(module).unwrap_or_else(|| panic!("{module} is not in the table"));
        seen.insert(own);
        let source = fs::read_to_string(&path).unwrap();
        for used in used_modules(&source) {
            assert!(
                rank(used).is_none_or(|other| other >= own),
                "{path:?} uses {used}"
            );
        }
        // The wrapper writes to Cargo, and not to the user.
        let prints = ["println!(", "print!("]
            .iter()
            .any(|call| source.contains(call));
        assert!(
            !prints || path.ends_with("wrapper.rs") || path.ends_with("helper.rs"),
            "{path:?} prints"
        );
        assert!(
            Some(own) <= rank("commands") || !source.contains("clap::"),
            "{path:?} uses clap"
        );
    }
    assert_eq!(
        seen.len(),
        order.len(),
        "the table names a module that does not exist"
    );
}
