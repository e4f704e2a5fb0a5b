//! Asking `cargo metadata` what a project consists of.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::base::error::{Error, FileContext, Result};
use crate::base::{files, process};

/// Two settings that Cargo's configuration may hold. Stable Cargo cannot print its configuration,
/// but it refuses to merge a list with a setting of another type. So we pass an empty list for
/// each, which `cargo metadata` never reads, and a refusal shows that the setting is there.
const OVERFLOW_CHECKS: &str = "profile.release.overflow-checks";
const ENV: &str = "env";

#[derive(Default, Deserialize)]
pub struct Workspace {
    #[serde(rename = "workspace_root")]
    pub root: PathBuf,
    #[serde(rename = "target_directory")]
    pub target_dir: PathBuf,
    pub packages: Vec<Package>,
    /// The folder of the manifest nearest to the user. Cargo runs there, and so finds the same
    /// configuration as the user's own commands do.
    #[serde(skip)]
    pub here: PathBuf,
    #[serde(skip)]
    pub root_manifest: toml::Table,
    #[serde(skip)]
    configured: Vec<&'static str>,
}

#[derive(Clone, Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub manifest_path: PathBuf,
    pub repository: Option<String>,
    pub features: BTreeMap<String, IgnoredAny>,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Clone, Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: PathBuf,
}

#[derive(Clone, Deserialize)]
struct Dependency {
    name: String,
    /// `None` for a normal dependency.
    kind: Option<String>,
}

impl Workspace {
    pub fn around(manifest: &Path) -> Result<Self> {
        let here = manifest.parent().unwrap_or(manifest);
        let (mut probes, mut configured) = (vec![OVERFLOW_CHECKS, ENV], Vec::new());
        let json = loop {
            let mut cargo = process::cargo(here);
            cargo.args(["metadata", "--no-deps", "--format-version=1"]);
            cargo.args(probes.iter().map(|key| format!("--config={key}=[]")));
            if env::var_os("CARGO").is_some() {
                // Half of this call would go on reading certificates, which only rustup may need.
                cargo.env("SSL_CERT_FILE", "/dev/null");
            }
            let output = process::output(&mut cargo)?;
            let complaint = String::from_utf8_lossy(&output.stderr);
            let is_named = |key: &&str| {
                let last = key.rsplit('.').next().unwrap_or(key);
                complaint.contains(&format!("`{last}`"))
            };
            match probes.iter().position(is_named) {
                _ if output.status.success() => break output.stdout,
                Some(refused) => configured.push(probes.remove(refused)),
                None => {
                    return Err(
                        Error::setup("Cargo cannot load the project").with_output(&output.stderr)
                    );
                }
            }
        };
        let reply: Self =
            serde_json::from_slice(&json).cannot("understand Cargo's view of", manifest)?;
        Ok(Self {
            here: here.into(),
            root_manifest: files::read_toml(&reply.root.join("Cargo.toml"))?,
            configured,
            ..reply
        })
    }

    /// The folder `target/aoc`, which holds the runner's own files.
    pub fn work_dir(&self) -> PathBuf {
        self.target_dir.join("aoc")
    }

    /// Cargo tags a target folder that it creates, so that backups skip it, and does not clean one
    /// that lacks the tag. We tag one that holds only our files.
    pub fn tag_target_dir(&self) {
        if files::list(&self.target_dir)
            .iter()
            .all(|path| *path == self.work_dir())
        {
            let tag = "Signature: 8a477f597d28d172789f06886806bc55\n";
            // A command that needs the folder reports why it cannot be written.
            let _ = files::create(&self.target_dir.join("CACHEDIR.TAG"), tag);
        }
    }

    /// What the root manifest says under `[profile.release]`.
    pub fn release_setting(&self, key: &str) -> Option<&toml::Value> {
        self.root_manifest.get("profile")?.get("release")?.get(key)
    }

    pub fn sets_overflow_checks(&self) -> bool {
        self.release_setting("overflow-checks").is_some()
            || self.configured.contains(&OVERFLOW_CHECKS)
            || env::var_os("CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS").is_some()
    }

    pub fn configures_variables(&self) -> bool {
        self.configured.contains(&ENV)
    }
}

impl Package {
    pub fn dir(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// The root files of its targets of one kind, such as `bin`.
    pub fn roots(&self, kind: &str) -> Vec<PathBuf> {
        let of_kind = self
            .targets
            .iter()
            .filter(|target| target.kind.iter().any(|own| own == kind));
        of_kind.map(|target| target.src_path.clone()).collect()
    }

    /// The name of its library, which other members may share.
    pub fn library_name(&self) -> Option<&str> {
        let is_library = |kind: &String| kind.ends_with("lib");
        let mut targets = self.targets.iter();
        Some(
            &targets
                .find(|target| target.kind.iter().any(is_library))?
                .name,
        )
    }

    pub fn depends_on(&self, name: &str) -> bool {
        self.dependencies
            .iter()
            .any(|dependency| dependency.name == name && dependency.kind.is_none())
    }

    /// Its own name for a feature that is given as `NAME` or `CRATE/NAME`, if it has that feature.
    pub fn feature<'a>(&self, given: &'a str) -> Option<&'a str> {
        let name = given
            .strip_prefix(&format!("{}/", self.name))
            .unwrap_or(given);
        self.features.contains_key(name).then_some(name)
    }
}
