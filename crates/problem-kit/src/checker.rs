//! Asks a checker, by testlib's convention: `checker INPUT OUTPUT ANSWER`.

use crate::{Judgement, Verdict, text};
use anyhow::Result;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How long a checker may take.
pub const CHECKER_TIME: Duration = Duration::from_secs(10);

/// Interpreters that fail exit with 1 or 2, which would read as WA or PE. These words give them away.
const CRASH_WORDS: [&str; 7] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    ": can't open file ",
    "sh: 0: ",
    "Exception in thread ",
    "\nNode.js v",
];

/// How a checker ended.
#[derive(Debug)]
pub struct CheckerRun {
    /// Its exit status, or what happened in place of an exit.
    pub status: Result<i32, String>,
    /// Its message.
    pub stderr: Vec<u8>,
}

pub fn ask(
    folder: &Path,
    checker: &[String],
    input: &Path,
    output: &[u8],
    answer: &[u8],
    run: impl FnOnce(&[OsString]) -> Result<CheckerRun>,
) -> Result<Judgement> {
    let mut command: Vec<OsString> = checker.iter().map(OsString::from).collect();
    if checker[0].contains(['/', '\\']) {
        command[0] = folder.join(&checker[0]).into();
    }
    // It gets copies, so that no checker can harm a fixture.
    let scratch = tempfile::tempdir()?;
    let (input, answer) = (text::read(input)?, text::tidy(answer));
    for (name, bytes) in
        [("input", &text::tidy(&input)[..]), ("output", output), ("answer", &answer)]
    {
        let path = scratch.path().join(name);
        fs::write(&path, bytes)?;
        command.push(path.into());
    }
    let CheckerRun { status, stderr } = run(&command).unwrap_or_else(|error| CheckerRun {
        status: Err(format!("{error:#}")),
        stderr: Vec::new(),
    });

    let message = String::from_utf8_lossy(&stderr);
    let crashed = CRASH_WORDS.iter().any(|words| message.contains(words));
    let (verdict, lead) = match status {
        Ok(0) => return Ok(Judgement::new(Verdict::AC, "")),
        Ok(1 | 4 | 8) if !crashed => (Verdict::WA, "the checker rejects the answer".into()),
        Ok(2) if !crashed => (Verdict::PE, "the checker rejects the layout".into()),
        Ok(code) => (Verdict::JE, format!("the checker broke: exit status {code}")),
        Err(why) => (Verdict::JE, format!("the checker broke: {why}")),
    };
    let reason = format!("{lead}\n{}", text::tail(&stderr));
    Ok(Judgement::new(verdict, reason.trim_end()))
}
