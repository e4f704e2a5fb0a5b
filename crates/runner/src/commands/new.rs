//! `cargo aoc new` and `cargo aoc init`.

use std::path::{self, Path, PathBuf};

use clap::Args;

use super::open;
use super::options::Which;
use super::steps::fetching;
use crate::base::error::{Error, Exit, FileContext, Result};
use crate::base::files;
use crate::base::puzzle::{Day, Puzzle, Year};
use crate::project::{DayCrate, Layout, Project};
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
        Some(krate) => say_that_it_exists(&project, puzzle, krate),
        None => next_steps(&puzzle_files, source, None),
    }
    if project
        .declared_year
        .is_some_and(|usual| usual != puzzle.year)
    {
        report::out(format_args!(
            "To make {0} the default year, set `year = {0}` under [workspace.metadata.aoc] in {1}.",
            puzzle.year,
            files::show(&project.manifest())
        ));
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
    match project.crate_with(puzzle) {
        Some(_) => report::out("The workspace is complete. `cargo aoc new` adds a day."),
        None => next_steps(&PuzzleFiles::new(&project, puzzle), source, Some(&args.dir)),
    }
    Ok(Exit::Success)
}

fn say_that_it_exists(project: &Project, puzzle: Puzzle, krate: &DayCrate) {
    let flags = project.flags_for(puzzle);
    let (home, code) = match krate.layout {
        Layout::YearCrate => (
            format!("the crate {}", krate.name),
            "its module and its `mod` line",
        ),
        Layout::CratePerDay => (files::show(&krate.dir), "that folder"),
    };
    report::out(format_args!(
        "{puzzle} already exists, in {home}.\n  \
        - to run it: `cargo aoc {flags}`\n  \
        - to put your own in its place: delete {code}, then run `cargo aoc new {flags}`"
    ));
}

/// Lists what is left to do. `folder` is a new workspace, which the user has yet to enter.
fn next_steps(puzzle_files: &PuzzleFiles, source: Option<PathBuf>, folder: Option<&Path>) {
    let PuzzleFiles {
        project,
        puzzle,
        input,
        ..
    } = puzzle_files;
    let show = |path: &Path| match folder.and(path.strip_prefix(&project.root).ok()) {
        Some(inside) => files::show(inside),
        None => files::show(path),
    };
    let example = puzzle_files.example(None);
    let steps = [
        folder
            .filter(|folder| *folder != Path::new("."))
            .map(|folder| format!("go to {}", folder.display())),
        example
            .metadata()
            .is_ok_and(|file| file.len() == 0)
            .then(|| {
                format!(
                    "paste the example into {}, and its answers into the file beside it",
                    show(&example)
                )
            }),
        (!puzzle_files.has_input()).then(|| format!("save your input as {}", show(input))),
        source.map(|source| format!("solve it in {}", show(&source))),
        Some(format!(
            "run `cargo aoc {0}`, or `cargo aoc watch {0}`",
            project.flags_for(*puzzle)
        )),
    ];
    report::out(format_args!("{puzzle} is ready. Next:"));
    steps
        .into_iter()
        .flatten()
        .for_each(|step| report::out(format_args!("  - {step}")));
    if folder.is_some() {
        report::out(
            "Or store the site's cookie with `cargo aoc credentials`, and let `cargo aoc start` fetch it all.",
        );
    }
}
