//! A new workspace: everything around its days.

use std::path::Path;
use std::process::Command;

use super::{create, template, toolkit};
use crate::error::Result;
use crate::project::INPUTS;
use crate::puzzle::Year;
use crate::{files, process, ui};

const GITIGNORE: &str = include_str!("../../templates/gitignore");

const FILES: [(&str, &str); 4] = [
    ("Cargo.toml", template::WORKSPACE),
    ("README.md", include_str!("../../templates/readme.md")),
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
pub fn add_workspace(root: &Path, year: Year) -> Result<()> {
    if !files::exists(&root.join("Cargo.toml")) {
        ignore_private_files(root)?;
        // Made here, the year's folder gets no `.gitignore` of its own.
        files::create_folder(&root.join(INPUTS).join(year.to_string()))?;
    }
    for (path, text) in FILES {
        create(&root.join(path), &template::fill_year(text, year))?;
    }
    create(&root.join(".gitignore"), GITIGNORE)?;
    toolkit::add(root)?;
    add_repository(root);
    Ok(())
}

/// A repository that was made on a hosting site may have a `.gitignore` already. It gains ours.
fn ignore_private_files(root: &Path) -> Result<()> {
    let path = root.join(".gitignore");
    if !create(&path, GITIGNORE)? {
        let theirs = files::read(&path)?;
        if !theirs.replace("\r\n", "\n").contains(GITIGNORE) {
            files::replace_text(&path, &format!("{theirs}\n{GITIGNORE}"))?;
            ui::did("Updated", &path);
        }
    }
    Ok(())
}

/// Does nothing inside a repository, or without git.
fn add_repository(root: &Path) {
    let git = |args: [&str; 2]| {
        let output = process::output(Command::new("git").current_dir(root).args(args));
        output.is_ok_and(|output| output.status.success())
    };
    if !git(["rev-parse", "--git-dir"]) && git(["init", "--quiet"]) {
        ui::did("Created", &root.join(".git"));
    }
}
