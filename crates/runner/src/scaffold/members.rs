//! The workspace's `members` and `exclude` lists, which must stay true when a folder is added.

use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use toml_edit::{Array, DocumentMut, Value};

use super::Did;
use crate::base::error::{FileContext, Result};
use crate::base::files;
use crate::project::Project;

/// Lists a crate as a member, unless a pattern such as `crates/*` already takes it in.
pub fn include(project: &Project, folder: &str, did: Did) -> Result<()> {
    let manifest = RootManifest::read(project)?;
    if manifest.matches(folder) {
        return Ok(());
    }
    manifest.add("members", folder, did)
}

/// Keeps a pattern such as `*` from taking a folder for a crate, which would stop Cargo.
pub fn exclude(project: &Project, folder: &str, did: Did) -> Result<()> {
    let manifest = RootManifest::read(project)?;
    if !manifest.matches(folder) || manifest.list("exclude").any(|entry| entry == folder) {
        return Ok(());
    }
    manifest.add("exclude", folder, did)
}

struct RootManifest {
    path: PathBuf,
    manifest: DocumentMut,
}

impl RootManifest {
    fn read(project: &Project) -> Result<Self> {
        let path = project.manifest();
        let manifest = files::read(&path)?
            .parse::<DocumentMut>()
            .cannot("understand", &path)?;
        Ok(Self { path, manifest })
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &str> {
        let workspace = self.manifest.get("workspace");
        let list = workspace.and_then(|workspace| workspace.get(key)?.as_array());
        list.into_iter().flatten().filter_map(Value::as_str)
    }

    fn matches(&self, folder: &str) -> bool {
        self.list("members").any(|member| covers(member, folder))
    }

    fn add(mut self, key: &str, folder: &str, did: Did) -> Result<()> {
        let list = self.manifest["workspace"][key].or_insert(toml_edit::value(Array::new()));
        let list = list.as_array_mut().ok_or(format!("`{key}` is not a list"));
        let list = list.cannot("understand", &self.path)?;
        // A list with an entry on each line stays that way.
        let lead = list
            .iter()
            .last()
            .and_then(|last| last.decor().prefix()?.as_str());
        match lead.and_then(|lead| lead.rsplit_once('\n')) {
            Some((_, indent)) => {
                list.push_formatted(Value::from(folder).decorated(format!("\n{indent}"), ""))
            }
            None => list.push(folder),
        }
        files::replace_text(&self.path, &self.manifest.to_string())?;
        did("Updated", &self.path);
        Ok(())
    }
}

/// Whether Cargo finds `folder` through this entry of `members`.
fn covers(member: &str, folder: &str) -> bool {
    let steps = Path::new(member).components();
    let member: PathBuf = steps.filter(|step| *step != Component::CurDir).collect();
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    Pattern::new(&member.to_string_lossy())
        .is_ok_and(|pattern| pattern.matches_with(folder, options))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_as_in_cargo() {
        for member in [
            "2022/day07",
            "./2022/*/",
            "*/day??",
            "20[0-9][0-9]/day*",
            "**/day07",
        ] {
            assert!(covers(member, "2022/day07"), "{member}");
        }
        for member in ["*", "2022", "2021/*", "2022/day0", "2022/day?", "["] {
            assert!(!covers(member, "2022/day07"), "{member}");
        }
    }
}
