//! The JSON of the Competitive Companion browser extension.

use super::{INTERACTIVE, Import, limit};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    pub url: String,
    interactive: Option<bool>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    input: Value,
    #[serde(default)]
    output: Value,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

pub fn read(json: &str) -> Result<Import> {
    Task::parse(json.as_bytes())?.import()
}

impl Task {
    pub fn parse(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json).context("it is not a whole problem from Competitive Companion")
    }

    pub fn import(self) -> Result<Import> {
        let mut import = Import {
            title: self.name,
            url: self.url,
            time_limit_ms: self.time_limit.and_then(limit),
            memory_limit_mb: self.memory_limit.and_then(limit),
            ..Import::default()
        };
        import.notes.extend((self.interactive == Some(true)).then(|| INTERACTIVE.into()));
        if self.input["type"] == "file" || self.output["type"] == "file" {
            import
                .notes
                .push("this problem's judge uses files, but `verify` uses stdin and stdout".into());
        }
        import.add_samples(self.tests.into_iter().map(|test| [test.input, test.output]))?;
        Ok(import)
    }
}
