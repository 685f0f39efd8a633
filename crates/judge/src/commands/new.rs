//! `cargo judge new`: adds problems, or adds cases, programs or a model to one.

use crate::companion::inbox::Creator;
use crate::companion::listener::Listener;
use crate::files;
use crate::import::{self, Import};
use crate::lookup::contest::{self, Contest};
use crate::lookup::{choose, names};
use crate::status::Status;
use crate::terminal::interrupt::{self, Shield};
use crate::terminal::{hint, ui};
use crate::workspace::archive;
use crate::workspace::change::Change;
use crate::workspace::create::outlines::Outline;
use crate::workspace::create::place::{self, Places};
use crate::workspace::create::{self, create};
use crate::workspace::manifest::OUR_CRATES;
use anyhow::{Context, Result, bail, ensure};
use judge_core::problem::cases::Answers;
use judge_core::problem::{FolderLock, Workspace};
use judge_core::run::cancel;
use judge_core::text;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How often tasks that wait for a manifest to be mended are tried again.
const RETRY: Duration = Duration::from_secs(2);

pub struct Options {
    pub problems: Problems,
    /// A folder that takes the place of the workspace's template.
    pub template: Option<PathBuf>,
    pub outlines: Vec<Outline>,
}

/// Where the problems come from.
pub enum Problems {
    Named(Named),
    /// Competitive Companion sends them. Without a port, the first free one of its own is taken.
    FromBrowser {
        port: Option<u16>,
    },
}

pub struct Named {
    /// Names, numbers and links.
    pub words: Vec<String>,
    /// The tasks to make of a contest's link, such as `a-f`.
    pub tasks: Option<String>,
    /// What to import.
    pub from: Option<PathBuf>,
}

/// A problem that the command line asks for.
struct Wanted {
    /// A name, a number or a link.
    word: String,
    /// The link that a new problem gets when `word` is not a link.
    contest_link: Option<String>,
}

impl Wanted {
    fn task(contest: &Contest, task: &str) -> Result<Self> {
        let link = contest.link_for(task);
        if contest.has_task_links() {
            return Ok(Wanted { word: link, contest_link: None });
        }
        let word = names::of_task(contest, task).context("this contest has no name")?;
        Ok(Wanted { word, contest_link: Some(link) })
    }
}

pub fn run(workspace: Workspace, options: &Options) -> Result<Status> {
    require_init(&workspace)?;
    let creation = create::Options {
        template: options.template.as_deref(),
        outlines: &options.outlines,
        shows_steps: true,
        defers_cargo: false,
    };
    match &options.problems {
        Problems::Named(named) => add_all(workspace, named, creation),
        Problems::FromBrowser { port } => {
            listen(&workspace, *port, creation)?;
            Ok(Status::Passed)
        }
    }
}

/// Creates the problems that the browser sends. Ctrl-C waits for all that have been acknowledged.
fn listen(workspace: &Workspace, port: Option<u16>, options: create::Options) -> Result<()> {
    let _shield = Shield::raise();
    let (sender, arrivals) = mpsc::channel();
    let listener = Listener::open(workspace.root(), port, move || _ = sender.send(()))?;
    let address = listener.address;
    interrupt::on_signal(move || listener.close());
    ui::note(format!(
        "listening on {address}: click Competitive Companion on a problem or a contest; Ctrl-C stops"
    ));
    let mut creator = Creator::new(workspace.root(), options);
    loop {
        if creator.has_news() || creator.is_blocked() {
            creator.create_all();
        }
        if arrivals.recv_timeout(RETRY) == Err(RecvTimeoutError::Disconnected) {
            break;
        }
        // One look into the inbox serves all that have come.
        arrivals.try_iter().for_each(drop);
    }
    creator.finish();
    Ok(())
}

fn add_all(mut workspace: Workspace, named: &Named, options: create::Options) -> Result<Status> {
    let all_wanted = wanted_problems(&workspace, named)?;
    let is_for_one = named.from.as_deref().is_some_and(|source| !import::is_collection(source));
    ensure!(!is_for_one || all_wanted.len() == 1, "--from holds one problem, so name only one");

    // If one problem cannot be made, the others still are.
    let mut status = Status::Passed;
    let mut made: Vec<String> = Vec::new();
    let mut has_deferred = false;
    let is_number = |word: &str| names::boj_number(&names::crate_name(word)).is_some();
    for wanted in &all_wanted {
        // Cargo reads every manifest each time. Once it has accepted one BOJ problem, it need not
        // see the others one by one, since they differ only in their number.
        let defers_cargo = is_number(&wanted.word) && made.iter().any(|name| is_number(name));
        has_deferred |= defers_cargo;
        let options =
            create::Options { shows_steps: all_wanted.len() == 1, defers_cargo, ..options };
        match add_one(&mut workspace, wanted, named.from.as_deref(), options) {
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
        if all_wanted.len() > 1 {
            ui::print(ui::section(
                "next:",
                &format!("{}   # starts with {first}", hint::command(["watch"])),
            ));
        }
    }
    Ok(status)
}

/// A new problem takes our crates from its workspace. If they are missing, Cargo's own complaint names no way out.
fn require_init(workspace: &Workspace) -> Result<()> {
    let manifest = files::read_toml(&workspace.root().join("Cargo.toml"))?;
    let dependencies = manifest.get("workspace").and_then(|table| table.get("dependencies"));
    ensure!(
        dependencies.is_some_and(|all| OUR_CRATES.iter().all(|&name| all.get(name).is_some())),
        "this Cargo workspace is not set up for problems: `{}` adds what it lacks",
        hint::command(["init".as_ref(), workspace.root()])
    );
    Ok(())
}

/// The problems that are asked for, with each contest's link replaced by its tasks.
fn wanted_problems(workspace: &Workspace, named: &Named) -> Result<Vec<Wanted>> {
    let mut wanted = Vec::new();
    for word in &named.words {
        // With `--from`, a link always names one problem.
        let contest = if named.from.is_none() { Contest::at(word) } else { None };
        match (contest, &named.tasks) {
            (Some(contest), Some(tasks)) => {
                for task in contest::tasks(tasks)? {
                    wanted.push(Wanted::task(&contest, &task)?);
                }
            }
            (Some(_), None) => bail!(
                "this is a contest, so name its tasks:\n  {}",
                hint::command(["new", word, "--tasks", "a-f"])
            ),
            (None, Some(_)) => bail!(
                "--tasks needs the link to a contest on AtCoder or Codeforces, and {word:?} is none"
            ),
            (None, None) => wanted.push(match contest::task_in(word) {
                Some((contest, task)) if !exists_or_is_archived(workspace, word) => {
                    Wanted::task(&contest, &task)?
                }
                _ => Wanted { word: word.clone(), contest_link: None },
            }),
        }
    }
    Ok(wanted)
}

fn exists_or_is_archived(workspace: &Workspace, name: &str) -> bool {
    workspace.package(name).is_some() || workspace.is_archived(name)
}

/// Keeps `workspace` up to date. Gives the problem's name, unless it was in the workspace before.
fn add_one(
    workspace: &mut Workspace,
    wanted: &Wanted,
    from: Option<&Path>,
    options: create::Options,
) -> Result<Option<String>> {
    let word = wanted.word.as_str();
    let link = names::link(word);
    if let Some(link) = link.as_ref().filter(|link| !link.ends_with(word.trim())) {
        let link = text::escape(link);
        ui::note(format!(
            "the rest may be secret, so the link is kept as {link}; if that is another problem's too, give a name instead"
        ));
    }
    let name = match link.clone() {
        Some(url) => Places::with_archived(workspace)
            .name_for(&Import { url, ..Import::default() })
            .with_context(|| format!("{word:?} is no problem's address"))?,
        None if word == "." => choose::package(workspace, word)?.name.to_string(),
        None if exists_or_is_archived(workspace, word) => word.into(),
        None => names::crate_name(word),
    };
    let is_absent = workspace.package(&name).is_none();
    let adds_something = !options.outlines.is_empty() || from.is_some();
    if let Some(after) = archive::restore(workspace, &name)? {
        *workspace = after;
        if !adds_something {
            return Ok(Some(name));
        }
    }
    let existing = workspace.package(&name);
    ensure!(
        existing.is_none() || adds_something,
        "{name} exists already; --from adds cases to it, and --model, --stress, --checker and --interactor add outlines"
    );
    let answers = match existing.and_then(|it| workspace.problem(it).ok()) {
        _ if options.outlines.contains(&Outline::Interactor) => Answers::Optional,
        Some(problem) => problem.answers(),
        None => Answers::Required,
    };
    let mut import = match from {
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
