//! Passing on what a solver prints.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::base::terminal;

/// Copies a pipe to one of our streams as it fills. It ends a last line that was left open, so
/// that what we print next starts on a line of its own.
pub struct Relay {
    thread: JoinHandle<()>,
    /// The latest bytes. They are locked while they are being written.
    tail: Arc<Mutex<Vec<u8>>>,
}

impl Relay {
    pub fn start(mut pipe: impl Read + Send + 'static, mut sink: Box<dyn Write + Send>) -> Self {
        let tail = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&tail);
        let thread = thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut tail = lock(&shared);
                let written = sink.write_all(&buffer[..length]);
                if written.and_then(|()| sink.flush()).is_err() {
                    // Our reader has gone. Closing the pipe tells the solver so.
                    return;
                }
                tail.extend_from_slice(&buffer[..length]);
                let old = tail.len().saturating_sub(1024);
                tail.drain(..old);
            }
            if lock(&shared).last().is_some_and(|&end| end != b'\n') {
                let _ = sink.write_all(b"\n");
            }
        });
        Self { thread, tail }
    }

    /// Waits for the rest, and returns the end of what was printed.
    pub fn finish(self) -> String {
        // A process that has left the solver's group may hold the pipe open for ever, so the wait
        // is bounded. Time spent on a slow reader of ours does not count, since it holds the lock.
        for _ in 0..10_000 {
            if self.thread.is_finished() {
                break;
            }
            drop(lock(&self.tail));
            thread::sleep(Duration::from_micros(20));
        }
        String::from_utf8_lossy(&lock(&self.tail)).into_owned()
    }
}

/// A solver's prints on their way to stderr, held back until they are wanted.
#[derive(Clone, Default)]
pub struct HeldPrints(Arc<Mutex<Backlog>>);

#[derive(Default)]
struct Backlog {
    bytes: Vec<u8>,
    is_cut: bool,
    is_released: bool,
}

impl HeldPrints {
    /// A solver that prints without end must not use up the memory.
    const LIMIT: usize = 16 << 20;

    /// Shows what has been held back, and lets the rest through as it comes.
    pub fn release(&self) {
        let mut backlog = lock(&self.0);
        backlog.is_released = true;
        if !backlog.bytes.is_empty() {
            terminal::wipe_progress();
            let _ = io::stderr().write_all(&std::mem::take(&mut backlog.bytes));
        }
        if backlog.is_cut {
            let _ = io::stderr().write_all(b"\n[the solver printed more than is shown here]\n");
        }
    }

    pub fn is_released(&self) -> bool {
        lock(&self.0).is_released
    }
}

impl Write for HeldPrints {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut backlog = lock(&self.0);
        if backlog.is_released {
            io::stderr().write_all(bytes)?;
        } else if backlog.bytes.len() < Self::LIMIT {
            backlog.bytes.extend_from_slice(bytes);
        } else {
            backlog.is_cut = true;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no holder panics")
}
