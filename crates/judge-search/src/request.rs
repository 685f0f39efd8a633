//! What the search asks of a model.
//!
//! A model is a program like any other: each request is one run, with [`ARGUMENT`] and the request
//! as its arguments and any input on stdin. Its reply follows [`MARK`], so it may print what it likes.

use crate::draw::{Recipe, Shaped};
use crate::fault::{Fault, Result};
use crate::parts::{Input, Legality, Measure};
use serde::{Deserialize, Serialize};

/// The number changes whenever requests or replies do, since the tool and a workspace's problem-kit are
/// upgraded apart. A model of another version does not take the argument for a request.
pub const ARGUMENT: &str = "--internal-model-4";
/// How that argument starts in every version.
pub const ANY_VERSION: &str = "--internal-model";
pub const MARK: &[u8] = b"\x01reply\x01";

#[derive(Deserialize, Serialize)]
pub enum Request {
    /// Whether it speaks our version.
    Greet,
    /// An input. The scale runs from 0 for the smallest to 1 for the largest.
    Generate {
        seed: u64,
        scale: f64,
    },
    /// The input of a recipe.
    Shape(Recipe),
    Validate,
    /// What the parser reads under each name.
    Measure,
    /// The brute force's output.
    Answer,
}

/// It travels as a line of JSON. Any text follows that as it is, since it may be megabytes long.
#[derive(Deserialize, Serialize)]
pub enum Reply {
    /// An input or an answer. To the other requests, an empty one says yes.
    Text(#[serde(skip)] Vec<u8>),
    Shaped(Shaped),
    Measures(Vec<Measure>),
    /// Which limit the input breaks.
    Illegal(String),
    /// A part of the model has failed, or the model leaves it out.
    Fault(Fault),
}

impl Request {
    pub(crate) fn arguments(&self) -> [String; 2] {
        [ARGUMENT.into(), serde_json::to_string(self).expect("a request is plain data")]
    }
}

impl Reply {
    fn text(&mut self) -> Option<&mut Vec<u8>> {
        match self {
            Reply::Text(text) => Some(text),
            Reply::Shaped(Shaped::Made(made)) => Some(&mut made.input),
            _ => None,
        }
    }

    pub fn encode(mut self) -> anyhow::Result<Vec<u8>> {
        let head = serde_json::to_vec(&self)?;
        Ok([MARK, &head, b"\n", self.text().map_or(&[], |text| text)].concat())
    }

    pub fn decode(stdout: &[u8]) -> Option<Self> {
        let reply = &stdout[memchr::memmem::find(stdout, MARK)? + MARK.len()..];
        let (head, rest) = reply.split_at(memchr::memchr(b'\n', reply)? + 1);
        let mut reply: Reply = serde_json::from_slice(head).ok()?;
        if let Some(text) = reply.text() {
            *text = rest.into();
        }
        Some(reply)
    }

    /// A model's own parser has passed what it generates.
    pub fn into_input(self, origin: String) -> Result<Input> {
        Ok(Input { text: self.into_text()?, origin, is_checked: true })
    }

    pub fn into_legality(self) -> Result<Legality> {
        match self {
            Reply::Illegal(why) => {
                Ok(Legality::Illegal(format!("the model's parser refuses: {why}")))
            }
            other => other.into_text().map(|_| Legality::Legal),
        }
    }

    pub fn into_text(self) -> Result<Vec<u8>> {
        match self {
            Reply::Text(text) => Ok(text),
            Reply::Fault(fault) => Err(fault),
            Reply::Shaped(_) | Reply::Measures(_) | Reply::Illegal(_) => {
                Err(Fault::broken("the model has replied to another request"))
            }
        }
    }
}
