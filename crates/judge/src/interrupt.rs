//! Holds back Ctrl-C while files are half written.

use anyhow::{Result, anyhow};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

#[derive(Default)]
struct Flags {
    /// While this is set, a signal does what it usually does.
    open: Arc<AtomicBool>,
    /// The signal that was held back, or 0.
    pending: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<std::io::Result<Flags>> = LazyLock::new(|| {
    let flags = Flags::default();
    flags.open.store(true, SeqCst);
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_default(signal, flags.open.clone())?;
        flag::register_usize(signal, flags.pending.clone(), signal as usize)?;
    }
    Ok(flags)
});

/// When the outermost of these is dropped, a signal that came meanwhile takes effect.
pub struct Deferred {
    flags: &'static Flags,
    outermost: bool,
}

pub fn defer() -> Result<Deferred> {
    let flags = FLAGS.as_ref().map_err(|error| anyhow!("cannot handle signals: {error}"))?;
    Ok(Deferred { flags, outermost: flags.open.swap(false, SeqCst) })
}

impl Drop for Deferred {
    fn drop(&mut self) {
        if self.outermost {
            self.flags.open.store(true, SeqCst);
            if let signal @ 1.. = self.flags.pending.load(SeqCst) {
                let _ = low_level::emulate_default_handler(signal as i32);
            }
        }
    }
}
