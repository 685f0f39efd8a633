//! Keeps a number right that is worked out from the input's list: the 24 in `3 24 / 7 8 9`, which is
//! the sum, becomes 9 when the list is cut to `1 9 / 9`.

use crate::input::{Place, Table, Word, at};
use itertools::iproduct;

#[derive(Clone, Copy)]
enum Formula {
    Sum,
    Mean,
    Greatest,
    Least,
}

/// Lines come and go, so the number is known by the end of the input that it stands at.
#[derive(Clone, Copy)]
enum Home {
    FirstLine,
    LastLine,
}

/// A derived number is among this many first words of its line.
const COLUMNS: usize = 4;
/// With fewer values in the list, a match is too likely to be chance.
const FEWEST_VALUES: usize = 2;

#[derive(Clone, Copy)]
pub struct Derived {
    home: Home,
    word: usize,
    formula: Formula,
}

impl Derived {
    pub fn find(table: &Table) -> Option<Self> {
        let formulas = [Formula::Sum, Formula::Mean, Formula::Greatest, Formula::Least];
        let guesses = iproduct!([Home::FirstLine, Home::LastLine], 0..COLUMNS, formulas);
        guesses.map(|(home, word, formula)| Derived { home, word, formula }).find(|guess| {
            let is_count = matches!(guess.home, Home::FirstLine) && guess.word == 0;
            let holds =
                || guess.due(table).is_some_and(|(place, due)| table.amount(place) == Some(due));
            !is_count && holds() && guess.list(table).len() >= FEWEST_VALUES
        })
    }

    pub fn restore(self, mut table: Table) -> Option<Table> {
        let (place, due) = self.due(&table)?;
        table.set_amount(place, due);
        Some(table)
    }

    /// The number's place, and the amount that it should have.
    fn due(self, table: &Table) -> Option<(Place, i64)> {
        let place = match self.home {
            Home::FirstLine => at(0, self.word),
            Home::LastLine => at(table.lines.len().checked_sub(1)?, self.word),
        };
        let unit = table.get(place).filter(|word| !word.is_text())?.unit();
        let in_unit = |word: &&Word| {
            Some(i128::from(word.amount()?) * i128::from(unit) / i128::from(word.unit()))
        };
        let values: Vec<i128> = self.list(table).iter().map(in_unit).collect::<Option<_>>()?;
        let sum = || values.iter().try_fold(0i128, |sum, &value| sum.checked_add(value));
        let count = values.len() as i128;
        let due = match self.formula {
            Formula::Sum => sum()?,
            Formula::Mean => sum()?.checked_add(count / 2)?.checked_div_euclid(count)?,
            Formula::Greatest => *values.iter().max()?,
            Formula::Least => *values.iter().min()?,
        };
        Some((place, due.try_into().ok()?))
    }

    /// The one line between the first and the number's own, or the last column of several.
    fn list(self, table: &Table) -> Vec<&Word> {
        let end =
            table.lines.len().saturating_sub(usize::from(matches!(self.home, Home::LastLine)));
        match table.lines.get(1..end).unwrap_or_default() {
            [row] => row.iter().collect(),
            lines => lines.iter().filter_map(|line| line.last()).collect(),
        }
    }
}

#[test]
fn a_sum_and_a_mean_follow_their_list() {
    for (before, cut, after) in [
        ("3 24 / 7 8 9", "1 24 / 9", "1 9 / 9"),
        ("3 / 1.25 4.10 2.65 / 2.67", "2 / 1.25 2.65 / 2.67", "2 / 1.25 2.65 / 1.95"),
    ] {
        let derived = Derived::find(&Table::example(before)).unwrap();
        assert_eq!(derived.restore(Table::example(cut)).unwrap().shown(), after);
    }
}
