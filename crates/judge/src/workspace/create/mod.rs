//! Creates one problem, or adds to one, and says what it did.
//!
//! `place` finds the problem's name and folder, `template` gives a new crate its files, `outlines` adds
//! programs for the user to fill in, `model` drafts one of those, and `settings` writes `[package.metadata.judge]`.

pub mod model;
pub mod outlines;
pub mod place;
mod settings;
mod template;

use crate::files;
use crate::import::{Data, Import};
use crate::lookup::names;
use crate::lookup::secrets::without_secrets;
use crate::terminal::{hint, ui};
use crate::workspace::change::Change;
use crate::workspace::{manifest, portable};
use anyhow::{Result, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::problem::cases::{self, Answers};
use judge_core::problem::store::{Offer, Store, Stored};
use judge_core::problem::{Judge, Problem, Workspace, is_source};
use judge_core::text;
use outlines::Outline;
use place::Places;
use std::path::{Path, PathBuf};
use template::Template;

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    pub template: Option<&'a Path>,
    pub outlines: &'a [Outline],
    /// Whether to show the next steps, which would be the same for each of several problems.
    pub shows_steps: bool,
    /// Whether the caller will have Cargo read the workspace anew, once for many problems.
    pub defers_cargo: bool,
}

/// Gives the workspace as it is afterwards, unless Cargo is deferred. The caller holds the lock on its root.
pub fn create(
    workspace: &Workspace,
    places: &Places,
    name: &str,
    mut import: Import,
    options: Options,
) -> Result<Option<Workspace>> {
    let existing = workspace.package(name);
    import.url = without_secrets(&import.url);
    place::check_same(name, existing, &import)?;
    let number = if import.url.is_empty() {
        names::boj_number(name)
    } else {
        names::boj_number_at(&import.url)
    };
    if let Some(number) = number {
        import.url = names::boj_url(number);
    }
    let folder = match existing {
        Some(package) => Problem::folder_of(package).into(),
        None => {
            portable::check(name)?;
            places.folder(name)?
        }
    };
    let mut outlines = options.outlines.to_vec();
    if !outlines.contains(&Outline::Interactor) && lacks_interactor(existing, &import) {
        let problem = existing.map(|package| workspace.problem(package)).transpose()?;
        let advice = match outlines::require_room_for_interactor(&import, problem.as_ref()) {
            Ok(()) => {
                outlines.push(Outline::Interactor);
                "fill in interactor.py, and make each fixture's input what that should read".into()
            }
            Err(clash) => clash.to_string(),
        };
        import.notes.push(format!("this problem is interactive: {advice}"));
    }
    let fixtures = Problem::fixtures_of(workspace.root(), name);
    let mut to_fill_in = Vec::new();
    for outline in outlines {
        let problem = existing.map(|package| workspace.problem(package)).transpose()?;
        to_fill_in.extend(outline.add_to(&mut import, problem.as_ref(), workspace, &fixtures)?);
    }

    let mut job = Job {
        workspace,
        name,
        folder,
        fixtures,
        import,
        options,
        to_fill_in,
        change: Change::begin()?,
        brought: Vec::new(),
    };
    let added = job.add_cases(existing)?;
    match existing {
        Some(package) => job.extend(package, added > 0)?,
        None => job.make()?,
    }
    let after = if options.defers_cargo { None } else { Some(job.prove()?) };
    job.change.keep();
    job.report(existing.is_none(), added)?;
    Ok(after)
}

/// Whether an import is interactive, and neither it nor its problem has an interactor.
fn lacks_interactor(existing: Option<&Package>, import: &Import) -> bool {
    import.is_interactive
        && !import.has("interactor")
        && !import.has("protocol")
        && existing.is_none_or(|package| package.metadata["judge"].get("interactor").is_none())
}

struct Job<'a> {
    workspace: &'a Workspace,
    name: &'a str,
    folder: PathBuf,
    fixtures: PathBuf,
    import: Import,
    options: Options<'a>,
    /// The paths in the crate of the outlines.
    to_fill_in: Vec<&'static str>,
    change: Change,
    /// The paths in the crate of the import's files that were written.
    brought: Vec<String>,
}

impl Job<'_> {
    /// Has Cargo accept the problem, and gives the workspace with it.
    fn prove(&mut self) -> Result<Workspace> {
        let name = self.name;
        let after = self.change.refresh(self.workspace.root())?;
        ensure!(
            after.package(name).is_some(),
            "the workspace's `members` do not include crates/{name}"
        );
        Ok(after)
    }

    /// Stores the import's cases, and gives how many were new.
    fn add_cases(&mut self, existing: Option<&Package>) -> Result<usize> {
        self.change.folder(&self.fixtures)?;
        if self.import.cases.is_empty() {
            return Ok(0);
        }
        let is_interactive = self.import.is_interactive
            || existing
                .is_some_and(|package| package.metadata["judge"].get("interactor").is_some());
        let answers = if is_interactive { Answers::Optional } else { Answers::Required };
        let mut store = Store::open(&self.fixtures, answers)?;
        let mut added = 0;
        for case in &self.import.cases {
            let input = case.input.read()?;
            let answer = case.answer.as_ref().map(Data::read).transpose()?;
            let offer = Offer { name: None, input: &input, answer: answer.as_deref() };
            match self.change.fixture(&mut store, &offer)? {
                Stored::Added(_) => added += 1,
                Stored::Known(_) => {}
                Stored::Contradicts(other) => self.import.notes.push(format!(
                    "{} has the input of {other}, with another answer: left out",
                    case.name
                )),
            }
        }
        Ok(added)
    }

    /// Writes the crate of a new problem.
    fn make(&mut self) -> Result<()> {
        let mut template = Template::built_in(self.name, &self.import)?;
        template.add_library(self.workspace, &self.folder);
        let judge = Judge::at(&self.import.url);
        // An old solution keeps the workspace's edition, and the bundler updates it.
        if let Some(judge) = judge
            && self.import.solution.is_none()
        {
            template.take_edition_of(judge, self.workspace)?;
        }
        let configured = template::configured(self.workspace, judge)?;
        if let Some(own) = self.options.template.or(configured.as_deref()) {
            template.overlay(own, &self.folder)?;
            template.fill_in_comments(self.name, &self.import);
            template.replace_copied_heading(self.workspace, self.name, &self.import);
        }
        if let Some(source) = self.import.solution.clone() {
            template.put(template::MAIN, source);
            if cases::scan(&self.fixtures, Answers::Optional)?.cases.is_empty() {
                self.import.set("fixtures", false);
            }
        }
        settings::add_comparison(&mut self.import);
        settings::fill(&mut template.manifest, &self.import, true)?;
        for (path, data) in &self.import.files {
            template.put(path, data.read()?.into());
            self.brought.push(path.clone());
        }
        if self.options.outlines.contains(&Outline::Model) {
            template::add_model_target(&mut template.manifest)?;
        }
        template.set_default_run(self.name);
        self.change.tree(self.workspace.root(), &self.folder, &template.into_files())
    }

    /// Adds the import to an existing problem. Nothing that the user has written is replaced.
    fn extend(&mut self, package: &Package, has_new_cases: bool) -> Result<()> {
        let name = self.name;
        let path = package.manifest_path.as_std_path();
        ensure!(
            self.import.solution.is_none(),
            "{name} exists already, and its solution is never overwritten"
        );
        let mut manifest = files::read_toml(path)?;
        let before = manifest.to_string();
        let kept = settings::fill(&mut manifest, &self.import, place::is_untitled(package))?;
        self.import.notes.extend(kept);
        if has_new_cases {
            manifest::settings(&mut manifest)?.remove("fixtures");
        }
        for (inner, data) in &self.import.files {
            let file = self.folder.join(inner);
            let contents = data.read()?;
            if file.symlink_metadata().is_err() {
                self.change.file(&file, &contents)?;
                self.brought.push(inner.clone());
            } else if inner == model::FILE && model::is_unedited(&file) {
                // That is asked again here, since drafting takes long enough for a save.
                self.change.replace(&file, &contents)?;
            } else if text::read(&file)? != *contents {
                self.import
                    .notes
                    .push(format!("your {inner} is kept, though the import has another"));
            }
        }
        if self.options.outlines.contains(&Outline::Model) {
            template::add_model_target(&mut manifest)?;
        }
        let after = manifest.to_string();
        if after != before {
            self.change.replace(path, after.as_bytes())?;
        }
        Ok(())
    }

    fn report(&self, is_new: bool, added: usize) -> Result<()> {
        let Job { name, import, .. } = self;
        let say = |line: String| ui::print(text::escape(line));
        let path = |inner: &str| ui::path(&self.folder.join(inner));
        import.notes.iter().for_each(ui::warning);
        if is_new {
            say(format!("created {}", ui::path(&self.folder)));
        }
        if !import.cases.is_empty() {
            say(format!(
                "added {added} of {} to {}",
                ui::count(import.cases.len(), "case"),
                ui::path(&self.fixtures)
            ));
        }
        let programs = self
            .brought
            .iter()
            .filter(|inner| {
                is_source(inner) || matches!(inner.as_str(), "programs/run" | "programs/build")
            })
            .filter(|inner| {
                !self.to_fill_in.contains(&inner.as_str()) && !inner.starts_with("src/")
            })
            .map(|inner| path(inner))
            .join("\n");
        if !programs.is_empty() {
            ui::print(ui::section(
                "brought these programs, which will run with your rights:",
                &text::escape_lines(programs),
            ));
        }

        let lacks_limits = import.time_limit_ms.is_none() || import.memory_limit_mb.is_none();
        let lacks_cases = cases::scan(&self.fixtures, Answers::Optional)?.cases.is_empty();
        let call = |command: &str| hint::command([command, *name]);
        let outlines = self.to_fill_in.iter().map(|inner| path(inner)).join(", ");
        let can_search =
            self.options.outlines.iter().any(|it| matches!(it, Outline::Model | Outline::Stress));
        let case = if import.is_interactive { "what the interactor reads" } else { "a sample" };
        let turns_interactive = self.options.outlines.contains(&Outline::Interactor);
        let steps = [
            (is_new && lacks_limits, format!("check the limits in {}", path("Cargo.toml"))),
            (
                (is_new || turns_interactive) && lacks_cases,
                format!("{}    # paste {case}", call("add")),
            ),
            (is_new && import.solution.is_none(), format!("solve it in {}", path("src/main.rs"))),
            (is_new, format!("{}  # or once: {}", call("watch"), call("verify"))),
            (!outlines.is_empty(), format!("fill in {outlines}")),
            (
                turns_interactive && !lacks_cases,
                format!("make each input in {} {case}", ui::path(&self.fixtures)),
            ),
            (turns_interactive, format!("{} --case NAME  # shows the dialogue", call("run"))),
            (can_search || import.has("generator"), call("stress")),
            (is_new, format!("{} --copy", call("bundle"))),
        ];
        let steps = steps
            .into_iter()
            .filter(|&(applies, _)| applies && self.options.shows_steps)
            .map(|(_, step)| step)
            .join("\n");
        if !steps.is_empty() {
            ui::print(ui::section("next:", &text::escape_lines(steps)));
        }
        Ok(())
    }
}
