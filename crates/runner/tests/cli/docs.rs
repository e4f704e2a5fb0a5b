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

fn pages() -> Vec<String> {
    let pages = fs::read_dir(repository().join("docs")).unwrap();
    let pages = pages.map(|page| format!("docs/{}", page.unwrap().file_name().display()));
    pages
        .chain(["README.md".into(), "CHANGELOG.md".into()])
        .collect()
}

#[test]
fn the_manual_names_every_command_and_no_option_that_does_not_exist() {
    let sandbox = Sandbox::new();
    let manual = String::from_iter(pages().iter().map(|page| document(page)));
    let mut help = sandbox.aoc("--help").code(0).stdout;
    let list = help.split("Commands:\n").nth(1).unwrap().to_string();
    let commands = list
        .lines()
        .map_while(|line| line.split_whitespace().next());
    for command in commands.filter(|&command| command != "help") {
        let is_named = ["`", "aoc "]
            .iter()
            .any(|lead| manual.contains(&format!("{lead}{command}")));
        assert!(is_named, "{command} is not documented");
        help += &sandbox.aoc(&format!("{command} --help")).code(0).stdout;
    }
    let cargo_s = "--bench --git --locked --open --path --release --workspace";
    for option in long_options(&manual) {
        let exists = long_options(&help).contains(option) || long_options(cargo_s).contains(option);
        assert!(exists, "{option} does not exist");
    }
}

#[test]
fn every_link_between_pages_leads_to_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches(['#', ' ']).to_lowercase();
        words
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    for page in pages() {
        let text = document(&page);
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = std::path::Path::new(&page).with_file_name(file);
            let target = if file.is_empty() {
                text.clone()
            } else {
                document(path.to_str().unwrap())
            };
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(
                heading.is_empty() || headings.any(|line| anchor(line) == heading),
                "{page}: {link}"
            );
        }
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
