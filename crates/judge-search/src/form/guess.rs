//! Guesses the trees that read every sample to its end.
//!
//! A guess grows node by node, and each node has a cost. The cheapest guess says least: for `3 / 7 8 9`,
//! a count and a row of that length cost less than four unrelated values.

use super::read::{Lines, Reader};
use super::tree::{Count, Id, Item, Kind, Node};
use itertools::Itertools;
use std::collections::BTreeMap;

// The costs.
const FIELD: i32 = 10;
const REPEAT: i32 = 5;
/// A number of a header mostly counts something, so its first use is a gain.
const FIRST_USE: i32 = -8;
const SECOND_USE: i32 = 3;
/// A length that nothing counts, and lines that end with one of zeros or of any other kind.
const UNCOUNTED: i32 = 25;
/// Lines of any widths would explain every input, so each of those costs this much more.
const RAGGED_LINE: i32 = 12;
const CLOSING_ZEROS: i32 = 8;
const CLOSING_OTHER: i32 = 22;
/// A number of lines or a width that is the same in every input. It is likelier if several samples agree on it,
/// and likelier still if it makes a square.
const FIXED: i32 = 30;
const FIXED_IN_SEVERAL: i32 = 20;
const FIXED_SQUARE: i32 = 5;
/// Commands that are numbered with gaps, or that nothing counts, are mostly lines of data.
const ODD_COMMANDS: i32 = 25;
/// That N - 1 lines are a tree of N vertices is seldom chance.
const TREE: i32 = -6;
/// That a line has two or three words, or a number that many digits, is too often chance.
const CHANCE_WIDTH: usize = 3;

// Bounds on the guessing, above what statements have.
const WIDEST_RECORD: usize = 8;
const WIDEST_EDGE: usize = 5;
/// A graph has at most so many times the vertices that its edges go up to.
const MOST_UNNAMED: usize = 3;
const FEWEST_FIXED_LINES: usize = 3;
const MOST_KINDS: usize = 12;
const MOST_NODES: usize = 9;
const MOST_COUNTS: usize = 6;
/// So many guesses go on from each line.
const BEAM: usize = 8;
const MOST_GUESSES: usize = 60;
/// Each guess reads the samples again. So with more words than this, only a few guesses of each length go on.
const MANY_WORDS: usize = 2000;
const FEW_GUESSES: usize = 4;
/// In many lines of small numbers, nearly each could be a count. So only a few go on too once this many guesses have
/// been made, and only those that may still be the cheapest. None does after the second number.
const MANY_MADE: usize = 1500;
const MOST_MADE: usize = 4000;
/// So many ways to read the first test are tried on the others.
const MOST_FIRST_TESTS: usize = 400;

/// A tree that has read the start of every sample.
#[derive(Clone)]
struct Guess<'a> {
    nodes: Vec<Node>,
    readers: Vec<Reader<'a>>,
    fields: usize,
    /// The fields that may count something, and those that do.
    counts: Vec<Id>,
    used: Vec<Id>,
    cost: i32,
}

/// The items of a line, with fields from the guess's next on.
struct Layout {
    items: Vec<Item>,
    fields: usize,
    cost: i32,
    /// The counts that it goes by.
    counts: Vec<Count>,
}

/// The likeliest first, each with its number of fields.
pub fn trees(samples: &[Lines]) -> Vec<(Vec<Node>, usize)> {
    let readers = samples.iter().map(Reader::new).collect();
    let start = Guess { nodes: vec![], readers, fields: 0, counts: vec![], used: vec![], cost: 0 };
    let mut guesses = start.sequences();
    // Several tests come at once, or after one line.
    let headers =
        guesses.iter().filter(|guess| matches!(guess.nodes[..], [Node::Line(_)])).take(BEAM);
    let tests = [&start].into_iter().chain(headers).flat_map(Guess::with_tests).collect_vec();
    guesses.extend(tests);
    guesses.retain(|guess| guess.readers.iter().all(Reader::is_at_end));
    guesses.sort_by_key(|guess| guess.cost);
    let most = if start.has_many_words() { FEW_GUESSES } else { MOST_GUESSES };
    guesses.into_iter().take(most).map(|guess| (guess.nodes, guess.fields)).collect()
}

impl<'a> Guess<'a> {
    /// The cheapest ways to go on for any number of nodes.
    fn sequences(&self) -> Vec<Self> {
        let mut waiting = BTreeMap::from([(self.lines_read(), vec![self.clone()])]);
        let mut all = Vec::new();
        let has_many_words = self.has_many_words();
        // By their number of nodes, the costs of the guesses that have gone on.
        let mut costs = vec![Vec::new(); MOST_NODES];
        let (mut made, mut cheapest_whole) = (0, i32::MAX);
        while let Some((_, mut guesses)) = waiting.pop_first() {
            guesses.sort_by_key(|guess| guess.cost);
            // Those that do not go on may still be a whole test.
            guesses.truncate(MOST_GUESSES);
            for guess in guesses.iter().take(BEAM).filter(|guess| guess.nodes.len() < MOST_NODES) {
                if made > MOST_MADE || made > MANY_MADE && guess.cost >= cheapest_whole {
                    break;
                }
                let is_choosy = has_many_words || made > MANY_MADE;
                let rivals = &mut costs[guess.nodes.len()];
                if is_choosy
                    && rivals.iter().filter(|&&cost| cost <= guess.cost).count() >= FEW_GUESSES
                {
                    continue;
                }
                rivals.push(guess.cost);
                for longer in guess.with_a_line().into_iter().chain(guess.with_a_block()) {
                    made += 1;
                    if longer.readers.iter().all(Reader::is_at_end) {
                        cheapest_whole = cheapest_whole.min(longer.cost);
                    }
                    waiting.entry(longer.lines_read()).or_default().push(longer);
                }
            }
            all.extend(guesses);
        }
        all.retain(|guess| guess.nodes.len() > self.nodes.len());
        all
    }

    fn has_many_words(&self) -> bool {
        self.readers.iter().flat_map(|reader| reader.lines).flatten().nth(MANY_WORDS).is_some()
    }

    fn lines_read(&self) -> usize {
        self.readers.iter().map(|reader| reader.at).sum()
    }

    /// This with one more node, if that reads on in the samples.
    fn with(&self, node: Node, fields: usize, cost: i32, counts: &[Count]) -> Option<Self> {
        let mut readers = self.readers.clone();
        readers.iter_mut().try_for_each(|reader| reader.node(&node))?;
        let mut guess = Guess { readers, fields, ..self.clone() };
        guess.nodes.push(node);
        guess.cost += cost;
        counts.iter().for_each(|&count| guess.pay_for(count));
        // Anything comes once, so a count that is always 1 says nothing, unless it stands alone before tests.
        let is_repeated = matches!(guess.nodes.last(), Some(Node::Repeat { .. }));
        let is_always_one = |id: Id| {
            // Of a count on each of many lines, a reader has only the last.
            (id < self.fields || !is_repeated)
                && guess.readers.iter().all(|it| it.count(Count::Of(id)) == Some(1))
        };
        let are_tests = match &guess.nodes[..] {
            [Node::Line(header), Node::Repeat { body, .. }] => {
                header.len() == 1 && !matches!(body[..], [Node::Line(_)])
            }
            _ => false,
        };
        if !are_tests && counts.iter().flat_map(|count| count.fields()).any(is_always_one) {
            guess.cost += FIELD;
        }
        (guess.lines_read() > self.lines_read()).then_some(guess)
    }

    fn pay_for(&mut self, count: Count) {
        self.cost += match count {
            Count::Of(_) | Count::Fixed(_) => 0,
            Count::OneFewer(_) => 10,
            Count::LineNumber => 10,
            Count::Twice(_) | Count::Sum(..) => 14,
            Count::OneMore(_) => 16,
            Count::Product(..) | Count::PowerOfTwo(_) => 20,
            Count::Free(_) => return,
        };
        for id in count.fields() {
            // In `3 3`, the first number is for the first thing that is counted.
            let is_late = self.used.iter().any(|&used| used > id);
            self.cost +=
                if self.used.contains(&id) { SECOND_USE } else { FIRST_USE + i32::from(is_late) };
            self.used.push(id);
        }
    }

    fn with_a_line(&self) -> Vec<Self> {
        let Some(guide) = self.readers.iter().find(|reader| !reader.is_at_end()) else {
            return Vec::new();
        };
        let lines = self.readers.iter().filter_map(|it| it.lines.get(it.at)).collect_vec();
        let with_line = |layout: Layout| {
            let values = layout.items.iter().filter(|item| matches!(item, Item::Value(_)));
            let values = values.map(Item::field).collect_vec();
            let mut guess =
                self.with(Node::Line(layout.items), layout.fields, layout.cost, &layout.counts)?;
            let is_count =
                |&id: &Id| guess.readers.iter().all(|it| it.count(Count::Of(id)).is_some());
            let counts = values.into_iter().filter(is_count).collect_vec();
            guess.counts.extend(counts);
            guess.counts.drain(..guess.counts.len().saturating_sub(MOST_COUNTS));
            Some(guess)
        };
        self.layouts(guide, &lines, self.fields).into_iter().filter_map(with_line).collect()
    }

    /// The ways to read the guide's next line. `lines` are all that would be read in that way.
    fn layouts(&self, guide: &Reader, lines: &[&Vec<&str>], next: Id) -> Vec<Layout> {
        let words = &guide.lines[guide.at];
        let values = |count: usize| (next..next + count).map(Item::Value).collect_vec();
        let mut layouts = Vec::new();
        let has_text = |&column: &usize| {
            lines.iter().filter_map(|line| line.get(column)).any(|word| is_text(word))
        };
        let mut is_record = false;
        if words.len() <= WIDEST_RECORD {
            let texts = (0..words.len()).filter(has_text).count();
            // Lines such as `35 F chess` have numbers beside words, which a row seldom has.
            is_record = texts < words.len();
            let cost = FIELD * (words.len() + texts) as i32;
            layouts.push(Layout {
                items: values(words.len()),
                fields: next + words.len(),
                cost,
                counts: vec![],
            });
        }
        // A row or a word may follow up to two values, as in `3 7 8 9` and `3 abc`.
        for lead in 0..words.len().min(3) {
            let field = next + lead;
            let own = (next..field).flat_map(|id| [Count::Of(id), Count::Twice(id)]);
            let stated = Count::all(&self.counts).into_iter().chain(own);
            let mut stated = stated.collect_vec();
            if lines.len() > self.readers.len() {
                stated.push(Count::LineNumber);
            }
            let mut add = |last: Item, count: Count, cost: i32| {
                let items = values(lead).into_iter().chain([last]).collect_vec();
                let fields = field + if let Count::Free(_) = count { 2 } else { 1 };
                if guide.clone().node(&Node::Line(items.clone())).is_some() {
                    let cost = cost + FIELD * (lead as i32 + 1);
                    layouts.push(Layout { items, fields, cost, counts: vec![count] });
                }
            };
            let row =
                |length| Item::Row { length, of: Box::new(Item::Value(field)), closing: None };
            let width = words.len() - lead;
            let texts = if is_record { (lead..words.len()).filter(has_text).count() } else { 0 };
            let is_chance = (width <= CHANCE_WIDTH || texts > 0)
                && lines.iter().map(|line| line.len()).all_equal();
            let row_cost = if is_chance { FIELD * (width + texts - 1) as i32 + 2 } else { 0 };
            let is_short_number =
                |line: &&Vec<&str>| line.last().is_some_and(|it| is_short_number(it));
            let word_cost = match lines.len() > self.readers.len() {
                _ if lines.iter().all(is_short_number) => FIELD + 2,
                // Numbers on many lines would hardly all have as many digits as a header says.
                true => -SECOND_USE - 1,
                false => 0,
            };
            for count in stated {
                // Values before a row mostly count it. `70 80 90` is hardly a value and a row of two.
                let has_idle_lead = lead > 0 && count.fields().iter().all(|&id| id < next);
                if has_idle_lead && matches!(count, Count::OneFewer(_)) {
                    continue;
                }
                // One line alone may start with its length by chance, as the list `4 5 1 3 2` does.
                let lead_cost = if lead > 0 && lines.len() == 1 { SECOND_USE } else { 0 };
                add(row(count), count, row_cost + if has_idle_lead { FIELD } else { lead_cost });
                add(Item::Word { field, length: count }, count, word_cost);
            }
            let height = lines.len() / self.readers.len();
            if lead == 0 && (width > WIDEST_RECORD || width == height && width > CHANCE_WIDTH) {
                let cost = row_cost + if width == height { FIXED_SQUARE } else { FIXED };
                add(row(Count::Fixed(width)), Count::Fixed(width), cost);
            }
            if let ([word], FEWEST_FIXED_LINES..) = (&words[..], height)
                && word.chars().count() == height
            {
                let length = Count::Fixed(height);
                add(Item::Word { field, length }, length, word_cost + SECOND_USE);
            }
            if lines.iter().any(|line| line.len() > lead + 2) {
                let free = Count::Free(field + 1);
                let are_even = lines.iter().map(|line| line.len()).all_equal();
                for closing in [0, -1] {
                    let closed = Item::Row {
                        length: free,
                        of: Box::new(Item::Value(field)),
                        closing: Some(closing),
                    };
                    add(closed, free, CLOSING_ZEROS + if are_even { UNCOUNTED } else { 0 });
                }
                let changes =
                    lines.iter().tuple_windows().filter(|(one, next)| one.len() != next.len());
                let cost = UNCOUNTED + RAGGED_LINE * (changes.count() / self.readers.len()) as i32;
                add(row(free), free, cost + if texts > 0 { row_cost } else { 0 });
            }
        }
        layouts
    }

    /// Each way to say how often something comes, with its cost. A field for it would be `next`.
    fn repeats(&self, next: Id) -> Vec<(Count, Option<String>, i32)> {
        let stated = Count::all(&self.counts).into_iter();
        let mut repeats = stated.map(|count| (count, None, REPEAT)).collect_vec();
        repeats.push((Count::Free(next), None, UNCOUNTED));
        let rest = self.readers[0].lines.get(self.readers[0].at..).unwrap_or_default();
        let is_zeros =
            |line: &Vec<&str>| !line.is_empty() && line.iter().all(|it| ["0", "-1"].contains(it));
        let zeros = rest.iter().filter(|line| is_zeros(line));
        // `END` or `9999` may close a list, but `31168` is one of its values.
        let is_value = |word: &&str| word.parse::<u64>().is_ok() && !word.chars().all_equal();
        let last = rest.last().filter(|line| !line.iter().any(is_value));
        for line in zeros.chain(last).unique() {
            let cost = if is_zeros(line) { CLOSING_ZEROS } else { CLOSING_OTHER };
            // `apple` is likelier the last of the data.
            let is_data = line.iter().any(|&it| it.contains(char::is_lowercase) && it != "end");
            let cost = cost + if is_data { FIELD } else { 0 };
            repeats.push((Count::Free(next), Some(line.join(" ")), cost));
        }
        repeats
    }

    /// The next lines, for as long as they are as wide as the first, if there are enough of them for a board.
    /// They may also be the square grids of letters of several tests.
    fn fixed_repeats(&self) -> Vec<(Count, Option<String>, i32)> {
        let reader = &self.readers[0];
        let Some(rest @ [first, ..]) = reader.lines.get(reader.at..) else { return Vec::new() };
        let lines = rest.iter().take_while(|line| line.len() == first.len()).count();
        let width = if let [word] = first[..] { word.chars().count() } else { first.len() };
        let cost = match self.readers.len() {
            _ if lines == width
                && (first.len() > CHANCE_WIDTH || first.iter().any(|word| is_text(word))) =>
            {
                FIXED_IN_SEVERAL - FIXED_SQUARE
            }
            1 => FIXED,
            _ => FIXED_IN_SEVERAL,
        };
        let has_grids = first.len() == 1 && width > CHANCE_WIDTH && lines > width;
        let whole = (lines >= FEWEST_FIXED_LINES).then_some((Count::Fixed(lines), None, cost));
        let grid = (has_grids && lines % width == 0).then_some((Count::Fixed(width), None, REPEAT));
        whole.into_iter().chain(grid).collect()
    }

    /// The lines that a block would have, in all samples.
    fn block(&self, times: Count, closing: &Option<String>) -> Option<Vec<&'a Vec<&'a str>>> {
        let mut lines = Vec::new();
        for reader in &self.readers {
            let rest = reader.lines.get(reader.at..)?;
            let length = match (times, closing) {
                (_, Some(closing)) => rest.iter().position(|line| line.join(" ") == *closing)?,
                (Count::Free(_), None) => rest.len(),
                _ => reader.count(times)?,
            };
            lines.extend(rest.get(..length)?);
        }
        Some(lines)
    }

    fn with_a_block(&self) -> Vec<Self> {
        let mut guesses = Vec::new();
        for (times, closing, cost) in
            self.repeats(self.fields).into_iter().chain(self.fixed_repeats())
        {
            let next = self.fields + usize::from(matches!(times, Count::Free(_)));
            let Some(lines) = self.block(times, &closing) else { continue };
            let Some(&first) = lines.first() else { continue };
            let is_first =
                |it: &&Reader| it.lines.get(it.at).is_some_and(|line| std::ptr::eq(line, first));
            let Some(guide) = self.readers.iter().find(is_first) else { continue };
            let layouts = self.layouts(guide, &lines, next).into_iter();
            for layout in layouts.chain(self.edge_layouts(times, &lines, next)) {
                // A header counts rows before columns, but vertices before edges.
                let counts = match layout.items[..] {
                    [Item::Edge { .. }, ..] => [layout.counts, vec![times]].concat(),
                    _ => [vec![times], layout.counts].concat(),
                };
                // In `3 2 1 0 / 0`, the closing line is one more list, which is empty.
                let ends_alike = matches!(
                    (&layout.items[..], &closing),
                    ([Item::Row { closing: Some(own), .. }], Some(last)) if own.to_string() == *last
                );
                let cost = cost - if ends_alike { UNCOUNTED } else { 0 };
                let body = vec![Node::Line(layout.items)];
                let node = Node::Repeat { times, closing: closing.clone(), body };
                guesses.extend(self.with(node, layout.fields, cost + layout.cost, &counts));
            }
            if closing.is_none() {
                guesses.extend(self.with_a_choice(times, &lines, next, cost));
            }
        }
        guesses
    }

    /// Lines whose first two words may be vertices.
    fn edge_layouts(&self, times: Count, lines: &[&Vec<&str>], next: Id) -> Vec<Layout> {
        let width = lines[0].len();
        if !(2..=WIDEST_EDGE).contains(&width) {
            return Vec::new();
        }
        // A sample's graph seldom has a loop, but `6 6` is a usual range.
        if lines.iter().any(|line| line.first() == line.get(1))
            && lines.iter().all(|line| is_in_order(line))
        {
            return Vec::new();
        }
        let layout = |&vertices: &Id| {
            let weights = (next + 1..next + width - 1).map(Item::Value);
            let items = [Item::Edge { field: next, vertices }].into_iter().chain(weights).collect();
            let is_tree = times == Count::OneFewer(vertices);
            // After a list, as in `3 2 / 70 80 90 / 1 2 / 2 3`, pairs are more often ranges than edges.
            let has_other_use = self.used.contains(&vertices) || times.fields().contains(&vertices);
            let bias = match (is_tree, has_other_use) {
                (true, _) => TREE,
                (false, true) => FIELD,
                (false, false) => 0,
            };
            let cost = FIELD * (width as i32 - 1) + bias;
            Layout { items, fields: next + width - 1, cost, counts: vec![Count::Of(vertices)] }
        };
        // The edges `1 2 / 2 3` are hardly those of a graph of 70 vertices.
        let ends = lines.iter().flat_map(|line| line.iter().take(2));
        let greatest = ends.filter_map(|end| end.parse::<usize>().ok()).max().unwrap_or(0);
        let is_near = |id: Id| {
            let mut counts = self.readers.iter().filter_map(|it| it.count(Count::Of(id)));
            counts.any(|vertices| vertices / MOST_UNNAMED <= greatest)
        };
        self.counts
            .iter()
            .filter(|&&id| times != Count::Of(id) && is_near(id))
            .map(layout)
            .collect()
    }

    /// Lines that start with their kind. Where all are as wide, kinds have to look the part: the same
    /// few words, or numbers up to 3 before two others.
    fn with_a_choice(&self, times: Count, lines: &[&Vec<&str>], next: Id, cost: i32) -> Vec<Self> {
        let mut firsts = lines.iter().unique_by(|line| line.first()).collect_vec();
        if !(2..=MOST_KINDS).contains(&firsts.len()) || firsts.iter().any(|line| line.is_empty()) {
            return Vec::new();
        }
        let number = |line: &Vec<&str>| line[0].parse::<i64>().ok();
        // Kinds are all words or all small numbers. Lines that start with `70` and `80` are data.
        let is_small = |line: &Vec<&str>| {
            number(line).is_some_and(|it| it.unsigned_abs() <= MOST_KINDS as u64)
        };
        if !firsts.iter().all(|line| is_small(line))
            && firsts.iter().any(|line| number(line).is_some())
        {
            return Vec::new();
        }
        firsts.sort_by_key(|line| number(line));
        let widest = firsts.iter().map(|line| line.len()).max().unwrap_or(0);
        let is_ragged = firsts.iter().any(|line| line.len() < widest);
        let are_numbered =
            widest >= 3 && firsts.iter().all(|line| matches!(number(line), Some(0..=3)));
        let are_named = widest >= 2
            && firsts.len() < lines.len()
            && firsts.iter().all(|it| number(it).is_none());
        if widest > WIDEST_RECORD || !(is_ragged || are_numbered || are_named) {
            return Vec::new();
        }
        let mut fields = next + 1;
        let mut kinds = Vec::new();
        for line in &firsts {
            let items = (fields..fields + line.len() - 1).map(Item::Value).collect_vec();
            fields += items.len();
            kinds.push(Kind { word: line[0].into(), items, quota: None });
        }
        let mut numbers = firsts.iter().filter_map(|line| number(line)).enumerate();
        let has_gaps = numbers.clone().any(|(index, kind)| kind > index as i64 + 2);
        let is_uncounted = matches!(times, Count::Free(_)) && numbers.next().is_some();
        let oddness = ODD_COMMANDS * (i32::from(has_gaps) + i32::from(is_uncounted));
        let cost = cost + FIELD * widest as i32 - 1 + oddness;
        let mut variants = vec![(kinds.clone(), cost)];
        // As in `N M K`, and then just M updates and K queries.
        if let (Count::Sum(one, other), [first, second]) = (times, &mut kinds[..]) {
            first.quota = Some(one);
            second.quota = Some(other);
            variants.push((kinds, cost - 1));
        }
        let with = |(kinds, cost)| {
            self.with(Node::Choice { times, field: next, kinds }, fields, cost, &[times])
        };
        variants.into_iter().filter_map(with).collect()
    }

    /// The first test suggests what a test is, and all others have to agree.
    fn with_tests(&self) -> Vec<Self> {
        let mut guesses = Vec::new();
        let of_second = self.after_an_empty_test().map(|later| later.sequences());
        let mut tests = self.sequences();
        if let [count] = self.counts[..] {
            // A lone first number seldom counts anything within a test: with `3` tests, two rows are not T - 1.
            tests.retain(|test| test.used.contains(&count));
            tests.iter_mut().for_each(|test| test.cost += FIELD);
            tests.extend(Guess { counts: Vec::new(), ..self.clone() }.sequences());
        }
        tests.extend(of_second.into_iter().flatten());
        tests.sort_by_key(|test| test.cost);
        tests.truncate(if self.has_many_words() { MOST_GUESSES } else { MOST_FIRST_TESTS });
        for test in tests {
            let body = &test.nodes[self.nodes.len()..];
            if let [Node::Line(_)] = body {
                continue;
            }
            for (times, closing, cost) in self.repeats(test.fields) {
                let fields = test.fields + usize::from(matches!(times, Count::Free(_)));
                let before = Guess { cost: test.cost, used: test.used.clone(), ..self.clone() };
                let node = Node::Repeat { times, closing, body: body.to_vec() };
                guesses.extend(before.with(node, fields, cost, &[times]));
            }
        }
        guesses
    }

    /// A first test such as `4 0` may have no lines after its header, and then the second has to suggest those.
    fn after_an_empty_test(&self) -> Option<Self> {
        let mut reader = self.readers.first()?.clone();
        let has_zero = reader.lines.get(reader.at)?.contains(&"0");
        reader.at += 1;
        has_zero.then(|| Guess { readers: vec![reader], ..self.clone() })
    }
}

/// Whether it is no number as numbers are printed. `007` is text.
fn is_text(word: &str) -> bool {
    let has_leading_zero = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..]);
    has_leading_zero || word.parse::<f64>().is_err()
}

/// A number that is no likely row of a grid, as `70` is not and `011` is.
fn is_short_number(word: &str) -> bool {
    let is_binary = word.len() > 1 && word.chars().all(|digit| matches!(digit, '0' | '1'));
    word.len() <= CHANCE_WIDTH && word.parse::<i64>().is_ok() && !is_binary
}

fn is_in_order(line: &[&str]) -> bool {
    line.iter().take(2).map(|word| word.parse::<u64>().ok()).is_sorted()
}
