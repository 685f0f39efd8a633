//! The engine behind `cargo judge` and problem-kit. **Internal**: any release may change it.
//!
//! It never prints and knows no flags. Each module uses only those before it:
//!
//! | Module | Job |
//! |---|---|
//! | [`text`] | Bytes as text, when two texts are the same, and text that is safe to show |
//! | [`run`] | Starts every process: programs under limits, and the tools that build them |
//! | [`problem`] | The workspace, settings, cases, and what each judge accepts |
//! | [`program`] | From a crate, a source file or a command to something that runs |
//! | [`grade`] | Input, output and answer go in; a verdict and its reason come out |

pub mod grade;
pub mod problem;
pub mod program;
pub mod run;

pub use judge_text::text;
