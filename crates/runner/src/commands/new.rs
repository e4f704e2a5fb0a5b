//! `cargo aoc new` and `cargo aoc init`.

use std::path::{self, Path, PathBuf};

use clap::Args;

use super::open;
use super::options::Which;
use crate::account::download;
use crate::error::{Error, Exit, FileContext, Result};
use crate::project::Project;
use crate::puzzle::{Day, Puzzle, Year};
use crate::site;
use crate::store::PuzzleFiles;
use crate::{files, scaffold, ui};

#[derive(Args)]
pub struct Init {
    /// The folder to make
    pub dir: PathBuf,
    /// The workspace's year [default: the latest event, or from November the coming one]
    #[arg(short, long)]
    pub year: Option<Year>,
}

pub fn new(which: &Which) -> Result<Exit> {
    // A crate that lacks a file stops Cargo, and filling that in is this command's job.
    let project = open(&which.scope).or_else(|error| {
        which
            .day
            .and_then(|_| Project::unloaded(which.scope.manifest_path.as_deref()))
            .ok_or(error)
    })?;
    let puzzle = next_puzzle(&project, which)?;
    let source = scaffold::add_day(&project, puzzle)?;

    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    download::fetch_if_possible(&puzzle_files).unwrap_or_else(|error| ui::warning(&error));
    next_steps(&puzzle_files, source, None);
    Ok(Exit::Success)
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
    scaffold::add_workspace(&root, usual_year)?;

    // On a repeat, the first day may live on under another name.
    let known = files::exists(&root.join("crates"))
        .then(|| Project::open(Some(&manifest)).ok())
        .flatten();
    let project = known.unwrap_or_else(|| Project::empty(&root, usual_year));
    let puzzle = Puzzle::real(args.year.unwrap_or(usual_year), Day::FIRST)?;
    let source = scaffold::add_day(&project, puzzle)?;
    next_steps(&PuzzleFiles::new(&project, puzzle), source, Some(&args.dir));
    Ok(Exit::Success)
}

/// `folder` is where the user has yet to go.
fn next_steps(puzzle_files: &PuzzleFiles, source: Option<PathBuf>, folder: Option<&Path>) {
    let PuzzleFiles {
        project,
        puzzle,
        input,
        ..
    } = puzzle_files;
    let show = |path: &Path| match folder.and(path.strip_prefix(&project.root).ok()) {
        Some(inside) => inside.display().to_string(),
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
    ui::out(format_args!("{puzzle} is ready. Next:"));
    steps
        .into_iter()
        .flatten()
        .for_each(|step| ui::out(format_args!("  - {step}")));
}
