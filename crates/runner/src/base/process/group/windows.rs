//! On Windows the process group is a job object. It shares our console, so it gets the keyboard and Ctrl-C.

use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command, ExitStatus};
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject,
};

use crate::base::error::Result;
use crate::base::process::{failed, spawn};

pub struct ProcessGroup {
    pub solver: Child,
    /// Windows ends the job's processes when this is closed, as it is when the runner ends.
    _job: OwnedHandle,
}

impl ProcessGroup {
    /// The process must start no other before this returns.
    pub fn start(command: &mut Command) -> Result<Self> {
        let solver = spawn(command)?;
        let job = job_around(&solver).map_err(|cause| failed(command, &cause))?;
        Ok(Self { solver, _job: job })
    }

    /// The exit status of the solver's own process, once it has ended.
    pub fn poll(&mut self, _may_use_terminal: bool) -> io::Result<Option<ExitStatus>> {
        self.solver.try_wait()
    }

    pub fn has_terminal(&self) -> bool {
        false
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting frees the launcher's file for the next build.
        let _ = self.solver.kill().and_then(|()| self.solver.wait());
    }
}

#[allow(unsafe_code)]
fn job_around(child: &Child) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments are optional, and the result is null or a handle that we alone own.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // SAFETY: both handles are open, and `limits` has the type and the size that the call names.
    let is_done = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        ) != 0
            && AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) != 0
    };
    is_done.then_some(job).ok_or_else(io::Error::last_os_error)
}
