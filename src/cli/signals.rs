//! Ctrl-C, and the other ways to be asked to stop.

use std::sync::OnceLock;

use super::terminal::note;
use crate::cancel::Cancel;

/// From now on such a signal raises the returned flag, and a second one ends the program.
pub(super) fn catch_interrupts() -> Cancel {
    static INTERRUPT: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let cancel = Cancel::new();
        let flag = cancel.clone();
        let installed = on_signal(move || {
            if flag.is_cancelled() {
                crate::process::exit(130);
            }
            flag.cancel();
        });
        if let Err(error) = installed {
            note!("warning: Ctrl-C will stop the program without tidying up: {error}");
        }
        cancel
    };
    INTERRUPT.get_or_init(install).clone()
}

#[cfg(unix)]
fn on_signal(handle: impl Fn() + Send + 'static) -> std::io::Result<()> {
    use libc::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    // `nohup` has the hangup ignored, and a shell does the same with Ctrl-\ for a background job.
    let others = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(others.chain([SIGINT, SIGTERM]))?;
    std::thread::spawn(move || signals.forever().for_each(|_| handle()));
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call tells how a signal is handled")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn on_signal(handle: impl Fn() + Send + 'static) -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(handle)
}
