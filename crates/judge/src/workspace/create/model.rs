//! The model that `new` writes: a draft from the fixtures, or else an outline.

use crate::import::Import;
use anyhow::Result;
use itertools::Itertools;
use judge_core::problem::cases::{self, Answers};
use judge_core::problem::{Problem, Workspace};
use judge_core::program::Toolchain;
use judge_core::run::tool;
use judge_core::text;
use std::fs;
use std::path::Path;

const FRAME: &str = include_str!("../../../templates/model.rs.txt");
const OUTLINE: &str = include_str!("../../../templates/parser.rs.txt");

/// Goes by the import's cases and by those in the folder `fixtures`. A note says why there is no draft.
pub fn source(
    workspace: &Workspace,
    existing: Option<&Problem>,
    fixtures: &Path,
    import: &mut Import,
) -> Result<String> {
    let stored = cases::find_if_present(fixtures, Answers::Optional)?;
    let mut inputs: Vec<Vec<u8>> =
        stored.iter().map(|case| text::read(&case.input)).try_collect()?;
    for case in &import.cases {
        inputs.push(case.input.read()?.into());
    }
    let inputs =
        inputs.iter().map(|input| text::decode(&text::tidy(input)).into_owned()).collect_vec();
    let parser = judge_search::form::draft(&inputs.iter().map(String::as_str).collect_vec());
    if parser.is_none() {
        let why = if inputs.is_empty() {
            "there is no fixture to draft it from"
        } else {
            "no form that a model can state reads every fixture to its end"
        };
        import.notes.push(format!("the model is only an outline, since {why}"));
    }
    let source = FRAME.replace("{{parser}}", parser.as_deref().unwrap_or(OUTLINE));
    let edition = existing.map_or("2021", |problem| problem.package.edition.as_str());
    Ok(formatted(workspace, edition, &source).unwrap_or(source))
}

/// In the workspace's own style. Not every toolchain has rustfmt.
fn formatted(workspace: &Workspace, edition: &str, source: &str) -> Result<String> {
    let file =
        tempfile::Builder::new().suffix(".rs").tempfile_in(workspace.root())?.into_temp_path();
    fs::write(&file, source)?;
    tool::stdout(Toolchain::of(workspace)?.rustfmt().args(["--edition", edition]).arg(&file))?;
    Ok(fs::read_to_string(&file)?)
}
