//! Single values with a rule of their own. Each read both checks its rule and draws within it.

use super::bounds::Bounds;
use super::strict::Strict;
use super::violation::Violation;
use judge_search::draw::Name;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Of a set of words, only so many at either end are drawn, since a walk to its middle would be slow.
const WORDS_AT_AN_END: usize = 30;

impl Strict<'_> {
    /// A [`value`](Self::value), where all of this name add up to at most `total`.
    ///
    /// This is for "the sum of N over all tests does not exceed 200,000".
    pub fn summed(
        &mut self,
        name: &str,
        limit: RangeInclusive<usize>,
        total: usize,
    ) -> Result<usize, Violation> {
        if let Some(drawer) = &mut self.drawer {
            let bounds = Bounds::of(name, &limit)?;
            let value = drawer.summed(name, bounds.least, bounds.most, total as i128);
            return bounds.put(drawer, value.map_err(Violation::of)?);
        }
        let value = self.value(name, limit)?;
        let sum = self.sums.entry(name.into()).or_default();
        *sum = sum.saturating_add(value);
        let is_within = *sum <= total;
        self.require(is_within, format_args!("the sum of {name} is over {total}")).map(|()| value)
    }

    /// A [`value`](Self::value) that `rule` holds for. Unlike [`require`](Self::require), it has only this one
    /// value drawn again, so it keeps its rule in a large input too.
    pub fn value_where<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: &str,
        limit: RangeInclusive<T>,
        rule: impl Fn(&T) -> bool,
    ) -> Result<T, Violation> {
        if let Some(drawer) = &mut self.drawer {
            let bounds = Bounds::of(name, &limit)?;
            let accepts = |value| bounds.typed(value).is_some_and(|value| rule(&value));
            let value = drawer.one_where(name, bounds.least, bounds.most, accepts);
            return bounds.put(drawer, value.map_err(Violation::of)?);
        }
        let value = self.value(name, limit)?;
        self.require(rule(&value), format_args!("{name} may not be {value} here")).map(|()| value)
    }

    /// The next value of this line, which must be in a set.
    ///
    /// An input is drawn again if the set is empty, so offer a command that needs a member only while there is one.
    pub fn one_of<T: FromStr + Ord + Display + Clone>(
        &mut self,
        name: &str,
        set: &BTreeSet<T>,
    ) -> Result<T, Violation> {
        let Some((first, last)) = set.first().zip(set.last()) else {
            return Err(self.violation(format_args!("there is nothing for {name} to be")));
        };
        let Some(drawer) = &mut self.drawer else {
            let word = self.word(name)?;
            let member = word.parse().ok().filter(|value| set.contains(value));
            return member
                .ok_or_else(|| self.violation(format_args!("{name} may not be {word:?} here")));
        };
        let member = match Bounds::of(name, &(first.clone()..=last.clone())) {
            // The first member from a drawn value on.
            Ok(bounds) => {
                let value = drawer.one(Name::Value(name), bounds.least, bounds.most);
                bounds
                    .typed(value.map_err(Violation::of)?)
                    .and_then(|from: T| set.range(from..).next())
            }
            Err(_) => {
                let reach = set.len().min(WORDS_AT_AN_END);
                let index = drawer.one(Name::Value(name), 0, 2 * reach as i128 - 1);
                match index.map_err(Violation::of)? as usize {
                    index if index < reach => set.iter().nth(index),
                    index => set.iter().nth_back(2 * reach - 1 - index),
                }
            }
        };
        let member = member.unwrap_or(last);
        drawer.write(member);
        Ok(member.clone())
    }
}
