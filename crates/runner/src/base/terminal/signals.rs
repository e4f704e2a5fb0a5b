//! Ctrl-C and the other signals that end the runner.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static CATCHES_CTRL_C: AtomicBool = AtomicBool::new(false);
static WAS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Does `work`, during which Ctrl-C does not end the runner, but makes [`was_interrupted`] true.
pub fn catching_ctrl_c<T>(work: impl FnOnce() -> T) -> T {
    restore_terminal_on_exit();
    CATCHES_CTRL_C.store(true, SeqCst);
    let result = work();
    CATCHES_CTRL_C.store(false, SeqCst);
    WAS_INTERRUPTED.store(false, SeqCst);
    result
}

pub fn was_interrupted() -> bool {
    WAS_INTERRUPTED.load(SeqCst)
}

/// Acts on Ctrl-C if [`catching_ctrl_c`] is running, and says whether it is.
pub fn catch_ctrl_c() -> bool {
    let is_caught = CATCHES_CTRL_C.load(SeqCst);
    WAS_INTERRUPTED.store(is_caught, SeqCst);
    is_caught
}

/// From now on, a signal that ends the runner restores the terminal first.
pub(super) fn restore_terminal_on_exit() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(install_handler);
}

#[cfg(unix)]
fn install_handler() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM]);
    let mut signals = signals.expect("these signals can be handled");
    std::thread::spawn(move || {
        for signal in &mut signals {
            if !(signal == SIGINT && catch_ctrl_c()) {
                super::restore();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
}

#[cfg(windows)]
#[allow(unsafe_code)]
fn install_handler() {
    use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

    /// Windows calls this on a new thread, and ends the process if it returns zero.
    extern "system" fn on_event(event: u32) -> i32 {
        let is_caught = event == CTRL_C_EVENT && catch_ctrl_c();
        if !is_caught {
            super::restore();
        }
        is_caught.into()
    }
    // SAFETY: the handler has the type that Windows expects, and lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(on_event), 1) };
}
