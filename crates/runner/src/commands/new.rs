//! `cargo aoc new` and `cargo aoc init`.

use std::path::{self, PathBuf};

use clap::Args;

use super::open;
use super::options::Which;
use super::steps::fetching;
use crate::base::error::{Error, Exit, FileContext, Result};
use crate::base::files;
use crate::base::puzzle::{Day, Puzzle, Year};
use crate::project::Project;
use crate::site;
use crate::store::PuzzleFiles;
use crate::{report, scaffold};

#[derive(Args)]
pub struct Init {
    /// The folder to make
    pub dir: PathBuf,
    /// The workspace's year [default: the latest event, or from November the coming one]
    #[arg(short, long)]
    pub year: Option<Year>,
}

pub fn new(which: &Which) -> Result<Exit> {
    // Cargo cannot load a workspace in which a crate lacks a file, but this command can add it.
    let project = open(&which.scope).or_else(|error| {
        which
            .day
            .and_then(|_| Project::unloaded(which.scope.manifest_path.as_deref()))
            .ok_or(error)
    })?;
    let puzzle = next_puzzle(&project, which)?;
    let source = add_day(&project, puzzle)?;

    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    fetching::input_if_possible(&puzzle_files).unwrap_or_else(|error| report::warning(&error));
    match project.crate_with(puzzle) {
        Some(krate) => report::out(format_args!(
            "{puzzle} already exists, in {}",
            files::show(&krate.dir)
        )),
        None => next_steps(&puzzle_files, source),
    }
    Ok(Exit::Success)
}

/// Creates what a day lacks, and makes it the day that later commands mean. Returns its source file.
pub fn add_day(project: &Project, puzzle: Puzzle) -> Result<Option<PathBuf>> {
    let source = scaffold::add_day(project, puzzle, report::did)?;
    project
        .note_opened(puzzle, true)
        .unwrap_or_else(|error| report::warning(&error));
    Ok(source)
}

/// The day asked for, or the one after the highest.
pub fn next_puzzle(project: &Project, which: &Which) -> Result<Puzzle> {
    let year = project.year(which.scope.year)?;
    let after_highest = || {
        project
            .days(year)
            .last()
            .map_or(Day::FIRST, |day| day.next())
    };
    Puzzle::real(year, which.day.unwrap_or_else(after_highest)).map_err(|error| match which.day {
        Some(_) => error,
        None => error.hint("name a missing day with -d, or another year with -y"),
    })
}

pub fn init(args: &Init) -> Result<Exit> {
    let root = path::absolute(&args.dir).cannot("find", &args.dir)?;
    let manifest = root.join("Cargo.toml");
    let mut usual_year = args.year.unwrap_or_else(|| Year::latest(site::now()));
    if files::exists(&manifest) {
        usual_year = Project::year_declared_in(&root).ok_or_else(|| {
            Error::setup(format!(
                "{} already holds another project",
                args.dir.display()
            ))
            .hint("name a new folder, or add days there with `cargo aoc new`")
        })?;
    }
    let is_repeat = files::exists(&root.join("crates"));
    scaffold::add_workspace(&root, usual_year, report::did)?;

    // On a repeat, the first day may live on under another name.
    let known = is_repeat.then(|| Project::open(Some(&manifest)).ok());
    let project = known
        .flatten()
        .unwrap_or_else(|| Project::empty(&root, usual_year));
    let puzzle = Puzzle::real(args.year.unwrap_or(usual_year), Day::FIRST)?;
    let source = scaffold::add_day(&project, puzzle, report::did)?;
    if project.crate_with(puzzle).is_some() {
        report::out("The workspace is complete. `cargo aoc new` adds a day.");
    } else {
        next_steps(&PuzzleFiles::new(&project, puzzle), source);
        report::out(format_args!(
            "Or store the site's cookie with `cargo aoc credentials`, and let `cargo aoc start` fetch it all.\n\
            Run these commands in {}",
            files::show(&root)
        ));
    }
    Ok(Exit::Success)
}

fn next_steps(puzzle_files: &PuzzleFiles, source: Option<PathBuf>) {
    let step = |text: String| report::out(format_args!("  - {text}"));
    report::out(format_args!("{} is ready. Next:", puzzle_files.puzzle));
    let example = puzzle_files.example(None);
    if example.metadata().is_ok_and(|file| file.len() == 0) {
        let example = files::show(&example);
        step(format!(
            "paste the example into {example}, and its answers into the file beside it"
        ));
    }
    if !puzzle_files.has_input() {
        step(format!(
            "save your input as {}",
            files::show(&puzzle_files.input)
        ));
    }
    if let Some(source) = source {
        step(format!("solve it in {}", files::show(&source)));
    }
    let flags = puzzle_files.project.flags_for(puzzle_files.puzzle);
    step(format!(
        "run `cargo aoc {flags}`, or `cargo aoc watch {flags}`"
    ));
}
