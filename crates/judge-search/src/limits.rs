//! Finds the greatest sizes that a model or a validator accepts, and what stops each. No other code looks for those.
//!
//! Sizes climb together by powers of ten, so that a limit on their product is shared evenly. Those of each
//! test go before the number of tests. A size that the others held back then climbs again ahead of them.
//! For tests whose lengths may add up to 200,000, that gives one test of 200,000, and then 10,000 of 20.

use crate::deadline::Deadline;
use crate::draw::{Cause, Features, Made, Recipe, Refusal, Shape, Shaped, Size, Strategy};
use crate::fault::Result;
use crate::rounds::{self, first_refused};
use itertools::Itertools;
use judge_core::text;
use std::collections::HashSet;

/// The ways to fill an input while it climbs. If one is refused, another may keep the rule that it broke.
const FILLS: [(Shape, Strategy); 5] = [
    (Shape::LeastInLists, Strategy::Learnt),
    (Shape::Random, Strategy::Learnt),
    (Shape::Rising, Strategy::Learnt),
    (Shape::LeastInLists, Strategy::CopyLone),
    (Shape::LeastInLists, Strategy::CopyAll),
];
/// The sizes that a climb may start from.
const STARTS: [usize; 3] = [0, 4, 10];
const GREATEST_SIZE: usize = 1_000_000_000;
/// From here on, a round number is no chance.
const TELLING_SIZE: usize = 50;
/// So many legal inputs of one size are no chance either.
const SEVERAL: usize = 3;
/// How often a size goes on with another fill, or past a round number.
const RESUMPTIONS: usize = 4;

/// Draws a recipe's input, and has it checked.
pub type Maker<'a> = &'a mut dyn FnMut(&Recipe) -> Result<Shaped>;

/// Why a size gets no greater.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// The model or the validator has shown its limit.
    Limit,
    /// A greater one is refused, but likelier for a rule that our inputs do not keep. A model says which.
    Rule(Option<String>),
    /// A greater one would make too large an input.
    Cap,
    /// There was no time to find out.
    Clock,
}

#[derive(Default)]
pub struct Limits {
    /// Legal inputs at the greatest sizes: first with the sizes rising together, and then with one ahead.
    pub tops: Vec<Recipe>,
    /// For each size, the greatest that it has in any of those, and what stops it.
    pub greatest: Vec<(Size, Stop)>,
    pub features: Features,
}

/// A legal input.
#[derive(Clone)]
struct Foothold {
    recipe: Recipe,
    sizes: Vec<Size>,
    features: Features,
}

struct Climb<'a> {
    make: Maker<'a>,
    deadline: Deadline,
    at: Foothold,
    /// Why the latest input that was refused was.
    refusal: Option<Refusal>,
}

/// `known` are sizes that are legal, if any are known. A list that nothing counts or limits will have a
/// limit in its statement all the same, so it gets just `unstated` entries. `None` if no input is legal.
pub fn find(
    make: Maker,
    base: &Recipe,
    known: Option<Vec<usize>>,
    unstated: usize,
    deadline: Deadline,
) -> Result<Option<Limits>> {
    // A model mostly accepts the tops of all of its ranges.
    match if known.is_none() { make(base)? } else { Shaped::Lacking } {
        Shaped::Made(Made { sizes, features, .. }) if sizes.iter().all(Size::is_at_limit) => {
            let ceilings = sizes.iter().map(|size| size.value).collect();
            let greatest = sizes.into_iter().map(|size| (size, Stop::Limit)).collect();
            let tops = vec![Recipe { ceilings, ..base.clone() }];
            return Ok(Some(Limits { tops, greatest, features }));
        }
        Shaped::Refused(Refusal { cause: Cause::Undrawable, .. }) => return Ok(None),
        _ => {}
    }
    let starts = STARTS.map(|size| vec![size]).into_iter().chain(known);
    for (ceilings, (shape, strategy)) in starts.cartesian_product(FILLS) {
        let recipe = Recipe { ceilings, shape, strategy, ..base.clone() };
        if let Shaped::Made(Made { sizes, features, .. }) = make(&recipe)? {
            let ceilings = sizes.iter().map(|size| size.value).collect();
            let at = Foothold { recipe: Recipe { ceilings, ..recipe }, sizes, features };
            return Climb { make, deadline, at, refusal: None }.run(unstated).map(Some);
        }
    }
    Ok(None)
}

impl Climb<'_> {
    fn run(mut self, unstated: usize) -> Result<Limits> {
        let start = self.at.clone();
        let all = (0..start.sizes.len()).collect_vec();
        let (inner, outer): (Vec<_>, Vec<_>) =
            all.iter().partition(|&&it| start.sizes[it].is_repeated);
        let mut stops = vec![Stop::Clock; all.len()];
        for group in [inner, outer] {
            self.together(&group)?;
            for index in group {
                stops[index] = self.settle(index)?;
            }
        }
        let mut tops = vec![self.at.clone()];
        let with_rivals = if all.len() > 1 { &all[..] } else { &[] };
        for &index in with_rivals {
            let reached = tops.iter().map(|top| top.sizes[index].value).max().unwrap_or(0);
            self.at = start.clone();
            if tops[0].sizes[index].is_at_limit() {
                continue;
            }
            if !self.step_past(index, reached)? {
                if self.deadline.is_past() {
                    stops[index] = Stop::Clock;
                }
                continue;
            }
            self.together(&[index])?;
            stops[index] = self.settle(index)?;
            self.together(&all.iter().copied().filter(|&other| other != index).collect_vec())?;
            tops.push(self.at.clone());
        }
        let mut greatest = Vec::new();
        for (index, stop) in stops.into_iter().enumerate() {
            if stop == Stop::Cap && start.sizes[index].is_open {
                for top in &mut tops {
                    top.recipe.ceilings[index] = top.recipe.ceilings[index].min(unstated);
                    top.sizes[index].value = top.sizes[index].value.min(unstated);
                }
            }
            let sizes = tops.iter().map(|top| &top.sizes[index]);
            greatest.extend(sizes.max_by_key(|size| size.value).map(|size| (size.clone(), stop)));
        }
        Ok(Limits {
            features: tops[0].features,
            tops: tops.into_iter().map(|top| top.recipe).collect(),
            greatest,
        })
    }

    fn made(&mut self, recipe: &Recipe) -> Result<Option<Made>> {
        match if self.deadline.is_past() { Shaped::Lacking } else { (self.make)(recipe)? } {
            Shaped::Made(made) => return Ok(Some(made)),
            Shaped::Refused(refusal) => self.refusal = Some(refusal),
            Shaped::Lacking => {}
        }
        Ok(None)
    }

    fn was_too_large(&self) -> bool {
        self.refusal.as_ref().is_some_and(|refusal| refusal.cause == Cause::TooLarge)
    }

    /// Moves on if these sizes may have this ceiling.
    fn try_ceiling(&mut self, indices: &[usize], ceiling: usize) -> Result<bool> {
        let mut recipe = self.at.recipe.clone();
        for &index in indices {
            recipe.ceilings[index] = recipe.ceilings[index].max(ceiling);
        }
        let Some(Made { sizes, features, .. }) = self.made(&recipe)? else { return Ok(false) };
        self.at = Foothold { recipe, sizes, features };
        Ok(true)
    }

    fn together(&mut self, indices: &[usize]) -> Result<()> {
        let mut rising = indices.to_vec();
        for goal in (1..=GREATEST_SIZE.ilog10()).map(|zeros| 10usize.pow(zeros)) {
            let is_ahead = |&index: &usize| self.at.recipe.ceilings[index] >= goal;
            if rising.iter().all(is_ahead) {
                continue;
            }
            if !self.try_ceiling(&rising, goal)? {
                // Sizes often have one limit, and each large input takes the validator a while.
                self.raise(&rising, goal)?;
                // Edges may have to rise before their vertices can, so the last size goes first.
                for &index in rising.iter().rev() {
                    self.raise(&[index], goal)?;
                }
            }
            // A size that does not follow its ceiling has come to the top of its range.
            let Foothold { recipe, sizes, .. } = &self.at;
            rising.retain(|&index| recipe.ceilings[index] >= goal);
            if rising.iter().all(|&index| sizes[index].value < goal / 2) {
                break;
            }
        }
        Ok(())
    }

    /// Raises sizes by round numbers, as far towards `goal` as is legal.
    fn raise(&mut self, indices: &[usize], goal: usize) -> Result<()> {
        let lowest = indices.iter().map(|&index| self.at.recipe.ceilings[index]).min();
        let steps = rounds::between(lowest.unwrap_or(goal) as i128, goal as i128);
        // Most limits are powers of ten, so most often the first step is refused.
        if let Some((&first, others)) = steps.split_first()
            && self.try_ceiling(indices, first as usize)?
        {
            first_refused(others.len(), |step| self.try_ceiling(indices, others[step] as usize))?;
        }
        Ok(())
    }

    /// Moves to the next value above `size`, with the first fill that can. A size may have to be even, or a
    /// power of two. Tells whether there is one.
    fn step_past(&mut self, index: usize, size: usize) -> Result<bool> {
        let own = (self.at.recipe.shape, self.at.recipe.strategy);
        for (shape, strategy) in [own].into_iter().chain(FILLS.into_iter().filter(|&it| it != own))
        {
            for ceiling in [size + 1, size + 2, 2 * size] {
                let mut recipe = Recipe { shape, strategy, ..self.at.recipe.clone() };
                recipe.ceilings[index] = ceiling;
                let Some(Made { sizes, features, .. }) = self.made(&recipe)? else { break };
                if sizes[index].value > size {
                    self.at = Foothold { recipe, sizes, features };
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Takes one size to its very end.
    fn settle(&mut self, index: usize) -> Result<Stop> {
        for _ in 0..RESUMPTIONS {
            let size = self.at.sizes[index].value;
            if self.at.sizes[index].is_at_limit() {
                return Ok(Stop::Limit);
            }
            self.at.recipe.ceilings[index] = size;
            self.refusal = None;
            if !self.step_past(index, size)? {
                return self.stop_at(index);
            }
            self.together(&[index])?;
            let legal = self.at.recipe.ceilings[index];
            let Some(&next) = rounds::between(legal as i128, i128::MAX).first() else { break };
            if !self.try_ceiling(&[index], next as usize)? && self.was_too_large() {
                return Ok(Stop::Cap);
            }
            if self.try_ceiling(&[index], legal + 1)? {
                let between = next as usize - legal - 1;
                first_refused(between, |step| self.try_ceiling(&[index], legal + 1 + step))?;
            }
        }
        // A true limit would not have given way so often.
        Ok(self.held_by_a_rule())
    }

    fn held_by_a_rule(&self) -> Stop {
        let of_model = self.refusal.as_ref().filter(|refusal| refusal.cause == Cause::Broken);
        Stop::Rule(of_model.map(|refusal| refusal.message.clone()))
    }

    /// Why a size that is not at the top of its range gets no greater.
    fn stop_at(&mut self, index: usize) -> Result<Stop> {
        let Size { value, is_open, .. } = self.at.sizes[index];
        let is_round =
            value >= TELLING_SIZE && value.is_multiple_of(10) && rounds::is_round(value as i128);
        let is_limit = match self.refusal.as_ref().map(|refusal| refusal.cause) {
            _ if self.deadline.is_past() => return Ok(Stop::Clock),
            Some(Cause::TooLarge) => return Ok(Stop::Cap),
            Some(Cause::Impossible) => true,
            // Only a `require` can limit a list that nothing counts.
            Some(Cause::Broken) => is_open && is_round,
            Some(Cause::Illegal) => is_round || self.has_room_at(index)?,
            Some(Cause::Undrawable) | None => false,
        };
        Ok(if is_limit { Stop::Limit } else { self.held_by_a_rule() })
    }

    /// A validator does not say why it refuses. If several inputs are legal at this size and none beyond it,
    /// then it is the size that it minds. One or two may have kept some other rule by chance.
    fn has_room_at(&mut self, index: usize) -> Result<bool> {
        let Foothold { recipe, sizes, .. } = self.at.clone();
        let fills = FILLS.map(|(shape, strategy)| Recipe { shape, strategy, ..recipe.clone() });
        let reseeded = |more| Recipe {
            shape: Shape::Random,
            seed: recipe.seed.wrapping_add(more),
            ..recipe.clone()
        };
        let mut legal = HashSet::new();
        for recipe in fills.into_iter().chain([1, 2].map(reseeded)) {
            let made = self.made(&recipe)?.filter(|it| it.sizes[index].value == sizes[index].value);
            legal.extend(made.map(|it| text::hash(it.input)));
            if legal.len() >= SEVERAL {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
