//! Paths as the user sees them.

use std::env;
use std::path::Path;

/// A path as the user would type it from where they are.
pub fn show(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inside) if !inside.as_os_str().is_empty() => inside.display().to_string(),
        _ => path.display().to_string(),
    }
}
