//! The rules that a field's values may keep. Each can be checked on a sample, and imposed on new values.

use super::field::List;
use super::tree::Id;
use crate::draw::{Content, Drawer, Graph};
use itertools::{Itertools, iproduct};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    // Of each list, or each row of a grid.
    Distinct,
    Rising,
    Falling,
    /// Each vertex's parent. A list that has the root too gives that this mark.
    Parents {
        first_vertex: i128,
        root: Option<i128>,
    },

    // Of a whole list or grid.
    AllDistinct,
    First(i128),
    Last(i128),
    /// The value comes just so often, as the start of a maze does.
    Mark {
        value: i128,
        times: usize,
    },
    Diagonal(i128),
    Symmetric,
    Border(i128),
    /// No two words of a column or a row are the same.
    DistinctWords,

    // Between two fields of a line.
    AtMost(Id),
    Below(Id),
    DiffersFrom(Id),
    /// No two lines have the same pair, as with points.
    DistinctPairs(Id),
    /// No value comes twice in the two columns together.
    SharesNoValue(Id),

    // Of edges.
    Loopless,
    Simple,
    Connected,
    /// No cycle that follows the edges' directions, and none at all.
    Acyclic,
    Forest,
    /// Each edge names its lesser vertex first.
    LesserFirst,
    /// A parent's number is less than its child's.
    FromTheRoot,
    SortedEdges,
}

impl Constraint {
    pub const OF_EDGES: [Self; 8] = {
        use Constraint::*;
        [Loopless, Simple, Connected, Acyclic, Forest, LesserFirst, FromTheRoot, SortedEdges]
    };

    /// For the constraints of one list, but for `Parents`.
    pub fn holds_for(self, List { values, width }: &List) -> bool {
        let mut rows = values.chunks((*width).max(1));
        match self {
            Constraint::Distinct => rows.all(|row| row.iter().all_unique()),
            Constraint::Rising => rows.all(|row| row.is_sorted()),
            Constraint::Falling => rows.all(|row| row.iter().rev().is_sorted()),
            Constraint::AllDistinct => values.iter().all_unique(),
            Constraint::Mark { value, times } => {
                values.iter().filter(|&&it| it == value).count() == times
            }
            Constraint::Diagonal(_) | Constraint::Symmetric if values.len() != width * width => {
                false
            }
            _ => {
                let mut imposed = values.clone();
                self.arrange(&mut imposed, *width);
                imposed == *values
            }
        }
    }

    /// Whether it makes a mark of this value.
    pub fn marks(self, mark: i128) -> bool {
        matches!(self, Constraint::Mark { value, .. } if value == mark)
    }

    /// Imposes a constraint that only moves or sets values.
    fn arrange(self, values: &mut [i128], width: usize) {
        let width = width.max(1);
        let height = values.len() / width;
        match self {
            Constraint::Rising => values.chunks_mut(width).for_each(|row| row.sort_unstable()),
            Constraint::Falling => {
                values.chunks_mut(width).for_each(|row| row.sort_unstable_by(|a, b| b.cmp(a)))
            }
            Constraint::Symmetric if height == width => {
                for [row, column] in (0..width).array_combinations() {
                    values[column * width + row] = values[row * width + column];
                }
            }
            Constraint::First(value)
            | Constraint::Last(value)
            | Constraint::Diagonal(value)
            | Constraint::Border(value) => {
                for (row, column) in iproduct!(0..height, 0..width) {
                    if self.fixes(row * width + column, width, values.len()) {
                        values[row * width + column] = value;
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether it says what stands at an index.
    fn fixes(self, index: usize, width: usize, length: usize) -> bool {
        let column = index % width;
        match self {
            Constraint::First(_) => index == 0,
            Constraint::Last(_) => index + 1 == length,
            Constraint::Diagonal(_) => index / width == column,
            Constraint::Border(_) => {
                index < width || index + width >= length || column == 0 || column + 1 == width
            }
            _ => false,
        }
    }
}

/// Imposes the constraints of one list. Distinct values are the drawer's part. `filler` stands where no mark may.
pub fn impose(
    constraints: &[Constraint],
    values: &mut [i128],
    width: usize,
    filler: i128,
    drawer: &mut Drawer,
) {
    let marks = constraints.iter().filter_map(|constraint| match *constraint {
        Constraint::Mark { value, times } => Some(vec![value; times]),
        _ => None,
    });
    let marks = marks.concat();
    values.iter_mut().filter(|value| marks.contains(value)).for_each(|value| *value = filler);
    for &constraint in constraints {
        constraint.arrange(values, width);
        if let Constraint::Parents { first_vertex, root } = constraint {
            drawer.contents.insert(Content::Tree(drawer.tree.in_order()));
            for (child, value) in (usize::from(root.is_none())..).zip(&mut *values) {
                *value = match root {
                    Some(root) if child == 0 => root,
                    _ => first_vertex + drawer.tree.parent(child, &mut drawer.rng) as i128,
                };
            }
        }
    }
    if !marks.is_empty() {
        let is_free = |&index: &usize| {
            !constraints.iter().any(|constraint| constraint.fixes(index, width, values.len()))
        };
        let mut places = drawer.rng.choose_multiple((0..values.len()).filter(is_free), marks.len());
        drawer.rng.shuffle(&mut places);
        places.into_iter().zip(marks).for_each(|(place, mark)| values[place] = mark);
    }
}

/// The constraints of edges, as the drawer's rules.
pub fn graph_rules(constraints: &[Constraint]) -> Graph {
    let is_dag =
        constraints.contains(&Constraint::Acyclic) && !constraints.contains(&Constraint::Forest);
    let start = if is_dag { Graph::directed() } else { Graph::undirected() };
    constraints.iter().fold(start, |rules, constraint| match constraint {
        Constraint::Loopless => rules.loopless(),
        Constraint::Simple => rules.simple(),
        Constraint::Connected => rules.connected(),
        Constraint::Acyclic | Constraint::Forest => rules.acyclic(),
        _ => rules,
    })
}

#[test]
fn what_is_imposed_holds() {
    let styles = |_: &_| crate::draw::Style::of(crate::draw::Pattern::Random);
    let mut drawer = Drawer::new(1, 0, &styles);
    let mark = Constraint::Mark { value: 7, times: 1 };
    for (constraint, after) in [
        (Constraint::Rising, [1, 5, 7, 2, 7, 9, 3, 4, 8]),
        (Constraint::Last(0), [5, 1, 7, 9, 7, 2, 4, 8, 0]),
        (Constraint::Diagonal(0), [0, 1, 7, 9, 0, 2, 4, 8, 0]),
        (Constraint::Symmetric, [5, 1, 7, 1, 7, 2, 7, 2, 3]),
        (Constraint::Border(0), [0, 0, 0, 0, 7, 0, 0, 0, 0]),
    ] {
        let mut list = List { values: vec![5, 1, 7, 9, 7, 2, 4, 8, 3], width: 3 };
        assert!(!constraint.holds_for(&list) && !mark.holds_for(&list));
        impose(&[constraint], &mut list.values, 3, 0, &mut drawer);
        assert!(list.values == after && constraint.holds_for(&list), "{constraint:?}");
        impose(&[mark], &mut list.values, 3, 0, &mut drawer);
        assert!(mark.holds_for(&list));
    }
}
