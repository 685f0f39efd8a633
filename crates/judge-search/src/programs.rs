//! Chooses and builds the programs of a search.
//!
//! Each part comes from a flag, or else a setting, or else the model, or else a file that is named for it.

use crate::fault::Fault;
use crate::request::{Reply, Request};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use judge_core::grade::{self, Grader};
use judge_core::problem::cases::{self, Answers};
use judge_core::problem::{Case, Problem, Workspace, is_source};
use judge_core::program::{self, Named, Program};
use judge_core::run::{Limits, Runner, crew};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Generator,
    Validator,
    Reference,
}

impl Part {
    pub const ALL: [Part; 3] = [Part::Generator, Part::Validator, Part::Reference];

    /// An interactor needs no answers.
    fn needed(problem: &Problem) -> impl Iterator<Item = Part> {
        let needs_answers = problem.settings.interactor.is_none();
        Part::ALL.into_iter().filter(move |&part| part != Part::Reference || needs_answers)
    }

    pub fn name(self) -> &'static str {
        match self {
            Part::Generator => "generator",
            Part::Validator => "validator",
            Part::Reference => "reference",
        }
    }

    /// The source files in the crate's folder or its `src/bin` that are named for it, as `brute.rs` is.
    /// Cargo warns if two crates have binaries of one name, so `boj1000-brute.rs` is too.
    pub fn files(self, problem: &Problem) -> Vec<PathBuf> {
        let stems: &[&str] = match self {
            Part::Generator => &["gen", "generator"],
            Part::Validator => &["validator"],
            Part::Reference => &["brute", "reference"],
        };
        let folders = [problem.folder.clone(), problem.folder.join("src").join("bin")];
        let entries = folders.iter().flat_map(|folder| folder.read_dir()).flatten().flatten();
        let prefix = format!("{}-", problem.name);
        let is_named = |file: &Path| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            stems.contains(&stem.strip_prefix(&prefix).unwrap_or(&stem))
        };
        let files = entries.map(|entry| entry.path());
        files.filter(|file| is_source(file) && is_named(file)).sorted().collect()
    }
}

/// What the caller has chosen.
#[derive(Default)]
pub struct Choices {
    pub generators: Vec<Named>,
    pub validator: Option<Named>,
    pub reference: Option<Named>,
    /// An input to try before all others.
    pub input: Option<PathBuf>,
    /// Whether the search is for the worst case.
    pub for_cost: bool,
    /// Files that are named for a part, and are not to be taken for it.
    pub passed_over: Vec<PathBuf>,
}

impl Choices {
    /// The programs that a flag or a setting names for a part.
    pub fn named(&self, part: Part, problem: &Problem) -> Vec<Named> {
        let settings = &problem.settings;
        let (chosen, set) = match part {
            Part::Generator => (&self.generators[..], &settings.generator[..]),
            Part::Validator => (self.validator.as_slice(), settings.validator.as_slice()),
            Part::Reference => (self.reference.as_slice(), settings.reference.as_slice()),
        };
        match chosen {
            [] => set.iter().map(|words| Named::in_setting(problem, words)).collect(),
            chosen => chosen.to_vec(),
        }
    }

    /// The files that stand in for the parts that nothing else supplies. A model may lack a brute force,
    /// so a reference is looked for even then.
    pub fn found(&self, problem: &Problem) -> Result<Vec<Found>> {
        let mut found = Vec::new();
        let is_open = |&part: &Part| part == Part::Reference || problem.model().is_none();
        let is_unnamed = |&part: &Part| self.named(part, problem).is_empty();
        for part in Part::needed(problem).filter(is_open).filter(is_unnamed) {
            let mut files = part.files(problem);
            files.retain(|file| !self.passed_over.contains(file));
            if let [one, other, ..] = &files[..]
                && part != Part::Generator
            {
                let (one, other, part) = (one.display(), other.display(), part.name());
                bail!("both {one} and {other} could be the {part}: choose with --{part}");
            }
            found.extend(files.into_iter().map(|file| Found { part, file }));
        }
        Ok(found)
    }

    /// The parts that are needed, and that no flag or setting names.
    fn left_to_model(&self, problem: &Problem) -> Vec<Part> {
        // A parser knows the statement's limits, which a generator in the settings may stay far below.
        let wants_shapes = self.for_cost && self.generators.is_empty();
        let is_left = |&part: &Part| {
            self.named(part, problem).is_empty() || part == Part::Generator && wants_shapes
        };
        Part::needed(problem).filter(is_left).collect()
    }

    pub fn uses_model(&self, problem: &Problem) -> bool {
        problem.model().is_some() && !self.left_to_model(problem).is_empty()
    }
}

/// A file that is taken for a part because of its name.
pub struct Found {
    pub part: Part,
    pub file: PathBuf,
}

#[derive(Clone)]
pub enum Supplier {
    Model(Program),
    Outside(Program),
}

impl Supplier {
    pub(crate) fn name_as_reference(&self) -> &str {
        match self {
            Supplier::Model(_) => "the model's brute force",
            Supplier::Outside(program) => &program.name,
        }
    }
}

/// An input that is tried before any is generated.
#[derive(Clone)]
pub enum Fixed {
    File(PathBuf),
    PrintedBy(Program),
}

/// All that a search runs.
#[derive(Clone)]
pub struct Programs {
    pub problem: Problem,
    /// The fixtures, with the smallest input first.
    pub(crate) cases: Vec<Case>,
    pub fixed: Vec<Fixed>,
    pub generators: Vec<Supplier>,
    pub validator: Option<Supplier>,
    pub reference: Option<Supplier>,
    pub solution: Program,
    /// Where the solution's build with overflow checks is made when it is first needed, if it may be.
    pub builds_checked_in: Option<Workspace>,
    pub(crate) checked: OnceLock<Result<Option<Program>, Fault>>,
    pub(crate) reference_was_slow: Arc<AtomicBool>,
    /// Whether the checker judges an output without an answer: a model's does, and the fixtures tell of another.
    pub(crate) checker_needs_no_answer: bool,
    pub limits: Limits,
    pub grader: Grader,
}

impl Fixed {
    /// The files under the folder that the setting `inputs` names. A source file is run for its output.
    fn of(workspace: &Workspace, problem: &Problem) -> Result<Vec<Self>> {
        let Some(folder) = problem.settings.inputs.as_ref().map(|it| problem.folder.join(it))
        else {
            return Ok(Vec::new());
        };
        ensure!(folder.is_dir(), "`inputs` names {}, which is not a folder", folder.display());
        let files = program::files_under(&folder).sorted().collect_vec();
        crew::all(&mut vec![(); crew::cores()], &files, |(), file| match is_source(file) {
            true => in_crate(problem, file)
                .program(workspace, problem, Part::Generator.name())
                .map(Fixed::PrintedBy),
            false => Ok(Fixed::File(file.clone())),
        })
    }
}

fn in_crate(problem: &Problem, file: &Path) -> Named {
    let inner = file.strip_prefix(&problem.folder).unwrap_or(file);
    Named::in_setting(problem, &[inner.display().to_string()])
}

fn greet(model: &Program) -> Result<(), Fault> {
    let launch = model.launch(Limits::generous(Duration::from_secs(10)));
    let finished = Runner::default().run(launch.args(Request::Greet.arguments()))?;
    Reply::decode(&finished.stdout).map(drop).ok_or(Fault::OtherVersion)
}

impl Programs {
    /// Without answers, a search can only find a crash, an overflow or a broken limit.
    pub fn checks_answers(&self) -> bool {
        self.reference.is_some() || self.checker_needs_no_answer || self.grader.is_interactive()
    }

    pub(crate) fn has_checker(&self) -> bool {
        self.problem.settings.checker.is_some() && !self.grader.is_interactive()
    }

    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        choices: &Choices,
        solution: Program,
        model: Option<Program>,
    ) -> Result<Self, Fault> {
        let grader = Grader::new(workspace, problem)?;
        if let Some(fault) = grader.fault() {
            return Err(Fault::broken(fault));
        }
        let left_to_model = choices.left_to_model(problem);
        let model = model.filter(|_| !left_to_model.is_empty());
        model.iter().try_for_each(greet)?;

        let mut outside = Vec::new();
        for part in Part::needed(problem) {
            outside.extend(choices.named(part, problem).into_iter().map(|named| (part, named)));
        }
        let found = choices.found(problem)?;
        outside.extend(found.iter().map(|it| (it.part, in_crate(problem, &it.file))));
        let outside = crew::all(&mut vec![(); crew::cores()], &outside, |(), (part, named)| {
            Ok((*part, Supplier::Outside(named.program(workspace, problem, part.name())?)))
        })?;
        let of_model = left_to_model
            .into_iter()
            .filter_map(|part| Some((part, Supplier::Model(model.clone()?))));
        let mut suppliers = of_model.chain(outside).into_group_map();
        let mut take = |part| suppliers.remove(&part).unwrap_or_default();
        let mut cases = cases::find_if_present(&problem.fixtures, Answers::Optional)?;
        cases.sort_by_cached_key(|case| case.input.metadata().map_or(0, |it| it.len()));
        let chosen = choices.input.iter().cloned().map(Fixed::File);
        let mut programs = Programs {
            problem: problem.clone(),
            cases,
            fixed: chosen.chain(Fixed::of(workspace, problem)?).collect(),
            generators: take(Part::Generator),
            validator: take(Part::Validator).pop(),
            reference: None,
            solution,
            builds_checked_in: None,
            checker_needs_no_answer: problem.is_checked_by_model(),
            checked: Default::default(),
            reference_was_slow: Arc::default(),
            limits: grade::limits(problem),
            grader: grader.against_reference(),
        };
        programs.choose_reference(take(Part::Reference))?;
        Ok(programs)
    }
}
