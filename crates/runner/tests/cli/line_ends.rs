//! Files saved as Windows' editors save them stay that way when the runner adds to them.

use crate::support::Sandbox;

/// The text with a byte order mark and CRLF.
fn as_on_windows(text: &str) -> String {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
}

#[test]
fn a_manifest_gains_only_its_new_member() {
    let sandbox = Sandbox::workspace();
    let manifest =
        |members| as_on_windows(&format!("[workspace]\nmembers = [\n{members}]\n# mine\n"));
    sandbox.write("Cargo.toml", manifest("  \"crates/day01\",\n"));
    sandbox.aoc("new").code(0);
    assert_eq!(
        sandbox.read("Cargo.toml"),
        manifest("  \"crates/day01\",\n  \"crates/day02\",\n")
    );
}

#[test]
fn an_answers_file_gains_only_its_new_answer() {
    const ANSWERS: &str = "inputs/2022/day01.answers.toml";
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "10\n20\n");
    sandbox.write(ANSWERS, as_on_windows("# mine\npart1 = 30\n"));
    sandbox.aoc("check --accept").code(0);
    assert_eq!(
        sandbox.read(ANSWERS),
        as_on_windows("# mine\npart1 = 30\npart2 = \"60\"\n")
    );
}

#[test]
fn a_gitignore_gains_its_rules_once() {
    let sandbox = Sandbox::new();
    sandbox.write(".gitignore", as_on_windows("*.log\n"));
    sandbox.aoc("init .").code(0);
    let rules = sandbox.read(".gitignore");
    assert!(rules.starts_with(&as_on_windows("*.log\n")) && rules.contains("inputs"));
    assert_eq!(rules.matches("\r\n").count(), rules.lines().count());

    sandbox.remove("Cargo.toml");
    sandbox.aoc("init .").code(0);
    assert_eq!(sandbox.read(".gitignore"), rules);
}
