//! Doing for a solver's process group what a shell does for a job.

use std::fs::File;
use std::sync::{Mutex, MutexGuard};
use std::{io, mem, ptr, thread};

use rustix::process::{Pid, Signal, getpgrp, kill_process_group};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcsetattr, tcsetpgrp};
use signal_hook::consts::SIGTSTP;
use signal_hook::iterator::Signals;

/// A group is the terminal's foreground job until this is dropped.
pub struct Foreground {
    terminal: File,
    /// A solver that is killed cannot undo its changes to these.
    settings: Termios,
}

impl Foreground {
    /// If the runner is in the background itself, the system stops it here until `fg`.
    pub fn give_to(group: Pid) -> io::Result<Self> {
        let terminal = File::open("/dev/tty")?;
        tcsetpgrp(&terminal, group)?;
        let settings = tcgetattr(&terminal)?;
        Ok(Self { terminal, settings })
    }
}

impl Drop for Foreground {
    fn drop(&mut self) {
        // The signal is blocked on a separate thread, so that the processes that we start later do
        // not inherit the block.
        thread::scope(|scope| {
            scope.spawn(|| {
                allow_control_from_background();
                let _ = tcsetpgrp(&self.terminal, getpgrp());
                let _ = tcsetattr(&self.terminal, OptionalActions::Now, &self.settings);
            });
        });
    }
}

/// Blocks SIGTTOU on this thread. It would stop the runner for changing the terminal from the background.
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

/// The groups that Ctrl-Z suspends with the runner. Its handler is set only while there are any.
struct Suspender {
    groups: Vec<Pid>,
    handler: libc::sigaction,
}

/// It is `None` until the first group is added.
fn suspender() -> MutexGuard<'static, Option<Suspender>> {
    static SUSPENDER: Mutex<Option<Suspender>> = Mutex::new(None);
    SUSPENDER.lock().expect("no holder panics")
}

impl Suspender {
    fn new() -> io::Result<Self> {
        expect_stops_for_terminal();
        let mut presses = Signals::new([SIGTSTP])?;
        thread::spawn(move || {
            for _ in &mut presses {
                suspender().iter().for_each(Self::suspend);
            }
        });
        Ok(Self {
            groups: Vec::new(),
            handler: set_ctrl_z_action(None),
        })
    }

    /// Suspends the groups and the runner, and resumes the groups when the runner is resumed.
    fn suspend(&self) {
        let send = |signal| {
            for &group in &self.groups {
                let _ = kill_process_group(group, signal);
            }
        };
        send(Signal::TSTP);
        // Unlike SIGSTOP, this does nothing where there is no shell to resume the runner.
        let action = set_ctrl_z_action(None);
        let _ = signal_hook::low_level::raise(SIGTSTP);
        set_ctrl_z_action(Some(&action));
        send(Signal::CONT);
    }
}

/// Makes Ctrl-Z suspend `group` too, until [`forget`] is called.
pub fn suspend_with_runner(group: Pid) -> io::Result<()> {
    let mut slot = suspender();
    let mut suspender = slot.take().map_or_else(Suspender::new, Ok)?;
    suspender.groups.push(group);
    set_ctrl_z_action(Some(&suspender.handler));
    *slot = Some(suspender);
    Ok(())
}

pub fn forget(group: Pid) {
    if let Some(Suspender { groups, .. }) = suspender().as_mut() {
        groups.retain(|&other| other != group);
        if groups.is_empty() {
            set_ctrl_z_action(None);
        }
    }
}

/// Sets an action that this has returned before, or else the default one. Returns the old action.
#[allow(unsafe_code)]
fn set_ctrl_z_action(action: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: an action of zeros is the default one, and any other came from the system.
    unsafe {
        let (default, mut old) = (mem::zeroed(), mem::zeroed());
        libc::sigaction(SIGTSTP, action.unwrap_or(&default), &mut old);
        old
    }
}

/// A shell makes a command inside `$(...)` ignore SIGTTIN, and our children would inherit that.
/// Their reading of the keyboard would then fail, rather than stop them until they have it.
#[allow(unsafe_code)]
fn expect_stops_for_terminal() {
    // SAFETY: restoring a signal's default action runs no code of ours.
    unsafe { libc::signal(libc::SIGTTIN, libc::SIG_DFL) };
}
