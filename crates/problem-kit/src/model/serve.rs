//! A model's answers to the search: generate, is this legal, what is the answer.

use super::definition::{Model, NoBruteForce};
use super::derive::{self, Shaped};
use super::dice::Dice;
use anyhow::{Result, anyhow};
use judge_core::search::request::{Reply, Request};
use judge_core::text;
use std::any::Any;
use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

fn panicked(part: &str, panic: &(dyn Any + Send)) -> anyhow::Error {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    match owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message") {
        // The generator that is derived from the parser has no other way to say this.
        why if why.starts_with("the model's parser cannot") => anyhow!("{why}"),
        message => anyhow!("the model's {part} panicked: {message}"),
    }
}

/// Runs a part of a model, with a panic as an error.
pub fn guarded<T>(part: &str, call: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| panicked(part, &*panic))
}

pub fn generate<M: Model>(seed: u64, dial: f64) -> Result<String> {
    let input = guarded("generator", || M::generate(&mut Dice::new(text::hash(seed), dial)))?;
    let fault = match guarded("parser", || M::read(&input)) {
        Ok(Ok(_)) => return Ok(input),
        Ok(Err(violation)) => format!("the model's generator broke the limits: {violation}"),
        Err(panic) => panic.to_string(),
    };
    Err(anyhow!("{fault}\ninput:\n{}", text::excerpt(input.as_bytes())))
}

/// `None` if the model has no brute force.
pub fn answer<M: Model>(model: &M) -> Result<Option<String>> {
    match catch_unwind(AssertUnwindSafe(|| model.brute_force())) {
        Ok(output) => Ok(Some(with_line_end(output))),
        Err(panic) if panic.is::<NoBruteForce>() => Ok(None),
        Err(panic) => Err(panicked("brute force", &*panic)),
    }
}

/// A model may leave out its output's last line end.
pub fn with_line_end(output: String) -> String {
    if output.is_empty() || output.ends_with('\n') { output } else { output + "\n" }
}

/// Answers one request, whose input is on stdin.
#[cfg_attr(not(feature = "harness"), allow(dead_code))]
pub fn serve<M: Model>(request: &str) -> Result<()> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let read = || guarded("parser", || M::read(&text::decode(&input)));
    let given = |text: String| Reply::Given(text.into());
    let reply = match serde_json::from_str(request)? {
        Request::Generate { seed, dial } => {
            generate::<M>(seed, dial).map_or_else(|fault| Reply::Refused(fault.to_string()), given)
        }
        Request::Shape(recipe) => {
            match derive::shape(&|input| M::parse(input).map(drop), &recipe) {
                Shaped::Made { name, input } => given(format!("{name}\n{input}")),
                Shaped::Impossible(why) => Reply::Refused(why),
                Shaped::NoMore => Reply::Lacking,
            }
        }
        request => match (read()?, request) {
            (Err(violation), _) => Reply::Refused(violation.to_string()),
            (Ok(model), Request::Answer) => answer(&model)?.map_or(Reply::Lacking, given),
            (Ok(_), _) => Reply::Given(Vec::new()),
        },
    };
    let mut stdout = io::stdout().lock();
    stdout.write_all(&reply.encode())?;
    Ok(stdout.flush()?)
}
