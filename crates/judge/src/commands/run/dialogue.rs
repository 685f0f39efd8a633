//! Plays a solution against its interactor, and shows both sides as they talk.

use crate::status::Status;
use crate::terminal::{hint, ui};
use anyhow::Result;
use judge_core::grade::{self, Grader, Run, Verdict};
use judge_core::problem::{Case, Problem, Workspace};
use judge_core::program::Program;
use judge_core::run::{Ending, Runner, Side};
use judge_core::text;

pub fn play(
    workspace: &Workspace,
    problem: &Problem,
    solution: Program,
    case: &Case,
) -> Result<Status> {
    let grader = ui::busy("building", || Grader::new(workspace, problem))?;
    let answer = case.answer.as_deref().map(text::read).transpose()?;
    // Unlike any other `run`, this one has limits: a verdict needs them, and both sides may be waiting.
    let limits = grade::limits(problem);

    let mut transcript = Transcript { side: Side::Solution, line: Vec::new() };
    let mut runner = Runner::overheard_by(move |side, speech| transcript.hear(side, speech));
    let mut run = grader.run(&mut runner, (&solution, limits), &case.input, answer.as_deref())?;
    // This drops the transcript, whose last line belongs above the verdict.
    drop(runner);
    if run.verdict() == Verdict::RE {
        // Only a backtrace has the user's line of a panic inside std, and its memory must not count.
        run.panic =
            grader.diagnose(&mut Runner::default(), &solution, problem, &case.input, run.look())?;
    }

    let stderr = std::mem::take(&mut run.stderr);
    if !stderr.trim_ascii().is_empty() {
        ui::note([b"the solution's stderr:\n", stderr.trim_ascii_end()].concat());
    }
    report(problem, case, &run);
    Ok(Status::from(run.verdict()))
}

fn report(problem: &Problem, case: &Case, run: &Run) {
    ui::print(format!(
        "{} {} {}",
        ui::verdict(run.verdict()),
        problem.name,
        text::escape(&case.name)
    ));
    if run.verdict() != Verdict::AC {
        ui::print(ui::reason(run));
    }
    if run.outcome.ending == Ending::Cpu {
        let verify = hint::command(["verify", &problem.name]);
        ui::note(format!("this build has overflow checks: `{verify}` times the one without"));
    }
}

/// Prints a dialogue line by line, though it is heard in pieces of any size.
struct Transcript {
    /// The side that spoke last.
    side: Side,
    /// What that side has said since its last line end.
    line: Vec<u8>,
}

impl Transcript {
    fn hear(&mut self, side: Side, speech: &[u8]) {
        if side != self.side {
            self.break_off();
            self.side = side;
        }
        for piece in speech.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece);
            if piece.ends_with(b"\n") {
                ui::print(grade::spoken_line(side, &self.line));
                self.line.clear();
            }
        }
    }

    /// A missing line end is a common reason for the other side to wait, so it is pointed out.
    fn break_off(&mut self) {
        if !self.line.is_empty() {
            ui::print(format!("{} (no line end)", grade::spoken_line(self.side, &self.line)));
            self.line.clear();
        }
    }
}

impl Drop for Transcript {
    fn drop(&mut self) {
        self.break_off();
    }
}
