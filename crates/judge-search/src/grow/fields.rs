//! Groups the words of a sample that are of one kind, and draws such a group's values.
//!
//! A field is a list, a grid, a column of a block, a string, or a value that stands alone. Its values are
//! numbers: the amounts of its words, or the places of its letters in an alphabet.

use super::form::{Fill, Role, Size};
use crate::input::{Place, Span, Table, Unit, Word, at, have_kinds};
use crate::shape::{Pattern, Turn, make_distinct};
use fastrand::Rng;
use itertools::Itertools;
use std::collections::{HashMap, HashSet};
use std::ops::{Range, RangeInclusive};

const ALPHABETS: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];

#[derive(Clone)]
pub struct Field {
    /// The place of its first word in the sample.
    pub first: Place,
    /// The sample's values.
    pub values: Vec<i128>,
    /// Empty for numbers. Otherwise the sample's letters, and then the others of their kind.
    pub alphabet: Vec<char>,
    pub fill: Fill,
    /// `None` while the only values that are known to be legal are those of `fill`.
    pub rule: Option<Rule>,
    pub least: i128,
    pub most: i128,
    /// If it is set, the range ends there, and not at `most`.
    pub tie: Option<Tie>,
    pub partner: Option<Partner>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rule {
    Free,
    Sorted,
    Distinct,
    Increasing,
    /// Only the values that the sample has.
    Among,
    /// Only its common values, with its ends as in [`Fill::Pad`], and its marks at random places.
    Marked,
}

/// A limit that the input itself gives: the number at a place of the sample, less 0 or 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Tie {
    pub place: Place,
    pub less: i128,
}

/// Another word of the same line, and how a field's own has to stand to it.
#[derive(Clone, Copy)]
pub struct Partner {
    pub word: usize,
    pub relation: Relation,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    AtMost,
    Below,
    Differs,
}

/// What the words of one field have in common.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    /// The first line of a list or a grid.
    Rows(usize),
    /// The first line of a block, a kind of line there, and a word of those lines.
    Column(usize, Option<&'a Word>, usize),
    Lone(Place),
}

/// Whether the first word of each line of a block stays with its line: it tells kinds of query apart, or
/// counts the rest.
pub fn has_kinds(sample: &Table, block: &Span, sizes: &[Size]) -> bool {
    let lines = &sample.lines[block.lines.clone()];
    let mut spans = sizes.iter().flat_map(|size| &size.spans);
    let is_grid = spans.any(|span| span.of != Unit::Lines && span.lines == block.lines);
    let is_graph = sizes
        .iter()
        .any(|it| matches!(&it.role, Role::Vertices { edges, .. } if edges.lines == block.lines));
    let is_ragged = !lines.iter().map(Vec::len).all_equal();
    let first_repeats = !lines.iter().map(|line| line.first()).all_unique()
        || !lines[0].first().is_some_and(Word::is_text);
    !is_grid
        && !is_graph
        && (is_ragged
            || lines[0].len() > 1 && first_repeats && have_kinds(lines, lines.len().max(4)))
}

/// The fields of these lines, and the index of each word's field.
pub fn of(
    sample: &Table,
    lines: Range<usize>,
    sizes: &[Size],
) -> (Vec<Field>, HashMap<Place, usize>) {
    let spans =
        sizes.iter().flat_map(|size| size.spans.iter().map(move |span| (size, span))).collect_vec();
    let with_kinds =
        spans.iter().filter(|(_, span)| span.of == Unit::Lines && has_kinds(sample, span, sizes));
    let with_kinds = with_kinds.map(|&(_, span)| span).collect_vec();
    let mut indices = HashMap::new();
    let mut groups: Vec<(Vec<Place>, Fill, bool)> = Vec::new();
    for place in sample.places(lines).filter(|&place| !is_structural(sample, sizes, place)) {
        let around =
            spans.iter().filter(|(_, span)| span.lines.contains(&place.line)).collect_vec();
        let row = around
            .iter()
            .find(|(_, span)| matches!(span.of, Unit::Words(from) if place.word >= from));
        let block = around.iter().find(|(_, span)| span.of == Unit::Lines);
        let key = match (row, block) {
            (Some((_, row)), _) => Key::Rows(row.lines.start),
            (_, Some((_, block))) if with_kinds.contains(block) && place.word == 0 => continue,
            (_, Some((_, block))) => {
                let kind = with_kinds.contains(block).then(|| &sample[at(place.line, 0)]);
                Key::Column(block.lines.start, kind, place.word)
            }
            _ => Key::Lone(place),
        };
        let fill = around.iter().map(|(size, _)| size.fill).find(|&fill| fill != Fill::Repeat);
        let is_string = place.word + 1 == sample.width(place.line)
            && around.iter().any(|(_, it)| it.of == Unit::Letters);
        let index = *indices.entry(key).or_insert(groups.len());
        if index == groups.len() {
            groups.push((Vec::new(), fill.unwrap_or(Fill::Repeat), is_string));
        }
        groups[index].0.push(place);
    }
    let field_at = groups
        .iter()
        .enumerate()
        .flat_map(|(index, (places, ..))| places.iter().map(move |&it| (it, index)));
    let fields = groups
        .iter()
        .map(|(places, fill, is_string)| Field::new(sample, places, *fill, *is_string));
    (fields.collect(), field_at.collect())
}

/// Counts, the ends of edges and parents follow from the sizes, and are in no field.
fn is_structural(sample: &Table, sizes: &[Size], place: Place) -> bool {
    sizes.iter().any(|size| {
        size.count == Some(place)
            || match &size.role {
                Role::Vertices { edges, .. } => edges.lines.contains(&place.line) && place.word < 2,
                Role::Children { parents, .. } => {
                    parents.lines.contains(&place.line)
                        && parents.entries(sample).binary_search(&place).is_ok()
                }
                Role::Items | Role::Cases => false,
            }
    })
}

impl Field {
    fn new(sample: &Table, places: &[Place], fill: Fill, is_string: bool) -> Self {
        let words = places.iter().map(|&place| &sample[place]);
        let is_of_one_kind = words.clone().map(|word| word.with_amount(1)).all_equal();
        let amounts: Option<Vec<_>> =
            words.clone().map(|word| word.amount().map(i128::from)).collect();
        let mut alphabet = Vec::new();
        let values = amounts.filter(|_| is_of_one_kind && !is_string).unwrap_or_else(|| {
            let letters = words.flat_map(Word::letters).collect_vec();
            alphabet = letters.iter().copied().sorted().dedup().collect();
            let values = letters
                .iter()
                .map(|letter| alphabet.partition_point(|other| other < letter) as i128);
            let values = values.collect();
            let kind = ALPHABETS
                .into_iter()
                .find(|kind| alphabet.iter().all(|letter| kind.contains(letter)));
            alphabet =
                alphabet.iter().copied().chain(kind.into_iter().flatten()).unique().collect();
            values
        });
        let (least, most) = values.iter().copied().minmax().into_option().unwrap_or_default();
        Field {
            first: places[0],
            values,
            alphabet,
            fill,
            rule: None,
            least,
            most,
            tie: None,
            partner: None,
        }
    }

    pub fn is_letters(&self) -> bool {
        !self.alphabet.is_empty()
    }

    /// `count` values that end at `most`. With no pattern, or no rule, they are the sample's own.
    /// `turn` says where in the pattern each value stands.
    pub fn draw(
        &self,
        count: usize,
        pattern: Option<Pattern>,
        most: i128,
        turn: impl Fn(usize) -> Turn,
        rng: &mut Rng,
    ) -> Vec<i128> {
        let least = self.least.min(most);
        let mut draw = |pattern: Pattern, least, most| {
            (0..count).map(|it| pattern.draw(least, most, turn(it), rng)).collect_vec()
        };
        let mut among = |pattern, choices: Vec<i128>| {
            let indices = draw(pattern, 0, choices.len() as i128 - 1);
            indices.into_iter().map(|index| choices[index as usize]).collect_vec()
        };
        let mut values = match pattern.zip(self.rule) {
            None => self.filled(count),
            Some((pattern, Rule::Among)) => {
                among(pattern, self.values.iter().copied().sorted().dedup().collect())
            }
            Some((pattern, Rule::Marked)) => {
                let mut values = self.with_marks(among(pattern, self.common_values()));
                self.scatter_marks(&mut values, rng);
                values
            }
            Some((pattern, rule)) => {
                let mut values = draw(pattern, least, most);
                if matches!(rule, Rule::Distinct | Rule::Increasing) {
                    make_distinct(&mut values, least, most, rng);
                }
                if matches!(rule, Rule::Sorted | Rule::Increasing) {
                    values.sort_unstable();
                }
                values
            }
        };
        if self.tie.is_some() {
            values.iter_mut().for_each(|value| *value = most.min(*value));
        }
        values
    }

    fn filled(&self, count: usize) -> Vec<i128> {
        let own = &self.values;
        match self.fill {
            _ if own.is_empty() || count == own.len() => own.clone(),
            Fill::Repeat => own.iter().copied().cycle().take(count).collect(),
            Fill::Stretch => (0..count).map(|index| own[index * own.len() / count]).collect(),
            Fill::Count => (own.iter().copied().min().unwrap_or(0)..).take(count).collect(),
            Fill::Pad { .. } => self.with_marks(vec![self.common_values()[0]; count]),
        }
    }

    /// The values that the sample has so rarely that their number may be fixed.
    fn marks(&self) -> HashSet<i128> {
        let rare = if let Fill::Pad { rare } = self.fill { rare } else { 1 };
        let counts = self.values.iter().copied().counts();
        counts.into_iter().filter(|&(_, count)| count <= rare).map(|(value, _)| value).collect()
    }

    /// The values that are no marks, or else all, in rising order.
    fn common_values(&self) -> Vec<i128> {
        let marks = self.marks();
        let distinct = self.values.iter().copied().sorted().dedup();
        let common = distinct.clone().filter(|value| !marks.contains(value)).collect_vec();
        if common.is_empty() { distinct.collect() } else { common }
    }

    /// Puts the sample's first value first, and last its marks and then its last one.
    fn with_marks(&self, mut values: Vec<i128>) -> Vec<i128> {
        if let [first, inner @ .., last] = &self.values[..] {
            let marks = self.marks();
            let tail = inner.iter().filter(|value| marks.contains(value)).chain([last]);
            values.iter_mut().rev().zip(tail.rev()).for_each(|(value, mark)| *value = *mark);
            values.iter_mut().take(1).for_each(|value| *value = *first);
        }
        values
    }

    /// Moves each mark to a random place, but leaves the two ends alone.
    fn scatter_marks(&self, values: &mut [i128], rng: &mut Rng) {
        let [_, inner @ .., _] = values else { return };
        let marks = self.marks();
        let places = inner.iter().positions(|value| marks.contains(value)).collect_vec();
        for place in places {
            inner.swap(place, rng.usize(..inner.len()));
        }
    }
}

#[test]
fn each_fill_gives_its_example() {
    let sample = Table::example("5 0 0 7");
    for (fill, example) in [
        (Fill::Repeat, [5, 0, 0, 7, 5, 0]),
        (Fill::Stretch, [5, 5, 0, 0, 0, 7]),
        (Fill::Count, [0, 1, 2, 3, 4, 5]),
        (Fill::Pad { rare: 1 }, [5, 0, 0, 0, 0, 7]),
    ] {
        assert_eq!(
            Field::new(&sample, &sample.all_places().collect_vec(), fill, false).filled(6),
            example
        );
    }
}
