//! Runs a solution on one input, and judges the run by its problem's settings.

use super::compare::compare;
use super::interaction;
use super::panic::Panic;
use super::protocol::{self, Files, KATTIS_MESSAGE};
use super::verdict::{Judgement, Verdict};
use crate::problem::{Problem, Protocol, Settings, Workspace};
use crate::program::{self, Named, Program};
use crate::run::{Ending, Finished, Launch, Limits, Outcome, Runner, cancel};
use crate::text;
use anyhow::Result;
use std::fs;
use std::path::Path;
use std::time::Duration;

/// How long a checker may take.
pub const CHECKER_TIME: Duration = Duration::from_secs(10);

/// One judged run.
#[derive(Clone)]
pub struct Run {
    pub judgement: Judgement,
    pub outcome: Outcome,
    /// All of it if the program ended well, otherwise its start.
    pub stdout: Vec<u8>,
    /// Its end.
    pub stderr: Vec<u8>,
    /// What a build with checks makes of the same input, once somebody has asked.
    pub panic: Option<Panic>,
}

impl Run {
    pub fn new(judgement: Judgement, Finished { outcome, stdout, stderr }: Finished) -> Self {
        Run { judgement, outcome, stdout, stderr, panic: None }
    }

    /// A verdict that took no process.
    pub fn unrun(verdict: Verdict, reason: &str) -> Self {
        Run::new(Judgement::new(verdict, text::escape_lines(reason)), Finished::default())
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }
}

/// A problem's limits, as its judge would set them.
pub fn limits(settings: &Settings) -> Limits {
    let (cpu, memory) =
        (Duration::from_millis(settings.time_limit_ms.into()), settings.memory_bytes());
    Limits { cpu, wall: 2 * cpu + Duration::from_secs(1), memory, stack: memory }
}

/// The verdict on a process, unless it ended well.
pub fn failure(ending: &Ending) -> Option<Judgement> {
    let verdict = match ending {
        Ending::Exit(0) => return None,
        Ending::Exit(_) | Ending::Signal(_) | Ending::Dismissed => Verdict::RE,
        Ending::Cpu | Ending::Wall => Verdict::TLE,
        Ending::Memory => Verdict::MLE,
        Ending::Output => Verdict::OLE,
    };
    Some(Judgement::new(verdict, ending.to_string()))
}

#[derive(Clone)]
pub struct Grader {
    settings: Settings,
    output_limit: Option<usize>,
    checker: Option<Program>,
    interactor: Option<Program>,
    /// Why one of those two could not be built. Then every verdict is JE.
    fault: Option<String>,
}

impl Grader {
    /// Builds the problem's checker and interactor, if it has them.
    pub fn new(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let (settings, mut fault) = (problem.settings.clone(), None);
        let mut build = |role, words: &Option<Vec<String>>| {
            let named = Named::in_setting(problem, words.as_ref()?);
            let built = program::build(workspace, problem, role, &named);
            built.map_err(|error| fault = Some(format!("{error:#}"))).ok()
        };
        let checker = build("checker", &settings.checker);
        let interactor = build("interactor", &settings.interactor);
        cancel::check()?;
        let output_limit = problem.judge().and_then(|judge| judge.output_limit);
        Ok(Grader { settings, output_limit, checker, interactor, fault })
    }

    /// Runs a build with checks on an input that has failed, to see whether it panics, and where.
    pub fn diagnose(
        &self,
        runner: &mut Runner,
        checked: &Program,
        problem: &Problem,
        input: &Path,
    ) -> Result<Option<Panic>> {
        let usual = limits(&self.settings);
        // A backtrace takes memory and a moment, but a solution that is too slow is not waited for.
        let limits = Limits { cpu: usual.wall, wall: usual.wall, ..usual.eased() };
        let run = self.run(runner, (&checked.clone().with_backtrace(), limits), input, None)?;
        Ok(Panic::find(&run.stderr, problem))
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub fn is_interactive(&self) -> bool {
        self.settings.interactor.is_some()
    }

    /// With no answer and no interactor, only time, memory and crashes are judged.
    pub fn run(
        &self,
        runner: &mut Runner,
        (solution, limits): (&Program, Limits),
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Run> {
        if let Some(fault) = &self.fault {
            return Ok(Run::unrun(Verdict::JE, fault));
        }
        if let Some(interactor) = &self.interactor {
            return self.interact(runner, (solution, limits), interactor, input, answer);
        }
        let finished = runner.run(solution.launch(limits).input(input))?;
        let judgement = match (failure(&finished.outcome.ending), answer) {
            (Some(failure), _) => failure,
            (None, Some(answer)) => self.check(runner, input, &finished.stdout, answer)?,
            (None, None) => Judgement::new(Verdict::AC, ""),
        };
        Ok(Run::new(judgement, finished))
    }

    /// Judges the output of a program that has ended well.
    pub fn check(
        &self,
        runner: &mut Runner,
        input: &Path,
        output: &[u8],
        answer: &[u8],
    ) -> Result<Judgement> {
        if let Some(fault) = &self.fault {
            return Ok(Run::unrun(Verdict::JE, fault).judgement);
        }
        // A problem whose own answer is longer must have a higher limit.
        if let Some(limit) =
            self.output_limit.filter(|limit| (answer.len()..output.len()).contains(limit))
        {
            let reason = format!("more than this judge's {} MiB of output", limit >> 20);
            return Ok(Judgement::new(Verdict::OLE, reason));
        }
        let Some(checker) = &self.checker else {
            return Ok(compare(&self.settings, output, answer));
        };
        let copies = Files::copy(runner, input, output, answer)?;
        let protocol = self.settings.protocol;
        let mut launch = self.call(checker, CHECKER_TIME, &copies);
        if protocol == Protocol::Kattis {
            launch = launch.input(&copies.output);
        }
        match runner.run(launch) {
            Ok(said) => {
                Ok(protocol::ruling(protocol, "checker", &copies.with_message(said), output))
            }
            Err(error) => cancel::check().map(|()| broke("checker", &error)),
        }
    }

    /// A checker or an interactor, with the arguments that its protocol and the settings give it.
    fn call(&self, program: &Program, time: Duration, copies: &Files) -> Launch {
        let files = protocol::arguments(self.settings.protocol, copies);
        program.launch(Limits::generous(time)).args(files).args(&self.settings.protocol_args)
    }

    fn interact(
        &self,
        runner: &mut Runner,
        (solution, limits): (&Program, Limits),
        interactor: &Program,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Run> {
        let (protocol, answer) = (self.settings.protocol, answer.unwrap_or_default());
        let copies = Files::copy(runner, input, b"", answer)?;
        // Its share of a long dialogue may well be slower than the solution's.
        let interactor = self.call(interactor, CHECKER_TIME.max(2 * limits.cpu), &copies);
        let (finished, mut talk) =
            runner.join(solution.launch(limits), interactor, protocol::acceptance(protocol))?;
        talk.interactor = copies.with_message(talk.interactor);

        let mut own = failure(&finished.outcome.ending);
        let both_wait = finished.outcome.ending == Ending::Wall
            && talk.interactor.outcome.ending == Ending::Dismissed;
        if let Some(own) = own.as_mut().filter(|_| both_wait) {
            own.reason = "both sides are waiting: flush the output after each question".into();
        }
        let mut judgement = interaction::judgement(protocol, own, &talk);
        if judgement.verdict == Verdict::AC && self.checker.is_some() {
            judgement = self.check(runner, input, &text::read(&copies.output)?, answer)?;
        }
        Ok(Run::new(judgement, finished))
    }
}

fn broke(role: &str, error: &anyhow::Error) -> Judgement {
    Run::unrun(Verdict::JE, &format!("the {role} broke: {error:#}")).judgement
}

impl Files {
    /// A checker or an interactor gets copies, so that it cannot harm a fixture.
    fn copy(runner: &mut Runner, input: &Path, output: &[u8], answer: &[u8]) -> Result<Self> {
        // Kattis promises that the folder's name ends in a slash.
        let feedback = runner.folder()?.join("feedback").join("");
        let _ = fs::remove_dir_all(&feedback);
        fs::create_dir(&feedback)?;
        Ok(Files {
            input: runner.file("input", &text::tidy(&text::read(input)?))?,
            output: runner.file("output", output)?,
            answer: runner.file("answer", &text::tidy(answer))?,
            feedback,
        })
    }

    fn with_message(&self, mut said: Finished) -> Finished {
        said.stderr.extend(fs::read(self.feedback.join(KATTIS_MESSAGE)).unwrap_or_default());
        said
    }
}
