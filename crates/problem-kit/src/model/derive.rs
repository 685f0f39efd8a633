//! Makes inputs by running a model's parser on a [`Strict`] that draws.

use super::dice::Dice;
use super::draw::{Content, Drawer, Style};
use super::pattern::{COSTLY, Pattern};
use super::strict::Strict;
use super::violation::{Kind, Violation};
use fastrand::Rng;
use judge_core::search::request::Recipe;
use judge_core::text::hash;
use std::panic::{AssertUnwindSafe, catch_unwind};

pub type Parser<'a> = &'a dyn Fn(&mut Strict) -> Result<(), Violation>;

/// How often an input that breaks a rule is drawn again.
const ATTEMPTS: usize = 3000;
/// The largest size at the top of the dial. A quadratic brute force still answers that at once.
const SMALL_SIZE: f64 = 2000.0;
/// The most words and letters in a worst case, which keeps it within the limit on output.
const LARGE_AMOUNT: usize = 5_000_000;
/// How many of a parser's first names are tested for being sizes.
const PROBED: usize = 16;
/// Halving the range of levels this often finds the largest legal size within a few per cent.
const BISECTIONS: usize = 9;

/// Runs the parser. The drawer has the text, or as much as there was before a violation.
fn draw<'a>(parse: Parser, drawer: Drawer<'a>) -> (Drawer<'a>, Result<(), Violation>) {
    let mut input = Strict::drawing(drawer);
    let parsed = parse(&mut input);
    let mut drawer = input.drawer.expect("it was made to draw");
    if !drawer.text.ends_with('\n') && !drawer.text.is_empty() {
        drawer.text.push('\n');
    }
    let refusal = drawer.refusal.take();
    (drawer, refusal.map_or(parsed, Err))
}

/// The names that are sizes: a parser does not say, but raising one of them makes it read more.
fn sizes(parse: Parser) -> Vec<String> {
    let probe = |raised: Option<&str>| {
        let style =
            |name: &str, _| (Pattern::Above(if raised == Some(name) { 40 } else { 6 }), None);
        let mut drawer = Drawer::new(0, 100_000, &style);
        (drawer.is_lenient, drawer.enough) = (true, 1);
        // With its rules waived, a parser may well go wrong.
        let drawer = catch_unwind(AssertUnwindSafe(|| draw(parse, drawer).0)).ok()?;
        Some((drawer.amount, Vec::from_iter(drawer.names.into_iter().map(|it| it.name))))
    };
    let (usual, names) = probe(None).unwrap_or_default();
    let grows = |name: &String| probe(Some(name)).is_some_and(|(amount, _)| amount > usual);
    names.into_iter().take(PROBED).filter(grows).collect()
}

fn cannot_generate(violation: &Violation) -> String {
    let advice = match violation.kind {
        Kind::Undrawable => "",
        _ => {
            ". Chance does not keep that rule: use a read that builds what it checks, such as \
              `distinct`, `sorted`, `permutation`, `tree` or `graph`"
        }
    };
    format!("the model's parser cannot generate: {violation}{advice}, or write `generate`")
}

/// A small input, in which each name has a pattern of its own.
pub fn generate(parse: Parser, dice: &mut Dice) -> Result<String, String> {
    let sizes = sizes(parse);
    let mut ceiling = 3.0 + SMALL_SIZE.powf(dice.dial);
    let mut budget = 100 + 10 * ceiling as usize;
    let mut last = None;
    for attempt in 1..=ATTEMPTS {
        let seed = dice.rng.u64(..);
        let style = |name: &str, _| {
            let mut rng = Rng::with_seed(hash((seed, name)));
            let sized = Pattern::Near(ceiling as i128);
            match sizes.iter().any(|size| size == name) {
                true => (if rng.u8(..8) == 0 { Pattern::Near(2) } else { sized }, None),
                false => (if rng.u8(..5) == 0 { sized } else { Pattern::any(&mut rng) }, None),
            }
        };
        let mut drawer = Drawer::new(seed, budget, &style);
        drawer.enough = dice.rng.usize(1..=2 * ceiling as usize);
        let violation = match draw(parse, drawer) {
            (drawer, Ok(())) => return Ok(drawer.text),
            (_, Err(violation)) => violation,
        };
        if violation.kind == Kind::Undrawable {
            return Err(cannot_generate(&violation));
        }
        // Small inputs keep a rule more often, but even the smallest may be over the budget.
        ceiling = (0.9 * ceiling).max(4.0);
        if violation.kind == Kind::TooLarge && attempt % 20 == 0 {
            budget = LARGE_AMOUNT.min(2 * budget);
        }
        last = Some(violation).filter(|it| it.kind == Kind::Broken || last.is_none()).or(last);
    }
    Err(last.as_ref().map(cannot_generate).unwrap_or_default())
}

pub enum Shaped {
    Made { name: String, input: String },
    Impossible(String),
    NoMore,
}

/// The largest input of a shape: a pattern for the values, and which size, if any, stays least.
/// That makes long thin grids, many small cases, and one large case.
pub fn shape(parse: Parser, recipe: &Recipe) -> Shaped {
    let sizes = sizes(parse);
    let plans = if sizes.len() > 1 { 1 + sizes.len() } else { 1 };
    let (order, least) = (recipe.shape / plans, (recipe.shape % plans).checked_sub(1));
    // After the patterns comes one more shape, in which ranges are widest: from least to most.
    let Some(&(pattern, numbers, letters)) =
        COSTLY.iter().chain(&[(Pattern::Least, "widest ranges", "one letter")]).nth(order)
    else {
        return Shaped::NoMore;
    };
    let divisor = 1 + i128::from(recipe.halved);
    let at_level = |level: f64| {
        let style = |name: &str, index: usize| {
            if let Some(size) = sizes.iter().position(|size| size == name) {
                return (
                    if Some(size) == least {
                        Pattern::Least
                    } else {
                        Pattern::Level(level, divisor)
                    },
                    None,
                );
            }
            let usual =
                if order == COSTLY.len() && index % 2 == 1 { Pattern::Most } else { pattern };
            // A lone value, such as a capacity, mostly costs most at its top.
            let top = Pattern::Level(1.0, if sizes.is_empty() { divisor } else { 1 });
            changed(&recipe.changes, name).unwrap_or((usual, (order < 5).then_some(top)))
        };
        describe(parse, &style, level, &sizes, [numbers, letters])
    };
    let mut best = at_level(1.0);
    if best.as_ref().is_err_and(|violation| violation.kind != Kind::Undrawable) {
        let (mut legal, mut illegal) = (0.0, 1.0);
        for _ in 0..BISECTIONS {
            let level = f64::midpoint(legal, illegal);
            match at_level(level) {
                Ok(made) => (legal, best) = (level, Ok(made)),
                Err(violation) => {
                    illegal = level;
                    best = best.or(Err(violation));
                }
            }
        }
    }
    match best {
        Ok((name, input)) => Shaped::Made {
            name: name + if recipe.changes.is_empty() { "" } else { ", varied" },
            input,
        },
        Err(violation) => Shaped::Impossible(cannot_generate(&violation)),
    }
}

/// The patterns that the last change to touch a name gives it. A change touches about a third of them.
fn changed(changes: &[u64], name: &str) -> Option<(Pattern, Option<Pattern>)> {
    changes.iter().rev().find_map(|change| {
        let mut rng = Rng::with_seed(hash((change, name)));
        let first = rng.choice([Pattern::Most, Pattern::Level(1.0, 2), Pattern::Random]);
        (rng.u8(..3) == 0).then(|| (Pattern::costly(&mut rng), first))
    })
}

/// Draws a large input, and names it for its sizes and what it holds.
fn describe(
    parse: Parser,
    style: Style,
    level: f64,
    sizes: &[String],
    [numbers, letters]: [&str; 2],
) -> Result<(String, String), Violation> {
    let mut drawer = Drawer::new(1, LARGE_AMOUNT, style);
    // Nothing says how long a list without a count may be.
    drawer.enough = 100_000f64.powf(level) as usize;
    let (mut drawer, parsed) = draw(parse, drawer);
    parsed?;
    let (sized, others): (Vec<_>, Vec<_>) =
        drawer.names.iter().partition(|it| sizes.contains(&it.name));
    let has_numbers =
        others.iter().any(|it| it.drawn > 1 && !it.name.starts_with("the length of "));
    if has_numbers || drawer.contents.is_empty() {
        drawer.contents.insert(Content::Numbers);
    }
    let contents = drawer.contents.iter().rev().map(|content| match *content {
        Content::Numbers => numbers.into(),
        Content::Letters => letters.into(),
        Content::Graph(form) => form.to_string(),
    });
    let sized = sized.iter().map(|it| format!("{} = {}", it.name, it.first_value));
    Ok((Vec::from_iter(contents.chain(sized)).join(", ").replace('\n', " "), drawer.text))
}
