//! Reading and writing files: writes are atomic, and every error names its file.

use std::fs::{self, File, Metadata, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, thread};

use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::base::error::{FileContext, Result};
use crate::base::terminal;

/// A path as the user would type it from where they are.
pub fn show(path: &Path) -> String {
    let here = env::current_dir().unwrap_or_default();
    let inside = path.strip_prefix(here).ok();
    let shown = inside.filter(|inside| !inside.as_os_str().is_empty());
    // Joining the parts anew gives one kind of separator on Windows, which accepts two.
    let parts = shown.unwrap_or(path).components();
    PathBuf::from_iter(parts).display().to_string()
}

/// The path from `folder` to `file`, with the separator that works everywhere.
pub fn relative(file: &Path, folder: &Path) -> String {
    let shared = file.iter().zip(folder).take_while(|(a, b)| a == b).count();
    let up = folder.iter().skip(shared).map(|_| "..".into());
    up.chain(file.iter().skip(shared).map(|step| step.to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}

/// Whether `path` is there, even as a link that leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// What a folder holds, in order; nothing if it cannot be listed.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The file `path`, or the files under that folder. It leaves out hidden files, editors' backups and
/// what Cargo writes, and follows no link to an inner folder, since links can form a circle.
pub fn walk(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.into()];
    }
    let is_left_out = |child: &PathBuf| {
        let name = name(child);
        name.starts_with(['.', '#'])
            || name.ends_with('~')
            || ["target", "Cargo.lock"].contains(&name)
            || child.is_dir() && (child.is_symlink() || child.join("CACHEDIR.TAG").exists())
    };
    let children = list(path).into_iter().filter(|child| !is_left_out(child));
    children.flat_map(|child| walk(&child)).collect()
}

/// The README of the project in `root`, in whatever letter case it has. It need not exist yet.
pub fn readme(root: &Path) -> PathBuf {
    const NAME: &str = "README.md";
    let is_readme = |path: &PathBuf| name(path).eq_ignore_ascii_case(NAME);
    list(root)
        .into_iter()
        .find(is_readme)
        .unwrap_or(root.join(NAME))
}

pub fn name(path: &Path) -> &str {
    path.file_name()
        .and_then(|name| name.to_str())
        .unwrap_or_default()
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).cannot("read", path)
}

pub fn read_toml(path: &Path) -> Result<toml::Table> {
    read(path)?
        .parse::<toml::Table>()
        .cannot("understand", path)
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).cannot("create", path)
}

/// Writes a new file, and says whether it did: one that is already there stays as it is.
pub fn create(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool> {
    if exists(path) {
        return Ok(false);
    }
    let draft = draft(path, contents.as_ref(), 0o666).cannot("write", path)?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        result => result.map(|_| true).cannot("write", path),
    }
}

/// Gives a file new contents, keeping its permissions and any link to it. Equal contents are
/// left alone, so that Cargo sees no change.
pub fn replace(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let contents = contents.as_ref();
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = draft(&target, contents, 0o666).cannot("write", path)?;
    if let Ok(old) = target.metadata() {
        draft
            .as_file()
            .set_permissions(old.permissions())
            .cannot("write", path)?;
    }
    move_in(draft, &target).cannot("write", path)
}

/// Gives a file that the user also edits a new text, keeping the file's line ends and its byte order
/// mark. Otherwise a small change would show up as a change to every line.
pub fn replace_text(path: &Path, text: &str) -> Result<()> {
    const MARK: &str = "\u{feff}";
    let old = fs::read(path).unwrap_or_default();
    let mark = old.starts_with(MARK.as_bytes()).then_some(MARK);
    let lines = text.trim_start_matches(MARK).lines();
    let line_end = line_end_of(&old);
    let pieces = lines.flat_map(|line| [line, line_end]);
    replace(path, String::from_iter(mark.into_iter().chain(pieces)))
}

/// How a text's lines end, going by its first.
pub fn line_end_of(text: &[u8]) -> &'static str {
    match text.split_inclusive(|&byte| byte == b'\n').next() {
        Some([.., b'\r', b'\n']) => "\r\n",
        _ => "\n",
    }
}

/// Writes a file that only its owner can read, from its first byte on.
pub fn replace_secret(path: &Path, contents: &str) -> Result<()> {
    let draft = draft(path, contents.as_bytes(), 0o600).cannot("write", path)?;
    move_in(draft, path).cannot("write", path)
}

/// Renames a file or a folder. Windows refuses that while another program, such as a virus
/// scanner, has the file open, so there we keep trying for two seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let retries = if cfg!(windows) { 100 } else { 0 };
    for _ in 0..retries {
        let result = fs::rename(from, to);
        match result.as_ref().map_err(io::Error::raw_os_error) {
            Err(Some(ACCESS_DENIED | SHARING_VIOLATION)) => {
                thread::sleep(Duration::from_millis(20))
            }
            _ => return result,
        }
    }
    fs::rename(from, to)
}

fn move_in(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    let draft = draft.into_temp_path().keep()?;
    rename(&draft, path).inspect_err(|_| drop(fs::remove_file(&draft)))
}

/// A finished file beside `path`, ready to be renamed to it. Windows has no `mode`: there a file
/// inherits the access rules of its folder.
#[cfg_attr(not(unix), allow(unused_variables, unused_mut))]
fn draft(path: &Path, contents: &[u8], mode: u32) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let mut file = builder.tempfile_in(folder)?;
    file.write_all(contents)?;
    Ok(file)
}

/// Reads one of our caches. One that is missing or damaged only costs the work it saved.
pub fn load_cache<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

pub fn save_cache(path: &Path, value: &impl Serialize) -> Result<()> {
    replace(path, serde_json::to_vec(value).cannot("write", path)?)
}

/// A short name for a value, to tell cached files apart.
pub fn digest(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:012x}", hasher.finish() >> 16)
}

/// A digest of what a file holds. A large file has none, since reading it would slow every run.
pub fn digest_of_contents(path: &Path, file: &Metadata) -> Option<String> {
    const LARGEST_READ: u64 = 1 << 20;
    let bytes = (file.len() <= LARGEST_READ).then(|| fs::read(path).ok())?;
    bytes.map(digest)
}

/// Waits for a lock on `path`, which is held until the returned file is dropped.
pub fn lock(path: &Path, other_work: &str) -> Result<File> {
    while !terminal::signals::was_interrupted() {
        if let Some(file) = try_lock(path)? {
            return Ok(file);
        }
        terminal::progress(format!("Waiting for another {other_work}"));
        thread::sleep(Duration::from_millis(5));
    }
    Err("the wait was stopped").cannot("lock", path)
}

/// Returns `None` if the lock is taken. Some network file systems have no locks, and like Cargo we
/// then go on without one.
pub fn try_lock(path: &Path) -> Result<Option<File>> {
    create_folder(path.parent().unwrap_or(path))?;
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    let file = options.open(path).cannot("lock", path)?;
    let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

#[test]
fn a_path_has_the_system_s_separator() {
    let path = env::current_dir().unwrap().join("day01").join("src/lib.rs");
    let separator = std::path::MAIN_SEPARATOR_STR;
    assert_eq!(show(&path), ["day01", "src", "lib.rs"].join(separator));
}
