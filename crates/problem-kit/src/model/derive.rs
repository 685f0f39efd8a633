//! Makes inputs by running a model's parser on a [`Strict`] that draws each value where it would read one.
//!
//! 1. Trial runs find out which of the parser's names are sizes.
//! 2. `small` or `largest` gives each name a [`Style`]: sizes within a ceiling, and other values in a pattern.
//! 3. The parser runs. Each of its reads draws within its own range and rule, and writes the word down.
//! 4. If a `require` fails, or the input outgrows its budget, it is drawn again with smaller sizes.
//!
//! This always holds: the parser has accepted every value of an input that comes out, and the same seed
//! gives the same input.

use super::draw::{Drawer, Name, Style};
use super::strict::Strict;
use super::violation::{Kind, Violation};
use judge_search::shape::Pattern;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Parser<'a> = &'a dyn Fn(&mut Strict) -> Result<(), Violation>;

/// The most words and letters in an input, which keeps it within the limit on output.
pub const LARGEST_AMOUNT: usize = 5_000_000;
/// How many of a parser's first names are tested for being sizes.
const PROBED_NAMES: usize = 16;
/// In a trial run, values are this far above their least: all but one name's, and that one's.
const USUAL_OFFSET: i128 = 6;
const RAISED_OFFSET: i128 = 40;
const TRIAL_BUDGET: usize = 100_000;

/// Runs the parser. The drawer has the text, or as much as there was before a violation.
pub fn draw<'a>(parse: Parser, drawer: Drawer<'a>) -> (Drawer<'a>, Result<(), Violation>) {
    let mut input = Strict::drawing(drawer);
    let parsed = parse(&mut input);
    let mut drawer = input.drawer.expect("it was made to draw");
    if !drawer.text.ends_with('\n') && !drawer.text.is_empty() {
        drawer.text.push('\n');
    }
    let refusal = drawer.refusal.take();
    (drawer, refusal.map_or(parsed, Err))
}

/// The names that are sizes. A parser does not say, but raising one of them makes it read more: for
/// `N K` and then a row of `N` values, that is `N` alone.
pub fn sizes(parse: Parser) -> Vec<Name> {
    let trial = |raised: Option<&Name>| {
        let style = |name: &Name, _| {
            Style::of(Pattern::Above(if raised == Some(name) {
                RAISED_OFFSET
            } else {
                USUAL_OFFSET
            }))
        };
        let mut drawer = Drawer::new(0, TRIAL_BUDGET, &style);
        drawer.is_lenient = true;
        drawer.enough = 1;
        // With its rules waived, a parser may well go wrong.
        let drawer = catch_unwind(AssertUnwindSafe(|| draw(parse, drawer).0)).ok()?;
        Some((drawer.amount, Vec::from_iter(drawer.quantities.into_iter().map(|it| it.name))))
    };
    let (usual, names) = trial(None).unwrap_or_default();
    let is_size = |name: &Name| trial(Some(name)).is_some_and(|(amount, _)| amount > usual);
    names.into_iter().take(PROBED_NAMES).filter(is_size).collect()
}

pub fn cannot_generate(violation: &Violation) -> String {
    let advice = match violation.kind {
        Kind::Undrawable => "",
        Kind::Broken | Kind::TooLarge => {
            ". Chance does not keep that rule: use a read that builds what it checks, such as \
             `distinct`, `sorted`, `permutation`, `tree` or `graph`"
        }
    };
    format!("the model's parser cannot generate: {violation}{advice}, or write `generate`")
}

#[test]
fn a_size_is_a_name_that_makes_the_parser_read_more() {
    let parse = |input: &mut Strict| {
        let count = input.value("N", 1..=100)?;
        input.value("K", 1..=100)?;
        input.row(count, "a", 1..=9).map(drop)
    };
    assert_eq!(Vec::from_iter(sizes(&parse).iter().map(Name::to_string)), ["N"]);
}
