//! The ordinary output buffer: a `BufWriter` behind a lock.

use std::io::{self, BufWriter, Stdout, Write};
use std::sync::Mutex;

/// What has been written and not yet sent.
pub(crate) struct Pending(Mutex<BufWriter<Stdout>>);

impl Pending {
    pub fn send(&self) -> io::Result<()> {
        self.0.lock().unwrap().flush()
    }
}

pub(crate) struct Buffer {
    pub pending: &'static Pending,
}

impl Buffer {
    pub fn new() -> Self {
        let pending = Pending(Mutex::new(BufWriter::new(io::stdout())));
        Buffer { pending: Box::leak(Box::new(pending)) }
    }
}

/// No code of the solution's runs under the lock, so no panic can poison it.
impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pending.send()
    }
}
