//! The one way in which a checker or an interactor is given its files.

use crate::problem::Protocol;
use crate::run::{Finished, Runner};
use crate::text;
use anyhow::Result;
use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};

/// The file in which a Kattis program leaves its message, within the folder that it is given.
const KATTIS_MESSAGE: &str = "judgemessage.txt";

/// Copies of the files of one case, so that no program can harm a fixture.
pub struct Call {
    protocol: Protocol,
    input: PathBuf,
    /// The solution's output, or the log that a testlib interactor writes.
    pub output: PathBuf,
    answer: PathBuf,
    feedback: PathBuf,
}

impl Call {
    /// The copies lie in the runner's folder, until its next call.
    pub fn new(
        runner: &mut Runner,
        protocol: Protocol,
        input: &Path,
        output: &[u8],
        answer: &[u8],
    ) -> Result<Self> {
        // Kattis promises that the folder's name ends in a slash.
        let feedback = runner.folder()?.join("feedback").join("");
        if protocol == Protocol::Kattis {
            let _ = fs::remove_dir_all(&feedback);
            fs::create_dir(&feedback)?;
        }
        Ok(Call {
            protocol,
            input: runner.file("input", &text::tidy(&text::read(input)?))?,
            output: runner.file("output", &as_given(protocol, output))?,
            answer: runner.file("answer", &as_given(protocol, &text::tidy(answer)))?,
            feedback,
        })
    }

    pub fn arguments(&self) -> [&Path; 3] {
        match self.protocol {
            Protocol::Testlib | Protocol::TestcaseAc => [&self.input, &self.output, &self.answer],
            Protocol::Kattis => [&self.input, &self.answer, &self.feedback],
            Protocol::Cms => [&self.input, &self.answer, &self.output],
        }
    }

    /// What a checker has on its stdin.
    pub fn stdin(&self) -> Option<&Path> {
        (self.protocol == Protocol::Kattis).then_some(&self.output)
    }

    /// Adds to a program's stderr the message that it has left in a file.
    pub fn add_message(&self, said: &mut Finished) {
        said.stderr.extend(fs::read(self.feedback.join(KATTIS_MESSAGE)).unwrap_or_default());
    }
}

fn as_given(protocol: Protocol, text: &[u8]) -> Cow<'_, [u8]> {
    match protocol {
        Protocol::TestcaseAc => text::trimmed(text).into(),
        _ => text.into(),
    }
}
