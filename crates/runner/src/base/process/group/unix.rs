//! On Unix the process group is led by a watchdog, which kills it when the runner is gone.
//!
//! The runner keeps the terminal, so Ctrl-C ends the runner and with it the group. A group that
//! tries to read the keyboard is stopped by the system, and the runner then gives it the terminal.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_current_process_group, kill_process_group, waitid,
};

use super::job_control::{self, Foreground};
use crate::base::error::Result;
use crate::base::process::{failed, spawn};
use crate::base::terminal::signals;

/// The watchdog waits for the end of a pipe that only the runner holds open, and then kills its group.
/// It starts before the solver, so there is no moment at which the solver is unwatched.
const WATCHDOG: &str = "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";

pub struct ProcessGroup {
    pub solver: Child,
    watchdog: Child,
    /// The group is stopped until it gets the terminal.
    wants_terminal: bool,
    foreground: Option<Foreground>,
}

impl ProcessGroup {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHDOG]).env_clear().process_group(0);
        shell.stdin(Stdio::piped());
        let watchdog = spawn(shell.stdout(Stdio::null()).stderr(Stdio::null()))?;
        let group = Pid::from_child(&watchdog);
        job_control::suspend_with_runner(group).map_err(|cause| failed(command, &cause))?;
        let solver = spawn(command.process_group(group.as_raw_pid()))
            .inspect_err(|_| job_control::forget(group))?;
        Ok(Self {
            solver,
            watchdog,
            wants_terminal: false,
            foreground: None,
        })
    }

    /// The exit status of the solver's own process, once it has ended. Until then this does for the
    /// group what a shell does for a job: it hands over the terminal, and passes on Ctrl-C and
    /// Ctrl-Z.
    pub fn poll(&mut self, may_use_terminal: bool) -> io::Result<Option<ExitStatus>> {
        if let Some(status) = self.solver.try_wait()? {
            let signal = status.signal().and_then(Signal::from_named_raw);
            if let Some(key @ (Signal::INT | Signal::QUIT)) = signal {
                self.pass_on(key)?;
            }
            return Ok(Some(status));
        }
        match self.stopping_signal()? {
            Some(Signal::TTIN | Signal::TTOU) => self.wants_terminal = true,
            // Once resumed with the runner, the group asks again when it needs the terminal.
            Some(Signal::TSTP) => self.pass_on(Signal::TSTP)?,
            _ => {}
        }
        if self.wants_terminal && may_use_terminal {
            self.wants_terminal = false;
            self.foreground = Some(Foreground::give_to(self.id())?);
            kill_process_group(self.id(), Signal::CONT)?;
        }
        Ok(None)
    }

    pub fn has_terminal(&self) -> bool {
        self.foreground.is_some()
    }

    /// A key's signal reaches only the group that has the terminal. If that is the group, this
    /// takes the terminal back and sends the signal where it would have gone otherwise.
    fn pass_on(&mut self, signal: Signal) -> io::Result<()> {
        if let Some(foreground) = self.foreground.take() {
            drop(foreground);
            if !(signal == Signal::INT && signals::catch_ctrl_c()) {
                kill_current_process_group(signal)?;
            }
        }
        Ok(())
    }

    /// The signal that has stopped the solver since the last call.
    fn stopping_signal(&self) -> io::Result<Option<Signal>> {
        let solver = WaitId::Pid(Pid::from_child(&self.solver));
        let status = match waitid(solver, WaitIdOptions::STOPPED | WaitIdOptions::NOHANG) {
            // The solver has ended a moment ago.
            Err(Errno::CHILD) => None,
            status => status?,
        };
        Ok(status.and_then(|status| Signal::from_named_raw(status.stopping_signal()?)))
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.watchdog)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        job_control::forget(self.id());
        // The group's number cannot be reused before we have waited for the watchdog.
        let _ = kill_process_group(self.id(), Signal::KILL);
        // The solver may have left the group.
        let _ = self.solver.kill().and_then(|()| self.solver.wait());
        let _ = self.watchdog.wait();
    }
}
