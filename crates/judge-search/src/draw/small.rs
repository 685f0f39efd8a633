//! Draws a small input, in which each name has a pattern of its own.

use super::drawer::{MOST_WORDS, Name, Source, Style};
use super::pattern::Pattern;
use super::refusal::{Cause, Refusal};
use super::survey::Survey;
use super::tree::Tree;
use fastrand::Rng;
use judge_core::text::hash;

/// How often an input that breaks a rule is drawn again.
const ATTEMPTS: usize = 3000;
/// The ceiling on sizes, at the bottom of the scale and at its top. A quadratic brute force still
/// answers the latter at once.
const LOWEST_CEILING: f64 = 4.0;
const HIGHEST_CEILING: f64 = 2000.0;
/// Small inputs keep a rule more often, so each refusal lowers the ceiling by this factor.
const RETREAT: f64 = 0.9;
/// The budget of words and letters is this many for each unit of the ceiling, and this many more.
const WORDS_A_UNIT: usize = 10;
const SPARE_WORDS: usize = 100;
/// Even the smallest input may be over the budget, so that doubles after so many attempts.
const ATTEMPTS_A_DOUBLING: usize = 20;

/// `scale` runs from 0 for the smallest inputs to 1 for the largest.
pub fn small(
    source: Source,
    survey: &Survey,
    scale: f64,
    rng: &mut Rng,
) -> Result<String, Refusal> {
    survey.require_an_end()?;
    let mut ceiling = LOWEST_CEILING - 1.0 + HIGHEST_CEILING.powf(scale);
    let mut budget = SPARE_WORDS + WORDS_A_UNIT * ceiling as usize;
    let mut complaint = Refusal::new(Cause::TooLarge, "the input is too large");
    for attempt in 1..=ATTEMPTS {
        let seed = rng.u64(..);
        // Values that are compared with one another, as a list and its queries are, need one magnitude.
        let common = rng.bool().then(|| Pattern::any(rng));
        let styles = |name: &Name| {
            let mut rng = Rng::with_seed(hash((seed, name)));
            if survey.sizes.contains(name) {
                return Style::of_size(Pattern::Near(ceiling as i128));
            }
            Style::of(common.unwrap_or_else(|| Pattern::any(&mut rng)))
        };
        let mut drawer = survey.drawer(seed, budget, &styles);
        drawer.tree = Tree::any(rng);
        let refusal = match drawer.run(source) {
            Ok(drawer) => return Ok(drawer.text),
            Err(refusal) => refusal,
        };
        ceiling = (RETREAT * ceiling).max(LOWEST_CEILING);
        match refusal.cause {
            Cause::Undrawable => return Err(refusal),
            Cause::Broken | Cause::Impossible | Cause::Illegal => complaint = refusal,
            Cause::TooLarge if attempt % ATTEMPTS_A_DOUBLING == 0 => {
                budget = MOST_WORDS.min(2 * budget);
            }
            Cause::TooLarge => {}
        }
    }
    Err(complaint)
}
