//! A throwaway project, and the binary run inside it.

pub mod mock;
mod output;
pub mod surroundings;
pub mod terminal;

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

pub use self::output::{Live, Output};

/// Sums a number per line, and doubles the sum for part 2.
pub const SUM: &str = "
#[aoc_generator(DAY)]
pub fn parse(input: &str) -> Result<Vec<u64>, std::num::ParseIntError> { input.lines().map(str::parse).collect() }
#[aoc(DAY, part1)]
pub fn part1(numbers: &[u64]) -> u64 { numbers.iter().sum() }
#[aoc(DAY, part2)]
pub fn part2(numbers: &[u64]) -> u64 { 2 * part1(numbers) }
";

pub const DEPENDENCIES: &str =
    "[dependencies]\naoc-runner = \"0.3\"\naoc-runner-derive = \"0.3\"\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .unwrap()
}

/// A library that holds `solvers`.
pub fn library(year: u32, solvers: &str) -> String {
    format!("use aoc_runner_derive::*;\n{solvers}\naoc_lib! {{ year = {year} }}\n")
}

pub struct Sandbox {
    pub root: PathBuf,
    variables: Vec<(String, Option<String>)>,
    _slot: Slot,
}

/// A target folder that one sandbox has to itself, even if the tests are run twice at once. The
/// next sandbox takes it over, so that the macros are built only once for each test thread.
struct Slot {
    target: PathBuf,
    _lock: fs::File,
}

impl Slot {
    fn take() -> Self {
        let try_slot = |number: u32| {
            let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("projects-{number}"));
            let lock = fs::File::create(target.with_extension("lock")).unwrap();
            lock.try_lock().is_ok().then_some(Self {
                target,
                _lock: lock,
            })
        };
        fs::create_dir_all(env!("CARGO_TARGET_TMPDIR")).unwrap();
        (0..1000).find_map(try_slot).unwrap()
    }
}

impl Sandbox {
    /// An empty folder named after the test, outside this repository. Its path is an awkward one.
    pub fn new() -> Self {
        let slot = Slot::take();
        let target = slot.target.clone();
        // An earlier run of this test may have opened a puzzle.
        let _ = fs::remove_dir_all(target.join("aoc/opened"));
        let mut hasher = DefaultHasher::new();
        target.hash(&mut hasher);
        let test = thread::current().name().unwrap().replace("::", "-");
        let home = env::temp_dir()
            .join(format!("cargo-aoc-tests-{:x}", hasher.finish()))
            .join(test);
        let _ = fs::remove_dir_all(&home);
        let root = home.join("it's été");
        fs::create_dir_all(&root).unwrap();
        let root = if cfg!(unix) {
            root.canonicalize().unwrap()
        } else {
            root
        };

        let mut sandbox = Self {
            root,
            variables: Vec::new(),
            _slot: slot,
        };
        sandbox.set("CARGO_TARGET_DIR", target.display());
        sandbox
            .set("CARGO_NET_OFFLINE", true)
            .set("RUST_BACKTRACE", 0);
        sandbox
            .set("AOC_CONFIG_DIR", home.join("config").display())
            .unset("AOC_SESSION");
        // Nothing listens there. The clock stands after the event of 2025.
        sandbox
            .set("AOC_BASE_URL", "http://127.0.0.1:1")
            .set("AOC_NOW", 1_770_000_000);
        sandbox.unset("CLICOLOR_FORCE").unset("BROWSER");
        sandbox
    }

    /// A 2022 workspace from `init`, whose day 1 is [`SUM`], with an example that gives 3 and 6.
    pub fn workspace() -> Self {
        let sandbox = Self::new();
        sandbox.aoc("init . -y 2022").code(0);
        // Without the template's dependencies, it builds sooner.
        sandbox.package("crates/day01", "day01", "");
        sandbox.day(1, SUM);
        sandbox.write("inputs/2022/examples/day01.txt", "1\n2\n");
        sandbox.write(
            "inputs/2022/examples/day01.answers.toml",
            "part1 = 3\npart2 = \"6\"\n",
        );
        sandbox
    }

    /// A project of cargo-aoc's shape, with no solvers yet.
    pub fn classic() -> Self {
        let sandbox = Self::new();
        sandbox.package(".", "advent", "");
        sandbox.write("src/lib.rs", library(2021, ""));
        sandbox
    }

    /// Writes a day's crate; `DAY` in `solvers` stands for it.
    pub fn day(&self, day: u8, solvers: &str) {
        let name = format!("day{day:02}");
        if !self.has(&format!("crates/{name}")) {
            self.package(&format!("crates/{name}"), &name, "");
        }
        self.write(
            &format!("crates/{name}/src/lib.rs"),
            library(2022, &solvers.replace("DAY", &format!("day{day}"))),
        );
    }

    /// Writes a manifest, which `rest` continues after its dependencies.
    pub fn package(&self, dir: &str, name: &str, rest: &str) {
        self.write(&format!("{dir}/Cargo.toml"), format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"2021\"\n{DEPENDENCIES}{rest}"));
    }

    pub fn set(&mut self, name: &str, value: impl ToString) -> &mut Self {
        self.variables.push((name.into(), Some(value.to_string())));
        self
    }

    pub fn unset(&mut self, name: &str) -> &mut Self {
        self.variables.push((name.into(), None));
        self
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes a shell script that can be run.
    #[cfg(unix)]
    pub fn script(&self, path: &str, commands: &str) {
        use std::os::unix::fs::PermissionsExt;

        self.write(path, format!("#!/bin/sh\n{commands}"));
        fs::set_permissions(self.root.join(path), PermissionsExt::from_mode(0o755)).unwrap();
    }

    #[track_caller]
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|cause| panic!("{path}: {cause}"))
    }

    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} lacks {old}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn remove(&self, path: &str) {
        let path = self.root.join(path);
        fs::remove_file(&path)
            .or_else(|_| fs::remove_dir_all(&path))
            .unwrap();
    }

    pub fn has(&self, path: &str) -> bool {
        self.root.join(path).exists()
    }

    /// Every file with its contents, but for the folder `target`, in which `aoc_lib!` always writes.
    pub fn snapshot(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let (mut files, mut queue) = (Vec::new(), vec![self.root.clone()]);
        while let Some(path) = queue.pop() {
            queue.extend(
                fs::read_dir(&path)
                    .into_iter()
                    .flatten()
                    .map(|entry| entry.unwrap().path())
                    .filter(|path| *path != self.root.join("target")),
            );
            files.push((path.clone(), fs::read(path).unwrap_or_default()));
        }
        files.sort();
        files
    }

    pub fn program(&self, program: &str, args: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .args(args.split_whitespace())
            .stdin(Stdio::null());
        for (name, value) in &self.variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        command
    }

    pub fn command(&self, args: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_cargo-aoc"), args)
    }

    pub fn aoc(&self, args: &str) -> Output {
        Output::of(&mut self.command(args))
    }

    pub fn aoc_in(&self, dir: &str, args: &str) -> Output {
        Output::of(self.command(args).current_dir(self.root.join(dir)))
    }

    pub fn aoc_with_stdin(&self, args: &str, stdin: &str) -> Output {
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(stdin.as_bytes()).unwrap();
        drop(writer);
        Output::of(self.command(args).stdin(reader))
    }

    pub fn cargo(&self, args: &str) -> Output {
        Output::of(&mut self.program(env!("CARGO"), args))
    }

    pub fn git(&self, args: &str) -> Output {
        Output::of(&mut self.program("git", args))
    }
}
