//! Reads a package's YAML file.

use anyhow::{Context, Result, ensure};
use judge_core::text;
use std::path::Path;
use yaml_rust2::parser::{Event, Parser};
use yaml_rust2::{Yaml, YamlLoader};

/// Each alias is copied out, so a few lines of them could fill the memory. No package needs more.
const ALIASES: usize = 16;

/// An empty file gives nothing for every key.
pub fn read(path: &Path) -> Result<Yaml> {
    parse(&text::read_tidy(path)?, path)
}

/// `path` is for errors.
pub fn parse(text: &str, path: &Path) -> Result<Yaml> {
    let mut parser = Parser::new_from_str(text);
    let events = std::iter::from_fn(|| {
        parser.next_token().ok().map(|(event, _)| event).filter(|event| *event != Event::StreamEnd)
    });
    let aliases = events.filter(|event| matches!(event, Event::Alias(_))).count();
    ensure!(aliases <= ALIASES, "{} has more than {ALIASES} aliases", path.display());
    let documents = YamlLoader::load_from_str(text)
        .with_context(|| format!("cannot parse {}", path.display()))?;
    Ok(documents.into_iter().next().unwrap_or(Yaml::Null))
}

/// A title may look like a number.
pub fn string(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn number(value: &Yaml) -> Option<f64> {
    string(value)?.trim().parse().ok()
}

/// The words of a string, or the items of a list.
pub fn words(value: &Yaml) -> Vec<String> {
    match value.as_vec() {
        Some(items) => items.iter().filter_map(string).collect(),
        None => string(value).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}

/// The keys of a mapping that are not among `known`, each with its value if that is short.
pub fn other_keys(mapping: &Yaml, known: &[&str]) -> Vec<String> {
    let entries = mapping.as_hash().into_iter().flatten();
    let others = entries.filter_map(|(key, value)| {
        let key = string(key).filter(|key| !known.contains(&key.as_str()))?;
        Some(string(value).map_or(key.clone(), |value| format!("{key}: {value:.40}")))
    });
    others.collect()
}
