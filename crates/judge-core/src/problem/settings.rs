//! The `[package.metadata.judge]` table.

use anyhow::{Result, ensure};
use judge_text::rules::Compare;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::path::Path;

/// The endings of the source files that can be named as programs.
pub const SOURCE_ENDINGS: [&str; 8] = ["rs", "cpp", "cc", "c", "py", "java", "js", "sh"];

pub fn is_source(file: impl AsRef<Path>) -> bool {
    file.as_ref().extension().is_some_and(|own| SOURCE_ENDINGS.iter().any(|known| own == *known))
}

/// The `[package.metadata.judge]` table. A program is held as the words of a command.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Settings {
    /// The problem's title.
    #[serde(default)]
    pub title: String,
    /// Where its statement is.
    #[serde(default)]
    pub url: String,
    /// CPU time for one case.
    pub time_limit_ms: u32,
    /// Resident memory for one case, in MiB.
    pub memory_limit_mb: u32,
    /// How much white space matters.
    #[serde(default)]
    pub compare: Compare,
    /// Numbers match within this error, absolute or relative.
    pub tolerance: Option<f64>,
    /// Whether `Yes` matches `YES`.
    #[serde(default)]
    pub ignore_case: bool,
    /// A program that decides in place of a comparison.
    #[serde(default, deserialize_with = "program")]
    pub checker: Option<Vec<String>>,
    pub absolute_tolerance: Option<f64>,
    pub relative_tolerance: Option<f64>,
    pub reference_compare: Option<Compare>,
    #[serde(default, deserialize_with = "program")]
    pub interactor: Option<Vec<String>>,
    #[serde(default)]
    pub protocol: Protocol,
    #[serde(default)]
    pub protocol_args: Vec<String>,
    #[serde(default, deserialize_with = "programs")]
    pub generator: Vec<Vec<String>>,
    #[serde(default, deserialize_with = "program")]
    pub reference: Option<Vec<String>>,
    #[serde(default, deserialize_with = "program")]
    pub validator: Option<Vec<String>>,
    pub inputs: Option<String>,
    #[serde(default = "yes")]
    pub fixtures: bool,
    #[serde(default)]
    pub plain: bool,
}

/// How a checker or an interactor is called, and how it answers.
#[derive(Clone, Copy, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "kebab-case")]
pub enum Protocol {
    #[default]
    Testlib,
    Kattis,
    Cms,
    /// As testlib, with output and answer trimmed at the end of each line and of the whole.
    TestcaseAc,
}

impl Settings {
    /// Reads and checks the table, as Cargo reports it.
    pub fn new(table: &Value) -> Result<Self> {
        ensure!(table.is_object(), "the table is missing");
        let settings: Settings = serde_path_to_error::deserialize(table)?;
        ensure!(settings.time_limit_ms > 0, "time-limit-ms must be above 0");
        ensure!(settings.memory_limit_mb > 0, "memory-limit-mb must be above 0");
        for (key, tolerance) in settings.tolerances() {
            // Cargo reports TOML's `nan` and `inf` as null.
            let is_usable = tolerance.is_some_and(|tolerance| tolerance >= 0.0);
            ensure!(
                is_usable || table.get(key).is_none(),
                "{key} must be a finite number, 0 or more"
            );
        }
        let tolerant = settings.is_tolerant();
        let exact = settings.compare == Compare::Exact;
        let checks = settings.checker.is_some();
        let talks = settings.interactor.is_some();
        for (clash, complaint) in [
            (tolerant && exact, "tolerance cannot go with compare = \"exact\""),
            (settings.ignore_case && exact, "ignore-case cannot go with compare = \"exact\""),
            (tolerant && checks, "tolerance cannot go with a checker"),
            (tolerant && talks, "tolerance cannot go with an interactor"),
            (talks && settings.protocol == Protocol::Cms, "protocol = \"cms\" has no interactor"),
            (
                talks && checks && settings.protocol == Protocol::Kattis,
                "with protocol = \"kattis\" the interactor decides, so there is no checker",
            ),
        ] {
            ensure!(!clash, complaint);
        }
        Ok(settings)
    }

    fn tolerances(&self) -> [(&'static str, Option<f64>); 3] {
        [
            ("tolerance", self.tolerance),
            ("absolute-tolerance", self.absolute_tolerance),
            ("relative-tolerance", self.relative_tolerance),
        ]
    }

    /// Whether numbers may differ a little.
    pub fn is_tolerant(&self) -> bool {
        self.tolerances().iter().any(|(_, tolerance)| tolerance.is_some())
    }

    /// The memory limit.
    pub fn memory_bytes(&self) -> u64 {
        u64::from(self.memory_limit_mb) << 20
    }

    /// What is allowed, but most likely a slip.
    pub fn warning(&self) -> Option<String> {
        let (key, tolerance) = self.tolerances().into_iter().find(|&(_, it)| it >= Some(1.0))?;
        Some(format!(
            "{key} = {:e} accepts almost any number: is a minus missing, as in 1e-6?",
            tolerance?
        ))
    }
}

fn yes() -> bool {
    true
}

/// A file, or a list, which is a command.
fn command(value: &Value) -> Option<Vec<String>> {
    match value {
        // Without the dot, a command would be looked for among the system's programs.
        Value::String(file) if !is_source(file) && !file.contains(['/', '\\']) => {
            (!file.is_empty()).then(|| vec![format!("./{file}")])
        }
        Value::String(file) => Some(vec![file.clone()]),
        Value::Array(words) if !words.is_empty() => {
            words.iter().map(|word| word.as_str().map(String::from)).collect()
        }
        _ => None,
    }
}

const NO_PROGRAM: &str = "it must name a program: a file, or a list that is a command";

fn program<'de, D: Deserializer<'de>>(setting: D) -> Result<Option<Vec<String>>, D::Error> {
    let value = Option::<Value>::deserialize(setting)?;
    value.map(|value| command(&value).ok_or(D::Error::custom(NO_PROGRAM))).transpose()
}

/// One program, or a list in which each is a source file or a list of its own.
fn programs<'de, D: Deserializer<'de>>(setting: D) -> Result<Vec<Vec<String>>, D::Error> {
    let value = Value::deserialize(setting)?;
    let several = value.as_array().filter(|all| {
        all.iter().any(Value::is_array) || all.iter().all(|one| one.as_str().is_some_and(is_source))
    });
    let all = several.map_or(std::slice::from_ref(&value), Vec::as_slice);
    all.iter().map(|one| command(one).ok_or(D::Error::custom(NO_PROGRAM))).collect()
}
