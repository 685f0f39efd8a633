//! `cargo judge stress`: the model leads the search, and this runs the program for it.

mod model;
mod report;

use self::model::ModelProcess;
use crate::cargo::Build;
use crate::cli::Stress;
use crate::run::{Run, Runner};
use crate::workspace::Workspace;
use crate::{Status, fixtures, ui};
use anyhow::{Result, anyhow, bail, ensure};
use problem_kit::stress::protocol::Message;
use problem_kit::{Problem, Verdict};
use std::ffi::OsString;
use std::io::{Seek, Write};

struct Counterexample {
    input: String,
    expected: String,
    run: Run,
}

pub fn has_model(package: &cargo_metadata::Package) -> bool {
    package.targets.iter().any(|target| target.is_test() && target.name == "model")
}

pub fn run(workspace: &Workspace, arguments: &Stress) -> Result<Status> {
    let problem = workspace.problem(&arguments.problem)?;
    let (name, package) = (&problem.name, workspace.package(&problem.name)?);

    ensure!(
        has_model(package),
        "{name} has no model: add one with `cargo judge new {name} --model`"
    );
    if let Some(case) = &arguments.save {
        fixtures::check_free(&problem.fixtures, case)?;
    }
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..).into());
    ui::note(format!("seed {seed}"));

    let mut program = arguments.program.clone();
    if program.is_empty() {
        match Build::solution(workspace, package)?.1 {
            Ok(binary) => program.push(binary.into()),
            Err(messages) => {
                ui::error(&anyhow!("CE: {name} does not compile:\n{messages}"));
                return Ok(Status::Failed);
            }
        }
    }
    let model = Build::new(workspace, &[package], &["--profile=test", "--test=model"])?
        .executable(package, "model");
    let model =
        model.map_err(|messages| anyhow!("the model of {name} does not compile:\n{messages}"))?;
    let model = ModelProcess::start(&model, &problem.folder, seed, arguments.runs.get())?;
    let (runs, found) = serve(model, &problem, &program, arguments.runs.get())?;

    report::print(&problem, arguments, seed, runs, found.as_ref());
    if let (Some(case), Some(found)) = (&arguments.save, &found) {
        fixtures::add(&problem.fixtures, case, found.input.as_bytes(), found.expected.as_bytes())?;
        ui::note(format!("saved as {}.in and .out", ui::path(&problem.fixtures.join(case))));
    }
    Ok(found.map_or(Status::Passed, |_| Status::Failed))
}

/// Judges what the model asks for. Gives the number of runs before shrinking, and the finding.
fn serve(
    mut model: ModelProcess,
    problem: &Problem,
    program: &[OsString],
    planned: usize,
) -> Result<(usize, Option<Counterexample>)> {
    let (mut runner, mut file) = (Runner::start(1)?, tempfile::NamedTempFile::new()?);
    let (mut runs, mut input) = (0, String::new());
    let mut found: Option<Counterexample> = None;
    let mut bar = ui::progress("testing", planned);
    loop {
        match model.next(&input)? {
            Message::Input(next) => {
                input = next;
                if found.is_none() {
                    runs += 1;
                    bar.inc(1);
                }
            }
            Message::Judge(expected) => {
                file.rewind()?;
                file.write_all(input.as_bytes())?;
                file.as_file().set_len(input.len() as u64)?;
                let run = runner.judge(problem, program, file.path(), expected.as_bytes())?;
                ensure!(run.verdict() != Verdict::JE, "{}\ninput:\n{input}", run.judgement.reason);
                model.tell(run.verdict())?;
                // Shrinking goes on from each input that fails as the first did.
                if run.verdict() != Verdict::AC
                    && found.as_ref().is_none_or(|first| first.run.verdict() == run.verdict())
                {
                    if found.is_none() {
                        bar.finish_and_clear();
                        bar = ui::spinner("shrinking");
                    }
                    found = Some(Counterexample { input: input.clone(), expected, run });
                }
            }
            Message::Done(Err(fault)) => bail!(model.explain(&fault)),
            Message::Done(Ok(())) => return Ok((runs, found)),
        }
    }
}
