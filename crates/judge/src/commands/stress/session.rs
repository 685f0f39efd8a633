//! What both searches do with a finding: explain it, write it down, and store it or say how to.

use super::options::Options;
use crate::terminal::{hint, ui};
use crate::workspace::manifest;
use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use judge_core::grade::Verdict;
use judge_core::grade::batch::{self, Entry};
use judge_core::problem::cases::{self, Answers, LIMITS_ONLY};
use judge_core::problem::store::{Offer, Store, Stored};
use judge_core::problem::{Case, Problem, Workspace};
use judge_core::program::Built;
use judge_core::run::{Runner, cancel, crew};
use judge_core::text;
use judge_search::{Fault, Finding, Parts, Programs};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;

/// One call of `stress`.
pub struct Session<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub options: &'a Options,
    pub seed: u64,
    /// The first fixture that the solution fails.
    pub failed_fixture: Option<Case>,
}

/// What a search has come to.
pub enum Outcome {
    /// The solution does not compile.
    Unbuilt,
    Clear,
    /// Nothing has crashed or broken a limit, but there was no reference to check the answers.
    Unchecked,
    /// The search has found nothing new.
    FailsAFixture,
    Found(Kept),
}

/// A finding's files. They are named for their content, so no later search writes over them.
pub struct Kept {
    /// What its fixture would be called.
    name: String,
    pub input: PathBuf,
    answer: Option<PathBuf>,
}

impl Kept {
    /// Stores it as a fixture, under its own name if none is given.
    pub fn store(&self, problem: &Problem, name: Option<&str>) -> Result<()> {
        let input = text::read(&self.input)?;
        let answer = self.answer.as_deref().map(text::read).transpose()?;
        let offer =
            Offer { name: name.or(Some(&self.name)), input: &input, answer: answer.as_deref() };
        match Store::open(&problem.fixtures, problem.answers())?.add(&offer)? {
            Stored::Added(files) => {
                manifest::expect_fixtures(problem)?;
                ui::note(format!("saved as {}", ui::case_files(&files)));
            }
            Stored::Known(other) => ui::note(format!("not saved: it is the fixture {other}")),
            Stored::Contradicts(other) => ui::warning(format!(
                "not saved: the fixture {other} has this input with another answer; is the reference right?"
            )),
        }
        Ok(())
    }
}

impl Session<'_> {
    /// The words of this call that say what is searched, and with what.
    pub fn words(&self) -> Vec<OsString> {
        let options = self.options;
        let mut words = vec!["stress".into(), self.problem.name.as_str().into()];
        if options.max {
            words.push("--max".into());
        }
        for (flag, files) in [
            ("--generator", &options.generators[..]),
            ("--reference", options.reference.as_slice()),
            ("--validator", options.validator.as_slice()),
        ] {
            words.extend(files.iter().flat_map(|file| [flag.into(), file.into()]));
        }
        words
    }

    /// Says first if there is a failing input at hand already.
    pub fn try_fixtures(&mut self, programs: &Programs) -> Result<()> {
        let cases = cases::find_if_present(&self.problem.fixtures, Answers::Optional)?;
        let solution = Built::Program(programs.solution.clone());
        let mut entries = [Entry::new(self.workspace, self.problem.clone(), cases, solution)?];
        batch::judge(&mut entries, &mut Runner::crew(crew::cores()), true, &|| {})?;
        let [Entry { cases, runs, .. }] = entries;
        let Some((case, run)) =
            cases.into_iter().zip(runs).find(|(_, run)| run.verdict() != Verdict::AC)
        else {
            return Ok(());
        };
        if !self.options.json {
            let name = &self.problem.name;
            let verify = hint::command(["verify", name, "--case", &case.name]);
            let (verdict, fixture) = (ui::verdict(run.verdict()), text::escape(&case.name));
            ui::print(format!("{verdict} {name} on its fixture {fixture} already"));
            ui::print(format!("  see it: {}\n", hint::with_program(verify, &self.options.program)));
        }
        self.failed_fixture = Some(case);
        Ok(())
    }

    /// A fault of the search, with what to do about it.
    pub fn advise(&self, fault: Fault) -> anyhow::Error {
        match fault {
            Fault::OtherVersion => {
                anyhow!("{fault}. Upgrade both:\n  {}", hint::upgrade().join("\n  "))
            }
            _ => fault.into(),
        }
    }

    /// Looks for a panic behind a finding, and shows it. After Ctrl-C the finding goes without.
    pub fn diagnose(&self, worker: &mut impl Parts, finding: &mut Finding) -> Result<()> {
        if finding.run.panic.is_some() {
            return Ok(());
        }
        let look = || worker.diagnose(&finding.input, finding.run.look());
        match ui::busy("running with overflow checks", look) {
            Ok(panic) => finding.run.panic = panic,
            Err(_) if cancel::requested() => {}
            Err(fault) => return Err(fault.into()),
        }
        if let Some(panic) = &finding.run.panic
            && !self.options.json
            && !text::decode(&finding.run.stderr).contains(&panic.place)
        {
            ui::print(ui::panic(panic));
        }
        Ok(())
    }

    pub fn write(&self, finding: &Finding) -> Result<Kept> {
        let name =
            format!("found-{:08x}", text::hash((&finding.input, finding.answer.text())) as u32);
        let folder = self.workspace.own_folder().join("findings");
        let write = |ending: &str, contents: &[u8]| {
            let file = folder.join(format!("{}-{name}.{ending}", self.problem.name));
            let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&file, contents));
            written.with_context(|| format!("cannot write {}", file.display())).map(|()| file)
        };
        let input = write("in", &finding.input)?;
        // As a fixture, an output that a checker has refused needs an answer, if only an empty one.
        let is_refused = matches!(finding.run.verdict(), Verdict::WA | Verdict::PE);
        let needs_one = is_refused && self.problem.settings.interactor.is_none();
        let answer = finding.answer.text().or(needs_one.then_some(b""));
        let answer = answer.map(|answer| write("out", answer)).transpose()?;
        Ok(Kept { name, input, answer })
    }

    /// A finding that is too large to read: its shape, its file and the start of it.
    pub fn show_large(&self, heading: &str, Finding { input, answer, run }: &Finding, kept: &Kept) {
        let (verdict, name) = (ui::verdict(run.verdict()), &self.problem.name);
        ui::print(format!("{verdict} {name} {}", text::escape(heading)));
        let file =
            format!("input: {} ({})", text::escape(ui::path(&kept.input)), ui::size(input.len()));
        ui::print(ui::section(&file, &glimpse(input)));
        ui::print(ui::reason(run));
        if answer.text().is_some() && matches!(run.verdict(), Verdict::WA | Verdict::PE) {
            ui::print("  the reference could be the wrong one: does it overflow on large inputs?");
        }
    }

    /// Prints these objects as one, with what every search says of itself.
    pub fn json(&self, objects: [Value; 2]) {
        let own = json!({
            "seed": self.seed,
            "failed_fixture": self.failed_fixture.as_ref().map(|case| &case.name),
            "interrupted": cancel::requested(),
        });
        let fields = objects.iter().chain([&own]).filter_map(Value::as_object).flatten();
        ui::json(&BTreeMap::from_iter(fields));
    }

    /// Stores a finding if that was asked for, and otherwise says how to.
    pub fn offer(&self, kept: &Kept) -> Result<()> {
        if let Some(name) = &self.options.save {
            return kept.store(self.problem, Some(name));
        }
        if let Some(case) = &self.failed_fixture
            && text::fingerprint(&text::read(&case.input)?)
                == text::fingerprint(&text::read(&kept.input)?)
        {
            ui::note(format!("that is the fixture {}", text::escape(&case.name)));
            return Ok(());
        }
        let is_limits_case = kept.answer.is_none() && self.problem.settings.interactor.is_none();
        let name = format!("{}{}", kept.name, if is_limits_case { LIMITS_ONLY } else { "" });
        let mut words =
            ["add", &self.problem.name, "--name", &name, "--input"].map(String::from).to_vec();
        words.push(ui::path(&kept.input));
        words.extend(kept.answer.iter().flat_map(|answer| ["--answer".into(), ui::path(answer)]));
        // `watch` has a key for it.
        if !self.options.json && !ui::is_diverted() {
            ui::print(format!("  keep it: {}", hint::command(words)));
        }
        Ok(())
    }

    /// The command that shrinks a finding further, for longer.
    pub fn go_on(&self, kept: &Kept) -> String {
        let mut words = self.words();
        words.extend(["--input", &ui::path(&kept.input), "--runs", "1"].map(OsString::from));
        hint::with_program(hint::command(words), &self.options.program)
    }
}

/// The starts of the first lines.
fn glimpse(input: &[u8]) -> String {
    const LINES: usize = 3;
    const WIDTH: usize = 72;
    let mut lines = text::trimmed_lines(input);
    let start = |line: &[u8]| {
        let head = text::escape(&line[..line.len().min(WIDTH)]);
        if line.len() > WIDTH { head + "..." } else { head }
    };
    let shown = lines.by_ref().take(LINES).map(start).join("\n");
    if lines.next().is_some() { shown + "\n..." } else { shown }
}
