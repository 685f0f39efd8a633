//! Takes each byte from the keyboard as it comes. A terminal's own line editing would cut a pasted
//! line at 4,096 characters.

use anyhow::{Context, Result};
use std::io::{self, Read};

pub const CTRL_C: u8 = 3;
pub const CTRL_D: u8 = 4;

pub use system::allow_escapes;

/// Dropping this leaves the terminal as it was found.
pub struct Keyboard(system::Mode);

impl Keyboard {
    /// `hear` gets what is typed, Ctrl-C included, and an empty list once the terminal has gone.
    /// Nothing more is read until it returns.
    pub fn open(hear: impl Fn(Vec<u8>) + Send + 'static) -> Result<Self> {
        let keyboard = Keyboard(system::take().context("cannot set up the terminal")?);
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
                hear(buffer[..length].into());
            }
            hear(Vec::new());
        });
        Ok(keyboard)
    }

    /// Puts the terminal as it was found while another program has it. The caller keeps `hear` from
    /// returning meanwhile, or that program would lose keys to us.
    pub fn lend<T>(&self, borrower: impl FnOnce() -> Result<T>) -> Result<T> {
        system::restore(&self.0);
        let result = borrower();
        // A program that crashed may have left a mode of its own.
        system::restore(&self.0);
        system::take().context("cannot set up the terminal")?;
        result
    }
}

impl Drop for Keyboard {
    fn drop(&mut self) {
        system::restore(&self.0);
    }
}

#[cfg(unix)]
mod system {
    use rustix::termios::{self, InputModes, LocalModes, OptionalActions, SpecialCodeIndex};
    use std::io;

    pub type Mode = termios::Termios;

    pub fn allow_escapes() {}

    pub fn take() -> io::Result<Mode> {
        let found = termios::tcgetattr(io::stdin())?;
        let mut mode = found.clone();
        mode.local_modes -=
            LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG | LocalModes::IEXTEN;
        mode.input_modes -= InputModes::ICRNL | InputModes::IXON;
        mode.special_codes[SpecialCodeIndex::VMIN] = 1;
        mode.special_codes[SpecialCodeIndex::VTIME] = 0;
        termios::tcsetattr(io::stdin(), OptionalActions::Now, &mode)?;
        Ok(found)
    }

    pub fn restore(mode: &Mode) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, mode);
    }
}

#[cfg(windows)]
mod system {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use windows_sys::Win32::System::Console::{
        CONSOLE_MODE, ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, ENABLE_PROCESSED_INPUT,
        ENABLE_VIRTUAL_TERMINAL_INPUT, ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode,
        SetConsoleMode,
    };

    pub type Mode = CONSOLE_MODE;

    /// A console shows escape sequences as text until it is told otherwise.
    pub fn allow_escapes() {
        let console = io::stdout().as_raw_handle();
        let mut found = 0;
        // SAFETY: the handle is our own stdout, and the pointer is to a local.
        unsafe {
            if GetConsoleMode(console, &mut found) != 0 {
                SetConsoleMode(console, found | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
            }
        }
    }

    pub fn take() -> io::Result<Mode> {
        let console = io::stdin().as_raw_handle();
        let mut found = 0;
        let editing = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT;
        // SAFETY: the handle is our own stdin, and the pointer is to a local.
        let is_set = unsafe {
            GetConsoleMode(console, &mut found) != 0
                && SetConsoleMode(console, found & !editing | ENABLE_VIRTUAL_TERMINAL_INPUT) != 0
        };
        if is_set { Ok(found) } else { Err(io::Error::last_os_error()) }
    }

    pub fn restore(mode: &Mode) {
        // SAFETY: the handle is our own stdin.
        unsafe { SetConsoleMode(io::stdin().as_raw_handle(), *mode) };
    }
}
