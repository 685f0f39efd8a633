//! A model's replies to the search, whether that runs in this process or in the tool.

use super::definition::Model;
use super::derive;
use super::dice::Dice;
use super::strict::Strict;
use super::violation::Violation;
use judge_core::text;
use judge_search::request::{Reply, Request};
use judge_search::{Fault, Result};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs a part of a model. An error is its panic, or says that the model leaves it out.
pub fn guarded<T>(part: &str, call: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(call)).map_err(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let said = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        let panicked = Fault::broken(format!("the model's {part} panicked: {said}"));
        panic.downcast_ref().cloned().unwrap_or(panicked)
    })
}

/// `complaint` starts the error for an input that is not legal.
fn read<M: Model>(input: &str, complaint: &str) -> Result<M> {
    guarded("parser", || M::read(input))?
        .map_err(|violation| Fault::broken(format!("{complaint}: {violation}")))
}

const REFUSED: &str = "the model's parser refuses an input";

/// What the model `M` says to one request, whose input is `input`.
pub fn reply<M: Model>(request: &Request, input: &[u8]) -> Reply {
    let input = text::decode(input);
    let given = |text: String| Reply::Text(text.into());
    let reply = match request {
        Request::Greet => Ok(given(String::new())),
        Request::Generate { seed, scale } => generate::<M>(*seed, *scale).map(given),
        Request::Shape(recipe) => guarded("parser", || {
            Reply::Shaped(derive::large(&|input| M::parse(input).map(drop), recipe))
        }),
        Request::Validate => guarded("parser", || match M::read(&input) {
            Ok(_) => given(String::new()),
            Err(violation) => Reply::Illegal(violation.to_string()),
        }),
        Request::Measure => guarded("parser", || {
            let mut strict = Strict::reading(&input);
            strict.measures = Some(Vec::new());
            // The input has been validated.
            let _ = M::parse(&mut strict);
            Reply::Measures(strict.measures.unwrap_or_default())
        }),
        Request::Answer => read::<M>(&input, REFUSED)
            .and_then(|model| guarded("brute force", || model.brute_force()))
            .map(|output| given(with_line_end(output))),
    };
    reply.unwrap_or_else(Reply::Fault)
}

/// Why an output is wrong, if it is. An empty answer is none. An error is a fault of the model.
pub fn check<M: Model>(input: &str, output: &str, answer: &str) -> Result<Option<Violation>> {
    let model = read::<M>(input, REFUSED)?;
    let ruling = guarded("check", || {
        let mut output = Strict::reading(output);
        model.check(&mut output, Some(answer).filter(|it| !it.trim().is_empty()))?;
        output.require(output.at_end(), "more output follows")
    });
    ruling.map(|ruling| ruling.err())
}

fn generate<M: Model>(seed: u64, scale: f64) -> Result<String> {
    let input = guarded("generator", || M::generate(&mut Dice::new(text::hash(seed), scale)))?;
    read::<M>(&input, "the model's generator broke the limits")
        .map_err(|fault| fault.with_input(input.as_bytes()))?;
    Ok(input)
}

/// A model may leave out its output's last line end.
pub fn with_line_end(output: String) -> String {
    if output.is_empty() || output.ends_with('\n') { output } else { output + "\n" }
}
