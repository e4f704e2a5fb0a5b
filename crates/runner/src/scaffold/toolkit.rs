//! The `toolkit` crate: a workspace's own copy of it, and whether a day can use it.

use std::path::{Path, PathBuf};

use toml::Table;

use crate::base::error::Result;
use crate::base::files;

/// The feature that provides `test_examples!`.
pub const EXAMPLES: &str = "examples";

macro_rules! sources {
    ($($name:literal),*) => {
        [$((concat!("src/", $name), include_str!(concat!("../../toolkit/", $name)))),*]
    };
}

const SOURCES: &[(&str, &str)] = &sources![
    "error.rs",
    "examples.rs",
    "formats/answers.rs",
    "formats/decode.rs",
    "formats/small.rs",
    "formats/variable.rs",
    "lib.rs",
    "numbers.rs",
    "param.rs"
];

const OTHER_FILES: &[(&str, &str)] = &[
    ("Cargo.toml", include_str!("../../templates/toolkit.toml")),
    (
        "macros/Cargo.toml",
        include_str!("../../templates/toolkit-macros.toml"),
    ),
    ("macros/src/lib.rs", include_str!("../../toolkit/macros.rs")),
];

pub fn folder(root: &Path) -> PathBuf {
    root.join("crates").join("toolkit")
}

/// Gives a workspace its copy. From then on it is the user's to change.
pub fn add(root: &Path, did: super::Did) -> Result<()> {
    let folder = folder(root);
    if !files::exists(&folder) {
        super::create_crate(root, &folder, &[SOURCES, OTHER_FILES].concat())?;
        did("Created", &folder);
    }
    Ok(())
}

/// Whether the project has this toolkit, rather than none or another crate of that name.
pub fn is_in(root: &Path) -> bool {
    let has_feature = |manifest: Table| manifest.get("features")?.get(EXAMPLES).map(drop);
    let manifest = files::read_toml(&folder(root).join("Cargo.toml"));
    manifest.ok().and_then(has_feature).is_some()
}

/// Whether the crate with this manifest can call `test_examples!`.
pub fn tests_examples(manifest: &Table) -> bool {
    let features = (manifest.get("dev-dependencies"))
        .and_then(|dependencies| dependencies.get("toolkit")?.get("features")?.as_array());
    features.is_some_and(|features| features.contains(&EXAMPLES.into()))
}
