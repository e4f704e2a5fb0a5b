//! A solver's process and all that it starts, which end together: when the [`Family`] is dropped,
//! or when the runner ends, however that happens.

#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub use self::unix::Family;
#[cfg(windows)]
pub use self::windows::Family;
