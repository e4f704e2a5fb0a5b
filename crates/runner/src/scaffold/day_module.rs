//! A new day as a module of a crate that holds its whole year.

use std::path::PathBuf;

use super::{Did, create, template};
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::project::DayCrate;
use crate::project::lexer::Lexeme::{Mark, Word};
use crate::project::lexer::tokens;
use crate::store::PuzzleFiles;

/// Creates and declares the module, and returns its source file.
pub fn add(puzzle_files: &PuzzleFiles, krate: &DayCrate, did: Did) -> Result<PathBuf> {
    let library = krate
        .library
        .as_ref()
        .ok_or_else(|| puzzle_files.project.no_days())?;
    let name = format!("day{}", puzzle_files.puzzle.day);
    let before = files::read(library)?;
    let after = declare(&before, &name).ok_or_else(|| {
        Error::setup(format!(
            "{} has no `aoc_lib!` to put `mod {name};` above",
            files::show(library)
        ))
        .hint(format!(
            "end it with `aoc_lib! {{ year = {} }}`",
            puzzle_files.puzzle.year
        ))
    })?;

    // The file comes first: a `mod` line without it would break the crate.
    let mut source = library.with_file_name(&name).join("mod.rs");
    if !source.exists() {
        source = library.with_file_name(format!("{name}.rs"));
    }
    let folder = library.parent().unwrap_or(library);
    let manifest = files::read_toml(&krate.dir.join("Cargo.toml"))?;
    let is_new = create(
        &source,
        &template::source(puzzle_files, folder, &manifest)?,
        did,
    )?;
    if !is_new && after == before {
        return Err(Error::setup(format!(
            "{} is already there, but has no solver",
            files::show(&source)
        ))
        .hint(format!(
            "mark its functions with `#[aoc({name}, part1)]` and `#[aoc({name}, part2)]`"
        )));
    }
    if after != before {
        files::replace(library, after)?;
        did("Updated", library);
    }
    Ok(source)
}

/// Adds `mod NAME;` after the last item above `aoc_lib!`. Returns `None` if there is no `aoc_lib!`.
fn declare(source: &str, name: &str) -> Option<String> {
    let (offsets, tokens): (Vec<_>, Vec<_>) = tokens(source).into_iter().unzip();
    let has = |words: [&str; 2]| tokens.windows(2).any(|pair| pair == words.map(Word));
    if has(["mod", name]) {
        return Some(source.into());
    }
    // Walk to `aoc_lib!`, keeping in `item` the first token of the item that we are in. An item
    // may start with an attribute or a path, which must not be parted from it.
    let mut item = usize::from(source.starts_with('\u{feff}'));
    let mut depth = 0;
    let mut index = 0;
    while depth != 0
        || !tokens
            .get(index..)?
            .starts_with(&[Word("aoc_lib"), Mark('!')])
    {
        let token = *tokens.get(index)?;
        depth += i32::from(matches!(token, Mark('(' | '[' | '{')))
            - i32::from(matches!(token, Mark(')' | ']' | '}')));
        let ends_inner_attribute =
            token == Mark(']') && tokens[item..].starts_with(&[Mark('#'), Mark('!')]);
        index += 1;
        if depth == 0 && (matches!(token, Mark(';' | '}')) || ends_inner_attribute) {
            item = index;
        }
    }

    // The new line follows the previous item's. If a block comment or a `//!` lies between the two
    // items, it goes directly before this one instead.
    let gap_start = item
        .checked_sub(1)
        .filter(|_| tokens[item - 1] != Mark('\u{feff}'))
        .map(|last| offsets[last]);
    let next_line = gap_start.and_then(|start| {
        let gap = &source[start..offsets[item]];
        gap.find('\n')
            .filter(|_| !gap.contains("/*") && !gap.contains("//!"))
            .map(|end| start + end + 1)
    });
    let (head, tail) = source.split_at(next_line.unwrap_or(offsets[item]));
    let visibility = if has(["pub", "mod"]) { "pub " } else { "" };
    let line_end = files::line_end_of(source.as_bytes());
    Some(format!("{head}{visibility}mod {name};{line_end}{tail}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_goes_where_the_bar_is() {
        for marked in [
            "|aoc_lib! { year = 2022 }",
            "\u{feff}//! Docs.\n|aoc_lib!(year = 2022);",
            "#![allow(unused)]\n|\n#[cfg(all())]\naoc_runner_derive::aoc_lib! { year = 2022 }\n",
            "use a::{aoc_lib};\nmod day1; // one\n|// mod day2;\n// aoc_lib!\naoc_lib! {}\nmod tests {}\n",
            "mod day1; /* a\nb */ |aoc_lib! {}",
        ] {
            assert_eq!(
                declare(&marked.replace('|', ""), "day2").unwrap(),
                marked.replace('|', "mod day2;\n")
            );
        }
    }

    #[test]
    fn it_follows_the_file_s_habits_and_is_not_repeated() {
        let after = "pub mod day1;\r\npub mod day2;\r\naoc_lib! {}";
        assert_eq!(
            declare("pub mod day1;\r\naoc_lib! {}", "day2").unwrap(),
            after
        );
        assert_eq!(declare(after, "day2").unwrap(), after);
        assert_eq!(declare("mod day1;", "day2"), None);
    }
}
