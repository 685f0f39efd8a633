//! Why a search cannot go on. None of these is the solution's fault.

use anyhow::anyhow;
use judge_core::text;
use std::fmt::{self, Display};

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Debug)]
pub enum Fault {
    /// The model has turned out to have no brute force.
    NoReference,
    /// The model has no generator but its parser, and that cannot generate, for this reason.
    CannotGenerate(String),
    /// The model was built with another version of problem-kit.
    OtherVersion,
    /// A part does not build, has crashed or hangs, or has broken a rule. The error says which.
    Broken(anyhow::Error),
}

impl Fault {
    pub fn broken(message: impl Display) -> Self {
        Fault::Broken(anyhow!("{message}"))
    }

    /// Adds the input that brought a fault out, where the input matters.
    pub fn with_input(self, input: &[u8]) -> Self {
        self.with_note(format_args!("input:\n{}", text::excerpt(input)))
    }

    /// Adds a line to the message of a part that broke.
    pub fn with_note(self, note: impl Display) -> Self {
        match self {
            Fault::Broken(_) => {
                Fault::broken(format_args!("{}\n{note}", self.to_string().trim_end()))
            }
            other => other,
        }
    }
}

impl From<anyhow::Error> for Fault {
    fn from(error: anyhow::Error) -> Self {
        Fault::Broken(error)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::NoReference => {
                f.write_str("the model has no `brute_force`, and no reference is named")
            }
            Fault::CannotGenerate(why) => f.write_str(why),
            Fault::OtherVersion => f.write_str(
                "the model does not answer: this tool and the workspace's problem-kit may be of different versions",
            ),
            Fault::Broken(error) => write!(f, "{error:#}"),
        }
    }
}

impl std::error::Error for Fault {}
