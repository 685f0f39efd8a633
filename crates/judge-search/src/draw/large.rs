//! Draws the input of a recipe: one of the shapes, at given sizes.

use super::drawer::{Content, Drawer, Name, Source, Style};
use super::graph::Layout;
use super::pattern::Pattern;
use super::recipe::{Made, Recipe, Size};
use super::refusal::{Cause, Refusal};
use super::rules::Spacing;
use super::shape::Features;
use super::survey::Survey;
use super::tree::Tree;
use itertools::Itertools;
use std::sync::atomic::Ordering::Relaxed;

pub fn large(source: Source, survey: &Survey, recipe: &Recipe) -> Result<Made, Refusal> {
    survey.require_an_end()?;
    let refusal = match at_ceilings(source, survey, recipe, None) {
        Ok(made) => return Ok(made),
        Err(refusal) => refusal,
    };
    // A parser may `require` that one of its sizes is odd, or less than another.
    let may_be_off_by_one = matches!(refusal.cause, Cause::Broken | Cause::Impossible);
    let mut sizes = survey.sizes.iter().filter(|_| may_be_off_by_one);
    let lowered = sizes.find_map(|size| at_ceilings(source, survey, recipe, Some(size)).ok());
    lowered.ok_or(Refusal { sizes: survey.sizes.iter().map(Name::to_string).collect(), ..refusal })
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
        recipe.style(name, survey)
    };
    let mut drawer = survey.drawer(recipe.seed, recipe.most_words, &styles);
    (_, _, drawer.tree) = recipe.shape.patterns();
    drawer.layout = recipe.shape.layout();
    let drawer = drawer.run(source)?;
    Ok(Made {
        contents: contents(&drawer, recipe),
        sizes: survey.sizes.iter().map(|name| size(&drawer, survey, name)).collect(),
        features: features(&drawer, survey),
        input: drawer.text.into(),
    })
}

fn size(drawer: &Drawer, survey: &Survey, name: &Name) -> Size {
    let is_repeated = survey.repeated.contains(name);
    let mut size =
        Size { name: name.to_string(), value: 0, limit: None, is_open: false, is_repeated };
    if *name == Name::Rounds {
        // The last round only finds the end.
        size.value = drawer.rounds.load(Relaxed).saturating_sub(1);
        size.is_open = true;
    } else if let Some(quantity) = drawer.quantities.iter().find(|it| it.name == *name) {
        size.value = quantity.greatest as usize;
        size.limit = (quantity.most < i64::MAX.into()).then_some(quantity.most as usize);
    }
    size
}

fn contents(drawer: &Drawer, recipe: &Recipe) -> Vec<String> {
    let (numbers, letters) = recipe.shape.names();
    let named = drawer.contents.iter().rev().map(|content| match content {
        Content::Numbers | Content::Commands => numbers,
        Content::Letters => letters,
        Content::Brackets(Tree::Path) => "deep nesting",
        Content::Brackets(Tree::Star) => "no nesting",
        Content::Brackets(_) => "nested brackets",
        Content::Marks(Spacing::FarApart) => "marks far apart",
        Content::Marks(Spacing::SideBySide) => "marks side by side",
        Content::Marks(Spacing::Anywhere) => "marks anywhere",
        Content::Tree(tree) => tree.name(),
        Content::Edges(Layout::Even) => "random edges",
        Content::Edges(Layout::DenseCore) => "a dense core",
        Content::Edges(Layout::Hub) => "a hub",
    });
    let mut contents = named.unique().map(String::from).collect_vec();
    if contents.is_empty() {
        contents.push(numbers.into());
    }
    if let Some((first, second)) = recipe.runs_of {
        contents.push(format!("a run of command {} and then of {}", first + 1, second + 1));
    }
    contents.extend(recipe.variation.map(|_| "varied".into()));
    contents
}

fn features(drawer: &Drawer, survey: &Survey) -> Features {
    Features {
        has_pairs: survey.repeated.iter().any(|name| survey.half(name).is_some()),
        has_table: drawer.quantities.iter().any(|quantity| quantity.rows > 1),
        has_tree: drawer.contents.iter().any(|content| matches!(content, Content::Tree(_))),
        graph: drawer.graph,
        kinds: survey.kinds.iter().map(|&(_, kinds)| kinds).max().unwrap_or(0),
    }
}
