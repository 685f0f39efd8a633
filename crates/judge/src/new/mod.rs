//! `cargo judge new`: adds problems, or adds cases, programs or a model to one.

mod create;
mod import;
pub mod inbox;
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
pub use create::Options;
use create::create;
use import::Import;
use judge_core::problem::cases::Answers;
use judge_core::problem::{FolderLock, Workspace};
use judge_core::run::cancel;
use outlines::Outline;
use place::Places;

/// A problem that the command line asks for.
struct Wanted {
    /// A name, a number or a link.
    word: String,
    /// The link that it gets if it is new, and the word is none.
    contest_link: Option<String>,
}

impl Wanted {
    fn task(contest: &Contest, task: &str) -> Result<Self> {
        let link = contest.link_for(task);
        Ok(match contest {
            Contest::Codeforces(_) => Wanted { word: link, contest_link: None },
            Contest::AtCoder(_) => Wanted {
                word: names::of_task(contest, task).context("this contest has no name")?,
                contest_link: Some(link),
            },
        })
    }
}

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
    let words = with_tasks(&workspace, arguments)?;
    let is_for_one = arguments.from.as_deref().is_some_and(|source| !import::is_collection(source));
    ensure!(!is_for_one || words.len() == 1, "--from holds one problem, so name only one");

    // One that cannot be made does not keep the others from it.
    let mut status = Status::Passed;
    let mut made: Vec<String> = Vec::new();
    let mut has_deferred = false;
    let is_number = |word: &str| names::boj_number(&names::crate_name(word)).is_some();
    for wanted in &words {
        // Cargo reads every manifest each time. Once it has accepted one BOJ problem, it need not
        // see the others one by one, since they differ only in their number.
        let defers_cargo = is_number(&wanted.word) && made.iter().any(|name| is_number(name));
        has_deferred |= defers_cargo;
        let options = Options { shows_steps: words.len() == 1, defers_cargo, ..options };
        match one(&mut workspace, wanted, arguments, options) {
            Ok(name) => made.extend(name),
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
        place::make_current(&workspace, first)?;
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

/// The problems that are asked for, with each contest's link replaced by its tasks.
fn with_tasks(workspace: &Workspace, arguments: &New) -> Result<Vec<Wanted>> {
    let mut words = Vec::new();
    for word in &arguments.problems {
        match (Contest::at(word).filter(|_| arguments.from.is_none()), &arguments.tasks) {
            (Some(contest), Some(tasks)) => {
                for task in contest::tasks(tasks)? {
                    words.push(Wanted::task(&contest, &task)?);
                }
            }
            (Some(_), None) => bail!(
                "this is a contest, so name its tasks:\n  {}",
                hint::command(["new", word, "--tasks", "a-f"])
            ),
            (None, Some(_)) => bail!(
                "--tasks needs the link to a contest on AtCoder or Codeforces, and {word:?} is none"
            ),
            (None, None) => words.push(match contest::task_in(word) {
                Some((contest, task)) if !is_ours(workspace, word) => {
                    Wanted::task(&contest, &task)?
                }
                _ => Wanted { word: word.clone(), contest_link: None },
            }),
        }
    }
    Ok(words)
}

fn is_ours(workspace: &Workspace, name: &str) -> bool {
    workspace.package(name).is_some() || workspace.is_archived(name)
}

/// Keeps `workspace` up to date. Gives the problem's name, unless it was in the workspace before.
fn one(
    workspace: &mut Workspace,
    wanted: &Wanted,
    arguments: &New,
    options: Options,
) -> Result<Option<String>> {
    let word = wanted.word.as_str();
    let link = names::link(word);
    let name = match link.clone() {
        Some(url) => Places::with_archived(workspace)
            .name_for(&Import { url, ..Import::default() })
            .with_context(|| format!("{word:?} is no problem's address"))?,
        None if word == "." => choose::package(workspace, word)?.name.to_string(),
        None if is_ours(workspace, word) => word.into(),
        None => names::crate_name(word),
    };
    let is_absent = workspace.package(&name).is_none();
    let adds_something = !options.outlines.is_empty() || arguments.from.is_some();
    if let Some(after) = archive::restore(workspace, &name)? {
        *workspace = after;
        if !adds_something {
            return Ok(Some(name));
        }
    }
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
        let link = if existing.is_none() { link.or(wanted.contest_link.clone()) } else { link };
        import.url = link.unwrap_or_default();
    }

    let _lock = FolderLock::acquire(workspace.root())?;
    // Another command may have made the problem since Cargo was asked.
    if adds_something && existing.is_none() && workspace.root().join("crates").join(&name).exists()
    {
        *workspace = Workspace::around(workspace.root())?;
    }
    if let Some(after) = create(workspace, &Places::of(workspace), &name, import, options)? {
        *workspace = after;
    }
    Ok(is_absent.then_some(name))
}
