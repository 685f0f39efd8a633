//! Finds the greatest and the least sizes that a validator accepts.

use super::form::{Form, IsLegal};
use super::ranges::first_refused;
use super::reshape::Order;
use crate::fault::Result;
use itertools::Itertools;

/// Below this many, a size is cheap enough to be found exactly.
const EXACT_BELOW: usize = 5000;
/// The size of something that the input does not count, and whose length no validator refuses. Its
/// statement will have a limit all the same.
const UNBOUNDED: usize = 1000;
/// Statements often leave the number of large cases open, and then each try would take seconds.
const WORDS_OF_SEVERAL_CASES: usize = 600_000;
/// Least sizes are looked for up to this.
const GREATEST_LEAST: usize = 8;

/// What limits mostly are, in rising order: 1 to 9 and 15 and 25 with zeros, and one below a power of
/// ten or of two.
pub fn round_numbers() -> impl Iterator<Item = i64> {
    let tens = (0..=18).map(|exponent| 10i64.pow(exponent));
    let multiples = tens.clone().cartesian_product((1..=9).chain([15, 25]));
    let multiples = multiples.filter_map(|(power, factor)| power.checked_mul(factor));
    let twos = [15, 16, 31, 32].map(|exponent| (1 << exponent) - 1);
    multiples.chain(tens.skip(1).map(|power| power - 1)).chain(twos).sorted().dedup()
}

impl Form {
    /// Raises the sizes that are not `held`, from those of a legal order.
    ///
    /// They climb together by powers of ten, so that a limit on their product is shared evenly. When
    /// that is refused, each climbs alone as far as it can. The number of test cases comes last, so that
    /// a limit on their sum goes to one large case.
    pub fn greatest_sizes(
        &self,
        mut order: Order,
        held: &[usize],
        is_legal: IsLegal,
    ) -> Result<Vec<usize>> {
        let free = (0..self.sizes.len()).filter(|index| !held.contains(index));
        let (cases, others): (Vec<_>, Vec<_>) =
            free.partition(|&index| Some(index) == self.cases());
        for (mut climbing, most_words) in
            [(others, order.most_words), (cases, WORDS_OF_SEVERAL_CASES)]
        {
            order.most_words = order.most_words.min(most_words);
            for goal in (1..=i64::MAX.ilog10()).map_while(|zeros| 10usize.checked_pow(zeros)) {
                if climbing.is_empty() {
                    break;
                }
                let mut all = order.clone();
                climbing.iter().for_each(|&index| all.sizes[index] = all.sizes[index].max(goal));
                if self.accepts(&all, is_legal)? {
                    order = all;
                } else {
                    // Edges may have to rise before their vertices can, so the last size goes first.
                    for &index in climbing.iter().rev() {
                        self.raise(&mut order, index, goal, is_legal)?;
                    }
                    climbing.retain(|&index| order.sizes[index] >= goal);
                }
            }
        }
        self.connect(&mut order.sizes);
        Ok(order.sizes)
    }

    /// Raises one size as far towards `goal` as is legal.
    fn raise(&self, order: &mut Order, index: usize, goal: usize, is_legal: IsLegal) -> Result<()> {
        let start = order.sizes[index];
        let mut trial = order.clone();
        let mut has_run_out_of_room = false;
        let mut allows = |size: usize| {
            trial.sizes[index] = size;
            let reshaped = self.reshape(&trial);
            has_run_out_of_room = reshaped.is_none();
            reshaped.map_or(Ok(false), |reshaped| is_legal(&reshaped.table))
        };
        let rounds = round_numbers().map(|number| number as usize);
        let steps = rounds.filter(|size| (start + 1..=goal).contains(size)).collect_vec();
        // Most limits are powers of ten, so most often the first step is refused.
        let mut size = start;
        if let Some((&first, others)) = steps.split_first()
            && allows(first)?
        {
            let allowed =
                first_refused(others.len() as i128, |step| allows(others[step as usize]))?;
            size = steps[allowed as usize];
        }
        if size < goal.min(EXACT_BELOW) && allows(size + 1)? {
            let next = steps.iter().find(|&&step| step > size).map_or(goal, |&step| step);
            size +=
                first_refused((next - size - 1) as i128, |step| allows(size + 1 + step as usize))?
                    as usize;
        }
        let is_unbounded = self.sizes[index].count.is_none()
            && size < goal
            && has_run_out_of_room
            && self.sizes.len() == 1;
        order.sizes[index] = if is_unbounded { UNBOUNDED.min(size) } else { size };
        Ok(())
    }

    /// The least legal value of one size, from `floor` on, with the others as in the sample.
    pub fn least_size(&self, index: usize, floor: usize, is_legal: IsLegal) -> Result<usize> {
        let mut order = Order::like_the_sample(self.known_sizes());
        let known = order.sizes[index];
        for size in floor..known.min(GREATEST_LEAST) {
            order.sizes[index] = size;
            if self.accepts(&order, is_legal)? {
                return Ok(size);
            }
        }
        Ok(known)
    }
}
