//! The workspace's `members` and `exclude` lists, which must stay true when we add a folder.

use std::path::PathBuf;

use toml_edit::{Array, DocumentMut};

use super::Project;
use crate::error::{FileContext, Result};
use crate::puzzle::Year;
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

    /// A crate that the workspace leaves out, and whose folder is named for `year`.
    pub fn excluded_crate_named(&self, year: Year) -> Option<PathBuf> {
        let manifest = files::read_toml(&self.manifest()).ok()?;
        let mut excluded = manifest
            .get("workspace")?
            .get("exclude")?
            .as_array()?
            .iter()
            .filter_map(toml::Value::as_str);
        excluded
            .find(|folder| folder.contains(&year.to_string()))
            .map(|folder| self.root.join(folder))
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
