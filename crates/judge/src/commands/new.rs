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
use crate::workspace::batch::Batch;
use crate::workspace::create;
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

#[derive(clap::Args)]
pub struct Options {
    /// BOJ numbers, crate names such as abc300-a, or links, which only name the problem
    #[arg(value_name = "PROBLEM", required_unless_present = "listen")]
    pub problems: Vec<String>,
    /// For the link to a contest on AtCoder or Codeforces: its tasks, as a-f or a,b1,b2
    #[arg(long, value_name = "TASKS", conflicts_with = "from")]
    pub tasks: Option<String>,
    /// A saved BOJ page, Competitive Companion's JSON, a package, a folder or zip of tests, a clone
    /// of testcase.ac, or your old solution
    #[arg(long, value_name = "PATH")]
    pub from: Option<PathBuf>,
    #[command(flatten)]
    pub creation: create::Options,
    /// Receive problems from the Competitive Companion browser extension
    #[arg(long, conflicts_with_all = ["problems", "from", "model", "tasks", "stress", "checker", "interactor"])]
    pub listen: bool,
    /// The port to listen on [default: the first free one of the extension's]
    #[arg(long, value_name = "N", conflicts_with = "problems")]
    pub port: Option<u16>,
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
    if options.listen {
        listen(&workspace, options).map(|()| Status::Passed)
    } else {
        add_all(workspace, options)
    }
}

/// Creates the problems that the browser sends. Ctrl-C waits for all that have been acknowledged.
fn listen(workspace: &Workspace, options: &Options) -> Result<()> {
    let _shield = Shield::raise();
    let (sender, arrivals) = mpsc::channel();
    let listener = Listener::open(workspace.root(), options.port, move || _ = sender.send(()))?;
    let address = listener.address;
    interrupt::on_signal(move || listener.close());
    ui::note(format!(
        "listening on {address}: click Competitive Companion on a problem or a contest; Ctrl-C stops"
    ));
    let mut creator = Creator::new(workspace.root(), options.creation.clone());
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

fn add_all(workspace: Workspace, options: &Options) -> Result<Status> {
    let all_wanted = wanted_problems(&workspace, options)?;
    let is_for_one = options.from.as_deref().is_some_and(|source| !import::is_clone(source));
    ensure!(!is_for_one || all_wanted.len() == 1, "--from holds one problem, so name only one");
    let creation =
        create::Options { shows_steps: all_wanted.len() == 1, ..options.creation.clone() };

    // If one problem cannot be made, the others still are.
    let mut batch = Batch::new(FolderLock::acquire(workspace.root())?, workspace);
    let mut status = Status::Passed;
    let mut first = None;
    for wanted in &all_wanted {
        match add_one(&mut batch, wanted, options.from.as_deref(), &creation) {
            Ok(name) => first = first.or(name),
            Err(error) => {
                cancel::check()?;
                ui::error(&error);
                status = Status::Broken;
            }
        }
    }
    batch.end(first.as_deref())?;
    if let Some(first) = first.filter(|_| all_wanted.len() > 1) {
        let watch = hint::command(["watch"]);
        ui::print(ui::section("next:", &format!("{watch}   # starts with {first}")));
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
fn wanted_problems(workspace: &Workspace, options: &Options) -> Result<Vec<Wanted>> {
    let mut wanted = Vec::new();
    for word in &options.problems {
        // With `--from`, a link always names one problem.
        let contest = if options.from.is_none() { Contest::at(word) } else { None };
        match (contest, &options.tasks) {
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

/// Gives the problem's name, unless it was in the workspace before.
fn add_one(
    batch: &mut Batch,
    wanted: &Wanted,
    from: Option<&Path>,
    options: &create::Options,
) -> Result<Option<String>> {
    let word = wanted.word.as_str();
    let link = names::link(word);
    if let Some(link) = link.as_ref().filter(|link| !link.ends_with(word.trim())) {
        let link = text::escape(link);
        ui::note(format!(
            "the rest may be secret, so the link is kept as {link}; if that is another problem's too, give a name instead"
        ));
    }
    let name = match &link {
        Some(url) => {
            batch.name_for(url, "").with_context(|| format!("{word:?} is no problem's address"))?
        }
        None if word == "." => choose::package(&batch.workspace, word)?.name.to_string(),
        None if exists_or_is_archived(&batch.workspace, word) => word.into(),
        None => names::crate_name(word),
    };
    let adds_something = !options.outlines.is_empty() || from.is_some();
    let is_restored = batch.fetch(&name)?;
    if is_restored && !adds_something {
        return Ok(Some(name));
    }
    let existing = batch.workspace.package(&name);
    let is_new = existing.is_none();
    ensure!(
        is_new || adds_something,
        "{name} exists already; --from adds cases to it, and --model, --stress, --checker and --interactor add outlines"
    );
    let answers = match existing.and_then(|it| batch.workspace.problem(it).ok()) {
        _ if options.outlines.interactor => Answers::Optional,
        Some(problem) => problem.answers(),
        None => Answers::Required,
    };
    let mut import = match from {
        Some(source) => import::read(source, &name, answers)?,
        None => Import::default(),
    };
    if import.url.is_empty() {
        import.url = link.or(wanted.contest_link.clone().filter(|_| is_new)).unwrap_or_default();
    }
    batch.add(&name, import, options)?;
    Ok((is_new || is_restored).then_some(name))
}
