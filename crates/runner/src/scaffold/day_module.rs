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
        let library = files::show(library);
        Error::setup(format!(
            "{library} has no `aoc_lib!` to put `mod {name};` above"
        ))
    })?;

    // The file comes first: a `mod` line without it would break the crate.
    let mut source = library.with_file_name(&name).join("mod.rs");
    if !source.exists() {
        source = library.with_file_name(format!("{name}.rs"));
    }
    let folder = library.parent().unwrap_or(library);
    let manifest = files::read_toml(&krate.dir.join("Cargo.toml"))?;
    let text = template::source(puzzle_files, folder, &manifest)?;
    create(&source, &text, did)?;
    if after != before {
        files::replace_text(library, &after)?;
        did("Updated", library);
    }
    Ok(source)
}

/// Adds a line `mod NAME;` above `aoc_lib!`. Returns `None` if there is no `aoc_lib!`.
fn declare(source: &str, name: &str) -> Option<String> {
    let (offsets, tokens): (Vec<_>, Vec<_>) = tokens(source).into_iter().unzip();
    let find = |wanted| tokens.windows(2).position(|pair| pair == wanted);
    if find([Word("mod"), Word(name)]).is_some() {
        return Some(source.into());
    }
    let call = offsets[find([Word("aoc_lib"), Mark('!')])?];
    let visibility = find([Word("pub"), Word("mod")]).map_or("", |_| "pub ");
    let declaration = format!("{visibility}mod {name};");

    let mut lines = Vec::from_iter(source.trim_start_matches('\u{feff}').lines());
    let mut index = source[..call].matches('\n').count();
    // The call keeps the attributes and the blank lines above it.
    let stays_with_call =
        |line: &str| line.is_empty() || line.starts_with("#[") && line.ends_with(']');
    while index > 0 && stays_with_call(lines[index - 1].trim()) {
        index -= 1;
    }
    lines.insert(index, &declaration);
    Some(lines.join("\n") + "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_goes_where_the_bar_is() {
        for marked in [
            "|aoc_lib! { year = 2022 }\n",
            "//! Docs.\n|aoc_lib!(year = 2022);\n",
            "#![allow(unused)]\n|\n#[cfg(all())]\naoc_runner_derive::aoc_lib! { year = 2022 }\n",
            "use a::{aoc_lib};\n// mod day2;\n// aoc_lib!\nmod day1;\n|\naoc_lib! {}\nmod tests {}\n",
        ] {
            assert_eq!(
                declare(&marked.replace('|', ""), "day2").unwrap(),
                marked.replace('|', "mod day2;\n")
            );
        }
    }

    #[test]
    fn it_is_public_like_the_others_and_is_not_repeated() {
        let after = "pub mod day1;\npub mod day2;\naoc_lib! {}\n";
        assert_eq!(
            declare("pub mod day1;\r\naoc_lib! {}", "day2").unwrap(),
            after
        );
        assert_eq!(declare(after, "day2").unwrap(), after);
        assert_eq!(declare("mod day1;", "day2"), None);
    }
}
