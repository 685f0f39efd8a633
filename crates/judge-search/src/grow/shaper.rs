//! Makes the costly shapes from a sample and a validator.

use super::form::{Form, IsLegal, Role, validator_of};
use super::limits::round_numbers;
use super::reshape::Order;
use crate::fault::Result;
use crate::parts::Parts;
use crate::shape::{Level, Made, Recipe, SHAPES, Shaped, Tree};
use itertools::Itertools;
use std::collections::HashMap;

/// A size of at least this is taken for a limit, even if it is no round number.
const LARGE: usize = 100;

pub struct Shaper {
    form: Form,
    /// The greatest sizes, by the indices of those that are held at their least.
    greatest: HashMap<Vec<usize>, Vec<usize>>,
}

impl Shaper {
    /// `None` if there is no legal input to start from, or nothing in one can change.
    pub fn learn(samples: &[Vec<u8>], parts: &mut impl Parts) -> Result<Option<Self>> {
        let form = Form::learn(samples, &mut validator_of(parts))?;
        let can_change =
            |form: &Form| !form.sizes.is_empty() || form.fields.iter().any(|it| it.least < it.most);
        Ok(form.filter(can_change).map(|form| Shaper { form, greatest: HashMap::new() }))
    }

    pub fn shape(&mut self, recipe: &Recipe, parts: &mut impl Parts) -> Result<Shaped> {
        let is_legal = &mut validator_of(parts);
        let sizes = self.sizes(recipe, is_legal)?;
        let form = &self.form;
        let (layout, _) = recipe.patterns("the layout", 0);
        let patterns = (0..form.fields.len()).map(|index| (index, recipe.patterns(index, index)));
        let full = Order {
            patterns: patterns.collect(),
            layout: Some(layout),
            seed: recipe.seed,
            ..Order::like_the_sample(sizes)
        };
        // A lone value or an order of commands may have a rule that we have not learnt.
        let mut modest = Order { layout: None, ..full.clone() };
        modest.patterns.retain(|&index, _| form.fields[index].values.len() > 1);
        let bare = Order::like_the_sample(full.sizes.clone());
        for order in [full, modest].into_iter().chain((recipe.shape == 0).then_some(bare)) {
            if let Some(reshaped) = form.reshape(&order)
                && is_legal(&reshaped.table)?
            {
                return Ok(Shaped::Made(self.describe(recipe, &order, reshaped.table.text())));
            }
        }
        Ok(Shaped::Impossible(
            "the validator refuses the inputs that were grown from a sample".into(),
        ))
    }

    fn sizes(&mut self, recipe: &Recipe, is_legal: IsLegal) -> Result<Vec<usize>> {
        let form = &self.form;
        let held = (0..form.sizes.len())
            .filter(|&index| recipe.level(index) == Level::Least)
            .collect_vec();
        if !self.greatest.contains_key(&held) {
            let mut start = Order::like_the_sample(form.known_sizes());
            for &index in &held {
                start.sizes[index] = form.least_size(index, 1, is_legal)?;
            }
            self.greatest.insert(held.clone(), form.greatest_sizes(start, &held, is_legal)?);
        }
        let mut sizes = self.greatest[&held].clone();
        for index in 0..sizes.len() {
            match recipe.level(index) {
                Level::Half => sizes[index] = sizes[index].div_ceil(2),
                Level::OneFewer if index > 0 => {
                    sizes[index] = sizes[index].min(sizes[index - 1].saturating_sub(1))
                }
                _ => {}
            }
        }
        if recipe.halved {
            sizes.iter_mut().for_each(|size| *size = size.div_ceil(2));
        }
        form.connect(&mut sizes);
        Ok(sizes)
    }

    fn describe(&self, recipe: &Recipe, order: &Order, input: Vec<u8>) -> Made {
        let form = &self.form;
        let shape = &SHAPES[recipe.shape];
        let has_graph = form
            .sizes
            .iter()
            .any(|it| matches!(it.role, Role::Vertices { .. } | Role::Children { .. }));
        let tree = has_graph.then(|| order.layout.map_or(Tree::Path, Tree::of).name());
        let drawn = order
            .patterns
            .keys()
            .sorted()
            .map(|&index| &form.fields[index])
            .filter(|it| it.rule.is_some());
        let drawn =
            drawn.map(|field| if field.is_letters() { shape.letters } else { shape.numbers });
        let mut contents = tree.into_iter().chain(drawn).unique().map(String::from).collect_vec();
        if contents.is_empty() {
            contents.push("the sample's values".into());
        }
        let name = |index: usize| match (&form.sizes[index].role, form.sizes[index].count) {
            (Role::Cases, _) => "tests".into(),
            (_, Some(_)) => format!("count {}", index + 1),
            (_, None) => format!("length {}", index + 1),
        };
        let sizes =
            order.sizes.iter().enumerate().map(|(index, &size)| (name(index), size as i128));
        Made { contents, sizes: sizes.collect(), is_whole: self.has_found_limits(), input }
    }

    /// A validator does not say why it refuses. If small sizes stop at the sample's own, or at an odd
    /// number such as 37, then a rule that we have not learnt is likelier than a limit.
    fn has_found_limits(&self) -> bool {
        let Some(greatest) = self.greatest.get(&Vec::new()) else { return false };
        let is_round = |size: usize| round_numbers().any(|round| round as usize == size);
        let has_grown = greatest.is_empty() || *greatest != self.form.known_sizes();
        let is_large = greatest.iter().any(|&size| size >= LARGE);
        self.form.is_whole && (is_large || has_grown && greatest.iter().all(|&it| is_round(it)))
    }
}
