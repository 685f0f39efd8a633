//! Lets a program of your own judge for a search that a model's test binary runs.
//!
//! Started with [`ARGUMENT`], a seed and a number of runs, the binary prints [`Message`]s, each as
//! [`MARK`] and JSON on one line. The mark sets them apart from whatever a model prints itself.
//! After each `Judge` it reads a verdict, as a line of JSON.

use super::search::{Subject, search};
use crate::model::Model;
use anyhow::{Context, Result};
use judge_core::grade::Verdict;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// The first argument.
pub const ARGUMENT: &str = "--stress-protocol-1";
/// What comes before each message.
pub const MARK: &str = "\u{1}stress ";

/// What the model's binary says.
#[derive(Deserialize, Serialize)]
pub enum Message {
    /// The next input. Those after the first failure are attempts at shrinking.
    Input(String),
    /// The brute force's answer to that input. The tool is to judge the program on it.
    Judge(String),
    /// The last word, with the model's fault if it has one. The finding, if any, is the last input
    /// that got the verdict of the first failure.
    Done(Result<(), String>),
}

/// Leads a search. `arguments` are those after [`ARGUMENT`].
pub fn serve<M: Model>(arguments: &[String]) -> Result<()> {
    let [seed, runs] = arguments.first_chunk().context("a seed and a number of runs are needed")?;
    let found = search::<M>(seed.parse()?, runs.parse()?, &mut Tool);
    send(&Message::Done(found.map(drop).map_err(|fault| format!("{fault:#}"))))
}

fn send(message: &Message) -> Result<()> {
    let line = format!("{MARK}{}\n", serde_json::to_string(message)?);
    Ok(io::stdout().write_all(line.as_bytes())?)
}

struct Tool;

impl Subject for Tool {
    fn announce(&mut self, input: &str) -> Result<()> {
        send(&Message::Input(input.into()))
    }

    fn judge(&mut self, _: &str, expected: &str) -> Result<Verdict> {
        send(&Message::Judge(expected.into()))?;
        Ok(serde_json::from_str(&io::stdin().lines().next().context("the tool has gone")??)?)
    }
}
