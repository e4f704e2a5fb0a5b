//! The launcher's profiles: the project's, with defaults of ours where the project is silent.

use toml::{Table, Value};

use super::{Profile, Recipe};
use crate::project::DayCrate;

pub fn for_launcher(root_manifest: &Table, krate: &DayCrate, recipe: &Recipe) -> Table {
    let project = root_manifest
        .get("profile")
        .and_then(Value::as_table)
        .cloned()
        .unwrap_or_default();
    // Bench inherits from release.
    let chain = match recipe.profile {
        Profile::Bench => vec!["bench", "release"],
        other => vec![other.name()],
    };
    let setting = |path: &[&str]| {
        chain.iter().find_map(|name| {
            path.iter()
                .try_fold(project.get(*name)?, |value, key| value.get(key))
        })
    };

    let mut profiles = project.clone();
    let profile = subtable(&mut profiles, recipe.profile.name());
    if recipe.debug_info {
        profile.insert("debug".into(), true.into());
        profile.insert("strip".into(), false.into());
    }
    if recipe.profile == Profile::Release && !profile.contains_key("incremental") {
        // An edit then compiles sooner. The usual number of units keeps the code as fast.
        profile.insert("incremental".into(), true.into());
        profile.entry("codegen-units").or_insert(16.into());
    }
    if recipe.profile != Profile::Dev && setting(&["build-override", "overflow-checks"]).is_none() {
        // Runs and benchmarks then share one build of the macros.
        subtable(profile, "build-override").insert("overflow-checks".into(), false.into());
    }

    // `package."*"` means "all but the workspace's members", and to the launcher's workspace the
    // project's members are outsiders. Overrides by name give them their own settings back.
    for (key, default) in defaults(recipe.profile) {
        if setting(&["package", "*", key]).is_some() {
            let own = profile
                .get(key)
                .or(setting(&[key]))
                .cloned()
                .unwrap_or(default);
            for member in krate.siblings.iter().chain([&krate.name]) {
                let value = setting(&["package", member, key]).unwrap_or(&own).clone();
                subtable(subtable(profile, "package"), member).insert(key.into(), value);
            }
        }
    }
    profiles
}

fn defaults(profile: Profile) -> [(&'static str, Value); 5] {
    let dev = profile == Profile::Dev;
    [
        ("opt-level", if dev { 0 } else { 3 }.into()),
        ("codegen-units", if dev { 256 } else { 16 }.into()),
        ("debug", dev.into()),
        ("debug-assertions", dev.into()),
        ("overflow-checks", dev.into()),
    ]
}

fn subtable<'a>(table: &'a mut Table, key: &str) -> &'a mut Table {
    let value = table.entry(key).or_insert(Table::new().into());
    value
        .as_table_mut()
        .expect("Cargo has accepted this manifest")
}
