//! Finding and replacing our section of a README. It works on bytes, so that whatever else the
//! file holds stays exactly as it is.

use std::ops::Range;

use pulldown_cmark::{Event, Parser};

use crate::base::files;

const BEGIN: &str = "<!-- aoc:begin -->";
const END: &str = "<!-- aoc:end -->";

pub struct Document {
    bytes: Vec<u8>,
    /// What lies between the markers.
    section: Range<usize>,
    line_end: &'static str,
}

impl Document {
    /// Adds the markers at the end if they are absent. The error says what is wrong with them.
    pub fn parse(mut bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.contains(&0) {
            return Err("it is not UTF-8 text".into());
        }
        let line_end = files::line_end_of(&bytes);

        let section = match markers(&bytes)[..] {
            [(BEGIN, begin), (END, end)] => begin + BEGIN.len()..end,
            [] => {
                let blank_line = match bytes.last() {
                    None => 0,
                    Some(b'\n') => 1,
                    Some(_) => 2,
                };
                bytes.extend((line_end.repeat(blank_line) + BEGIN).bytes());
                let between = bytes.len();
                bytes.extend([END, line_end].concat().bytes());
                if markers(&bytes).is_empty() {
                    return Err("it ends inside a block of code".into());
                }
                between..between
            }
            _ => return Err(format!("it needs one {BEGIN} and then one {END}")),
        };
        Ok(Self {
            bytes,
            section,
            line_end,
        })
    }

    /// The lines between the markers, each with its number in the file.
    pub fn section(&self) -> Vec<(usize, String)> {
        let text = String::from_utf8_lossy(&self.bytes[self.section.clone()]);
        let before = &self.bytes[..self.section.start];
        let first = before.split(|&byte| byte == b'\n').count();
        (first..).zip(text.lines().map(String::from)).collect()
    }

    /// The whole file, with `text` on lines of its own between the markers.
    pub fn with_section(mut self, text: &str) -> Vec<u8> {
        let text = format!("\n\n{text}\n\n").replace('\n', self.line_end);
        self.bytes.splice(self.section, text.bytes());
        self.bytes
    }
}

/// Each marker with its offset, but for those that the README only quotes as code.
fn markers(bytes: &[u8]) -> Vec<(&'static str, usize)> {
    // A question mark for each byte outside ASCII keeps the offsets, whatever the encoding.
    let ascii = |&byte: &u8| if byte.is_ascii() { byte.into() } else { '?' };
    let text = String::from_iter(bytes.iter().map(ascii));
    let mut found = Vec::new();
    for (event, range) in Parser::new(&text).into_offset_iter() {
        if let Event::Html(_) | Event::InlineHtml(_) = event {
            for marker in [BEGIN, END] {
                let matches = text[range.clone()].match_indices(marker);
                found.extend(matches.map(|(at, _)| (marker, range.start + at)));
            }
        }
    }
    found.sort_by_key(|&(_, offset)| offset);
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(bytes: &[u8], text: &str) -> Vec<u8> {
        Document::parse(bytes.into()).unwrap().with_section(text)
    }

    #[test]
    fn every_byte_outside_the_markers_stays() {
        let quoted = format!("Put `{BEGIN}` here.\n");
        let fenced = format!("````md\n```\n{BEGIN}\n{END}\n````\r\n");
        let pieces: [&[u8]; 7] = [
            b"# Title\n",
            b"text \r\n",
            b"\n",
            b"caf\xe9\n",
            b"``` a ```\n",
            quoted.as_bytes(),
            fenced.as_bytes(),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let [before, after] = [(); 2].map(|()| {
                let lines = (0..random.usize(..4)).map(|_| pieces[random.usize(..pieces.len())]);
                let mut text = lines.collect::<Vec<_>>().concat();
                text.extend(if random.bool() {
                    &b"\nno line end"[..]
                } else {
                    b""
                });
                text
            });
            let head = [&before, BEGIN.as_bytes()].concat();
            let tail = [END.as_bytes(), b"\n", &after].concat();
            let new = rewritten(&[&head, &b"old"[..], &tail].concat(), "new");
            let between = new
                .strip_prefix(&head[..])
                .unwrap()
                .strip_suffix(&tail[..])
                .unwrap();
            assert_eq!(between.trim_ascii(), b"new");

            let added = rewritten(&before, "new");
            assert!(added.starts_with(&before));
            assert_eq!(rewritten(&added, "new"), added);
        }
    }

    #[test]
    fn a_readme_that_leaves_the_place_in_doubt_is_refused() {
        for (text, complaint) in [
            (format!("a\n{BEGIN}\n"), "it needs one"),
            (format!("{END}\n{BEGIN}"), "it needs one"),
            (format!("{BEGIN}\n{END}\n{BEGIN}\n{END}"), "it needs one"),
            ("a\n```sh\nls\n".into(), "ends inside a block of code"),
            ("a\0\n\0".into(), "not UTF-8"),
        ] {
            let error = Document::parse(text.into()).err().unwrap();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
