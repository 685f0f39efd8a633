//! The programs that `new` writes for the user to fill in. Until then, each fails and says so.

use super::model;
use crate::import::{Data, Import};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use judge_core::problem::{Problem, Protocol, Workspace};
use judge_search::{Choices, Part};

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
pub struct Outlines {
    /// Draft a model from the fixtures, for `stress`
    #[arg(long)]
    pub model: bool,
    /// Add outlines of a generator, a brute force and a validator in Python, for `stress`
    #[arg(long)]
    pub stress: bool,
    /// Add the outline of a checker in Python
    #[arg(long)]
    pub checker: bool,
    /// Make the problem interactive, and add the outline of its interactor in Python
    #[arg(long)]
    pub interactor: bool,
}

const CHECKER: &str = "checker.py";
const INTERACTOR: &str = "interactor.py";
const PARTS: [(Part, &str, &str); 3] = [
    (Part::Generator, "gen.py", include_str!("../../../templates/gen.py")),
    (Part::Reference, "brute.py", include_str!("../../../templates/brute.py")),
    (Part::Validator, "validator.py", include_str!("../../../templates/validator.py")),
];

impl Outlines {
    pub fn is_empty(self) -> bool {
        self == Outlines::default()
    }

    /// Adds their files and settings to an import, and gives the paths of the files in the crate. An
    /// interactive import that has no interactor gets that outline unasked.
    pub fn add_to(
        mut self,
        import: &mut Import,
        workspace: &Workspace,
        name: &str,
    ) -> Result<Vec<&'static str>> {
        let package = workspace.package(name);
        let lacks_interactor = import.is_interactive
            && !(self.interactor || import.has("interactor") || import.has("protocol"))
            && !package.is_some_and(has_interactor);
        if self.is_empty() && !lacks_interactor {
            return Ok(Vec::new());
        }
        let existing = package.map(|package| workspace.problem(package)).transpose()?;
        let existing = existing.as_ref();
        if lacks_interactor {
            let room = require_room_for_interactor(import, existing);
            self.interactor = room.is_ok();
            import.notes.push(match room {
                Ok(()) => "this problem is interactive: fill in interactor.py, and make each fixture's input what that should read".into(),
                Err(clash) => format!("this problem is interactive: {clash}"),
            });
        }

        let mut files = Vec::new();
        if self.model {
            ensure!(
                existing.is_none_or(model::may_be_drafted),
                "{name} has a model already; to have a new draft, delete it first"
            );
            let fixtures = Problem::fixtures_of(workspace.root(), name);
            files.push((model::FILE, model::source(workspace, existing, &fixtures, import)?));
        }
        if self.stress {
            let missing = Vec::from_iter(
                PARTS.iter().filter(|(part, ..)| !has_part(import, existing, *part)),
            );
            ensure!(!missing.is_empty(), "it has a generator, a reference and a validator already");
            files.extend(missing.into_iter().map(|&(_, path, text)| (path, text.into())));
        }
        if self.checker {
            let has_one =
                import.has("checker") || existing.is_some_and(|it| it.settings.checker.is_some());
            ensure!(!has_one, "it has a checker already");
            ensure!(
                !existing.is_some_and(|it| it.settings.is_tolerant()),
                "a checker cannot go with its `tolerance`: remove that first"
            );
            import.insist_on("checker", CHECKER);
            files.push((CHECKER, include_str!("../../../templates/checker.py").into()));
        }
        if self.interactor {
            require_room_for_interactor(import, existing)?;
            import.is_interactive = true;
            import.insist_on("interactor", INTERACTOR);
            files.push((INTERACTOR, include_str!("../../../templates/interactor.py").into()));
        }
        let paths = files.iter().map(|&(path, _)| path).collect();
        import.files.extend(files.into_iter().map(|(path, text)| (path.into(), Data::Text(text))));
        Ok(paths)
    }
}

/// It goes by the manifest, since a problem gains cases even while another of its settings is wrong.
pub fn has_interactor(package: &Package) -> bool {
    package.metadata["judge"].get("interactor").is_some()
}

fn has_part(import: &Import, existing: Option<&Problem>, part: Part) -> bool {
    let is_there =
        |it: &Problem| !Choices::default().named(part, it).is_empty() || !part.files(it).is_empty();
    import.has(part.name()) || existing.is_some_and(is_there)
}

/// Refuses a problem whose settings would clash with the outline.
fn require_room_for_interactor(import: &Import, existing: Option<&Problem>) -> Result<()> {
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
