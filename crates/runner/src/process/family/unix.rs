//! On Unix a family is a process group, led by a guard that kills it when the runner is gone.
//!
//! The runner keeps the terminal, so Ctrl-C ends the runner and with it the family. A family that
//! tries to read the keyboard is stopped by the system, and the runner then lends it the terminal.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::io::Errno;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, kill_current_process_group, kill_process_group, waitid,
};

use super::terminal::{self, Loan};
use crate::error::Result;
use crate::process::{failed, spawn};

/// The guard waits for the end of a pipe that only the runner holds open, and then kills its group.
/// It starts before the solver, so there is no moment at which the solver is unguarded.
const GUARD: &str = "trap '' HUP INT QUIT TERM TSTP TTIN TTOU; read -r line; kill -s KILL 0";

pub struct Family {
    pub head: Child,
    guard: Child,
    /// The family is stopped until it gets the terminal.
    wants_terminal: bool,
    loan: Option<Loan>,
}

impl Family {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD]).env_clear().process_group(0);
        shell.stdin(Stdio::piped());
        let guard = spawn(shell.stdout(Stdio::null()).stderr(Stdio::null()))?;
        let group = Pid::from_child(&guard);
        terminal::suspend_with_runner(group).map_err(|cause| failed(command, &cause))?;
        let head = spawn(command.process_group(group.as_raw_pid()))
            .inspect_err(|_| terminal::forget(group))?;
        Ok(Self {
            head,
            guard,
            wants_terminal: false,
            loan: None,
        })
    }

    /// The exit status of the solver's own process, once it has ended. Until then this does for the
    /// family what a shell does for a job: it hands over the terminal, and passes on Ctrl-C and
    /// Ctrl-Z.
    pub fn poll(&mut self, may_use_terminal: bool) -> io::Result<Option<ExitStatus>> {
        if let Some(status) = self.head.try_wait()? {
            let signal = status.signal().and_then(Signal::from_named_raw);
            if let Some(key @ (Signal::INT | Signal::QUIT)) = signal {
                self.pass_on(key)?;
            }
            return Ok(Some(status));
        }
        match self.stopping_signal()? {
            Some(Signal::TTIN | Signal::TTOU) => self.wants_terminal = true,
            // Once resumed with the runner, the family asks again when it needs the terminal.
            Some(Signal::TSTP) => self.pass_on(Signal::TSTP)?,
            _ => {}
        }
        if self.wants_terminal && may_use_terminal {
            self.wants_terminal = false;
            self.loan = Some(Loan::to(self.group())?);
            kill_process_group(self.group(), Signal::CONT)?;
        }
        Ok(None)
    }

    pub fn has_terminal(&self) -> bool {
        self.loan.is_some()
    }

    /// A key's signal reaches only the group that has the terminal. If that is the family, this
    /// takes the terminal back and sends the signal where it would have gone otherwise.
    fn pass_on(&mut self, signal: Signal) -> io::Result<()> {
        if let Some(loan) = self.loan.take() {
            drop(loan);
            kill_current_process_group(signal)?;
        }
        Ok(())
    }

    /// The signal that has stopped the head since the last call.
    fn stopping_signal(&self) -> io::Result<Option<Signal>> {
        let head = WaitId::Pid(Pid::from_child(&self.head));
        let status = match waitid(head, WaitIdOptions::STOPPED | WaitIdOptions::NOHANG) {
            // The head has ended a moment ago.
            Err(Errno::CHILD) => None,
            status => status?,
        };
        Ok(status.and_then(|status| Signal::from_named_raw(status.stopping_signal()?)))
    }

    fn group(&self) -> Pid {
        Pid::from_child(&self.guard)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        terminal::forget(self.group());
        // The group's number cannot be reused before we have waited for the guard.
        let _ = kill_process_group(self.group(), Signal::KILL);
        // The head may have left the group.
        let _ = self.head.kill().and_then(|()| self.head.wait());
        let _ = self.guard.wait();
    }
}
