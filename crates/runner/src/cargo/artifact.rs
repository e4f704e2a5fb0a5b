//! A library that Cargo built from a package on this disk, and what it was built from.

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::error::{FileContext, Result};
use crate::files;
use crate::stamps::Stamps;

pub struct Artifact {
    pub manifest: PathBuf,
    pub path: PathBuf,
    /// Cargo found it up to date.
    pub fresh: bool,
    pub is_build_script: bool,
}

/// What rustc read, `include_str!` and `env!` included.
#[derive(Default)]
pub struct Ingredients {
    pub files: Vec<PathBuf>,
    pub variables: Vec<String>,
}

impl Artifact {
    /// From rustc's `NAME.d`, beside `libNAME.rlib`. Only Cargo knows what a build script needs.
    pub fn ingredients(&self) -> Option<Ingredients> {
        let name = files::name(&self.path)
            .strip_prefix("lib")
            .filter(|_| !self.is_build_script)?;
        let listing =
            fs::read_to_string(self.path.with_file_name(name).with_extension("d")).ok()?;
        let mut ingredients = Ingredients::default();
        for line in listing.lines() {
            if let Some(variable) = line.strip_prefix("# env-dep:") {
                ingredients
                    .variables
                    .extend(variable.split('=').next().map(String::from));
            } else if let Some(file) = line.strip_suffix(':') {
                ingredients
                    .files
                    .push(self.manifest.with_file_name(file.replace("\\ ", " ")));
            }
        }
        Some(ingredients)
    }

    /// Cargo looks only for files newer than its last build, so it misses an older copy moved
    /// into place. This stamps the sources of a library that was just compiled, and discards one
    /// that Cargo wrongly found fresh. Returns whether the library stands.
    pub fn vouch(&self) -> Result<bool> {
        let Some(ingredients) = self.ingredients() else {
            return Ok(true);
        };
        let file = self.path.with_extension("stamps");
        if !self.fresh {
            files::save_cache(&file, &Stamps::take(ingredients.files, SystemTime::now()))?;
        } else if files::load_cache::<Stamps>(&file).is_none_or(|stamps| stamps.any_changed()) {
            return self.discard().map(|()| false);
        }
        Ok(true)
    }

    /// Makes Cargo compile it again.
    pub fn discard(&self) -> Result<()> {
        fs::remove_file(&self.path).cannot("remove", &self.path)
    }
}
