//! The JSON of the Competitive Companion browser extension.

use super::contents::{Import, USES_FILES, limit};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    name: String,
    url: String,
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

impl Task {
    pub fn parse(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json).context("it is not a whole problem from Competitive Companion")
    }

    pub fn import(self) -> Import {
        let mut import = Import {
            title: self.name,
            url: self.url,
            time_limit_ms: self.time_limit.and_then(limit),
            memory_limit_mb: self.memory_limit.and_then(limit),
            is_interactive: self.interactive == Some(true),
            ..Import::default()
        };
        let uses_files = [&self.input, &self.output]
            .iter()
            .any(|it| it["type"] == "file" || it["type"] == "regex");
        import.notes.extend(uses_files.then(|| USES_FILES.into()));
        import.add_samples(self.tests.into_iter().map(|test| [test.input, test.output]));
        import
    }
}
