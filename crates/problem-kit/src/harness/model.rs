//! Checks a problem's fixtures and its solution against its model.

use super::{process, trial};
use crate::cases::Case;
use crate::model::{Mistake, Model};
use crate::stress::{self, Subject, guarded, protocol};
use crate::{Judgement, Problem, Verdict, text};
use anyhow::{Context, Result, bail, ensure};
use libtest_mimic::Trial;
use std::path::PathBuf;
use std::process::ExitCode;

/// The stress run of `cargo test` is short, and always the same.
const SEED: u64 = 1;
const RUNS: usize = 200;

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
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.first().is_some_and(|first| first == protocol::ARGUMENT) {
        let served = protocol::serve::<M>(&arguments[1..]);
        return served.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    super::run(trials::<M>(binary.into()))
}

fn trials<M: Model>(binary: PathBuf) -> Result<Vec<Trial>> {
    // The trials need these until the process ends.
    let problem: &Problem = Box::leak(Box::new(super::this_problem()?));
    let cases: &[Case] = problem.cases()?.leak();
    let mut trials = Vec::new();
    for case in cases {
        trials.push(trial(format!("limits::{}", case.name), || read::<M>(case).map(drop)));
        trials.push(trial(format!("brute_force::{}", case.name), || agrees::<M>(problem, case)));
    }
    for mistake in M::MISTAKES {
        trials.push(trial(format!("caught::{}", mistake.0), || caught(problem, cases, mistake)));
    }
    trials.push(trial("stress", || match stress::search::<M>(SEED, RUNS, &mut Solution { problem, binary })? {
        None => Ok(()),
        Some(finding) => bail!(
            "{} on this input:\n{}expected:\n{}`cargo judge stress {} --seed {SEED} --runs {RUNS}` shows more",
            finding.verdict, finding.input, finding.expected, problem.name
        ),
    }));
    Ok(trials)
}

fn read<M: Model>(case: &Case) -> Result<M> {
    let input = text::tidy(&text::read(&case.input)?);
    let model = M::read(&String::from_utf8_lossy(&input));
    model.with_context(|| format!("{} breaks the limits", case.input.display()))
}

fn judge(problem: &Problem, case: &Case, mut output: String) -> Result<Judgement> {
    stress::end_line(&mut output);
    let judgement =
        process::judge(problem, &case.input, output.as_bytes(), &text::read(&case.answer)?)?;
    ensure!(judgement.verdict != Verdict::JE, judgement.reason);
    Ok(judgement)
}

fn agrees<M: Model>(problem: &Problem, case: &Case) -> Result<()> {
    let Judgement { verdict, reason } = judge(problem, case, read::<M>(case)?.brute_force())?;
    ensure!(
        verdict == Verdict::AC,
        "the brute force gets {verdict} against {}: {reason}",
        case.answer.display()
    );
    Ok(())
}

/// A mistake that panics on a fixture is caught by it, as a judge would catch it.
fn caught<M: Model>(problem: &Problem, cases: &[Case], &(_, mistake): &Mistake<M>) -> Result<()> {
    for case in cases {
        let model = read::<M>(case)?;
        match guarded("mistake", "", || mistake(&model)) {
            Ok(output) if judge(problem, case, output.clone())?.verdict == Verdict::AC => {}
            _ => return Ok(()),
        }
    }
    let by_tokens = problem.settings.checker.is_none() && problem.settings.tolerance.is_none();
    let search = || stress::search::<M>(SEED, 25 * RUNS, &mut { mistake });
    match if by_tokens { search()? } else { None } {
        Some(found) => bail!(
            "no fixture catches this mistake; this one would:\n{}answer:\n{}",
            found.input,
            found.expected
        ),
        None => bail!("no fixture catches this mistake"),
    }
}

struct Solution {
    problem: &'static Problem,
    binary: PathBuf,
}

impl Subject for Solution {
    fn judge(&mut self, input: &str, expected: &str) -> Result<Verdict> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, input)?;
        let run = process::run_solution(self.problem, &self.binary, file.path());
        let output = run.with_context(|| format!("the solution failed on this input:\n{input}"))?;
        if !output.status.success() {
            return Ok(Verdict::RE);
        }
        let judgement =
            process::judge(self.problem, file.path(), &output.stdout, expected.as_bytes())?;
        ensure!(judgement.verdict != Verdict::JE, judgement.reason);
        Ok(judgement.verdict)
    }
}
