//! Searches, within this process, for an input on which a function disagrees with a model's brute force.
//!
//! To test a program, and not a function, run `cargo judge stress`.

use crate::model::Model;
use crate::model::serve::{self, guarded};
use anyhow::Result;
use judge_core::grade::{Run, Verdict};
use judge_core::text;
use judge_search::request::{Reply, Request};
use judge_search::{Answer, Draw, Fault, Input, Legality, Parts, Plan};
use std::thread;
use std::time::Duration;

/// A brute force is often a deep recursion.
const STACK: usize = 256 << 20;

/// An input that the function fails on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The input, as small as it could be made.
    pub input: String,
    /// The brute force's answer.
    pub expected: String,
}

/// Tries `solve`, such as one of [`Model::MISTAKES`], on `runs` inputs from the smallest size to the largest.
/// It fails if it panics, or if its tokens are not the brute force's. An error is a fault of the model.
pub fn search<M: Model>(
    seed: u64,
    runs: usize,
    solve: &mut (impl FnMut(&M) -> String + Send),
) -> Result<Option<Finding>> {
    let solve = &mut |input: &str| Ok(solve(&M::read(input)?));
    hunt(InProcess { model: serve::reply::<M>, solve }, seed, runs)
}

fn hunt(parts: InProcess, seed: u64, runs: usize) -> Result<Option<Finding>> {
    let plan = Plan { seed, runs, large_runs: 0, search_time: None, shrink_time: None };
    let hunt = || judge_search::hunt(&mut [parts], &plan, &|_| {});
    let report = thread::scope(|scope| {
        let hunter = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, hunt)?;
        anyhow::Ok(hunter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    })?;
    let finding = report.finding.map(|(found, _)| Finding {
        input: text::decode(&found.input).into(),
        expected: text::decode(found.answer.text().unwrap_or_default()).into(),
    });
    report.fault.map_or(Ok(finding), |fault| Err(fault.into()))
}

struct InProcess<'a> {
    model: fn(&Request, &[u8]) -> Reply,
    /// An error is the model's: it could not read an input that it had called legal.
    solve: &'a mut (dyn FnMut(&str) -> Result<String> + Send),
}

impl Parts for InProcess<'_> {
    fn generate(&mut self, draw: Draw) -> Result<Input, Fault> {
        let request = Request::Generate { seed: draw.own_seed(), scale: draw.scale };
        (self.model)(&request, b"").into_input("the model's generator".into())
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality, Fault> {
        (self.model)(&Request::Validate, input).into_legality()
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer, Fault> {
        let text = (self.model)(&Request::Answer, input).into_text()?;
        Ok(Answer::Given { text, took: Duration::ZERO })
    }

    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run, Fault> {
        let is_right = |output: &str| {
            answer.is_none_or(|answer| text::words(output.as_bytes()).eq(text::words(answer)))
        };
        let verdict = match guarded("function", || (self.solve)(&text::decode(input))) {
            Ok(Ok(output)) if is_right(&output) => Verdict::AC,
            Ok(Ok(_)) => Verdict::WA,
            Ok(Err(unread)) => return Err(unread.into()),
            Err(_) => Verdict::RE,
        };
        Ok(Run::unrun(verdict, ""))
    }
}
