//! A form as a source for the drawer: it walks its tree, and asks for each field's values.
//!
//! A block is drawn column by column, so that a law can see a whole column, and then written line by line.

use super::field::{Field, Fill, Role, Spread, Unit};
use super::law::{self, Law, graph_rules};
use super::tree::{Count, Form, Id, Item, Kind, Node};
use crate::draw::graph::{self, Numbering};
use crate::draw::{Cause, Content, Drawer, Name, Refusal, make_distinct};
use itertools::Itertools;
use std::collections::HashSet;
use std::fmt::Write;

/// Statements often leave the number of large tests open, and a solution is not meant to manage that many.
const WORDS_OF_SEVERAL_TESTS: usize = 600_000;
/// How often a word or a pair that has come before is drawn again.
const REDRAWS: usize = 30;

type Drawn<T> = Result<T, Refusal>;

impl Form {
    pub fn source(&self) -> impl Fn(Drawer) -> (Drawer, Drawn<()>) {
        |mut drawer| {
            let values = vec![Vec::new(); self.fields.len()];
            let copied = vec![0; self.fields.len()];
            let drawn = Walk { form: self, drawer: &mut drawer, values, copied }.nodes(&self.nodes);
            if self.has_tabs.contains(&true) {
                let lines = drawer.text.split_inclusive('\n').enumerate();
                let gap = |line: usize| if self.has_tabs[line.min(1)] { "\t" } else { " " };
                drawer.text = lines.map(|(line, text)| text.replace(' ', gap(line))).collect();
            }
            (drawer, drawn)
        }
    }
}

struct Walk<'a, 'd> {
    form: &'a Form,
    drawer: &'a mut Drawer<'d>,
    /// By field, its numbers in the latest block, one for each line.
    values: Vec<Vec<i128>>,
    /// By field, how many of the sample's lists have been copied.
    copied: Vec<usize>,
}

impl Walk<'_, '_> {
    fn nodes(&mut self, nodes: &[Node]) -> Drawn<()> {
        for node in nodes {
            match node {
                Node::Line(items) => self.block(items, 1)?,
                Node::Repeat { times, closing, body } => {
                    let times = self.count(*times, 0)?;
                    self.repeat(times, body)?;
                    closing.iter().try_for_each(|line| self.write_line(line))?;
                }
                Node::Choice { times, field, kinds } => {
                    let times = self.count(*times, 0)?;
                    self.choice(times, *field, kinds)?;
                }
            }
        }
        Ok(())
    }

    fn write_line(&mut self, line: &str) -> Drawn<()> {
        self.drawer.write(line);
        self.drawer.end_line()
    }

    fn repeat(&mut self, times: usize, body: &[Node]) -> Drawn<()> {
        if let [Node::Line(items)] = body {
            return self.block(items, times);
        }
        if times > 1 {
            self.drawer.budget = self.drawer.budget.min(WORDS_OF_SEVERAL_TESTS);
        }
        (0..times).try_for_each(|_| self.nodes(body))
    }

    fn choice(&mut self, times: usize, field: Id, kinds: &[Kind]) -> Drawn<()> {
        let own = &self.form.fields[field];
        let mut order = Vec::new();
        for _ in 0..times {
            order.push(self.drawer.command(&own.name, kinds.len(), Some(times))?);
        }
        if own.fill != Fill::Drawn {
            order = self.copy(field, times).into_iter().map(|kind| kind as usize).collect();
        }
        // With quotas, the lines that lean most towards the first kind are of that kind.
        if let Some(quota) = kinds[0].quota {
            let quota = self.count(Count::Of(quota), 0)?;
            let mut lines = Vec::from_iter(0..times);
            self.drawer.rng.shuffle(&mut lines);
            lines.sort_by_key(|&line| order[line]);
            lines.into_iter().enumerate().for_each(|(rank, line)| order[line] = usize::from(rank >= quota));
        }
        let mut blocks = Vec::new();
        for (index, kind) in kinds.iter().enumerate() {
            let lines = order.iter().filter(|&&other| other == index).count();
            let before = std::mem::take(&mut self.drawer.text);
            self.block(&kind.items, lines)?;
            blocks.push(std::mem::replace(&mut self.drawer.text, before));
        }
        let mut blocks = blocks.iter().map(|block| block.lines()).collect_vec();
        for kind in order {
            let line = format!("{} {}", kinds[kind].word, blocks[kind].next().unwrap_or_default());
            self.write_line(line.trim_end())?;
        }
        Ok(())
    }

    fn value(&self, id: Id, line: usize) -> i128 {
        self.values[id].get(line).or(self.values[id].last()).copied().unwrap_or(0)
    }

    fn count(&mut self, count: Count, line: usize) -> Drawn<usize> {
        if let Count::Free(id) = count {
            self.values[id] = self.numbers(id, 1, 1)?;
        }
        let count = count.value(line, |id| self.value(id, line));
        if count > self.drawer.budget as i128 {
            return Err(Refusal::new(Cause::TooLarge, "the input is too large"));
        }
        count.try_into().map_err(|_| Refusal::new(Cause::Broken, "a count is negative"))
    }

    fn block(&mut self, items: &[Item], lines: usize) -> Drawn<()> {
        if lines == 0 {
            return Ok(());
        }
        let mut columns = Vec::new();
        for item in items {
            columns.push(self.column(item, lines)?);
        }
        for item in items {
            self.relate(item.field());
        }
        for line in 0..lines {
            for (item, column) in items.iter().zip(&columns) {
                match item {
                    Item::Value(id) => _ = self.drawer.write(self.form.fields[*id].word(self.values[*id][line])),
                    _ if column[line].is_empty() => {}
                    _ => _ = self.drawer.write(&column[line]),
                }
            }
            self.drawer.end_line()?;
        }
        Ok(())
    }

    /// An item's text on each line. A value's stays in `values`, since a law may yet change it.
    fn column(&mut self, item: &Item, lines: usize) -> Drawn<Vec<String>> {
        match item {
            Item::Value(id) => {
                self.values[*id] = self.numbers(*id, lines, lines)?;
                Ok(Vec::new())
            }
            Item::Word { field, length } => self.words(*field, *length, lines),
            Item::Row { length, of } => match **of {
                Item::Word { field, length: letters } => {
                    let row = |line| {
                        let words = self.count(*length, line)?;
                        Ok(self.words(field, letters, words)?.join(" "))
                    };
                    (0..lines).map(row).collect()
                }
                _ => self.lists(of.field(), *length, lines),
            },
            Item::Edge { field, vertices } => self.edges(*field, *vertices, lines),
        }
    }

    /// The rows or the words of a field, one for each line.
    fn lists(&mut self, id: Id, length: Count, lines: usize) -> Drawn<Vec<String>> {
        let field = &self.form.fields[id];
        if field.spread != Spread::Grid {
            let list = |line| {
                let length = self.count(length, line)?;
                Ok(text_of(field, &self.numbers(id, length, length)?))
            };
            return (0..lines).map(list).collect();
        }
        let width = self.count(length, 0)?;
        let cells = self.numbers(id, lines.saturating_mul(width), width)?;
        Ok((0..lines).map(|line| text_of(field, &cells[line * width..][..width])).collect())
    }

    fn words(&mut self, id: Id, length: Count, count: usize) -> Drawn<Vec<String>> {
        let field = &self.form.fields[id];
        if field.fill == Fill::Among && matches!(length, Count::Free(_)) {
            let known = field.seen.iter().map(|word| text_of(field, &word.values)).unique().collect_vec();
            let word = |_| Ok(known[self.drawer.command(&field.name, known.len(), Some(count))?].clone());
            return (0..count).map(word).collect();
        }
        let mut words = self.lists(id, length, count)?;
        if let Unit::Letter(alphabet) = &field.unit
            && field.fill != Fill::Copied
            && field.laws.contains(&Law::DistinctWords)
        {
            let mut seen = HashSet::new();
            for word in &mut words {
                // The letters are drawn anew from the end, so that a word keeps most of its pattern.
                let mut letters = word.chars().map(|letter| letter as i128).collect_vec();
                for place in (0..letters.len()).rev().cycle().take(REDRAWS) {
                    if seen.insert(letters.clone()) {
                        break;
                    }
                    letters[place] = alphabet[self.drawer.rng.usize(..alphabet.len())];
                }
                *word = text_of(field, &letters);
            }
        }
        Ok(words)
    }

    fn edges(&mut self, id: Id, vertices: Id, lines: usize) -> Drawn<Vec<String>> {
        let Field { laws, least, .. } = &self.form.fields[id];
        let numbering = if laws.contains(&Law::FromTheRoot) { Numbering::FromTheRoot } else { Numbering::Any };
        let vertices = self.value(vertices, 0).clamp(0, isize::MAX as i128) as usize;
        let mut edges = graph::draw(self.drawer, graph_rules(laws), numbering, vertices, lines)?;
        if laws.contains(&Law::LesserFirst) {
            edges.iter_mut().for_each(|(from, to)| (*from, *to) = (*from.min(to), *from.max(to)));
        }
        if laws.contains(&Law::SortedEdges) {
            edges.sort_unstable();
        }
        let first = usize::from(*least > 0);
        Ok(edges.into_iter().map(|(from, to)| format!("{} {}", from + first, to + first)).collect())
    }

    /// The sample's next list, repeated or cut to a length.
    fn copy(&mut self, id: Id, count: usize) -> Vec<i128> {
        let seen = &self.form.fields[id].seen;
        let list = seen.get(self.copied[id] % seen.len().max(1)).map_or(&[0][..], |it| &it.values);
        self.copied[id] += 1;
        list.iter().copied().cycle().take(count).collect()
    }

    /// A field's range as it is now. The number of a graph's edges depends on its vertices.
    fn range(&self, id: Id) -> (i128, i128) {
        let field = &self.form.fields[id];
        let tied = field.tie.map_or(i128::MAX, |tie| tie.value(0, |id| self.value(id, 0)));
        let most = field.most.min(tied);
        let Some((edges, vertices)) = graph_counted_by(&self.form.nodes, id) else {
            return (field.least.min(most), most);
        };
        let room = graph::room(graph_rules(&self.form.fields[edges].laws), self.value(vertices, 0) as usize);
        let within = |edges: i128| edges.min(*room.end() as i128).max(*room.start() as i128);
        (within(field.least), within(most))
    }

    /// One list of a field: a column, a row, the letters of a word, or a grid with rows of this width.
    fn numbers(&mut self, id: Id, count: usize, width: usize) -> Drawn<Vec<i128>> {
        let field = &self.form.fields[id];
        let (least, most) = self.range(id);
        if field.fill == Fill::Copied {
            self.drawer.spend(count)?;
            let cap = if field.tie.is_some() { most } else { i128::MAX };
            return Ok(self.copy(id, count).into_iter().map(|value| value.min(cap)).collect());
        }
        let choices = match &field.unit {
            Unit::Letter(alphabet) => Some(alphabet.clone()),
            _ if field.fill == Fill::Among => Some(field.distinct_values()),
            _ => None,
        };
        let (low, high) = choices.as_ref().map_or((least, most), |all| (0, all.len().max(1) as i128 - 1));
        let mut values = if field.is_size() || field.spread == Spread::Lone {
            (0..count).map(|_| self.drawer.one(Name::Value(&field.name), low, high)).try_collect()?
        } else {
            let is_text = matches!(field.unit, Unit::Letter(_));
            self.drawer.contents.insert(if is_text { Content::Letters } else { Content::Numbers });
            self.drawer.many(&field.name, count, low, high)?
        };
        let apart = if field.laws.contains(&Law::AllDistinct) { count } else { width };
        if field.laws.iter().any(|law| matches!(law, Law::Distinct | Law::AllDistinct)) {
            // If the range is too narrow, it is for the validator to say whether it is the true one.
            let high = if choices.is_some() { high } else { high.max(low + apart as i128 - 1) };
            for list in values.chunks_mut(apart.max(1)) {
                make_distinct(list, low, high, &mut self.drawer.rng);
            }
        }
        for value in &mut values {
            *value = match &choices {
                Some(choices) => choices.get(*value as usize).copied().unwrap_or(0),
                None => field.step.snap(*value, least),
            };
        }
        if !field.laws.is_empty() && field.role == Role::Value {
            let is_mark = |it| field.laws.iter().any(|law| matches!(*law, Law::Mark { value, .. } if value == it));
            let filler = field.values().find(|&value| !is_mark(value)).unwrap_or(least);
            law::impose(&field.laws, &mut values, width, filler, self.drawer);
        }
        Ok(values)
    }

    /// Imposes the laws between a field and the others of its line.
    fn relate(&mut self, id: Id) {
        for &law in &self.form.fields[id].laws {
            match law {
                Law::AtMost(high) => self.put_in_order(id, high, 0),
                Law::Below(high) => self.put_in_order(id, high, 1),
                _ if !self.may_move(id) => {}
                Law::DiffersFrom(other) => {
                    let (_, most) = self.range(id);
                    for line in 0..self.values[id].len() {
                        if self.values[id][line] == self.values[other][line] {
                            self.values[id][line] += if self.values[id][line] < most { 1 } else { -1 };
                        }
                    }
                }
                Law::DistinctPairs(other) => self.separate_pairs(other, id),
                Law::SharesNoValue(other) if self.may_move(other) => {
                    let lines = self.values[id].len();
                    let mut both = self.values[other].iter().interleave(&self.values[id]).copied().collect_vec();
                    let least = self.range(id).0.min(self.range(other).0);
                    let most = self.range(id).1.max(self.range(other).1).max(least + 2 * lines as i128 - 1);
                    make_distinct(&mut both, least, most, &mut self.drawer.rng);
                    (self.values[other], self.values[id]) = both.into_iter().tuples().unzip();
                    for (low, high) in [(id, other), (other, id)] {
                        if self.form.fields[low].laws.contains(&Law::AtMost(high)) {
                            self.put_in_order(low, high, 0);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn may_move(&self, id: Id) -> bool {
        self.form.fields[id].fill != Fill::Copied && !self.form.fields[id].is_size()
    }

    /// Makes `high` at least `gap` more than `low` on each line: by a swap, if both may move.
    fn put_in_order(&mut self, low: Id, high: Id, gap: i128) {
        let (_, most) = self.range(high);
        for line in 0..self.values[low].len() {
            let mut pair = [low, high].map(|id| self.values[id][line]);
            if self.may_move(low) && self.may_move(high) {
                pair.sort_unstable();
            }
            if self.may_move(high) && (pair[1] < most || !self.may_move(low)) {
                pair[1] = pair[1].max(pair[0] + gap);
            } else if self.may_move(low) {
                pair[0] = pair[0].min(pair[1] - gap);
            }
            [self.values[low][line], self.values[high][line]] = pair;
        }
    }

    /// Draws a pair that has come before again, each time from farther around it.
    fn separate_pairs(&mut self, first: Id, second: Id) {
        let mut seen = HashSet::new();
        let movable = [first, second].into_iter().filter(|&id| self.may_move(id)).collect_vec();
        for line in 0..self.values[second].len() {
            for attempt in 0..REDRAWS {
                if seen.insert((self.values[first][line], self.values[second][line])) {
                    break;
                }
                for &id in &movable {
                    let (least, most) = self.range(id);
                    let value = self.values[id][line].clamp(least, most);
                    let reach = 1 << attempt;
                    self.values[id][line] = self.drawer.rng.i128(least.max(value - reach)..=most.min(value + reach));
                }
                for (low, high) in [(first, second), (second, first)] {
                    if self.form.fields[low].laws.contains(&Law::AtMost(high))
                        && self.values[low][line] > self.values[high][line]
                    {
                        let lesser = self.values[high][line];
                        self.values[high][line] = std::mem::replace(&mut self.values[low][line], lesser);
                    }
                }
            }
        }
    }
}

/// A word, or a row with spaces between its numbers.
fn text_of(field: &Field, values: &[i128]) -> String {
    if let Unit::Letter(_) = field.unit {
        return values.iter().filter_map(|&code| char::from_u32(code as u32)).collect();
    }
    let mut text = String::new();
    for &value in values {
        let _ = write!(text, "{} ", field.word(value));
    }
    text.pop();
    text
}

/// The fields of the edges and of their vertices, if this one counts edges and comes after the vertices.
fn graph_counted_by(nodes: &[Node], id: Id) -> Option<(Id, Id)> {
    nodes.iter().find_map(|node| match node {
        Node::Repeat { times, body, .. } => match &body[..] {
            [Node::Line(items)] => match items.first()? {
                &Item::Edge { field, vertices } if *times == Count::Of(id) && vertices < id => Some((field, vertices)),
                _ => None,
            },
            _ => graph_counted_by(body, id),
        },
        Node::Line(_) | Node::Choice { .. } => None,
    })
}
