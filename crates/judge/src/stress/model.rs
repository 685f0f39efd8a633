//! The tool's end of a running model.

use anyhow::{Context, Result, anyhow};
use problem_kit::stress::protocol::{ARGUMENT, MARK, Message};
use problem_kit::{Verdict, text};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use tempfile::NamedTempFile;

/// How long a model may take over one input.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct ModelProcess {
    child: Child,
    messages: Receiver<String>,
    stderr: NamedTempFile,
}

impl ModelProcess {
    pub fn start(binary: &Path, folder: &Path, seed: u64, runs: usize) -> Result<Self> {
        let stderr = NamedTempFile::new()?;
        let mut command = Command::new(binary);
        command
            .args([ARGUMENT, &seed.to_string(), &runs.to_string()])
            .current_dir(folder)
            .env("RUST_BACKTRACE", "0");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr.reopen()?);
        // A brute force is often a deep recursion.
        problem_kit::allow_stack(256 << 20);
        let mut child = command.spawn().context("cannot start the model")?;
        let lines = BufReader::new(child.stdout.take().context("no pipe")?).lines();
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut marked = lines
                .map_while(Result::ok)
                .filter_map(|line| Some(line.split_once(MARK)?.1.to_string()));
            marked.try_for_each(|json| sender.send(json))
        });
        Ok(ModelProcess { child, messages, stderr })
    }

    /// The next message. `input` is the last one announced, which is to blame if none comes.
    pub fn next(&mut self, input: &str) -> Result<Message> {
        let what = match self.messages.recv_timeout(PATIENCE) {
            Ok(json) => return Ok(serde_json::from_str(&json)?),
            Err(RecvTimeoutError::Timeout) => format!("the model gave no answer in {PATIENCE:?}"),
            Err(RecvTimeoutError::Disconnected) => {
                format!("the model ended early ({})", self.child.wait()?)
            }
        };
        Err(anyhow!(self.explain(&format!("{what}\nits last input:\n{input}"))))
    }

    pub fn tell(&mut self, verdict: Verdict) -> Result<()> {
        let line = serde_json::to_string(&verdict)? + "\n";
        Ok(self.child.stdin.as_mut().context("no pipe")?.write_all(line.as_bytes())?)
    }

    /// A fault of the model, with what it said on stderr.
    pub fn explain(&self, fault: &str) -> String {
        match text::tail(text::read(self.stderr.path()).unwrap_or_default().trim_ascii()).as_str() {
            "" => fault.into(),
            tail => format!("{}\nthe model's stderr:\n{tail}", fault.trim_end()),
        }
    }
}

impl Drop for ModelProcess {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
