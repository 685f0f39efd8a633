//! Draws the largest input of a shape that the parser accepts.
//!
//! All sizes rise together, on a scale of ratios from their least at 0 to their most at 1. If the top is
//! refused, as under a limit on their product, the greatest legal scale is found by bisection.

use super::derive::{self, LARGEST_AMOUNT, Parser};
use super::draw::{Content, Drawer, Name, Style};
use super::violation::{Kind, Violation};
use judge_search::shape::{Level, Made, Pattern, Recipe, SHAPES, Shaped};

/// So many find the largest legal size within a few per cent.
const BISECTIONS: usize = 9;
/// Nothing says how long a list without a count may be. This is its length at the top of the scale.
const LONGEST_UNCOUNTED: f64 = 100_000.0;

pub fn shape(parse: Parser, recipe: &Recipe) -> Shaped {
    let sizes = derive::sizes(parse);
    let mut best = at_scale(parse, recipe, &sizes, 1.0);
    if best.as_ref().is_err_and(|violation| violation.kind != Kind::Undrawable) {
        let mut legal = 0.0;
        let mut illegal = 1.0;
        for _ in 0..BISECTIONS {
            let scale = f64::midpoint(legal, illegal);
            let drawn = at_scale(parse, recipe, &sizes, scale);
            if drawn.is_ok() {
                legal = scale
            } else {
                illegal = scale
            }
            if drawn.is_ok() || best.is_err() {
                best = drawn;
            }
        }
    }
    match best {
        // Where only chance keeps a rule, it keeps it for tiny inputs alone. Those are no worst case.
        Ok((made, Reach::Far)) => Shaped::Made(made),
        Ok((_, Reach::Short)) => {
            Shaped::Impossible("only tiny inputs keep the parser's rules by chance".into())
        }
        Err(violation) => Shaped::Impossible(derive::cannot_generate(&violation)),
    }
}

enum Reach {
    Far,
    Short,
}

/// Below this scale, an input is tiny beside its limits.
const FAR_SCALE: f64 = 0.25;

fn at_scale(
    parse: Parser,
    recipe: &Recipe,
    sizes: &[Name],
    scale: f64,
) -> Result<(Made, Reach), Violation> {
    let divisor = if recipe.halved { 2 } else { 1 };
    let style = |name: &Name, position: usize| {
        if let Some(size) = sizes.iter().position(|size| size == name) {
            return Style::of_size(match recipe.level(size) {
                Level::Most => Pattern::Scaled { level: scale, divisor },
                Level::Half => Pattern::Scaled { level: scale, divisor: 2 * divisor },
                Level::Least => Pattern::Least,
                Level::OneFewer => Pattern::OneFewer,
            });
        }
        let (listed, lone) = recipe.patterns(name, position);
        // In an input of a few numbers, those are what can be halved.
        let lone = if recipe.halved && sizes.is_empty() { Pattern::Middle } else { lone };
        Style { lone: Some(lone), ..Style::of(listed) }
    };
    let mut drawer = Drawer::new(recipe.seed, LARGEST_AMOUNT, &style);
    drawer.enough = LONGEST_UNCOUNTED.powf(scale) as usize;
    let (mut drawer, parsed) = derive::draw(parse, drawer);
    parsed?;

    let (sized, others): (Vec<_>, Vec<_>) =
        drawer.quantities.iter().partition(|it| sizes.contains(&it.name));
    let has_numbers = others.iter().any(|it| it.drawn > 1 && matches!(it.name, Name::Value(_)));
    if has_numbers || drawer.contents.is_empty() {
        drawer.contents.insert(Content::Numbers);
    }
    let contents = drawer.contents.iter().rev().map(|content| match content {
        Content::Numbers => SHAPES[recipe.shape].numbers,
        Content::Letters => SHAPES[recipe.shape].letters,
        Content::Tree(tree) => tree.name(),
        Content::RandomEdges => "random edges",
    });
    let made = Made {
        contents: contents.map(String::from).collect(),
        sizes: sized.iter().map(|size| (size.name.to_string(), size.first_value)).collect(),
        is_whole: true,
        input: drawer.text.into(),
    };
    Ok((made, if scale >= FAR_SCALE { Reach::Far } else { Reach::Short }))
}

#[test]
fn a_limit_on_a_product_is_shared_evenly_unless_a_size_is_held() {
    let parse = |input: &mut super::Strict| {
        let (rows, columns): (usize, usize) =
            (input.value("N", 1..=100)?, input.value("M", 1..=100)?);
        input.require(rows * columns <= 100, "too large")?;
        input.grid(rows, columns, "a row", ['#']).map(drop)
    };
    let sizes = |levels| match shape(&parse, &Recipe { levels, ..Recipe::default() }) {
        Shaped::Made(made) => Vec::from_iter(made.sizes.into_iter().map(|(_, value)| value)),
        _ => Vec::new(),
    };
    assert_eq!([sizes(vec![]), sizes(vec![(0, Level::Least)])], [[10, 10], [1, 100]]);
}
