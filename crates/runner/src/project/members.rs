//! Keeping the workspace's list of members true when we add a folder.

use toml_edit::{Array, DocumentMut};

use super::Project;
use crate::error::{FileContext, Result};
use crate::{files, ui};

impl Project {
    /// Lists a crate as a member, unless a pattern such as `crates/*` already takes it in.
    pub fn include(&self, folder: &str) -> Result<()> {
        self.extend_list("members", folder, |members| {
            !members.iter().any(|pattern| covers(pattern, folder))
        })
    }

    /// Keeps `members = ["*"]` from taking a folder for a crate, which would stop Cargo.
    pub fn exclude(&self, folder: &str) -> Result<()> {
        self.extend_list("exclude", folder, |members| {
            members.iter().any(|pattern| covers(pattern, folder))
        })
    }

    fn extend_list(
        &self,
        list: &str,
        folder: &str,
        is_needed: impl Fn(Vec<&str>) -> bool,
    ) -> Result<()> {
        let path = self.manifest();
        let mut document = files::read(&path)?
            .parse::<DocumentMut>()
            .cannot("understand", &path)?;
        let Some(workspace) = document.get_mut("workspace") else {
            return Ok(());
        };
        let entries = |key| {
            let entries = workspace
                .get(key)
                .and_then(|list| list.as_array())
                .into_iter()
                .flatten();
            entries
                .filter_map(|entry| entry.as_str())
                .collect::<Vec<_>>()
        };
        if is_needed(entries("members"))
            && !entries(list).contains(&folder)
            && let Some(entries) = workspace[list]
                .or_insert(toml_edit::value(Array::new()))
                .as_array_mut()
        {
            entries.push(folder);
            files::replace(&path, document.to_string())?;
            ui::did("Updated", &path);
        }
        Ok(())
    }
}

fn covers(pattern: &str, folder: &str) -> bool {
    let rest = pattern
        .strip_suffix('*')
        .and_then(|start| folder.strip_prefix(start));
    pattern == folder || rest.is_some_and(|rest| !rest.contains('/'))
}
