//! A new workspace: everything around its days.

use std::path::Path;
use std::process::Command;

use super::{Did, create, template, toolkit};
use crate::base::error::Result;
use crate::base::puzzle::Year;
use crate::base::{files, process};
use crate::project::INPUTS;

const GITIGNORE: &str = include_str!("../../templates/gitignore");

const README: &str = include_str!("../../templates/readme.md");
const FILES: [(&str, &str); 3] = [
    ("Cargo.toml", template::WORKSPACE),
    (
        ".github/workflows/examples.yml",
        include_str!("../../templates/workflow.yml"),
    ),
    (
        ".vscode/settings.json",
        include_str!("../../templates/vscode.json"),
    ),
];

/// Creates what a workspace lacks, apart from its first day.
pub fn add_workspace(root: &Path, year: Year, did: Did) -> Result<()> {
    if !files::exists(&root.join("Cargo.toml")) {
        ignore_private_files(root, did)?;
        // Made here, the year's folder gets no `.gitignore` of its own.
        files::create_folder(&root.join(INPUTS).join(year.to_string()))?;
    }
    for (path, text) in FILES {
        create(&root.join(path), &template::fill_year(text, year), did)?;
    }
    create(
        &files::readme(root),
        &template::fill_year(README, year),
        did,
    )?;
    create(&root.join(".gitignore"), GITIGNORE, did)?;
    toolkit::add(root, did)?;
    add_repository(root, did);
    Ok(())
}

/// A repository that was made on a hosting site may have a `.gitignore` already. It gains ours.
fn ignore_private_files(root: &Path, did: Did) -> Result<()> {
    let path = root.join(".gitignore");
    if !create(&path, GITIGNORE, did)? {
        let theirs = files::read(&path)?;
        if !theirs.replace("\r\n", "\n").contains(GITIGNORE) {
            files::replace_text(&path, &format!("{theirs}\n{GITIGNORE}"))?;
            did("Updated", &path);
        }
    }
    Ok(())
}

/// Does nothing without git, or inside a repository that would track the workspace.
fn add_repository(root: &Path, did: Did) {
    let git = |args: [&str; 2]| {
        let output = process::output(Command::new("git").current_dir(root).args(args));
        output.is_ok_and(|output| output.status.success())
    };
    let is_tracked = git(["rev-parse", "--git-dir"]) && !git(["check-ignore", "Cargo.toml"]);
    if !is_tracked && !files::exists(&root.join(".git")) && git(["init", "--quiet"]) {
        did("Created", &root.join(".git"));
    }
}
