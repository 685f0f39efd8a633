//! Runs a solution on one input, and judges the run by its problem's settings.

use super::call::Call;
use super::compare::compare;
use super::ending::{excess_output, failure};
use super::panic::Panic;
use super::verdict::{Judgement, Verdict};
use super::{interaction, protocol};
use crate::problem::{Judge, Problem, Protocol, Settings, Workspace};
use crate::program::{self, Named, Program, Sources};
use crate::run::{Finished, Launch, Limits, OUTPUT_LIMIT, Outcome, Runner, cancel};
use crate::text;
use anyhow::{Context, Result};
use std::path::Path;
use std::time::Duration;

/// How long a checker may take.
const CHECKER_TIME: Duration = Duration::from_secs(10);

/// How long a run with checks may take that looks for a panic.
#[derive(Clone, Copy)]
pub enum Look {
    /// The judged run came to an end, so this one will too.
    ToTheEnd,
    /// The judged run went on until a limit stopped it. An overflow behind that mostly comes early.
    Brief,
}

const BRIEF_LOOK: Duration = Duration::from_secs(1);

/// One judged run.
#[derive(Clone)]
pub struct Run {
    pub judgement: Judgement,
    pub outcome: Outcome,
    /// All of it if the program ended well, otherwise its start.
    pub stdout: Vec<u8>,
    /// Whether `stdout` has been emptied, to save memory.
    pub is_output_dropped: bool,
    /// The last bytes of stderr.
    pub stderr: Vec<u8>,
    /// What a build with checks makes of the same input, once somebody has asked.
    pub panic: Option<Panic>,
}

impl Run {
    pub fn new(judgement: Judgement, Finished { outcome, stdout, stderr }: Finished) -> Self {
        Run { judgement, outcome, stdout, is_output_dropped: false, stderr, panic: None }
    }

    /// A verdict that took no process.
    pub fn unrun(verdict: Verdict, reason: &str) -> Self {
        Run::new(Judgement::new(verdict, text::escape_lines(reason)), Finished::default())
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict
    }

    pub fn look(&self) -> Look {
        if self.verdict().is_limit() { Look::Brief } else { Look::ToTheEnd }
    }
}

/// A problem's limits, as its judge would set them.
pub fn limits(problem: &Problem) -> Limits {
    let cpu = Duration::from_millis(problem.settings.time_limit_ms.into());
    let memory = problem.settings.memory_bytes();
    let allowance = problem.judge().map_or(0, |judge| judge.extra_memory);
    Limits {
        cpu,
        wall: 2 * cpu + Duration::from_secs(1),
        memory,
        allowance,
        stack: problem.stack(),
        output: OUTPUT_LIMIT,
        is_confined: problem.judge().is_some_and(|judge| judge.confines),
    }
}

#[derive(Clone)]
pub struct Grader {
    settings: Settings,
    judge: Option<&'static Judge>,
    checker: Option<Program>,
    is_checked_by_model: bool,
    interactor: Option<Program>,
    /// Why one of those two could not be built. Then every verdict is JE.
    fault: Option<String>,
    /// What those two are made from.
    pub sources: Sources,
}

impl Grader {
    /// Builds the problem's checker and interactor, if it has them.
    pub fn new(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let mut grader = Grader {
            settings: problem.settings.clone(),
            judge: problem.judge(),
            checker: None,
            is_checked_by_model: problem.is_checked_by_model(),
            interactor: None,
            fault: None,
            sources: Sources::default(),
        };
        grader.fault = grader.build(workspace, problem).err().map(|error| format!("{error:#}"));
        cancel::check().map(|()| grader)
    }

    /// The sources of a program that does not compile are noted too, so that `watch` sees it mended.
    fn build(&mut self, workspace: &Workspace, problem: &Problem) -> Result<()> {
        let mut build = |role, words: &Vec<String>| {
            let named = Named::in_setting(problem, words);
            self.sources.merge(&named.sources());
            let built = named.build(workspace, problem, role)?;
            self.sources.merge(built.sources());
            named.compiled(built, role)
        };
        let Settings { checker, interactor, .. } = &problem.settings;
        self.interactor = interactor.as_ref().map(|it| build("interactor", it)).transpose()?;
        if self.is_checked_by_model {
            self.sources.add(problem.model().map(|target| target.src_path.clone().into()));
            let lack = "its checker is \"model\", and it has no model in tests/model/main.rs";
            let model = program::model(workspace, problem)?.context(lack)?;
            self.sources.merge(&self.checker.insert(model).sources);
        } else {
            self.checker = checker.as_ref().map(|it| build("checker", it)).transpose()?;
        }
        Ok(())
    }

    /// The same, for answers that come from the problem's reference and not from its statement.
    pub fn against_reference(mut self) -> Self {
        self.settings.compare = self.settings.reference_compare.unwrap_or(self.settings.compare);
        self
    }

    /// Runs a build with checks on an input, to see whether it panics, and where.
    pub fn diagnose(
        &self,
        runner: &mut Runner,
        checked: &Program,
        problem: &Problem,
        input: &Path,
        look: Look,
    ) -> Result<Option<Panic>> {
        let usual = limits(problem);
        let time = match look {
            Look::ToTheEnd => usual.wall,
            Look::Brief => BRIEF_LOOK,
        };
        // A backtrace takes memory too.
        let limits = Limits { cpu: time, wall: time, ..usual.eased() };
        let run = self.run(runner, (&checked.clone().with_backtrace(), limits), input, None)?;
        Ok(Panic::find(&run.stderr, &problem.folder))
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
        let limits = limits.with_room_for(answer.unwrap_or_default().len() as u64);
        let mut launch = solution.launch(limits).input(input);
        if solution.needs_tidy_input {
            let bytes = text::read(input)?;
            if !text::is_plain(&bytes) {
                launch = launch.input(&runner.file("tidy-input", &text::tidy(&bytes))?);
            }
        }
        let finished = runner.run(launch)?;
        let excess =
            || excess_output(self.judge?, &finished.stdout, finished.outcome.stderr_bytes, answer);
        let judgement = match (failure(&finished, &limits).or_else(excess), answer) {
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
        if let Some(excess) =
            self.judge.and_then(|judge| excess_output(judge, output, 0, Some(answer)))
        {
            return Ok(excess);
        }
        let Some(checker) = &self.checker else {
            return Ok(compare(&self.settings, output, answer));
        };
        if self.is_checked_by_model {
            let call = Call::new(runner, Protocol::Testlib, input, output, answer)?;
            let launch =
                checker.launch(Limits::generous(CHECKER_TIME)).args([protocol::MODEL_CHECK]);
            return Ok(protocol::ruling_of_model(&runner.run(launch.args(call.arguments()))?));
        }
        let call = Call::new(runner, self.settings.protocol, input, output, answer)?;
        let mut launch = self.launch(checker, CHECKER_TIME, &call);
        if let Some(stdin) = call.stdin() {
            launch = launch.input(stdin);
        }
        match runner.run(launch) {
            Ok(mut said) => {
                call.add_message(&mut said);
                Ok(protocol::ruling(self.settings.protocol, "checker", &said, output))
            }
            Err(error) => {
                cancel::check()?;
                Ok(Run::unrun(Verdict::JE, &format!("the checker broke: {error:#}")).judgement)
            }
        }
    }

    /// A checker or an interactor, with the arguments that its protocol and the settings give it.
    fn launch(&self, program: &Program, time: Duration, call: &Call) -> Launch {
        let launch = program.launch(Limits::generous(time));
        launch.args(call.arguments()).args(&self.settings.protocol_args)
    }

    fn interact(
        &self,
        runner: &mut Runner,
        (solution, limits): (&Program, Limits),
        interactor: &Program,
        input: &Path,
        answer: Option<&[u8]>,
    ) -> Result<Run> {
        let protocol = self.settings.protocol;
        let answer = answer.unwrap_or_default();
        let call = Call::new(runner, protocol, input, b"", answer)?;
        // The interactor's share of a long dialogue may well be slower than the solution's.
        let interactor = self.launch(interactor, CHECKER_TIME.max(2 * limits.cpu), &call);
        let (finished, mut talk) =
            runner.join(solution.launch(limits), interactor, protocol::acceptance(protocol))?;
        call.add_message(&mut talk.interactor);

        let own = failure(&finished, &limits);
        let mut judgement = interaction::judgement(protocol, own, &finished.outcome.ending, &talk);
        if judgement.verdict == Verdict::AC && self.checker.is_some() {
            judgement = self.check(runner, input, &text::read(&call.output)?, answer)?;
        }
        Ok(Run::new(judgement, finished))
    }
}
