//! A file to share with a child process, which is gone with the runner however that ends.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;

use crate::base::error::{FileContext, Result};

pub struct Scratch {
    file: File,
    /// Where a child process can open it.
    pub path: PathBuf,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        create().cannot("write in", &env::temp_dir())
    }

    /// Fills the file, and leaves it ready to be read: on macOS a child shares our position in it.
    pub fn write(&self, text: &str) -> Result<()> {
        let mut file = &self.file;
        let written = file.write_all(text.as_bytes()).and_then(|()| file.rewind());
        written.cannot("write in", &env::temp_dir())
    }

    pub fn read(&self) -> Result<String> {
        let (mut file, mut bytes) = (&self.file, Vec::new());
        let read = file.rewind().and_then(|()| file.read_to_end(&mut bytes));
        read.cannot("read a file in", &env::temp_dir())?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// The file has no name. A child inherits its descriptor, and opens that.
#[cfg(unix)]
fn create() -> io::Result<Scratch> {
    use std::os::fd::AsRawFd;

    let file = tempfile::tempfile()?;
    rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty())?;
    let path = format!("/dev/fd/{}", file.as_raw_fd()).into();
    Ok(Scratch { file, path })
}

/// Windows deletes the file when its last handle is closed.
#[cfg(windows)]
fn create() -> io::Result<Scratch> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    options.custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    let named = tempfile::Builder::new()
        .disable_cleanup(true)
        .make(|path| options.open(path))?;
    let (file, path) = named.into_parts();
    let path = path.to_path_buf();
    Ok(Scratch { file, path })
}
