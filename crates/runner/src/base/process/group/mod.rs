//! A solver's process and all that it starts, which end together: when the [`ProcessGroup`] is dropped,
//! or when the runner ends, however that happens.

#[cfg(unix)]
mod job_control;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::ProcessGroup;
#[cfg(windows)]
pub use self::windows::ProcessGroup;
