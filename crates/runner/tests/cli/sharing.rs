//! Files that another program is using, which Windows does not let us replace.

use crate::support::{Live, Sandbox};

#[test]
fn an_edit_is_run_while_earlier_versions_are_still_running() {
    let sandbox = Sandbox::workspace();
    let mut running = Vec::new();
    for version in 1..=3 {
        let body = format!("println!(\"version {version}\"); loop {{ std::thread::park() }}");
        sandbox.day(
            1,
            &format!("#[aoc(DAY, part1)] fn slow(_: &str) -> u8 {{ {body} }}"),
        );
        let mut live = Live::start(sandbox.command(""));
        live.until(&format!("version {version}"));
        running.push(live);
    }
}

#[test]
#[cfg(windows)]
fn a_file_that_is_held_open_is_replaced_once_it_is_free() {
    use std::fs::{self, File};
    use std::os::windows::fs::OpenOptionsExt;
    use std::thread;
    use std::time::Duration;

    use windows_sys::Win32::Storage::FileSystem::FILE_SHARE_READ;

    const ANSWERS: &str = "inputs/2022/day01.answers.toml";
    let sandbox = Sandbox::workspace();
    sandbox.write("inputs/2022/day01.txt", "10\n20\n");
    sandbox.write(ANSWERS, "part2 = 60\n");
    let has_draft = || {
        let mut entries = fs::read_dir(sandbox.root.join("inputs/2022")).unwrap();
        entries.any(|entry| {
            entry
                .unwrap()
                .file_name()
                .to_string_lossy()
                .starts_with(".tmp")
        })
    };
    let mut options = File::options();
    options.read(true).share_mode(FILE_SHARE_READ);
    let held = options.open(sandbox.root.join(ANSWERS)).unwrap();

    sandbox
        .aoc("check --accept")
        .code(2)
        .err(&format!("cannot write {ANSWERS}"));
    assert_eq!(sandbox.read(ANSWERS), "part2 = 60\n");
    assert!(!has_draft());

    thread::scope(|scope| {
        let accepting = scope.spawn(|| sandbox.aoc("check --accept"));
        while !has_draft() && !accepting.is_finished() {
            thread::sleep(Duration::from_millis(5));
        }
        // By now the first attempt has been refused.
        thread::sleep(Duration::from_millis(100));
        drop(held);
        accepting.join().unwrap().code(0);
    });
    assert_eq!(sandbox.read(ANSWERS), "part2 = 60\npart1 = \"30\"\n");
}
