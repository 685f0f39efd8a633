//! Draws the input of a recipe: one of the shapes, at given sizes.

use super::drawer::{Content, Drawer, Name, Source, Style};
use super::pattern::Pattern;
use super::refusal::{Cause, Refusal};
use super::shape::{Made, Recipe, Size, Suits};
use super::survey::Survey;
use itertools::Itertools;
use std::sync::atomic::Ordering::Relaxed;

pub fn large(source: Source, survey: &Survey, recipe: &Recipe) -> Result<Made, Refusal> {
    let first = at_ceilings(source, survey, recipe, None);
    if !first.as_ref().is_err_and(|refusal| refusal.cause == Cause::Broken) {
        return first;
    }
    // A parser may `require` that one of its sizes is odd, or less than another.
    let mut lowered =
        survey.sizes.iter().map(|size| at_ceilings(source, survey, recipe, Some(size)));
    lowered.find(Result::is_ok).unwrap_or(first)
}

/// `lowered` is a size that stays one below its ceiling.
fn at_ceilings(
    source: Source,
    survey: &Survey,
    recipe: &Recipe,
    lowered: Option<&Name>,
) -> Result<Made, Refusal> {
    let styles = |name: &Name| {
        if let Some(index) = survey.sizes.iter().position(|size| size == name) {
            let ceiling = recipe.ceiling(index) as i128;
            let less = i128::from(lowered == Some(name));
            return Style::of_size(Pattern::Capped { ceiling, less });
        }
        let mut style = recipe.style(name);
        if style.pattern == Pattern::Widest && survey.openers.contains(name) {
            style = Style::of(Pattern::Least);
        }
        style
    };
    let mut drawer = Drawer::new(recipe.seed, recipe.most_words, &styles);
    (_, _, drawer.tree) = recipe.shape.patterns();
    drawer.closed_loop = survey.closed_loop;
    let drawer = drawer.run(source)?;
    Ok(Made {
        contents: contents(&drawer, recipe),
        sizes: survey.sizes.iter().map(|name| size(&drawer, survey, name)).collect(),
        suits: suits(survey),
        input: drawer.text.into(),
    })
}

fn size(drawer: &Drawer, survey: &Survey, name: &Name) -> Size {
    let is_repeated = survey.repeated.contains(name);
    let mut size =
        Size { name: name.to_string(), value: 0, is_at_limit: false, is_open: false, is_repeated };
    if *name == Name::Rounds {
        // The last round only finds the end.
        size.value = drawer.rounds.load(Relaxed).saturating_sub(1);
        size.is_open = true;
    } else if let Some(quantity) = drawer.quantities.iter().find(|it| it.name == *name) {
        size.value = quantity.greatest as usize;
        size.is_at_limit = quantity.greatest >= quantity.most;
    }
    size
}

fn contents(drawer: &Drawer, recipe: &Recipe) -> Vec<String> {
    let (numbers, letters) = recipe.shape.names();
    let named = drawer.contents.iter().rev().map(|content| match content {
        Content::Numbers | Content::Commands => numbers,
        Content::Letters => letters,
        Content::Tree(tree) => tree.name(),
        Content::RandomEdges => "random edges",
    });
    let contents = named.unique().map(String::from).collect_vec();
    if contents.is_empty() { vec![numbers.into()] } else { contents }
}

/// What the input has that some shapes are made for.
fn suits(survey: &Survey) -> Vec<Suits> {
    let mut suits = Vec::new();
    if !survey.openers.is_empty() {
        suits.push(Suits::Ranges);
    }
    if survey.contents.contains(&Content::Commands) {
        suits.push(Suits::Commands);
    }
    suits
}
