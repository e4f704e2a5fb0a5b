//! The few things that we need from Cargo's own configuration.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use crate::files;
use crate::stamps::Stamp;

/// Every file that would configure Cargo when run in `dir`, present or not, strongest first.
pub fn files(dir: &Path) -> Vec<PathBuf> {
    let home = env::var_os("CARGO_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(env::home_dir()?.join(".cargo")));
    let folders = dir.ancestors().map(|dir| dir.join(".cargo")).chain(home);
    folders
        .flat_map(|folder| [folder.join("config"), folder.join("config.toml")])
        .collect()
}

/// What else decides how a project is read and built: the variables of Cargo and rustc, the
/// toolchain, and the runner itself.
pub fn fingerprint() -> String {
    let matters = |name: &str| {
        (name.starts_with("CARGO") || name.starts_with("RUST"))
            && !["RUST_BACKTRACE", "RUST_LOG", "RUST_RECURSION_COUNT"].contains(&name)
    };
    let variables: BTreeMap<_, _> = env::vars_os()
        .filter(|(name, _)| name.to_str().is_some_and(matters))
        .collect();
    let programs = [
        env::var_os("CARGO").map(PathBuf::from),
        env::current_exe().ok(),
    ];
    files::digest((
        variables,
        programs.map(|program| program.map(|path| Stamp::of(&path))),
    ))
}

/// Each configuration in force, with the folder that its relative paths start from. Cargo
/// itself reports a file that cannot be read.
fn tables(dir: &Path) -> impl Iterator<Item = (PathBuf, toml::Table)> {
    let present = files(dir).into_iter().filter(|file| file.is_file());
    present.filter_map(|file| {
        Some((
            file.parent()?.parent()?.into(),
            files::read_toml(&file).ok()?,
        ))
    })
}

fn build_setting(dir: &Path, key: &str) -> Option<(PathBuf, String)> {
    tables(dir)
        .find_map(|(base, table)| Some((base, table.get("build")?.get(key)?.as_str()?.into())))
}

/// Where the target folder may be. A wrong guess only costs a call to Cargo.
pub fn likely_target_dirs(dir: &Path) -> Vec<PathBuf> {
    let variable =
        env::var_os("CARGO_TARGET_DIR").or_else(|| env::var_os("CARGO_BUILD_TARGET_DIR"));
    let chosen = variable.and_then(|target| path::absolute(target).ok());
    let chosen =
        chosen.or_else(|| build_setting(dir, "target-dir").map(|(base, target)| base.join(target)));
    chosen.map_or_else(
        || dir.ancestors().map(|dir| dir.join("target")).collect(),
        |target| vec![target],
    )
}

/// The program, such as sccache, that the user has Cargo call rustc through.
pub fn rustc_wrapper(dir: &Path) -> Option<OsString> {
    env::var_os("RUSTC_WRAPPER")
        .or_else(|| env::var_os("CARGO_BUILD_RUSTC_WRAPPER"))
        .or_else(|| {
            let (base, program) = build_setting(dir, "rustc-wrapper")?;
            Some(if program.contains(path::is_separator) {
                base.join(program).into()
            } else {
                program.into()
            })
        })
}

/// The `[env]` variables that `cargo run` would set.
pub fn variables(dir: &Path) -> BTreeMap<String, OsString> {
    let mut variables = BTreeMap::new();
    for (base, table) in tables(dir) {
        for (name, setting) in table
            .get("env")
            .and_then(toml::Value::as_table)
            .into_iter()
            .flatten()
        {
            let is_on = |flag| setting.get(flag).and_then(toml::Value::as_bool) == Some(true);
            let Some(value) = setting.get("value").unwrap_or(setting).as_str() else {
                continue;
            };
            if is_on("force") || env::var_os(name).is_none() {
                let value = if is_on("relative") {
                    base.join(value).into()
                } else {
                    value.into()
                };
                variables.entry(name.clone()).or_insert(value);
            }
        }
    }
    variables
}
