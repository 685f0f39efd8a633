//! Stops all work in this process: on Ctrl-C, or when a newer save makes it pointless.
//!
//! Whatever is running ends with the error "interrupted", so that callers clean up as they unwind.

use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

struct State {
    requested: bool,
    next_key: u64,
    stoppers: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> =
        Mutex::new(State { requested: false, next_key: 0, stoppers: BTreeMap::new() });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn request() {
    let mut state = state();
    state.requested = true;
    std::mem::take(&mut state.stoppers).into_values().for_each(|stop| stop());
}

/// Lets work begin again.
pub fn reset() {
    state().requested = false;
}

pub fn requested() -> bool {
    state().requested
}

pub fn check() -> Result<()> {
    if requested() { Err(anyhow!("interrupted")) } else { Ok(()) }
}

/// For as long as it lives, a request calls its function.
pub(super) struct Stopper(u64);

impl Stopper {
    pub fn new(stop: impl FnOnce() + Send + 'static) -> Self {
        let mut state = state();
        state.next_key += 1;
        let key = state.next_key;
        if state.requested {
            stop();
        } else {
            state.stoppers.insert(key, Box::new(stop));
        }
        Stopper(key)
    }
}

impl Drop for Stopper {
    fn drop(&mut self) {
        state().stoppers.remove(&self.0);
    }
}
