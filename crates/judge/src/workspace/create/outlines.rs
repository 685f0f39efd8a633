//! The programs that `new` writes for the user to fill in. Until then, each fails and says so.

use super::model;
use crate::import::{Data, Import};
use anyhow::{Result, ensure};
use judge_core::problem::{Problem, Protocol, Workspace};
use judge_search::{Choices, Part};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Outline {
    Model,
    /// A generator, a brute force and a validator.
    Stress,
    Checker,
    Interactor,
}

const CHECKER: &str = "checker.py";
const INTERACTOR: &str = "interactor.py";
const PARTS: [(Part, &str, &str); 3] = [
    (Part::Generator, "gen.py", include_str!("../../../templates/gen.py")),
    (Part::Reference, "brute.py", include_str!("../../../templates/brute.py")),
    (Part::Validator, "validator.py", include_str!("../../../templates/validator.py")),
];

impl Outline {
    /// Adds its files and settings to an import, and gives the paths of the files in the crate.
    pub fn add_to(
        self,
        import: &mut Import,
        existing: Option<&Problem>,
        workspace: &Workspace,
        fixtures: &Path,
    ) -> Result<Vec<&'static str>> {
        let files = match self {
            Outline::Model => {
                if let Some(problem) = existing {
                    let name = &problem.name;
                    ensure!(
                        model::may_be_drafted(problem),
                        "{name} has a model already; to have a new draft, delete it first"
                    );
                }
                let source = model::source(workspace, existing, fixtures, import)?;
                import.files.push((model::FILE.into(), Data::Text(source)));
                return Ok(vec![model::FILE]);
            }
            Outline::Stress => {
                let has = |part: Part| {
                    let is_there = |it: &Problem| {
                        !Choices::default().named(part, it).is_empty() || !part.files(it).is_empty()
                    };
                    import.has(part.name()) || existing.is_some_and(is_there)
                };
                let missing = Vec::from_iter(PARTS.into_iter().filter(|&(part, ..)| !has(part)));
                ensure!(
                    !missing.is_empty(),
                    "it has a generator, a reference and a validator already"
                );
                missing.into_iter().map(|(_, path, text)| (path, text)).collect()
            }
            Outline::Checker => {
                let has_one = import.has("checker")
                    || existing.is_some_and(|it| it.settings.checker.is_some());
                ensure!(!has_one, "it has a checker already");
                ensure!(
                    !existing.is_some_and(|it| it.settings.is_tolerant()),
                    "a checker cannot go with its `tolerance`: remove that first"
                );
                import.insist_on("checker", CHECKER);
                vec![(CHECKER, include_str!("../../../templates/checker.py"))]
            }
            Outline::Interactor => {
                require_room_for_interactor(import, existing)?;
                import.is_interactive = true;
                import.insist_on("interactor", INTERACTOR);
                vec![(INTERACTOR, include_str!("../../../templates/interactor.py"))]
            }
        };
        import
            .files
            .extend(files.iter().map(|&(path, text)| (path.into(), Data::Text(text.into()))));
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }
}

/// Refuses a problem whose settings would clash with the outline.
pub fn require_room_for_interactor(import: &Import, existing: Option<&Problem>) -> Result<()> {
    let settings = existing.map(|problem| &problem.settings);
    let has_one = import.has("interactor") || settings.is_some_and(|it| it.interactor.is_some());
    ensure!(!has_one, "it has an interactor already");
    let is_tolerant =
        ["tolerance", "absolute-tolerance", "relative-tolerance"].iter().any(|key| import.has(key))
            || settings.is_some_and(|it| it.is_tolerant());
    ensure!(!is_tolerant, "an interactor cannot go with its `tolerance`: remove that first");
    let has_other_protocol = import.has("protocol")
        || settings.is_some_and(|it| matches!(it.protocol, Protocol::Kattis | Protocol::Cms));
    ensure!(
        !has_other_protocol,
        "the outline follows testlib's protocol: remove its `protocol` first"
    );
    Ok(())
}
