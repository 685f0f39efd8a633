//! The tool on a pseudo-terminal.

use crate::scratch::{JUDGE, Running, Scratch, eventually};
use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::sync::{Arc, Mutex};

pub struct Terminal {
    pub tool: Running,
    keyboard: File,
    device: OwnedFd,
    /// All that the tool has written since the last text that a test waited for.
    shown: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    /// Starts the tool in a pane of 80 by 24, with no clipboard, no colours and no editor.
    pub fn start(scratch: &Scratch, line: &str) -> Self {
        Terminal::with_editor(scratch, line, "")
    }

    pub fn with_editor(scratch: &Scratch, line: &str, editor: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keyboard = File::from(openpt(flags).unwrap());
        unlockpt(&keyboard).unwrap();
        let device = ioctl_tiocgptpeer(&keyboard, flags).unwrap();
        tcsetwinsize(&device, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let mut command = scratch.command(JUDGE, line);
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("NO_COLOR", "1");
        command.env("VISUAL", "").env("EDITOR", editor);
        let stream = || device.try_clone().unwrap();
        command.stdin(stream()).stdout(stream()).stderr(stream()).process_group(0);
        let tool = Running(command.spawn().unwrap());

        let shown = Arc::new(Mutex::new(Vec::new()));
        let mut screen = keyboard.try_clone().unwrap();
        let record = shown.clone();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = screen.read(&mut buffer) {
                record.lock().unwrap().extend(&buffer[..length]);
            }
        });
        Terminal { tool, keyboard, device, shown }
    }

    pub fn resize(&self, rows: u16) {
        tcsetwinsize(
            &self.device,
            Winsize { ws_row: rows, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 },
        )
        .unwrap();
        // This is not the tool's controlling terminal, so the system sends it no signal.
        kill_process(Pid::from_child(&self.tool.0), Signal::WINCH).unwrap();
    }

    pub fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    /// Waits until this text is shown, and forgets all up to its end.
    pub fn shows(&self, text: &str) {
        eventually(text, || {
            let mut shown = self.shown.lock().unwrap();
            let start = shown.windows(text.len()).position(|window| window == text.as_bytes());
            start.map(|start| drop(shown.drain(..start + text.len()))).is_some()
        });
    }

    /// Whether it is as a shell needs it.
    pub fn edits_lines(&self) -> bool {
        tcgetattr(&self.device).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("the terminal has:\n{}", self.shown.lock().unwrap().escape_ascii());
        }
    }
}
