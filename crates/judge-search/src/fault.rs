//! Why a search cannot go on. None of these is the solution's fault.

use judge_core::text;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub enum Fault {
    /// The model has turned out to have no brute force.
    NoReference,
    /// The model has no generator but its parser, and that cannot generate, for this reason.
    CannotGenerate(String),
    /// The model was built with another version of problem-kit.
    OtherVersion,
    /// A part does not build, has crashed or hangs, or has broken a rule. The message says which.
    Broken(String),
}

impl Fault {
    pub fn broken(message: impl Display) -> Self {
        Fault::Broken(message.to_string())
    }

    /// Adds the input that brought a fault out, where the input matters.
    pub fn with_input(self, input: &[u8]) -> Self {
        self.with_note(format_args!("input:\n{}", text::excerpt(input)))
    }

    /// Adds a line to the message of a part that broke.
    pub fn with_note(self, note: impl Display) -> Self {
        match self {
            Fault::Broken(why) => Fault::Broken(format!("{}\n{note}", why.trim_end())),
            other => other,
        }
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Fault::Broken(format!("{error:#}"))
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::NoReference => {
                f.write_str("the model has no `brute_force`, and no reference is named")
            }
            Fault::CannotGenerate(why) | Fault::Broken(why) => f.write_str(why),
            Fault::OtherVersion => f.write_str(
                "the model does not answer: this tool and the workspace's problem-kit may be of different versions",
            ),
        }
    }
}

impl std::error::Error for Fault {}
