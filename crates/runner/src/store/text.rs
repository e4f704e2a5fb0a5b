//! Turning a file's bytes into the text that a solver sees.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::formats::decode::{decode, unify_line_ends};
use crate::base::error::{Error, FileContext, Result};
use crate::base::files;

const LIMIT: u64 = 1 << 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineEnds {
    Lf,
    CrLf,
    AsSaved,
}

/// The text has no final LF.
pub fn from_file(path: &Path, line_ends: LineEnds) -> Result<String> {
    if path.is_dir() {
        return Err(
            Error::setup(format!("{} is a folder, not a file", files::show(path)))
                .hint("name one file in it"),
        );
    }
    let file = File::open(path).cannot("read", path).map_err(|error| {
        error.hint("check the path; a relative one starts from the current folder")
    })?;
    let metadata = file.metadata().cannot("read", path)?;
    if metadata.len() > LIMIT {
        return Err(too_large(path));
    }
    from_stream(file, path, line_ends)
}

pub fn from_stream(stream: impl Read, name: &Path, line_ends: LineEnds) -> Result<String> {
    let mut bytes = Vec::new();
    if stream
        .take(LIMIT + 1)
        .read_to_end(&mut bytes)
        .cannot("read", name)? as u64
        > LIMIT
    {
        return Err(too_large(name));
    }
    let decoded = decode(&bytes).map_err(|cause| {
        Error::setup(format!("{} is not text: {cause}", files::show(name)))
            .hint("save it as UTF-8, or download it again")
    })?;
    let mut text = decoded.into_owned();
    drop(bytes);
    match line_ends {
        LineEnds::Lf if text.contains('\r') => text = unify_line_ends(&text),
        LineEnds::CrLf => text = text.replace("\r\n", "\n").replace('\n', "\r\n"),
        LineEnds::Lf | LineEnds::AsSaved => {}
    }
    text.truncate(text.trim_end_matches('\n').len());
    Ok(text)
}

/// Whether this is what a browser or `curl` saves when it does not get the input.
pub fn is_from_site_but_no_input(bytes: &[u8]) -> bool {
    let starts = [
        "<!doctype html",
        "<html",
        "Puzzle inputs differ by user",
        "Please don't repeatedly request",
    ];
    starts.iter().any(|start| {
        bytes
            .trim_ascii_start()
            .get(..start.len())
            .is_some_and(|head| head.eq_ignore_ascii_case(start.as_bytes()))
    })
}

fn too_large(name: &Path) -> Error {
    Error::setup(format!(
        "{} is over 1 GiB, or never ends",
        files::show(name)
    ))
    .hint("check that it is the puzzle's input")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_lines_gives_the_same_text() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let mut lines: Vec<&str> = (0..random.usize(..5))
                .map(|_| ["", " a ", "é\t"][random.usize(..3)])
                .collect();
            lines.push("end ");
            let end = ["\n", "\r\n"][random.usize(..2)];
            let saved = lines.join(end) + &end.repeat(random.usize(..3));
            let marked = format!("\u{feff}{saved}");
            let bytes: Vec<u8> = match random.u8(..4) {
                0 => saved.into_bytes(),
                1 => marked.into_bytes(),
                2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            };
            let text = from_stream(&bytes[..], Path::new("x"), LineEnds::Lf).unwrap();
            assert_eq!(text, lines.join("\n"));
        }
    }
}
