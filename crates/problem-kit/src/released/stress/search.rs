//! Runs the engine's search with a model and a [`Subject`] as its parts.

use crate::model::Model;
use crate::model::serve::{self, guarded};
use anyhow::Result;
use judge_core::grade::{Run, Verdict};
use judge_core::text;
use judge_search::request::Request;
use judge_search::{Answer, Draw, Fault, Input, Legality, Parts, Plan};
use std::marker::PhantomData;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

/// A brute force is often a deep recursion.
const STACK: usize = 256 << 20;

/// The program under test.
pub trait Subject {
    /// Hears of each input before the brute force does, which may never return.
    fn announce(&mut self, _input: &str) -> Result<()> {
        Ok(())
    }

    /// Runs the program on an input, and judges it against the brute force's answer.
    fn judge(&mut self, input: &str, expected: &str) -> Result<Verdict>;
}

/// A function of the model, such as a known mistake, can stand in for a program. It is compared
/// token by token.
impl<M: Model> Subject for fn(&M) -> String {
    fn judge(&mut self, input: &str, expected: &str) -> Result<Verdict> {
        let model = M::read(input)?;
        Ok(match guarded("function", || self(&model)) {
            Ok(output) if output.split_whitespace().eq(expected.split_whitespace()) => Verdict::AC,
            Ok(_) => Verdict::WA,
            Err(_) => Verdict::RE,
        })
    }
}

/// An input that the program fails on.
#[derive(Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The input, as small as it could be made.
    pub input: String,
    /// The brute force's answer.
    pub expected: String,
    /// How the program fails.
    pub verdict: Verdict,
}

/// Tries `runs` inputs, from the smallest size to the largest. An error is a fault of the model.
pub fn search<M: Model>(
    seed: u64,
    runs: usize,
    subject: &mut impl Subject,
) -> Result<Option<Finding>> {
    let (calls, called) = mpsc::channel();
    let (reply, replies) = mpsc::channel();
    let parts = InProcess::<M> { calls, replies, model: PhantomData };
    let plan = Plan { seed, runs, search_time: None, shrink_time: None };
    // The engine's parts have to cross threads, and a subject need not. So it stays here, and serves.
    let hunter = thread::Builder::new()
        .stack_size(STACK)
        .spawn(move || judge_search::hunt(&mut [parts], &plan, &|_| {}))?;
    for (input, expected) in called {
        let _ = reply.send(match expected {
            None => subject.announce(&input).map(|()| Verdict::AC),
            Some(expected) => subject.judge(&input, &expected),
        });
    }
    let report = hunter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    let finding = report.finding.map(|(found, _)| Finding {
        input: text::decode(&found.input).into(),
        expected: text::decode(found.expected.as_deref().unwrap_or_default()).into(),
        verdict: found.run.verdict(),
    });
    report.fault.map_or(Ok(finding), |fault| Err(fault.into()))
}

struct InProcess<M> {
    /// An input to announce, or with its answer to judge.
    calls: Sender<(String, Option<String>)>,
    replies: Receiver<Result<Verdict>>,
    model: PhantomData<fn() -> M>,
}

impl<M> InProcess<M> {
    fn call(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Verdict> {
        let owned = |bytes| text::decode(bytes).into_owned();
        self.calls.send((owned(input), answer.map(owned)))?;
        self.replies.recv()?
    }
}

impl<M: Model> Parts for InProcess<M> {
    fn generate(&mut self, draw: Draw) -> Result<Input, Fault> {
        let request = Request::Generate { seed: draw.own_seed(), scale: draw.scale };
        serve::reply::<M>(&request, b"").into_input("the model's generator".into())
    }

    fn validate(&mut self, input: &[u8]) -> Result<Legality, Fault> {
        serve::reply::<M>(&Request::Validate, input).into_legality()
    }

    fn answer(&mut self, input: &[u8]) -> Result<Answer, Fault> {
        self.call(input, None)?;
        let text = serve::reply::<M>(&Request::Answer, input).into_text()?;
        Ok(Answer::Given { text, quick: true })
    }

    fn judge(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Run, Fault> {
        match self.call(input, answer)? {
            Verdict::JE => Err(Fault::broken("the subject could not be judged")),
            verdict => Ok(Run::unrun(verdict, "")),
        }
    }
}
