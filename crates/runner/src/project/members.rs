//! The crates that a workspace leaves out.

use std::path::PathBuf;

use super::Project;
use crate::files;
use crate::puzzle::Year;

impl Project {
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
}
