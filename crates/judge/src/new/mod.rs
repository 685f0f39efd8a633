//! `cargo judge new`: adds problems, or adds cases, programs or a model to one.

mod change;
mod create;
mod import;
mod listen;
mod place;
mod settings;
mod template;

use crate::cli::New;
use crate::status::Status;
use crate::{choose, names, ui};
use anyhow::{Context, Result, ensure};
use create::{Wishes, create};
use import::Import;
use judge_core::problem::Workspace;
use judge_core::problem::cases::Answers;
use judge_core::run::cancel;

pub fn run(mut workspace: Workspace, arguments: &New) -> Result<Status> {
    let wishes =
        Wishes { template: arguments.template.as_deref(), model: arguments.model, is_brief: false };
    if arguments.listen {
        return listen::serve(&workspace, arguments.port, wishes).map(|()| Status::Passed);
    }
    let is_for_one = arguments.from.as_deref().is_some_and(|source| !import::is_collection(source));
    ensure!(
        !is_for_one || arguments.problems.len() == 1,
        "--from holds one problem, so name only one"
    );
    // One that cannot be made does not keep the others from it.
    let mut status = Status::Passed;
    for (index, word) in arguments.problems.iter().enumerate() {
        let wishes = Wishes { is_brief: index + 1 < arguments.problems.len(), ..wishes };
        match one(&workspace, word, arguments, wishes) {
            Ok(after) => workspace = after,
            Err(error) => {
                cancel::check()?;
                ui::error(&error);
                status = Status::Broken;
            }
        }
    }
    Ok(status)
}

fn one(workspace: &Workspace, word: &str, arguments: &New, wishes: Wishes) -> Result<Workspace> {
    let linked = Import {
        url: if names::is_link(word) { word.trim().into() } else { String::new() },
        ..Import::default()
    };
    let name = match word {
        "." => choose::package(workspace, word)?.name.to_string(),
        _ if names::is_link(word) => place::name_for(workspace, &linked)
            .with_context(|| format!("{word:?} is no problem's address"))?,
        _ => names::crate_name(word),
    };
    let existing = workspace.package(&name);
    let adds = existing.is_none() || arguments.model || arguments.from.is_some();
    ensure!(adds, "{name} exists already; --from adds cases to it, and --model a model");
    let answers = existing
        .and_then(|it| workspace.problem(it).ok())
        .map_or(Answers::Required, |it| it.answers());
    let mut import = arguments
        .from
        .as_deref()
        .map(|source| import::read(source, &name, answers))
        .transpose()?
        .unwrap_or_default();
    if import.url.is_empty() {
        import.url = linked.url;
    }
    create(workspace, &name, import, wishes)
}
