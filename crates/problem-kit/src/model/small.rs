//! Draws a small input, in which each name has a pattern of its own.

use super::derive::{self, LARGEST_AMOUNT, Parser};
use super::dice::Dice;
use super::draw::{Drawer, Name, Style};
use super::violation::{Kind, Violation};
use fastrand::Rng;
use judge_core::text::hash;
use judge_search::shape::Pattern;

/// How often an input that breaks a rule is drawn again.
const ATTEMPTS: usize = 3000;
/// The ceiling on sizes, at the bottom of the dial and at its top. A quadratic brute force still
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
/// One size in so many is tiny whatever the ceiling, and one other value in so many is as small as a size.
const TINY_ONE_IN: u8 = 8;
const SMALL_ONE_IN: u8 = 5;

pub fn generate(parse: Parser, dice: &mut Dice) -> Result<String, String> {
    let sizes = derive::sizes(parse);
    let mut ceiling = LOWEST_CEILING - 1.0 + HIGHEST_CEILING.powf(dice.dial);
    let mut budget = SPARE_WORDS + WORDS_A_UNIT * ceiling as usize;
    let mut complaint: Option<Violation> = None;
    for attempt in 1..=ATTEMPTS {
        let seed = dice.rng.u64(..);
        let style = |name: &Name, _| {
            let mut rng = Rng::with_seed(hash((seed, name)));
            let within_ceiling = Pattern::Near(ceiling as i128);
            match sizes.contains(name) {
                true if rng.u8(..TINY_ONE_IN) == 0 => Style::of_size(Pattern::Near(2)),
                true => Style::of_size(within_ceiling),
                false if rng.u8(..SMALL_ONE_IN) == 0 => Style::of(within_ceiling),
                false => Style::of(Pattern::any(&mut rng)),
            }
        };
        let mut drawer = Drawer::new(seed, budget, &style);
        drawer.enough = dice.rng.usize(1..=2 * ceiling as usize);
        let violation = match derive::draw(parse, drawer) {
            (drawer, Ok(())) => return Ok(drawer.text),
            (_, Err(violation)) => violation,
        };
        ceiling = (RETREAT * ceiling).max(LOWEST_CEILING);
        match violation.kind {
            Kind::Undrawable => return Err(derive::cannot_generate(&violation)),
            // A broken rule says more than a lack of room does.
            Kind::Broken => complaint = Some(violation),
            Kind::TooLarge => {
                complaint.get_or_insert(violation);
                if attempt % ATTEMPTS_A_DOUBLING == 0 {
                    budget = LARGEST_AMOUNT.min(2 * budget);
                }
            }
        }
    }
    Err(complaint.as_ref().map(derive::cannot_generate).unwrap_or_default())
}
