//! Ctrl-C cancels the work, which cleans up as it unwinds. Only then does the signal end the tool.
//! SIGTERM, SIGHUP and SIGQUIT do the same.

use anyhow::{Context, Result};
use judge_core::run::cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// A second signal after this long ends the tool at once. An earlier one may be a duplicate.
const INSISTENT: Duration = Duration::from_secs(1);

#[cfg(unix)]
const FROM_THE_KEYBOARD: &[i32] = &[SIGINT, signal_hook::consts::SIGQUIT];
#[cfg(not(unix))]
const FROM_THE_KEYBOARD: &[i32] = &[SIGINT];

struct State {
    /// The first signal, and when it came.
    pending: Option<(i32, Instant)>,
    shields: usize,
    /// Whether a signal ends the tool at once, as it does within `ending_on_signal`.
    is_fatal: bool,
    /// Whether the keyboard's signals are meant for another program.
    ignores_keyboard: bool,
    listener: Option<Box<dyn Fn() + Send>>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State {
        pending: None,
        shields: 0,
        is_fatal: false,
        ignores_keyboard: false,
        listener: None,
    });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn install() -> Result<()> {
    let mut next = signals().context("cannot handle signals")?;
    std::thread::spawn(move || {
        while let Some(signal) = next() {
            let mut state = state();
            if state.ignores_keyboard && FROM_THE_KEYBOARD.contains(&signal) {
                continue;
            }
            let (_, first) = *state.pending.get_or_insert((signal, Instant::now()));
            if let Some(listener) = &state.listener {
                listener();
            }
            if state.shields == 0 {
                if state.is_fatal || first.elapsed() > INSISTENT {
                    end_by(signal);
                }
                cancel::request();
            }
        }
    });
    Ok(())
}

#[cfg(unix)]
fn signals() -> std::io::Result<impl FnMut() -> Option<i32>> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    // Under `nohup`, a hang-up is to be ignored.
    let hang_up = (!judge_core::run::ignores_hang_ups()).then_some(SIGHUP);
    let wanted = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up);
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    Ok(move || signals.forever().next())
}

#[cfg(not(unix))]
fn signals() -> std::io::Result<impl FnMut() -> Option<i32>> {
    use std::sync::atomic::{AtomicUsize, Ordering};
    let seen = std::sync::Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, seen.clone(), signal as usize)?;
    }
    Ok(move || {
        loop {
            std::thread::sleep(Duration::from_millis(20));
            if let signal @ 1.. = seen.swap(0, Ordering::SeqCst) {
                return Some(signal as i32);
            }
        }
    })
}

#[cfg(unix)]
fn end_by(signal: i32) {
    // SIGQUIT would leave a core dump behind.
    let _ = judge_core::run::forbid_core_dumps();
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Windows cannot end a process by a signal. This is the status of any program that Ctrl-C ends.
#[cfg(windows)]
fn end_by(_signal: i32) {
    std::process::exit(windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT);
}

/// Ends the tool as the signal would have, if there was one.
pub fn end_if_signalled() {
    if let Some((signal, _)) = state().pending {
        end_by(signal);
    }
}

/// For a command that waits on a channel: a signal also calls this.
pub fn on_signal(listener: impl Fn() + Send + 'static) {
    state().listener = Some(Box::new(listener));
}

/// For a wait that cannot be cancelled and leaves nothing to clean up: a signal ends the tool.
pub fn ending_on_signal<T>(wait: impl FnOnce() -> T) -> T {
    state().is_fatal = true;
    end_if_signalled();
    let result = wait();
    state().is_fatal = false;
    result
}

/// For the time that another program has the terminal. Emacs sends SIGINT at every Ctrl-G.
pub fn ignoring_the_keyboard<T>(wait: impl FnOnce() -> T) -> T {
    state().ignores_keyboard = true;
    let result = wait();
    state().ignores_keyboard = false;
    result
}

/// While a shield exists, a signal cancels nothing, since files are half written. The cancelling
/// happens when the last shield is dropped.
pub struct Shield(());

impl Shield {
    pub fn raise() -> Self {
        state().shields += 1;
        Shield(())
    }
}

impl Drop for Shield {
    fn drop(&mut self) {
        let mut state = state();
        state.shields -= 1;
        if state.shields == 0 && state.pending.is_some() {
            cancel::request();
        }
    }
}
