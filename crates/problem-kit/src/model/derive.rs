//! Makes inputs by running a model's parser on a [`Strict`] that draws each value where it would read one.

use super::dice::Dice;
use super::strict::Strict;
use super::violation::Violation;
use judge_search::draw::{self, Cause, Drawer, Recipe, Refusal, Shaped, Survey};

pub type Parser<'a> = &'a dyn Fn(&mut Strict) -> Result<(), Violation>;

/// The parser, as a source for the drawer.
fn source(parse: Parser) -> impl Fn(Drawer) -> (Drawer, Result<(), Refusal>) {
    move |drawer| {
        let mut input = Strict::drawing(drawer);
        let parsed = parse(&mut input);
        let drawn = input.undrawable.map_or(parsed, Err);
        (input.drawer.expect("it was made to draw"), drawn.map_err(Violation::into_refusal))
    }
}

/// The error says why the parser cannot generate.
pub fn small(parse: Parser, dice: &mut Dice) -> Result<String, String> {
    let source = &source(parse);
    let drawn = draw::small(source, &Survey::of(source), dice.scale, &mut dice.rng);
    drawn.map_err(with_advice)
}

pub fn large(parse: Parser, recipe: &Recipe) -> Shaped {
    let source = &source(parse);
    let drawn = draw::large(source, &Survey::of(source), recipe);
    drawn.map_or_else(Shaped::Refused, Shaped::Made)
}

fn with_advice(Refusal { cause, message, .. }: Refusal) -> String {
    let advice = match cause {
        Cause::Undrawable => "",
        Cause::Broken | Cause::Impossible | Cause::Illegal | Cause::TooLarge => {
            ". Chance does not keep that rule: use a read that builds what it checks, such as \
             `distinct`, `sorted`, `permutation`, `tree` or `graph`"
        }
    };
    format!("the model's parser cannot generate: {message}{advice}, or write `generate`")
}

#[cfg(test)]
mod tests {
    use super::{Parser, Strict, Survey, source};

    fn sizes(parse: Parser) -> Vec<String> {
        Survey::of(&source(parse)).sizes.iter().map(ToString::to_string).collect()
    }

    #[test]
    fn a_size_is_a_name_that_makes_the_parser_read_more() {
        let parse = |input: &mut Strict| {
            let count = input.value("N", 1..=100)?;
            input.value("K", 1..=100)?;
            input.row(count, "a", 1..=9).map(drop)
        };
        assert_eq!(sizes(&parse), ["N"]);
    }

    #[test]
    fn a_loop_that_waits_for_a_closing_value_has_a_size_too() {
        let parse = |input: &mut Strict| {
            while input.value("a", -1..=100)? != -1 {}
            Ok(())
        };
        assert_eq!(sizes(&parse), ["the number of entries"]);
        let after_a_header = |input: &mut Strict| {
            input.value("K", 1..=100)?;
            parse(input)
        };
        assert_eq!(sizes(&after_a_header), ["the number of entries"]);
    }
}
