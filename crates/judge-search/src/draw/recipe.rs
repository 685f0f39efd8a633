//! The recipe for one large input, and what comes of it.

use super::drawer::{MOST_WORDS, Name, Style};
use super::pattern::Pattern;
use super::refusal::Refusal;
use super::shape::{Features, Shape};
use super::survey::{Half, Survey};
use fastrand::Rng;
use itertools::Itertools;
use judge_core::text;
use serde::{Deserialize, Serialize};

/// Which values are drawn, and which are copied from the sample. A model has no sample, so it knows only `Learnt`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Strategy {
    /// Even those values are drawn that seem to keep some unknown rule.
    DrawAll,
    /// Only what the validator would not let change is copied.
    Learnt,
    /// The values that stand alone are copied too.
    CopyLone,
    /// Only the sizes are drawn.
    CopyAll,
}

/// One costly input. The same recipe gives the same input.
#[derive(Clone, Deserialize, Serialize)]
pub struct Recipe {
    pub shape: Shape,
    /// What each size is to be, as far as its range allows. The last stands for any further sizes too.
    pub ceilings: Vec<usize>,
    pub strategy: Strategy,
    pub most_words: usize,
    pub seed: u64,
    /// The two kinds of command, by their indices, if the commands are a long run of each.
    pub runs_of: Option<(u8, u8)>,
    /// The seed of a variation, which gives about half of the names another pattern.
    pub variation: Option<u64>,
}

impl Recipe {
    /// The first shape, with every size at the top of its range.
    pub fn new(seed: u64) -> Self {
        Recipe {
            shape: Shape::Equal,
            ceilings: Vec::new(),
            strategy: Strategy::Learnt,
            most_words: MOST_WORDS,
            seed,
            runs_of: None,
            variation: None,
        }
    }

    pub(super) fn ceiling(&self, size: usize) -> usize {
        self.ceilings.get(size).or(self.ceilings.last()).copied().unwrap_or(usize::MAX)
    }

    /// The same with no size above `ceiling`.
    pub fn capped(&self, ceiling: usize) -> Self {
        let ceilings = self.ceilings.iter().map(|&own| own.min(ceiling)).collect();
        Recipe { ceilings, ..self.clone() }
    }

    /// The style for a name that is no size.
    pub(super) fn style(&self, name: &Name, survey: &Survey) -> Style {
        let (in_lists, lone, _) = self.shape.patterns();
        // A run of queries costs most when they are wide.
        let pair = self.shape.pair().or(self.runs_of.and(Shape::WidestRanges.pair()));
        let is_kind = survey.kinds.iter().any(|(kind, _)| kind == name);
        let half = survey.half(name);
        let mut style = match (self.runs_of, pair) {
            (Some((first, second)), _) if is_kind => Style::of(Pattern::Blocks { first, second }),
            (_, Some(_)) if is_kind => Style::of(Pattern::Random),
            (_, Some((first, _))) if half == Some(Half::First) => Style::of(first),
            (_, Some((_, second))) if half == Some(Half::Second) => Style::of(second),
            _ => Style { lone, ..Style::of(in_lists) },
        };
        if let Some(variation) = self.variation {
            let mut rng = Rng::with_seed(text::hash((variation, name)));
            if rng.bool() {
                style.lone = [Pattern::Most, Pattern::Middle, Pattern::Random][rng.usize(..3)];
                style.pattern = Pattern::costly(&mut rng);
            }
        }
        style
    }
}

#[derive(Deserialize, Serialize)]
pub enum Shaped {
    Made(Made),
    Refused(Refusal),
    /// There is nothing to make it from, or its strategy makes no difference.
    Lacking,
}

#[derive(Deserialize, Serialize)]
pub struct Made {
    /// What it holds, such as "falling values" and "a path".
    pub contents: Vec<String>,
    /// In the order of the input.
    pub sizes: Vec<Size>,
    pub features: Features,
    #[serde(skip)]
    pub input: Vec<u8>,
}

impl Made {
    /// Such as "falling values, N = 200000".
    pub fn description(&self) -> String {
        let sizes = self.sizes.iter().map(|size| format!("{} = {}", size.name, size.value));
        self.contents.iter().cloned().chain(sizes).join(", ")
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Size {
    pub name: String,
    /// The greatest that it has in this input.
    pub value: usize,
    /// The top of its range, if it has one.
    pub limit: Option<usize>,
    /// Whether it is the length of a list of lines or tests that nothing counts.
    pub is_open: bool,
    /// Whether it comes again and again, as the length of each test does.
    pub is_repeated: bool,
}

impl Size {
    pub fn is_at_limit(&self) -> bool {
        self.limit.is_some_and(|limit| self.value >= limit)
    }
}
