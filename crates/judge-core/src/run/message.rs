//! What a runner and its helper say to each other.

use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

/// The most that a program may print, in bytes, unless the expected answer needs more.
pub const OUTPUT_LIMIT: u64 = 64 << 20;
/// The first argument, which makes a program a helper.
pub const ARGUMENT: &str = "--internal-run";
/// A helper's first line. A test's `main` may have printed others before it.
pub const GREETING: &str = "\u{1}helper\n";

/// A path or an argument. Text is far cheaper to send than the list of numbers in an `OsString`.
#[derive(Clone, Deserialize, Serialize)]
pub enum Word {
    Text(String),
    Raw(OsString),
}

impl Word {
    fn new(word: impl AsRef<OsStr>) -> Self {
        let word = word.as_ref();
        word.to_str().map_or_else(|| Word::Raw(word.into()), |text| Word::Text(text.into()))
    }

    pub fn get(&self) -> &OsStr {
        match self {
            Word::Text(text) => text.as_ref(),
            Word::Raw(raw) => raw,
        }
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Time spent waiting for a core, or for an interactor's work, does not count.
    pub wall: Duration,
    /// Resident, in bytes.
    pub memory: u64,
    /// What a judge is reported to give Rust on top of `memory`.
    pub allowance: u64,
    pub stack: u64,
    /// Of stdout, in bytes.
    pub output: u64,
    /// Whether no thread can be started, and memory counts as soon as it is reserved. Only Linux sees to that.
    pub is_confined: bool,
}

impl Limits {
    /// For a program that is not on trial: only a hang or a runaway is stopped.
    pub const fn generous(time: Duration) -> Self {
        Limits {
            cpu: time,
            wall: time,
            memory: 4 << 30,
            allowance: 0,
            stack: 1 << 30,
            output: OUTPUT_LIMIT,
            is_confined: false,
        }
    }

    /// With room for an answer of this many bytes, also if it is printed with other spacing.
    pub fn with_room_for(self, answer: u64) -> Self {
        Limits { output: self.output.max(2 * answer), ..self }
    }

    /// For a build with checks, which is slower and larger than the judge's.
    pub fn eased(self) -> Self {
        let time = 5 * self.cpu + Duration::from_secs(5);
        Limits { cpu: time, wall: time, memory: 2 * self.memory + (256 << 20), ..self }
    }
}

/// One start of one program.
#[derive(Clone, Deserialize, Serialize)]
pub struct Launch {
    pub(super) command: Vec<Word>,
    pub(super) folder: Option<Word>,
    pub(super) input: Option<Word>,
    pub(super) backtrace: bool,
    pub(super) limits: Limits,
}

impl Launch {
    pub fn new(command: &[OsString], folder: Option<&Path>, limits: Limits) -> Self {
        let command = command.iter().map(Word::new).collect();
        let folder = folder.map(Word::new);
        Launch { command, folder, input: None, backtrace: false, limits }
    }

    pub fn args(mut self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.command.extend(words.into_iter().map(Word::new));
        self
    }

    /// Its stdin, which is otherwise empty.
    pub fn input(self, file: &Path) -> Self {
        Launch { input: Some(Word::new(file)), ..self }
    }

    pub fn backtrace(self, backtrace: bool) -> Self {
        Launch { backtrace, ..self }
    }
}

#[derive(Deserialize, Serialize)]
pub struct Request {
    pub program: Launch,
    pub partner: Option<Partner>,
}

/// An interactor to join a program to.
#[derive(Deserialize, Serialize)]
pub struct Partner {
    pub launch: Launch,
    /// The exit status with which it accepts. Any other ending stops the program.
    pub accepting_status: i32,
    /// Whether each speech is sent to the runner as it is made.
    pub is_overheard: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum Ending {
    Exit(i32),
    Signal(String),
    Cpu,
    Wall,
    Memory,
    /// With the limit that it has passed.
    Output(u64),
    /// It was stopped because the other side of its dialogue had failed, or it never ran.
    #[default]
    Dismissed,
}

/// Where Unix has a signal, Windows has one of these exit statuses.
const WINDOWS_CRASHES: [(u32, &str); 9] = [
    (0x8000_0003, "a breakpoint"),
    (0xC000_0005, "an access violation"),
    (0xC000_001D, "an illegal instruction"),
    (0xC000_0094, "a division by zero"),
    (0xC000_0095, "an overflow in a division"),
    (0xC000_00FD, "a stack overflow"),
    (0xC000_0135, "the lack of a DLL"),
    (0xC000_0374, "a corrupted heap"),
    (0xC000_0409, "an abort"),
];

impl Ending {
    /// Of a program that has ended by itself.
    pub fn of(status: std::process::ExitStatus) -> Self {
        let Some(code) = status.code() else { return Ending::Signal(status.to_string()) };
        match WINDOWS_CRASHES.iter().find(|(known, _)| *known == code.cast_unsigned()) {
            Some((known, name)) => Ending::Signal(format!("{name} ({known:#X})")),
            None => Ending::Exit(code),
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Ending::Exit(code) => write!(f, "exit status {code}"),
            Ending::Signal(signal) => write!(f, "killed by {signal}"),
            Ending::Cpu => f.write_str("over the limit on CPU time"),
            Ending::Wall => f.write_str("stopped by the clock: it is asleep or blocked"),
            Ending::Memory => f.write_str("over the limit on memory, the stack included"),
            Ending::Output(limit) => write!(f, "more than {} MiB of output", limit >> 20),
            Ending::Dismissed => f.write_str("stopped early"),
        }
    }
}

/// How a program ended, and what it and its children used.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Outcome {
    pub ending: Ending,
    pub cpu: Duration,
    pub wall: Duration,
    /// How long it was ready to run, with no core free.
    pub starved: Duration,
    pub memory_kib: u64,
    /// The most that its main stack was seen to hold. Only Linux tells.
    pub stack_kib: u64,
    pub stderr_bytes: u64,
    /// Whether it had to be killed, and did not end by itself.
    pub was_stopped: bool,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Finished {
    pub outcome: Outcome,
    /// All of it if the program ended well, otherwise its start.
    pub stdout: Vec<u8>,
    /// The last bytes of stderr.
    pub stderr: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Side {
    Solution,
    Interactor,
}

/// What an interactor did, and the end of what the two sides said.
#[derive(Default, Deserialize, Serialize)]
pub struct Talk {
    pub interactor: Finished,
    /// Whether the interactor was given the end of its input while it still ran.
    pub was_prompted: bool,
    /// Whether the solution had left so many replies unread that no more could be sent.
    pub replies_piled_up: bool,
    pub speeches: VecDeque<(Side, Vec<u8>)>,
    /// Whether there was more before these speeches.
    pub cut: bool,
    /// Whether the runner has been sent every speech as it was made.
    pub was_overheard: bool,
}

/// A line of JSON from the helper.
#[derive(Deserialize, Serialize)]
pub enum Report {
    /// What one side of an overheard dialogue has just said.
    Speech(Side, Vec<u8>),
    End(Result<Box<Reply>, String>),
}

impl Report {
    pub fn send(&self, runner: &mut impl Write) -> io::Result<()> {
        writeln!(runner, "{}", serde_json::to_string(self)?)
    }
}

/// How a request ended. The program's stdout and stderr follow it as they are, since JSON is slow for long bytes.
#[derive(Deserialize, Serialize)]
pub struct Reply {
    pub outcome: Outcome,
    pub talk: Option<Talk>,
    pub stdout_length: u64,
    pub stderr_length: u64,
}
