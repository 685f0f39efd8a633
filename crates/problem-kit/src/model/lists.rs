//! Lists with a rule of their own. Each read both checks its rule and draws within it.

use super::bounds::Bounds;
use super::strict::Strict;
use super::violation::Violation;
use judge_search::draw::{Cause, Drawer, make_distinct};
use std::cmp::Ordering;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Strict<'_> {
    /// A [`row`](Self::row) in which no value comes twice.
    pub fn distinct<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = self.arranged_row(count, name, limit, |drawer, bounds, values| {
            spread(drawer, bounds, values)
        })?;
        let mut sorted = Vec::from_iter(&row);
        sorted.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
        match sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(self.violation(format_args!("{name} is {} twice", pair[0]))),
            None => Ok(row),
        }
    }

    /// A [`row`](Self::row) in which no value is less than the one before it.
    pub fn sorted<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = self.arranged_row(count, name, limit, |_, _, values| {
            values.sort_unstable();
            Ok(())
        })?;
        self.require(row.is_sorted(), format_args!("{name} is less than the one before it"))
            .map(|()| row)
    }

    /// A [`row`](Self::row) in which each value is greater than the one before it.
    pub fn increasing<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        count: usize,
        name: &str,
        limit: RangeInclusive<T>,
    ) -> Result<Vec<T>, Violation> {
        let row = self.arranged_row(count, name, limit, |drawer, bounds, values| {
            spread(drawer, bounds, values).map(|()| values.sort_unstable())
        })?;
        let rises = row.is_sorted_by(|a, b| a < b);
        self.require(rises, format_args!("{name} is not greater than the one before it"))
            .map(|()| row)
    }

    /// A [`row`](Self::row) of the numbers from 1 to `count`, in any order.
    pub fn permutation(&mut self, count: usize, name: &str) -> Result<Vec<usize>, Violation> {
        self.distinct(count, name, 1..=count)
    }

    /// A tree as one line: the parent of each vertex but the first, which is the root. Vertices are numbered from
    /// `first`, and each parent comes before its child.
    pub fn parents(&mut self, vertices: usize, first: usize) -> Result<Vec<usize>, Violation> {
        if let Some(drawer) = &mut self.drawer {
            let parents = drawer.parents(vertices).map_err(Violation::of)?;
            let parents = Vec::from_iter(parents.into_iter().map(|parent| first + parent));
            parents.iter().for_each(|parent| _ = drawer.write(parent));
            return self.end_line().map(|()| parents);
        }
        let parent = |earlier: usize| self.value("a parent", first..=first + earlier - 1);
        let parents = (1..vertices).map(parent).collect::<Result<Vec<_>, _>>()?;
        // A single vertex may have a blank line, or none.
        if parents.is_empty() { Ok(parents) } else { self.end_line().map(|()| parents) }
    }
}

/// Moves values just far enough apart to be distinct.
fn spread(drawer: &mut Drawer, bounds: Bounds, values: &mut [i128]) -> Result<(), Violation> {
    let count = values.len() as i128;
    if bounds.most.saturating_sub(bounds.least) < count - 1 && !drawer.is_lenient {
        return Err(Violation::new(
            Cause::Impossible,
            format!("there are no {count} distinct values"),
        ));
    }
    make_distinct(values, bounds.least, bounds.most, &mut drawer.rng);
    Ok(())
}
