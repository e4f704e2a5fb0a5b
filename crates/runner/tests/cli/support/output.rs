//! What a command printed, and assertions that show all of it when they fail.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use serde_json::Value;

#[derive(Debug)]
pub struct Output {
    code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Writes Windows' paths as other systems do, so that one expectation fits all.
fn with_slashes(text: &str) -> String {
    if !cfg!(windows) {
        return text.into();
    }
    let convert = |line: &str| {
        // JSON doubles a path's backslash, and uses single ones for its escapes.
        let is_json = serde_json::from_str::<Value>(line).is_ok();
        line.replace(if is_json { r"\\" } else { r"\" }, "/")
    };
    text.split_inclusive('\n').map(convert).collect()
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| with_slashes(&String::from_utf8_lossy(bytes));
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    fn expect(self, holds: bool, what: String) -> Self {
        assert!(
            holds,
            "expected {what}\nexit: {:?}\n-- stdout\n{}\n-- stderr\n{}",
            self.code, self.stdout, self.stderr
        );
        self
    }

    #[track_caller]
    pub fn code(self, code: i32) -> Self {
        let holds = self.code == Some(code);
        self.expect(holds, format!("exit code {code}"))
    }

    #[track_caller]
    pub fn out(self, text: &str) -> Self {
        let holds = self.stdout.contains(text);
        self.expect(holds, format!("{text:?} on stdout"))
    }

    #[track_caller]
    pub fn err(self, text: &str) -> Self {
        let holds = self.stderr.contains(text);
        self.expect(holds, format!("{text:?} on stderr"))
    }

    #[track_caller]
    pub fn never(self, text: &str) -> Self {
        let holds = !self.stdout.contains(text) && !self.stderr.contains(text);
        self.expect(holds, format!("no {text:?}"))
    }

    /// All the answer lines, in order.
    #[track_caller]
    pub fn answers(self, expected: &[&str]) -> Self {
        let holds = self
            .stdout
            .lines()
            .filter(|line| line.starts_with("Day ") && line.contains(" : "))
            .eq(expected.iter().copied());
        self.expect(holds, format!("the answers {expected:#?}"))
    }

    /// A line of stdout has these words, however they are spaced.
    #[track_caller]
    pub fn row(self, words: &str) -> Self {
        let holds = self.stdout.lines().any(|line| {
            line.split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .contains(words)
        });
        self.expect(holds, format!("a row with {words:?}"))
    }

    #[track_caller]
    pub fn json(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }
}

/// A command that is still running.
pub struct Live {
    pub child: Child,
    lines: Receiver<String>,
    pub seen: String,
}

impl Live {
    /// Only there so that a failure ends.
    const PATIENCE: Duration = Duration::from_secs(300);

    pub fn start(mut command: Command) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(with_slashes(&line)))
        });
        Self {
            child,
            lines,
            seen: String::new(),
        }
    }

    /// Waits for the next line that holds `text`, and returns it.
    #[track_caller]
    pub fn until(&mut self, text: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(Self::PATIENCE) {
            self.seen += &format!("{line}\n");
            if line.contains(text) {
                return line;
            }
        }
        panic!("{text:?} never came after:\n{}", self.seen);
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
