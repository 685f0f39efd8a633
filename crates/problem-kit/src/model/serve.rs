//! A model's replies to the search, whether that runs in this process or in the tool.

use super::definition::{Model, Unable};
use super::derive;
use super::dice::Dice;
use super::strict::Strict;
use super::violation::Violation;
use anyhow::{Result, anyhow};
use judge_core::text;
use judge_search::request::{Reply, Request};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn message(part: &str, panic: &(dyn Any + Send)) -> String {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let said = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
    format!("the model's {part} panicked: {said}")
}

/// Runs a function of the user's, with a panic as an error.
pub fn guarded<T>(part: &str, call: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| anyhow!(message(part, &*panic)))
}

/// Runs a part of a model. The error is the reply for one that fails, or that the model leaves out.
fn call<T>(part: &str, call: impl FnOnce() -> T) -> Result<T, Reply> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| match panic.downcast_ref() {
        Some(Unable::NoBruteForce) => Reply::NoBruteForce,
        Some(Unable::NoCheck) => Reply::Fault("the model has no `check`".into()),
        Some(Unable::CannotGenerate(why)) => Reply::CannotGenerate(why.clone()),
        None => Reply::Fault(message(part, &*panic)),
    })
}

fn read<M: Model>(input: &str) -> Result<M, Reply> {
    call("parser", || M::read(input))?.map_err(|violation| Reply::Illegal(violation.to_string()))
}

/// What the model `M` says to one request, whose input is `input`.
pub fn reply<M: Model>(request: &Request, input: &[u8]) -> Reply {
    let input = text::decode(input);
    let given = |text: String| Reply::Text(text.into());
    let reply = match request {
        Request::Greet => Ok(given(String::new())),
        Request::Generate { seed, scale } => generate::<M>(*seed, *scale).map(given),
        Request::Shape(recipe) => {
            call("parser", || derive::large(&|input| M::parse(input).map(drop), recipe))
                .map(Reply::Shaped)
        }
        Request::Validate => read::<M>(&input).map(|_| given(String::new())),
        Request::Measure => call("parser", || {
            let mut strict = Strict::reading(&input);
            strict.measures = Some(Vec::new());
            // The input has been validated.
            let _ = M::parse(&mut strict);
            Reply::Measures(strict.measures.unwrap_or_default())
        }),
        Request::Answer => read::<M>(&input)
            .and_then(|model| call("brute force", || model.brute_force()))
            .map(|output| given(with_line_end(output))),
    };
    reply.unwrap_or_else(|failure| failure)
}

/// Why an output is wrong, if it is. An empty answer is none. An error is a fault of the model.
pub fn check<M: Model>(input: &str, output: &str, answer: &str) -> Result<Option<Violation>> {
    let judged = read::<M>(input).and_then(|model| {
        call("check", || {
            let mut output = Strict::reading(output);
            model.check(&mut output, Some(answer).filter(|it| !it.trim().is_empty()))?;
            output.require(output.at_end(), "more output follows")
        })
    });
    match judged {
        Ok(ruling) => Ok(ruling.err()),
        Err(reply) => Ok(reply.into_text().map(|_| None)?),
    }
}

fn generate<M: Model>(seed: u64, scale: f64) -> Result<String, Reply> {
    let input = call("generator", || M::generate(&mut Dice::new(text::hash(seed), scale)))?;
    let fault = match read::<M>(&input) {
        Ok(_) => return Ok(input),
        Err(Reply::Illegal(why)) => format!("the model's generator broke the limits: {why}"),
        Err(Reply::Fault(why)) => why,
        Err(other) => return Err(other),
    };
    Err(Reply::Fault(format!("{fault}\ninput:\n{}", text::excerpt(input.as_bytes()))))
}

/// A model may leave out its output's last line end.
pub fn with_line_end(output: String) -> String {
    if output.is_empty() || output.ends_with('\n') { output } else { output + "\n" }
}
