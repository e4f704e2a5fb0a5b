//! Sharing the runner's terminal with process groups of its own making.

use std::fs::File;
use std::sync::{Mutex, MutexGuard};
use std::{io, mem, ptr, thread};

use rustix::process::{Pid, Signal, getpgrp, kill_process_group};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr, tcsetpgrp};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;

/// The terminal, lent to a group until this is dropped.
pub struct Loan {
    terminal: File,
    /// A solver that is killed cannot undo its changes to these.
    settings: Termios,
}

impl Loan {
    /// If the runner is in the background itself, the system stops it here until `fg`.
    pub fn to(group: Pid) -> io::Result<Self> {
        let terminal = File::open("/dev/tty")?;
        tcsetpgrp(&terminal, group)?;
        let settings = tcgetattr(&terminal)?;
        Ok(Self { terminal, settings })
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        // A thread of its own keeps the blocked signal from the processes that we start later.
        thread::scope(|scope| {
            scope.spawn(|| {
                allow_control_from_background();
                let _ = tcsetpgrp(&self.terminal, getpgrp());
                let _ = tcsetattr(&self.terminal, OptionalActions::Now, &self.settings);
            });
        });
    }
}

/// Blocks SIGTTOU on this thread. It would stop the runner for touching a terminal that is lent.
#[allow(unsafe_code)]
fn allow_control_from_background() {
    // SAFETY: a signal set is plain data, and `sigemptyset` prepares it before it is read.
    unsafe {
        let mut signals = mem::zeroed();
        libc::sigemptyset(&mut signals);
        libc::sigaddset(&mut signals, libc::SIGTTOU);
        libc::pthread_sigmask(libc::SIG_BLOCK, &signals, ptr::null_mut());
    }
}

/// The groups that Ctrl-Z suspends with the runner. It is `None` until there has been one.
fn groups() -> MutexGuard<'static, Option<Vec<Pid>>> {
    static GROUPS: Mutex<Option<Vec<Pid>>> = Mutex::new(None);
    GROUPS.lock().expect("no holder panics")
}

/// Makes Ctrl-Z suspend `group` too, until [`forget`] is called.
pub fn suspend_with_runner(group: Pid) -> io::Result<()> {
    let mut groups = groups();
    if groups.is_none() {
        expect_stops_for_terminal();
        let mut presses = Signals::new([SIGTSTP])?;
        thread::spawn(move || presses.forever().for_each(|_| suspend()));
    }
    groups.get_or_insert_default().push(group);
    Ok(())
}

pub fn forget(group: Pid) {
    if let Some(groups) = groups().as_mut() {
        groups.retain(|&other| other != group);
    }
}

/// Suspends the groups and the runner, and resumes the groups when the runner is resumed.
fn suspend() {
    let groups = groups();
    let send = |signal| {
        for &group in groups.iter().flatten() {
            let _ = kill_process_group(group, signal);
        }
    };
    send(Signal::TSTP);
    suspend_runner();
    send(Signal::CONT);
}

/// Does what Ctrl-Z would do without our handler. Unlike SIGSTOP, that is nothing where there is
/// no shell to resume the runner, as under `ssh -t HOST COMMAND`.
#[allow(unsafe_code)]
fn suspend_runner() {
    // SAFETY: an action of zeros is the default one, and the handler is put back as it was.
    unsafe {
        let (default, mut handler) = (mem::zeroed(), mem::zeroed());
        libc::sigaction(SIGTSTP, &default, &mut handler);
        libc::raise(SIGTSTP);
        libc::sigaction(SIGTSTP, &handler, ptr::null_mut());
    }
}

/// A shell makes a command inside `$(...)` ignore SIGTTIN, and our children would inherit that.
/// Their reading of the keyboard would then fail, rather than stop them until they have it.
#[allow(unsafe_code)]
fn expect_stops_for_terminal() {
    // SAFETY: restoring a signal's default action runs no code of ours.
    unsafe { libc::signal(libc::SIGTTIN, libc::SIG_DFL) };
}
