//! Finds out by trial runs what a source's names stand for.

use super::drawer::{Drawer, Name, Quantity, Role, Source, Style, Styles};
use super::pattern::Pattern;
use super::refusal::{Cause, Refusal};
use itertools::Itertools;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How many of a parser's first names are tested for being sizes.
const PROBED_NAMES: usize = 16;
/// In a trial run, values are this far above their least: all but one name's, and that one's.
const USUAL_OFFSET: i128 = 6;
const RAISED_OFFSET: i128 = 40;
const TRIAL_BUDGET: usize = 30_000;
/// A loop that is long even at small sizes, and has not ended after so many words, never will.
const ENDLESS: usize = 1_100_000;
/// A value that starts its lines is the number of a command if its range has up to so many values.
const MOST_NUMBERED_KINDS: u128 = 5;

#[derive(Clone, Default)]
pub struct Survey {
    /// In the order of the input.
    pub sizes: Vec<Name>,
    /// For each value, all those of its line whose ranges end alike, itself among them.
    alike: Vec<(Name, Vec<Name>)>,
    /// The names that say which command a line is, each with its number of kinds.
    pub(super) kinds: Vec<(Name, usize)>,
    /// The names that were drawn more than once.
    pub(super) repeated: Vec<Name>,
    pub(super) closed_loop: Option<usize>,
    /// Why the source never ends, if it does not.
    pub(super) endless: Option<String>,
}

/// The half of a pair: `l` or `r` of a line `l r`, and `x1 y1` or `x2 y2` of `x1 y1 x2 y2`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Half {
    First,
    Second,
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

    /// Which half of a pair a name is, if any. Sizes do not count, so `N` and `Q` of a head line are no pair.
    pub(super) fn half(&self, name: &Name) -> Option<Half> {
        let (_, alike) = self.alike.iter().find(|(own, _)| own == name)?;
        let values = alike.iter().filter(|name| !self.sizes.contains(name)).collect_vec();
        let place = values.iter().position(|value| *value == name).filter(|_| values.len() > 1)?;
        Some(if place < values.len() / 2 { Half::First } else { Half::Second })
    }

    /// A drawer that knows what the trial runs have found out.
    pub(super) fn drawer<'a>(&self, seed: u64, budget: usize, styles: Styles<'a>) -> Drawer<'a> {
        let mut drawer = Drawer::new(seed, budget, styles);
        drawer.closed_loop = self.closed_loop;
        drawer.repeated = self.repeated.clone();
        drawer
    }

    pub(super) fn require_an_end(&self) -> Result<(), Refusal> {
        self.endless.as_ref().map_or(Ok(()), |why| Err(Refusal::new(Cause::Undrawable, why)))
    }

    /// A parser does not say which names are sizes, but raising one of those makes it read more: for
    /// `N K` and then a row of `N` values, that is `N` alone.
    pub fn of(source: Source) -> Self {
        let endless_from = |closed_loop| trial(source, closed_loop, None)?.endless_from;
        // A loop that closing values do not end is merely long.
        let long_loop = endless_from(None);
        let closed_loop = long_loop.filter(|&first| endless_from(Some(first)).is_none());
        let endless =
            long_loop.filter(|_| closed_loop.is_none()).and_then(|it| endless(source, it));
        let usual = trial(source, closed_loop, None).unwrap_or_default();
        let is_size = |name: &Name| {
            trial(source, closed_loop, Some(name)).is_some_and(|it| it.amount > usual.amount)
        };
        let names = usual.names.iter().take(PROBED_NAMES).cloned();
        let sizes = [Name::Rounds].into_iter().chain(names).filter(is_size).collect();
        Survey { sizes, endless, ..usual.survey }
    }
}

/// Why the loop that starts with this quantity cannot end, if not even random values end it.
fn endless(source: Source, first: usize) -> Option<String> {
    let styles = |_: &Name| Style::of(Pattern::Random);
    let mut drawer = Drawer::new(0, ENDLESS, &styles);
    drawer.is_lenient = true;
    let (drawer, _) = catch_unwind(AssertUnwindSafe(|| source(drawer))).ok()?;
    let Quantity { name, least, most, .. } = drawer.quantities.get(first)?;
    (drawer.amount > ENDLESS).then(|| {
        format!(
            "it can never end, as no value of {name} from {least} to {most} stops its loop. \
             The range has to allow the value that closes the list"
        )
    })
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
            alike: alike(&drawer.quantities),
            kinds: repeated.iter().filter_map(|it| Some((it.name.clone(), kinds(it)?))).collect(),
            repeated: repeated.iter().map(|quantity| quantity.name.clone()).collect(),
            closed_loop,
            endless: None,
        },
    })
}

/// How many kinds of command a repeated quantity tells apart, if it seems to.
fn kinds(quantity: &Quantity) -> Option<usize> {
    let values = quantity.most.abs_diff(quantity.least).saturating_add(1);
    let is_kind = match quantity.role {
        Role::Kind => true,
        Role::Leading => values <= MOST_NUMBERED_KINDS,
        Role::Value => false,
    };
    is_kind.then_some(values as usize)
}

fn alike(quantities: &[Quantity]) -> Vec<(Name, Vec<Name>)> {
    let values = quantities.iter().filter(|it| it.role != Role::Kind);
    let with_its_like = |own: &Quantity| {
        let is_alike = |it: &&Quantity| it.line == own.line && it.most.abs_diff(own.most) <= 1;
        (own.name.clone(), values.clone().filter(is_alike).map(|it| it.name.clone()).collect())
    };
    values.clone().map(with_its_like).collect()
}
