//! Finds out by trial runs what a source's names stand for.

use super::drawer::{Content, Drawer, Name, Quantity, Source, Style};
use super::pattern::Pattern;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How many of a parser's first names are tested for being sizes.
const PROBED_NAMES: usize = 16;
/// In a trial run, values are this far above their least: all but one name's, and that one's.
const USUAL_OFFSET: i128 = 6;
const RAISED_OFFSET: i128 = 40;
const TRIAL_BUDGET: usize = 30_000;

#[derive(Clone, Default)]
pub struct Survey {
    /// In the order of the input.
    pub sizes: Vec<Name>,
    /// The names that seem to open a range, as `l` does in lines of `l r`.
    pub(super) openers: Vec<Name>,
    /// The names that were drawn more than once.
    pub(super) repeated: Vec<Name>,
    pub(super) contents: BTreeSet<Content>,
    pub(super) closed_loop: Option<usize>,
}

/// What one trial run drew.
#[derive(Default)]
struct Trial {
    amount: usize,
    names: Vec<Name>,
    survey: Survey,
    /// If it went on until the budget was spent: the index of the first name that it drew again and again.
    endless_from: Option<usize>,
}

impl Survey {
    /// For a source that knows its sizes.
    pub fn with_sizes(source: Source, sizes: Vec<Name>) -> Self {
        Survey { sizes, ..trial(source, None, None).unwrap_or_default().survey }
    }

    /// A parser does not say which names are sizes, but raising one of those makes it read more: for
    /// `N K` and then a row of `N` values, that is `N` alone.
    pub fn of(source: Source) -> Self {
        let endless_from = |closed_loop| trial(source, closed_loop, None)?.endless_from;
        // A loop that closing values do not end is merely long.
        let closed_loop = endless_from(None).filter(|&first| endless_from(Some(first)).is_none());
        let usual = trial(source, closed_loop, None).unwrap_or_default();
        let is_size = |name: &Name| {
            trial(source, closed_loop, Some(name)).is_some_and(|it| it.amount > usual.amount)
        };
        let names = usual.names.iter().take(PROBED_NAMES).cloned();
        let sizes = [Name::Rounds].into_iter().chain(names).filter(is_size).collect();
        Survey { sizes, ..usual.survey }
    }
}

fn trial(source: Source, closed_loop: Option<usize>, raised: Option<&Name>) -> Option<Trial> {
    let styles = |name: &Name| {
        let offset = if raised == Some(name) { RAISED_OFFSET } else { USUAL_OFFSET };
        Style { is_size: *name == Name::Rounds, ..Style::of(Pattern::Above(offset)) }
    };
    let mut drawer = Drawer::new(0, TRIAL_BUDGET, &styles);
    drawer.is_lenient = true;
    drawer.closed_loop = closed_loop;
    // With its rules waived, a parser may well go wrong.
    let (drawer, _) = catch_unwind(AssertUnwindSafe(|| source(drawer))).ok()?;
    let repeated = drawer.quantities.iter().filter(|quantity| quantity.drawn > 1).collect_vec();
    let first_repeated = drawer.quantities.iter().position(|quantity| quantity.drawn > 1);
    Some(Trial {
        amount: drawer.amount,
        names: drawer.quantities.iter().map(|quantity| quantity.name.clone()).collect(),
        endless_from: if drawer.amount > TRIAL_BUDGET { first_repeated } else { None },
        survey: Survey {
            sizes: Vec::new(),
            openers: openers(&repeated),
            repeated: repeated.iter().map(|quantity| quantity.name.clone()).collect(),
            contents: drawer.contents.clone(),
            closed_loop,
        },
    })
}

/// Of the names on a repeated line whose ranges end alike, the first half: `l` of `l r`, and `x1 y1` of
/// `x1 y1 x2 y2`.
fn openers(repeated: &[&Quantity]) -> Vec<Name> {
    let mut openers = Vec::new();
    for (index, own) in repeated.iter().enumerate() {
        let alike =
            repeated.iter().positions(|it| it.line == own.line && it.most.abs_diff(own.most) <= 1);
        let alike = alike.collect_vec();
        if alike[..alike.len() / 2].contains(&index) {
            openers.push(own.name.clone());
        }
    }
    openers
}
