//! The JSON of the Competitive Companion browser extension.

use super::contents::{Import, USES_FILES, limit};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Task {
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
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// These bear on no verdict. `testType` only says whether an input holds several tests.
const IDLE_KEYS: [&str; 4] = ["group", "testType", "languages", "batch"];

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

pub fn read(json: &[u8]) -> Result<Import> {
    let task: Task = serde_json::from_slice(json)
        .context("it is not a whole problem from Competitive Companion")?;
    let mut import = Import {
        title: task.name,
        url: task.url,
        time_limit_ms: task.time_limit.and_then(limit),
        memory_limit_mb: task.memory_limit.and_then(limit),
        batch: task.others.get("batch").map(|batch| batch["id"].to_string()),
        is_interactive: task.interactive == Some(true),
        ..Import::default()
    };
    let uses_files =
        [&task.input, &task.output].iter().any(|it| it["type"] == "file" || it["type"] == "regex");
    if uses_files {
        import.notes.push(USES_FILES.into());
    }
    let others = task.others.into_iter().map(|(key, _)| key);
    import.note_unapplied("the JSON", others.filter(|key| !IDLE_KEYS.contains(&key.as_str())));
    import.add_samples(task.tests.into_iter().map(|test| [test.input, test.output]));
    Ok(import)
}
