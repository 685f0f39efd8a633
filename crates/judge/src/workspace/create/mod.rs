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
use outlines::Outlines;
use place::Places;
use std::path::PathBuf;
use template::Template;

#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct Options {
    /// A folder with a src/main.rs, and perhaps a Cargo.toml with dependencies
    #[arg(long, value_name = "DIR")]
    pub template: Option<PathBuf>,
    #[command(flatten)]
    pub outlines: Outlines,
    /// Whether to show the next steps, which would be the same for each of several problems.
    #[arg(skip = true)]
    pub shows_steps: bool,
}

/// A problem whose files have been written. They go again unless it is kept.
pub struct Job<'a> {
    pub change: Change,
    name: &'a str,
    is_new: bool,
    folder: PathBuf,
    fixtures: PathBuf,
    import: Import,
    options: &'a Options,
    /// The paths in the crate of the outlines.
    to_fill_in: Vec<&'static str>,
    /// The paths in the crate of the import's files that were written.
    brought: Vec<String>,
    added_cases: usize,
}

impl<'a> Job<'a> {
    /// The caller holds the lock on the workspace's root.
    pub fn write(
        workspace: &Workspace,
        places: &Places,
        name: &'a str,
        mut import: Import,
        options: &'a Options,
    ) -> Result<Self> {
        let existing = workspace.package(name);
        let folder = match existing {
            Some(package) => Problem::folder_of(package).into(),
            None => {
                portable::check(name)?;
                places.folder(name)?
            }
        };
        let to_fill_in = options.outlines.add_to(&mut import, workspace, name)?;
        let mut job = Job {
            change: Change::begin()?,
            name,
            is_new: existing.is_none(),
            folder,
            fixtures: Problem::fixtures_of(workspace.root(), name),
            import,
            options,
            to_fill_in,
            brought: Vec::new(),
            added_cases: 0,
        };
        job.add_cases(existing)?;
        match existing {
            Some(package) => job.extend(package)?,
            None => job.make(workspace)?,
        }
        Ok(job)
    }

    fn add_cases(&mut self, existing: Option<&Package>) -> Result<()> {
        self.change.folder(&self.fixtures)?;
        if self.import.cases.is_empty() {
            return Ok(());
        }
        let is_interactive =
            self.import.is_interactive || existing.is_some_and(outlines::has_interactor);
        let answers = if is_interactive { Answers::Optional } else { Answers::Required };
        let mut store = Store::open(&self.fixtures, answers)?;
        for case in &self.import.cases {
            let input = case.input.read()?;
            let answer = case.answer.as_ref().map(Data::read).transpose()?;
            let offer = Offer { name: None, input: &input, answer: answer.as_deref() };
            match self.change.fixture(&mut store, &offer)? {
                Stored::Added(_) => self.added_cases += 1,
                Stored::Known(_) => {}
                Stored::Contradicts(other) => self.import.notes.push(format!(
                    "{} has the input of {other}, with another answer: left out",
                    case.name
                )),
            }
        }
        Ok(())
    }

    /// Writes the crate of a new problem.
    fn make(&mut self, workspace: &Workspace) -> Result<()> {
        let mut template = Template::built_in(self.name, &self.import)?;
        template.add_library(workspace, &self.folder);
        let judge = Judge::at(&self.import.url);
        // An old solution keeps the workspace's edition, and the bundler updates it.
        if let Some(judge) = judge
            && self.import.solution.is_none()
        {
            template.take_edition_of(judge, workspace)?;
        }
        let configured = template::configured(workspace, judge)?;
        if let Some(own) = self.options.template.as_ref().or(configured.as_ref()) {
            template.overlay(own, &self.folder)?;
            template.fill_in_comments(self.name, &self.import);
            template.replace_copied_heading(workspace, self.name, &self.import);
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
        if self.options.outlines.model {
            template::add_model_target(&mut template.manifest)?;
        }
        self.change.tree(workspace.root(), &self.folder, &template.into_files())
    }

    /// Adds the import to an existing problem. Nothing that the user has written is replaced.
    fn extend(&mut self, package: &Package) -> Result<()> {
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
        if self.added_cases > 0 {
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
                self.brought.push(inner.clone());
            } else if text::read(&file)? != *contents {
                self.import
                    .notes
                    .push(format!("your {inner} is kept, though the import has another"));
            }
        }
        if self.options.outlines.model {
            template::add_model_target(&mut manifest)?;
        }
        let after = manifest.to_string();
        if after != before {
            self.change.replace(path, after.as_bytes())?;
        }
        Ok(())
    }

    /// Also says what was done.
    pub fn keep(mut self) -> Result<()> {
        self.change.keep();
        let Job { name, is_new, ref import, added_cases, .. } = self;
        let say = |line: String| ui::print(text::escape(line));
        let path = |inner: &str| ui::path(&self.folder.join(inner));
        import.notes.iter().for_each(ui::warning);
        if is_new {
            say(format!("created {}", ui::path(&self.folder)));
        }
        if !import.cases.is_empty() {
            say(format!(
                "added {added_cases} of {} to {}",
                ui::count(import.cases.len(), "case"),
                ui::path(&self.fixtures)
            ));
        }
        if self.brought.iter().any(|inner| inner == model::FILE) {
            say(format!("drafted a model in {}", path(model::FILE)));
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
        let call = |command: &str| hint::command([command, name]);
        let outlines = self.to_fill_in.iter().map(|inner| path(inner)).join(", ");
        let can_search = self.options.outlines.model || self.options.outlines.stress;
        let case = if import.is_interactive { "what the interactor reads" } else { "a sample" };
        let turns_interactive = self.options.outlines.interactor;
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
