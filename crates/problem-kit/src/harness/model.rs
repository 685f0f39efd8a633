//! Checks a problem's fixtures and its solution against its model.

use super::suite::{self, Suite, trial};
use crate::model::serve::{self, guarded};
use crate::model::{Mistake, Model};
use crate::stress;
use anyhow::{Context, Result, bail, ensure};
use judge_core::grade::{Judgement, Verdict, protocol};
use judge_core::problem::Case;
use judge_core::program::Program;
use judge_core::run::{Runner, crew, helper};
use judge_core::text;
use judge_search::request::{self, Reply, Request};
use judge_search::{Choices, Fault, Plan, Programs, Worker};
use libtest_mimic::Trial;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

/// The stress run of `cargo test` is short, and always the same.
const SEED: u64 = 1;
const RUNS: usize = 200;
const RUNS_FOR_A_MISTAKE: usize = 5000;

const NO_BRUTE_FORCE: Option<&str> = Some("the model has no brute force");

/// The `main` of a problem's `tests/model/main.rs`. It makes these tests:
///
/// | Test | Passes if |
/// |---|---|
/// | `limits::<fixture>` | the model's parser accepts the input |
/// | `brute_force::<fixture>` | the answer agrees with the brute force |
/// | `caught::<mistake>` | the mistake fails on some fixture |
/// | `stress` | a short seeded stress run of the solution finds nothing |
///
/// `binary` is `env!("CARGO_BIN_EXE_<problem>")`, and the target needs `harness = false`.
/// `cargo judge stress` reaches the model through this function too.
pub fn check_model<M: Model>(binary: impl Into<PathBuf>) -> ExitCode {
    helper::serve_if_asked();
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let served = match arguments.split_first() {
        Some((first, [request])) if first == request::ARGUMENT => reply_on_stdout::<M>(request),
        Some((first, [input, output, answer])) if first == protocol::MODEL_CHECK => {
            check_files::<M>([input, output, answer])
        }
        // Running the tests would be no reply, and a slow one.
        Some((first, _)) if first.starts_with(request::ANY_VERSION) => Ok(ExitCode::FAILURE),
        _ => Ok(suite::run(binary.into(), trials::<M>)),
    };
    served.inspect_err(|fault| eprintln!("{fault:#}")).unwrap_or(ExitCode::FAILURE)
}

/// Serves one request of the tool's, whose input is on stdin.
fn reply_on_stdout<M: Model>(request: &str) -> Result<ExitCode> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let reply = serve::reply::<M>(&serde_json::from_str(request)?, &input);
    let mut stdout = io::stdout().lock();
    stdout.write_all(&reply.encode()?)?;
    stdout.flush()?;
    Ok(ExitCode::SUCCESS)
}

/// Serves as the problem's checker.
fn check_files<M: Model>(files: [&String; 3]) -> Result<ExitCode> {
    let read = |file: &String| anyhow::Ok(text::decode(&text::read(file.as_ref())?).into_owned());
    let [input, output, answer] = files.map(read);
    let Some(violation) = serve::check::<M>(&input?, &output?, &answer?)? else {
        return Ok(protocol::MODEL_ACCEPTS.into());
    };
    eprintln!("{violation}");
    Ok(protocol::MODEL_REJECTS.into())
}

fn trials<M: Model>(suite: &Arc<Suite>) -> Vec<Trial> {
    let mut trials = Vec::new();
    for (index, case) in suite.cases.iter().enumerate() {
        trials.push(trial(format!("limits::{}", case.name), suite, move |suite| {
            read::<M>(&suite.cases[index]).map(|_| None)
        }));
        if case.answer.is_some() && !suite.grader.is_interactive() {
            trials.push(trial(format!("brute_force::{}", case.name), suite, move |suite| {
                agrees::<M>(suite, &suite.cases[index])
            }));
        }
    }
    for mistake @ (name, _) in M::MISTAKES {
        trials.push(trial(format!("caught::{name}"), suite, |suite| {
            caught(suite, mistake).map(|()| None)
        }));
    }
    trials.push(trial("stress", suite, stress_solution));
    trials
}

fn read<M: Model>(case: &Case) -> Result<M> {
    let model = M::read(&text::read_tidy(&case.input)?);
    model.with_context(|| format!("{} breaks the limits", case.input.display()))
}

fn judge(suite: &Suite, case: &Case, output: &[u8]) -> Result<Judgement> {
    let answer = text::read(case.answer.as_deref().context("the case has no answer")?)?;
    let judgement = suite.grader.check(&mut Runner::default(), &case.input, output, &answer)?;
    ensure!(judgement.verdict != Verdict::JE, judgement.reason);
    Ok(judgement)
}

fn agrees<M: Model>(suite: &Suite, case: &Case) -> Result<Option<&'static str>> {
    let output = match serve::reply::<M>(&Request::Answer, &text::tidy(&text::read(&case.input)?)) {
        Reply::Fault(Fault::NoReference) => return Ok(NO_BRUTE_FORCE),
        reply => reply.into_text()?,
    };
    let Judgement { verdict, reason, .. } = judge(suite, case, &output)?;
    ensure!(
        verdict == Verdict::AC,
        "the brute force gets {verdict} on {}: {reason}",
        case.input.display()
    );
    Ok(None)
}

/// A mistake that panics on a fixture is caught by it, as a judge would catch it.
fn caught<M: Model>(suite: &Suite, &(_, mistake): &Mistake<M>) -> Result<()> {
    for case in suite.cases.iter().filter(|case| case.answer.is_some()) {
        let model = read::<M>(case)?;
        match guarded("mistake", || serve::with_line_end(mistake(&model))) {
            Ok(output) if judge(suite, case, output.as_bytes())?.verdict == Verdict::AC => {}
            _ => return Ok(()),
        }
    }
    let settings = &suite.problem.settings;
    let by_tokens = settings.checker.is_none() && !settings.is_tolerant() && !settings.ignore_case;
    let found = by_tokens.then(|| stress::search::<M>(SEED, RUNS_FOR_A_MISTAKE, &mut { mistake }));
    match found.transpose().context("no fixture catches this mistake")?.flatten() {
        Some(found) => bail!(
            "no fixture catches this mistake; this one would:\n{}answer:\n{}",
            found.input,
            found.expected
        ),
        None => bail!("no fixture catches this mistake"),
    }
}

/// The search of `cargo judge stress`, on the test's own build of the solution.
fn stress_solution(suite: &Suite) -> Result<Option<&'static str>> {
    let Suite { workspace, problem, .. } = suite;
    let model = Some(Program::binary(std::env::current_exe()?));
    let solution = suite.solution.clone();
    let mut programs = Programs::new(workspace, problem, &Choices::default(), solution, model)?;
    programs.limits = suite.limits();
    let plan = Plan { seed: SEED, runs: RUNS, large_runs: 0, search_time: None, shrink_time: None };
    if !programs.checks_answers() {
        return Ok(NO_BRUTE_FORCE);
    }
    let report = judge_search::hunt(&mut Worker::crew(&programs, crew::cores()), &plan, &|_| {})?;
    let Some((finding, _)) = report.finding else {
        return Ok(None);
    };
    bail!(
        "{} on this input:\n{}\nexpected:\n{}\n`cargo judge stress {} --seed {SEED}` shows more",
        finding.run.verdict(),
        text::excerpt(&finding.input),
        text::excerpt(finding.answer.text().unwrap_or_default()),
        problem.name
    )
}
