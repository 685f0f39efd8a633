//! A pair of numbers on each line: intervals, items and points.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Model, Strict};

/// Every subset, for a brute force.
fn subsets<T>(items: &[T]) -> impl Iterator<Item = Vec<&T>> {
    spend(2usize.saturating_pow(items.len() as u32).saturating_mul(100));
    items.iter().powerset()
}

/// The most meetings that fit in a room. The mistake sorts them by their ends alone.
pub struct Meetings(Vec<(u32, u32)>);

impl Model for Meetings {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let meetings = count(input, "N", 1..=100_000)?;
        let meetings = each_line(input, meetings, |input| {
            let start = input.value("start", 0..=1_000_000_000)?;
            Ok((start, input.value("end", start..=1_000_000_000)?))
        });
        meetings.map(Meetings)
    }

    fn brute_force(&self) -> String {
        let fit = |chosen: &Vec<&(u32, u32)>| {
            chosen.iter().sorted().tuple_windows().all(|((_, end), (start, _))| end <= start)
        };
        subsets(&self.0).filter(fit).map(|chosen| chosen.len()).max().unwrap().to_string()
    }
}

impl Hunt for Meetings {
    const SAMPLE: &str = "4 / 1 4 / 3 5 / 0 6 / 5 7";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / 1 1 / 0 1" };

    fn solve(&self, version: Version) -> String {
        let order = |&&(start, end): &&_| (end, if version == Version::Right { start } else { 0 });
        let mut free_from = 0;
        let mut held = 0;
        for &(start, end) in self.0.iter().sorted_by_key(order) {
            if start >= free_from {
                free_from = end;
                held += 1;
            }
        }
        held.to_string()
    }
}

/// The greatest worth that fits in a bag. The mistake takes the best worth for its weight first.
pub struct Knapsack {
    capacity: usize,
    items: Vec<(usize, usize)>,
}

impl Model for Knapsack {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let items = input.value("N", 1..=100)?;
        let capacity = count(input, "K", 1..=100_000)?;
        let items = each_line(input, items, |input| {
            Ok((input.value("weight", 1..=100_000)?, input.value("worth", 0..=1000)?))
        })?;
        Ok(Knapsack { capacity, items })
    }

    fn brute_force(&self) -> String {
        let fitting = subsets(&self.items).filter(|chosen| {
            chosen.iter().map(|(weight, _)| weight).sum::<usize>() <= self.capacity
        });
        let worths = fitting.map(|chosen| chosen.iter().map(|(_, worth)| worth).sum::<usize>());
        worths.max().unwrap().to_string()
    }
}

impl Hunt for Knapsack {
    const SAMPLE: &str = "4 9 / 6 13 / 4 8 / 3 7 / 5 6";
    const FLAW: Flaw = Flaw::Wrong { least: "2 2 / 1 2 / 2 3" };

    fn solve(&self, version: Version) -> String {
        if version == Version::Flawed {
            let mut room = self.capacity;
            let mut total = 0;
            let by_ratio = self.items.iter().sorted_by(|a, b| (b.1 * a.0).cmp(&(a.1 * b.0)));
            for &(weight, worth) in by_ratio {
                if weight <= room {
                    room -= weight;
                    total += worth;
                }
            }
            return total.to_string();
        }
        let mut best = vec![0; self.capacity + 1];
        for &(weight, worth) in &self.items {
            for room in (weight..=self.capacity).rev() {
                best[room] = best[room].max(best[room - weight] + worth);
            }
        }
        best[self.capacity].to_string()
    }
}

/// How many chords lie inside another, where no two share an end. The slow solution compares each with all before it.
pub struct Chords(Vec<(u32, u32)>);

impl Model for Chords {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let chords = count(input, "N", 1..=50_000)?;
        let chords = each_line(input, chords, |input| {
            Ok((input.value("a", 1..=1_000_000_000)?, input.value("b", 1..=1_000_000_000)?))
        })?;
        input.require(chords.iter().flat_map(|&(a, b)| [a, b]).all_unique(), "an end is shared")?;
        Ok(Chords(chords))
    }
}

impl Hunt for Chords {
    const SAMPLE: &str = "3 / 1 9 / 7 4 / 5 12";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut farthest = 0;
        let mut inside = 0;
        let chords = self.0.iter().map(|&(a, b)| (a.min(b), a.max(b)));
        for (earlier, (_, end)) in chords.sorted().enumerate() {
            spend(if version == Version::Right { 1 } else { earlier });
            inside += usize::from(end < farthest);
            farthest = farthest.max(end);
        }
        inside.to_string()
    }
}

/// The least squared distance between distinct points. The mistake looks only at neighbours from left to right.
pub struct Closest(Vec<(i64, i64)>);

fn squared(&(x, y): &(i64, i64), &(other_x, other_y): &(i64, i64)) -> i64 {
    (x - other_x).pow(2) + (y - other_y).pow(2)
}

impl Model for Closest {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let points = count(input, "N", 2..=5000)?;
        let points = each_line(input, points, |input| {
            Ok((input.value("x", -1000..=1000)?, input.value("y", -1000..=1000)?))
        })?;
        input.require(points.iter().all_unique(), "a point comes twice").map(|()| Closest(points))
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(2));
        self.0.iter().array_combinations().map(|[a, b]| squared(a, b)).min().unwrap().to_string()
    }
}

impl Hunt for Closest {
    const SAMPLE: &str = "4 / 0 0 / 10 10 / 0 10 / 10 0";
    const FLAW: Flaw = Flaw::Wrong { least: "3 / 0 0 / 0 2 / 1 0" };

    fn solve(&self, version: Version) -> String {
        let points = self.0.iter().sorted().collect_vec();
        let reach = if version == Version::Right { points.len() } else { 1 };
        let mut best = i64::MAX;
        for (index, point) in points.iter().enumerate() {
            for other in points[index + 1..].iter().take(reach) {
                if (other.0 - point.0).pow(2) >= best {
                    break;
                }
                best = best.min(squared(point, other));
            }
        }
        best.to_string()
    }
}
