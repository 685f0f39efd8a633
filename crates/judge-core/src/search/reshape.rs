//! Bends a generated input into the shapes that break solutions. A validator has to confirm each.

use super::table::{Place, Table, Word};
use itertools::Itertools;

/// A shorter list is more likely a header than data.
const LIST: usize = 16;

type Shape = fn(&mut [Word]);

/// Each gets the values of a list, or the letters of a word, in rising order.
const SHAPES: [(&str, Shape); 5] = [
    ("equal", |values| values.fill(values[values.len() - 1].clone())),
    ("falling", |values| values.reverse()),
    ("rising", |_| {}),
    ("alternating", |values| {
        let ends = [values[0].clone(), values[values.len() - 1].clone()];
        values.iter_mut().zip(ends.iter().cycle()).for_each(|(value, end)| *value = end.clone());
    }),
    ("least", |values| values.fill(values[0].clone())),
];

/// Each shape's name, and the input in that shape.
pub fn reshaped(input: &[u8]) -> impl Iterator<Item = (&'static str, Vec<u8>)> + use<> {
    let table = Table::new(input);
    SHAPES
        .into_iter()
        .filter_map(move |(name, shape)| Some((name, reshape(table.clone()?, shape).text())))
}

fn reshape(mut table: Table, shape: Shape) -> Table {
    let shaped = |values: &mut dyn Iterator<Item = Word>| {
        let mut values = values.sorted().collect_vec();
        shape(&mut values);
        values
    };
    let rows = (0..table.lines.len()).map(|line| table.places(line..line + 1).collect_vec());
    // The first line is a count, even above a column of values.
    let lone = (1..table.lines.len()).chunk_by(|&line| table.lines[line].len() == 1);
    let columns = lone
        .into_iter()
        .filter(|(is_lone, _)| *is_lone)
        .map(|(_, lines)| lines.map(|line| (line, 0)).collect());
    let lists: Vec<Vec<Place>> = rows.chain(columns).filter(|list| list.len() >= LIST).collect();
    for list in lists {
        let values = shaped(&mut list.iter().filter_map(|&place| table.get(place).cloned()));
        list.into_iter().zip(values).for_each(|(place, value)| table.set(place, value));
    }
    for word in
        table.lines.iter_mut().flatten().filter(|it| it.number().is_none() && it.length() >= LIST)
    {
        let letters =
            shaped(&mut word.letters().into_iter().map(|letter| Word::from_iter([letter])));
        *word = Word::new(&letters.iter().join(""));
    }
    table
}
