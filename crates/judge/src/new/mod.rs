//! `cargo judge new`: adds problems, or adds cases, programs or a model to one.

mod create;
mod import;
pub mod listen;
mod outlines;
mod place;
mod settings;
mod template;

use crate::change::Change;
use crate::cli::New;
use crate::contest::{self, Contest};
use crate::init::OUR_CRATES;
use crate::status::Status;
use crate::{archive, choose, hint, manifest, names, ui};
use anyhow::{Context, Result, bail, ensure};
use create::{Options, create};
use import::Import;
use judge_core::problem::Workspace;
use judge_core::problem::cases::Answers;
use judge_core::run::cancel;
use outlines::Outline;
use std::fs::File;
use std::time::SystemTime;

pub fn run(mut workspace: Workspace, arguments: &New) -> Result<Status> {
    require_init(&workspace)?;
    let asked = [
        (arguments.model, Outline::Model),
        (arguments.stress, Outline::Stress),
        (arguments.checker, Outline::Checker),
    ];
    let outlines = Vec::from_iter(
        asked.into_iter().filter_map(|(is_asked, outline)| is_asked.then_some(outline)),
    );
    let template = arguments.template.as_deref();
    let options = Options { template, outlines: &outlines, shows_steps: true, defers_cargo: false };
    if arguments.listen {
        return listen::serve(&workspace, arguments.port, options).map(|()| Status::Passed);
    }
    let words = with_tasks(arguments)?;
    let is_for_one = arguments.from.as_deref().is_some_and(|source| !import::is_collection(source));
    ensure!(!is_for_one || words.len() == 1, "--from holds one problem, so name only one");

    // One that cannot be made does not keep the others from it.
    let mut status = Status::Passed;
    let mut made: Vec<String> = Vec::new();
    let mut has_deferred = false;
    let is_number = |word: &str| names::boj_number(&names::crate_name(word)).is_some();
    for word in &words {
        // Cargo reads every manifest each time. Once it has accepted one BOJ problem, it need not
        // see the others one by one, since they differ only in their number.
        let defers_cargo = is_number(word) && made.iter().any(|name| is_number(name));
        has_deferred |= defers_cargo;
        let options = Options { shows_steps: words.len() == 1, defers_cargo, ..options };
        match one(&workspace, word, arguments, options) {
            Ok((name, after)) => {
                made.extend(workspace.package(&name).is_none().then_some(name));
                workspace = after;
            }
            Err(error) => {
                cancel::check()?;
                ui::error(&error);
                status = Status::Broken;
            }
        }
    }
    if has_deferred {
        let mut change = Change::begin()?;
        workspace = change.refresh(workspace.root())?;
        change.keep();
    }
    if let Some(first) = made.first() {
        make_current(&workspace, first)?;
        if words.len() > 1 {
            ui::print(ui::section(
                "next:",
                &format!("{}   # starts with {first}", hint::command(["watch"])),
            ));
        }
    }
    Ok(status)
}

/// A new problem takes these from its workspace, and Cargo's own complaint names no way out.
fn require_init(workspace: &Workspace) -> Result<()> {
    let manifest = manifest::read(&workspace.root().join("Cargo.toml"))?;
    let dependencies = manifest.get("workspace").and_then(|table| table.get("dependencies"));
    ensure!(
        dependencies.is_some_and(|all| OUR_CRATES.iter().all(|&name| all.get(name).is_some())),
        "this Cargo workspace is not set up for problems: `{}` adds what it lacks",
        hint::command(["init".as_ref(), workspace.root()])
    );
    Ok(())
}

/// The problems that are asked for, with each contest's link replaced by those of its tasks.
fn with_tasks(arguments: &New) -> Result<Vec<String>> {
    let mut words = Vec::new();
    for word in &arguments.problems {
        match (Contest::at(word).filter(|_| arguments.from.is_none()), &arguments.tasks) {
            (Some(contest), Some(tasks)) => {
                words.extend(contest::tasks(tasks)?.iter().map(|it| contest.link_of(it)))
            }
            (Some(_), None) => bail!(
                "this is a contest, so name its tasks:\n  {}",
                hint::command(["new", word, "--tasks", "a-f"])
            ),
            (None, Some(_)) => bail!(
                "--tasks needs the link to a contest on AtCoder or Codeforces, and {word:?} is none"
            ),
            (None, None) => words.push(word.clone()),
        }
    }
    Ok(words)
}

/// The current problem is the one edited last, so a manifest that we have just written gets the latest time.
fn make_current(workspace: &Workspace, name: &str) -> Result<()> {
    if let Some(package) = workspace.package(name) {
        File::options().write(true).open(&package.manifest_path)?.set_modified(SystemTime::now())?;
    }
    Ok(())
}

/// Gives the problem's name, and the workspace as it is afterwards.
fn one(
    workspace: &Workspace,
    word: &str,
    arguments: &New,
    options: Options,
) -> Result<(String, Workspace)> {
    let is_ours = workspace.package(word).is_some() || archive::holds(workspace, word);
    let link = names::is_link(word)
        .then(|| word.trim().into())
        .or(contest::link_for(word).filter(|_| !is_ours));
    let linked = Import { url: link.clone().unwrap_or_default(), ..Import::default() };
    let name = match link {
        Some(_) => place::name_for(workspace, &linked)
            .with_context(|| format!("{word:?} is no problem's address"))?,
        None if word == "." => choose::package(workspace, word)?.name.to_string(),
        None if is_ours => word.into(),
        None => names::crate_name(word),
    };
    let adds_something = !options.outlines.is_empty() || arguments.from.is_some();
    let restored = match archive::restore(workspace, &name)? {
        Some(after) if !adds_something => return Ok((name, after)),
        restored => restored,
    };
    let workspace = restored.as_ref().unwrap_or(workspace);
    let existing = workspace.package(&name);
    ensure!(
        existing.is_none() || adds_something,
        "{name} exists already; --from adds cases to it, and --stress, --checker and --model add outlines"
    );
    let answers = existing
        .and_then(|it| workspace.problem(it).ok())
        .map_or(Answers::Required, |it| it.answers());
    let mut import = match &arguments.from {
        Some(source) => import::read(source, &name, answers)?,
        None => Import::default(),
    };
    if import.url.is_empty() {
        import.url = linked.url;
    }
    create(workspace, &name, import, options).map(|after| (name, after))
}
