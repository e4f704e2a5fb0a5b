//! Paths as the user sees them.

use std::env;
use std::path::{Path, PathBuf};

/// A path as the user would type it from where they are.
pub fn show(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let inside = path.strip_prefix(here).ok();
    let shown = inside.filter(|inside| !inside.as_os_str().is_empty());
    // Joining the parts anew gives one kind of separator on Windows, which accepts two.
    let parts = shown.unwrap_or(path).components();
    PathBuf::from_iter(parts).display().to_string()
}

#[test]
fn a_path_has_the_system_s_separator() {
    let path = env::current_dir().unwrap().join("day01").join("src/lib.rs");
    let separator = std::path::MAIN_SEPARATOR_STR;
    assert_eq!(show(&path), ["day01", "src", "lib.rs"].join(separator));
}
