//! A package's folder, and the constants that are filled into its files.

use crate::import::yaml;
use anyhow::Result;
use judge_core::text;
use std::path::Path;
use yaml_rust2::Yaml;

/// A package, and the entries of its `constants`.
pub struct Package<'a> {
    pub folder: &'a Path,
    constants: Vec<(String, String)>,
}

impl<'a> Package<'a> {
    pub fn new(folder: &'a Path, description: &Yaml) -> Self {
        Package { folder, constants: constants(&description["constants"]) }
    }

    /// Puts each constant in place of its `{{name}}`.
    pub fn fill_in(&self, mut text: String) -> String {
        for (name, value) in &self.constants {
            text = text.replace(&format!("{{{{{name}}}}}"), value);
        }
        text
    }

    /// Constants are filled in first, since `[{{eps}}]` means something else to YAML.
    pub fn settings(&self, file: &Path) -> Result<Yaml> {
        yaml::parse(&self.fill_in(text::read_tidy(file)?), file)
    }
}

/// `{{name}}` and `{{name.value}}` are the same. A constant may also be a mapping, with a `value` and
/// other keys for `{{name.key}}`.
fn constants(mapping: &Yaml) -> Vec<(String, String)> {
    let mut constants = Vec::new();
    for (name, value) in mapping.as_hash().into_iter().flatten() {
        let name = yaml::string(name).unwrap_or_default();
        for (key, variant) in value.as_hash().into_iter().flatten() {
            constants.extend(
                yaml::string(key).map(|key| format!("{name}.{key}")).zip(yaml::string(variant)),
            );
        }
        if let Some(value) = yaml::string(value).or(yaml::string(&value["value"])) {
            constants.push((format!("{name}.value"), value.clone()));
            constants.push((name, value));
        }
    }
    constants
}
