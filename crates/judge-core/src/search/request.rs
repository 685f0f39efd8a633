//! What the search asks of a model.
//!
//! A model is a program like any other: each request is one run, with [`ARGUMENT`] and the request
//! as its arguments and any input on stdin. Its reply follows [`MARK`], so it may print what it likes.

use serde::{Deserialize, Serialize};

pub const ARGUMENT: &str = "--internal-model";
pub const MARK: &[u8] = b"\x01reply\x01";

#[derive(Deserialize, Serialize)]
pub enum Request {
    /// An input. The dial runs from 0 for the smallest to 1 for the largest.
    Generate { seed: u64, dial: f64 },
    /// The name of a shape, a line end, and the largest input of that shape.
    Shape(Recipe),
    /// Nothing, or a refusal that says which limit the input breaks.
    Validate,
    /// The brute force's output.
    Answer,
}

/// One of a model's costly inputs.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Recipe {
    /// The model numbers its shapes from 0, and lacks those past the last.
    pub shape: usize,
    /// Whether the input is to be about half as large as it could be.
    pub halved: bool,
    /// Each is the seed of one change to the shape.
    pub changes: Vec<u64>,
}

pub enum Reply {
    Given(Vec<u8>),
    Refused(String),
    /// The model has no such part.
    Lacking,
}

impl Reply {
    pub fn encode(&self) -> Vec<u8> {
        match self {
            Reply::Given(text) => [MARK, b"+", text].concat(),
            Reply::Refused(why) => [MARK, b"-", why.as_bytes()].concat(),
            Reply::Lacking => [MARK, b"?"].concat(),
        }
    }

    pub fn decode(stdout: &[u8]) -> Option<Self> {
        let mark = stdout.windows(MARK.len()).position(|window| window == MARK)?;
        match &stdout[mark + MARK.len()..] {
            [b'+', text @ ..] => Some(Reply::Given(text.into())),
            [b'-', why @ ..] => Some(Reply::Refused(crate::text::decode(why).into())),
            _ => Some(Reply::Lacking),
        }
    }
}
