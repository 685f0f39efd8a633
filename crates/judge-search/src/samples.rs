//! Has the validator pass inputs: those that a generator makes, and those that others are grown from.

use crate::fault::{Fault, Result};
use crate::parts::{Draw, Input, Legality, Parts};
use itertools::Itertools;
use judge_core::text;

/// How many of a generator's inputs are samples too.
const GENERATED: usize = 4;
const SMALL_SCALE: f64 = 0.3;

/// An input that breaks the limits is its maker's fault.
pub fn require_legal(parts: &mut dyn Parts, input: &mut Input) -> Result<()> {
    if std::mem::replace(&mut input.is_checked, true) {
        return Ok(());
    }
    match check(parts, &mut input.text)? {
        Legality::Illegal(why) => {
            let fault = Fault::broken(format!("{} made an input that {why}", input.origin));
            Err(fault.with_input(&input.text))
        }
        Legality::Legal | Legality::Unknown => Ok(()),
    }
}

/// An input that only has stray spaces at the ends of its lines, which a strict validator minds, is mended.
pub fn check(parts: &mut dyn Parts, input: &mut Vec<u8>) -> Result<Legality> {
    let legality = parts.validate(input).map_err(|fault| fault.with_input(input))?;
    if let Legality::Illegal(_) = legality {
        let trimmed =
            text::trimmed_lines(input).flat_map(|line| [line, b"\n"]).collect_vec().concat();
        if trimmed != *input && matches!(parts.validate(&trimmed)?, Legality::Legal) {
            *input = trimmed;
            return Ok(Legality::Legal);
        }
    }
    Ok(legality)
}

pub struct Samples {
    pub legal: Vec<Vec<u8>>,
    /// Why the first of the others is not.
    pub refusal: Option<String>,
}

/// The legal ones among the fixtures and the first few draws.
pub fn gather(parts: &mut dyn Parts, seed: u64) -> Result<Samples> {
    let mut inputs = parts.fixtures()?;
    let supply = parts.supply();
    let first = if supply.has_generator { supply.fixed } else { 0 };
    let count = if supply.has_generator { GENERATED } else { supply.fixed.min(GENERATED) };
    // A generator that fails is reported when its own turn comes.
    let drawn = (first..first + count)
        .filter_map(|number| parts.generate(Draw { seed, number, scale: SMALL_SCALE }).ok());
    inputs.extend(drawn.map(|input| input.text));

    let mut samples = Samples { legal: Vec::new(), refusal: None };
    for mut input in inputs.into_iter().unique() {
        match check(parts, &mut input)? {
            Legality::Legal => samples.legal.push(input),
            Legality::Illegal(why) => _ = samples.refusal.get_or_insert(why),
            Legality::Unknown => break,
        }
    }
    Ok(samples)
}

impl Samples {
    /// The error of a search that has found nothing to run.
    pub fn lack(&self) -> Fault {
        if !self.legal.is_empty() {
            return Fault::broken(
                "nothing but the fixtures was tried, since the validator refuses every other input \
                 that was made from them: name a generator, or write a model that has `generate`",
            );
        }
        match &self.refusal {
            Some(why) => Fault::broken(format!(
                "there was no input to try: the only ones to start from are what {why}"
            )),
            None => Fault::broken(
                "there was no input to try: add a fixture to start from, or name a generator",
            ),
        }
    }
}
