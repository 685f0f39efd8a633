//! Chooses and builds the programs of a search: a model, outside ones, or any mix.

use crate::grade::{self, Grader};
use crate::problem::{Problem, Workspace, is_source};
use crate::program::{self, Named, Program};
use crate::run::{Limits, crew};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use std::path::PathBuf;

/// What the caller has chosen. It overrides the settings, as those override the model.
#[derive(Default)]
pub struct Choices {
    pub generators: Vec<Named>,
    pub validator: Option<Named>,
    pub reference: Option<Named>,
    /// Whether the search is for the worst case, which needs no answers.
    pub for_cost: bool,
}

#[derive(Clone)]
pub enum Supplier {
    Model(Program),
    Outside(Program),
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
    pub fixed: Vec<Fixed>,
    pub generators: Vec<Supplier>,
    pub validator: Option<Supplier>,
    pub reference: Option<Supplier>,
    pub solution: Program,
    pub limits: Limits,
    pub grader: Grader,
}

impl Fixed {
    /// The files in the folder that the setting `inputs` names. A source file is run for its output.
    fn of(workspace: &Workspace, problem: &Problem) -> Result<Vec<Self>> {
        let Some(folder) = problem.settings.inputs.as_ref().map(|it| problem.folder.join(it))
        else {
            return Ok(Vec::new());
        };
        ensure!(folder.is_dir(), "`inputs` names {}, which is not a folder", folder.display());
        let files = program::files_under(&folder).sorted().collect_vec();
        crew::all(&mut vec![(); crew::cores()], &files, |(), file| {
            if !is_source(file) {
                return Ok(Fixed::File(file.clone()));
            }
            let inner = file.strip_prefix(&problem.folder).unwrap_or(file).display().to_string();
            let named = Named::in_setting(problem, &[inner]);
            named.program(workspace, problem, "generator").map(Fixed::PrintedBy)
        })
    }
}

impl Programs {
    /// `model` builds the model, if there is one, and is called only if a part is left to it.
    pub fn new(
        workspace: &Workspace,
        problem: &Problem,
        choices: &Choices,
        solution: Program,
        model: impl FnOnce() -> Result<Option<Program>>,
    ) -> Result<Self> {
        let grader = Grader::new(workspace, problem)?;
        if let Some(fault) = grader.fault() {
            bail!("{fault}");
        }
        let (settings, named) =
            (&problem.settings, |words: &Vec<String>| Named::in_setting(problem, words));
        let needs_answers = !choices.for_cost && !grader.is_interactive();
        let generators = match &choices.generators[..] {
            [] => settings.generator.iter().map(named).collect(),
            chosen => chosen.to_vec(),
        };
        let validator = choices.validator.clone().or(settings.validator.as_ref().map(named));
        let reference = choices.reference.clone().or(settings.reference.as_ref().map(named));
        let reference = reference.filter(|_| needs_answers);

        let roles = generators.into_iter().map(|it| ("generator", it));
        let roles = roles
            .chain(validator.map(|it| ("validator", it)))
            .chain(reference.map(|it| ("reference", it)))
            .collect_vec();
        let built = crew::all(&mut vec![(); crew::cores()], &roles, |(), (role, named)| {
            Ok((*role, Supplier::Outside(named.program(workspace, problem, role)?)))
        })?;
        let mut built = built.into_iter().into_group_map();
        let mut take = |role| built.remove(role).unwrap_or_default();
        let (mut generators, validator, reference) =
            (take("generator"), take("validator").pop(), take("reference").pop());

        // A parser knows the statement's limits, which a generator in the settings may stay far below.
        let wants_shapes = choices.for_cost && choices.generators.is_empty();
        let model_generates = generators.is_empty() || wants_shapes;
        let is_wanted =
            model_generates || validator.is_none() || needs_answers && reference.is_none();
        let model = if is_wanted { model()?.map(Supplier::Model) } else { None };
        generators.extend(model.clone().filter(|_| model_generates));
        Ok(Programs {
            fixed: Fixed::of(workspace, problem)?,
            generators,
            validator: validator.or(model.clone()),
            reference: reference.or(model).filter(|_| needs_answers),
            solution,
            limits: grade::limits(problem),
            grader: grader.against_reference(),
        })
    }
}
