//! Draws the words of one input, each by the pattern of its name.

use super::graph::Layout;
use super::pattern::{Pattern, Turn};
use super::refusal::{Cause, Refusal};
use super::rules::Spacing;
use super::tree::Tree;
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};
use std::panic::RefUnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The most words and letters in an input: a little over the five million that some statements allow.
pub const MOST_WORDS: usize = 5_100_000;
/// This keeps a model's reply within the limit on output.
const MOST_BYTES: usize = 60 << 20;
/// Past this many names, a parser must be numbering them, as in `a1`, `a2`.
pub const MOST_NAMES: usize = 40;

/// Draws one input with a drawer, and gives the drawer back.
pub type Source<'s> = &'s dyn Fn(Drawer) -> (Drawer, Result<(), Refusal>);

/// What a source calls a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name<Text = String> {
    Value(Text),
    /// The length of the word of this name.
    Length(Text),
    /// How often a loop goes round that nothing counts.
    Rounds,
}

impl Name {
    fn borrowed(&self) -> Name<&str> {
        match self {
            Name::Value(text) => Name::Value(text),
            Name::Length(text) => Name::Length(text),
            Name::Rounds => Name::Rounds,
        }
    }
}

impl Name<&str> {
    fn with_text(self, text: impl Fn(&str) -> String) -> Name {
        match self {
            Name::Value(own) => Name::Value(text(own)),
            Name::Length(own) => Name::Length(text(own)),
            Name::Rounds => Name::Rounds,
        }
    }
}

impl<Text: Display> Display for Name<Text> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Name::Value(name) => name.fmt(f),
            Name::Length(name) => write!(f, "the length of {name}"),
            Name::Rounds => f.write_str("the number of entries"),
        }
    }
}

/// How the values of one name are drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub pattern: Pattern,
    /// For its first value, if that is drawn alone: it may be the only one.
    pub lone: Pattern,
    pub is_size: bool,
}

impl Style {
    pub fn of(pattern: Pattern) -> Self {
        Style { pattern, lone: pattern, is_size: false }
    }

    pub fn of_size(pattern: Pattern) -> Self {
        Style { is_size: true, ..Style::of(pattern) }
    }
}

/// Gives the style for a name.
pub type Styles<'a> = &'a (dyn Fn(&Name) -> Style + Sync + RefUnwindSafe);

/// What an input has besides its sizes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    Numbers,
    Letters,
    Commands,
    /// They are nested as the vertices of this tree are.
    Brackets(Tree),
    Marks(Spacing),
    Tree(Tree),
    Edges(Layout),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Value,
    /// A value that starts its line, and so may be the number of a command.
    Leading,
    Kind,
}

/// The values of one name so far.
pub(super) struct Quantity {
    pub name: Name,
    pub style: Style,
    pub drawn: usize,
    /// How many whole lists of them there were.
    pub rows: usize,
    /// How many values it seems to get in all, and their sum so far.
    pub expected: usize,
    pub sum: i128,
    pub greatest: i128,
    /// Its range when it was drawn last, and the line that it was drawn on.
    pub least: i128,
    pub most: i128,
    pub line: usize,
    pub role: Role,
}

pub struct Drawer<'a> {
    pub rng: Rng,
    pub text: String,
    /// The most words, letters and vertices that there may be.
    pub budget: usize,
    /// The form of each graph's spanning tree.
    pub tree: Tree,
    pub(super) layout: Layout,
    pub contents: BTreeSet<Content>,
    /// The vertices and edges of the last graph that need not be a tree, and the spokes that its hub would have.
    pub(super) graph: Option<(usize, usize)>,
    pub(super) spokes: usize,
    /// Whether a parser's own rules are waived, as they are in a trial run.
    pub is_lenient: bool,
    /// If the source has a loop that only a closing value ends, such as `0 0` or `-1`: the index of the
    /// quantity that each round starts with.
    pub(super) closed_loop: Option<usize>,
    /// The words, letters and vertices so far.
    pub(super) amount: usize,
    /// In the order of their first use.
    pub(super) quantities: Vec<Quantity>,
    /// The rounds of a loop that nothing counts. A parser asks for its end through a shared reference.
    pub(super) rounds: AtomicUsize,
    most_rounds: usize,
    styles: Styles<'a>,
    lines: usize,
    /// The size that was drawn last.
    horizon: usize,
    /// The last size that comes only once, such as the number of tests, and the names that come more often.
    tests: usize,
    pub(super) repeated: Vec<Name>,
}

impl<'a> Drawer<'a> {
    pub fn new(seed: u64, budget: usize, styles: Styles<'a>) -> Self {
        let mut rng = Rng::with_seed(seed);
        // A parser that only asks once whether the input has ended is told that it has.
        let most_rounds = match styles(&Name::Rounds) {
            Style { is_size: true, pattern, .. } => {
                pattern.draw(1, MOST_WORDS as i128, Turn::of(0, 1), &mut rng) as usize
            }
            _ => 0,
        };
        Drawer {
            rng,
            text: String::new(),
            budget,
            tree: Tree::Random,
            layout: Layout::Even,
            contents: BTreeSet::new(),
            graph: None,
            spokes: 0,
            is_lenient: false,
            closed_loop: None,
            amount: 0,
            quantities: Vec::new(),
            rounds: AtomicUsize::new(0),
            most_rounds,
            styles,
            lines: 0,
            horizon: 0,
            tests: most_rounds,
            repeated: Vec::new(),
        }
    }

    /// Has a source draw its input.
    pub fn run(self, source: Source) -> Result<Self, Refusal> {
        let (mut drawer, drawn) = source(self);
        drawn?;
        if !drawer.text.is_empty() && !drawer.text.ends_with('\n') {
            drawer.text.push('\n');
        }
        drawer.spend(0).map(|()| drawer)
    }

    /// Makes room for this many more words or letters.
    pub fn spend(&mut self, amount: usize) -> Result<(), Refusal> {
        self.amount = self.amount.saturating_add(amount);
        if self.amount > self.budget || self.text.len() > MOST_BYTES {
            return Err(Refusal::new(Cause::TooLarge, "the input is too large"));
        }
        Ok(())
    }

    fn index(&mut self, name: Name<&str>) -> usize {
        if let Some(index) = self.quantities.iter().position(|it| it.name.borrowed() == name) {
            return index;
        }
        let owned = name.with_text(str::to_string);
        if self.quantities.len() >= MOST_NAMES {
            let bare = name.with_text(|text| text.replace(|c: char| c.is_ascii_digit(), ""));
            if bare != owned {
                return self.index(bare.borrowed());
            }
        }
        let style = (self.styles)(&owned);
        self.quantities.push(Quantity {
            name: owned,
            style,
            drawn: 0,
            rows: 0,
            expected: self.tests,
            sum: 0,
            greatest: 0,
            least: 0,
            most: 0,
            line: 0,
            role: Role::Value,
        });
        self.quantities.len() - 1
    }

    /// The next value of a name that is read one at a time.
    pub fn one(&mut self, name: Name<&str>, least: i128, most: i128) -> Result<i128, Refusal> {
        self.one_adjusted(name, least, most, |_, _, value| Ok(value))
    }

    /// The same, where `adjust` may put another value in place of the pattern's.
    pub(super) fn one_adjusted(
        &mut self,
        name: Name<&str>,
        least: i128,
        most: i128,
        adjust: impl FnOnce(&Quantity, &mut Rng, i128) -> Result<i128, Refusal>,
    ) -> Result<i128, Refusal> {
        self.spend(1)?;
        let index = self.index(name);
        if let Some(closing) = self.closing_value(index, least, most) {
            return Ok(closing);
        }
        let quantity = &mut self.quantities[index];
        let Style { pattern, lone, is_size } = quantity.style;
        let turn = Turn {
            index: quantity.drawn,
            count: None,
            horizon: self.horizon,
            row: 0,
            spokes: self.spokes,
        };
        let pattern = if quantity.drawn == 0 { lone } else { pattern };
        let value = pattern.draw(least, most, turn, &mut self.rng);
        let value = adjust(quantity, &mut self.rng, value)?;
        quantity.drawn += 1;
        quantity.sum = quantity.sum.saturating_add(value);
        quantity.greatest = quantity.greatest.max(value);
        (quantity.least, quantity.most, quantity.line) = (least, most, self.lines);
        if self.text.ends_with('\n') && matches!(name, Name::Value(_)) {
            quantity.role = Role::Leading;
        }
        if is_size && matches!(name, Name::Value(_)) {
            self.horizon = value.try_into().unwrap_or(0);
            if !self.repeated.contains(&quantity.name) {
                self.tests = self.horizon;
            }
        } else if !is_size && quantity.drawn > 1 && matches!(name, Name::Value(_)) {
            self.contents.insert(Content::Numbers);
        }
        Ok(value)
    }

    /// Once a closed loop is long enough, values are those that statements close with. That is 0 first,
    /// unless a range starts at -1, and -1 if a round of zeros has not closed it.
    fn closing_value(&mut self, quantity: usize, least: i128, most: i128) -> Option<i128> {
        let first = self.closed_loop.filter(|&first| quantity >= first)?;
        let rounds = self.rounds.get_mut();
        *rounds += usize::from(quantity == first);
        let closing = match rounds.checked_sub(self.most_rounds)? {
            0 => return None,
            1 if least != -1 => 0,
            _ => -1,
        };
        Some(closing.clamp(least, most))
    }

    /// Whether a loop that goes on to the end of the input is long enough.
    pub fn is_at_end(&self) -> bool {
        self.rounds.fetch_add(1, Relaxed) >= self.most_rounds
    }

    /// A whole list of one name's values.
    pub fn many(
        &mut self,
        name: &str,
        count: usize,
        least: i128,
        most: i128,
    ) -> Result<Vec<i128>, Refusal> {
        self.spend(count)?;
        let index = self.index(Name::Value(name));
        let quantity = &mut self.quantities[index];
        quantity.drawn += count;
        (quantity.least, quantity.most, quantity.line) = (least, most, self.lines);
        let (pattern, row) = (quantity.style.pattern, quantity.rows);
        quantity.rows += 1;
        let turn = |index| Turn { row, spokes: self.spokes, ..Turn::of(index, count) };
        let draw = |index| pattern.draw(least, most, turn(index), &mut self.rng);
        Ok((0..count).map(draw).collect())
    }

    /// Which of so many kinds the next command is. `count` is that of the commands, where it is known.
    pub fn command(
        &mut self,
        name: &str,
        kinds: usize,
        count: Option<usize>,
    ) -> Result<usize, Refusal> {
        self.spend(1)?;
        self.contents.insert(Content::Commands);
        let index = self.index(Name::Value(name));
        let quantity = &mut self.quantities[index];
        let count = count.unwrap_or(self.horizon).max(1);
        let turn = Turn::of(quantity.drawn % count, count);
        quantity.drawn += 1;
        (quantity.role, quantity.most) = (Role::Kind, kinds as i128 - 1);
        let kind = match quantity.style.pattern {
            // A trial run has to meet every kind.
            Pattern::Above(_) => quantity.drawn % kinds,
            // Commands need their mix more than they need ties or wide ranges.
            Pattern::Near(_) | Pattern::High(_) | Pattern::Widest => self.rng.usize(..kinds),
            pattern => pattern.draw(0, kinds as i128 - 1, turn, &mut self.rng) as usize,
        };
        Ok(kind)
    }

    /// Adds a word to the line, and gives its text.
    pub fn write(&mut self, word: impl Display) -> &str {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        let start = self.text.len();
        let _ = write!(self.text, "{word}");
        &self.text[start..]
    }

    pub fn end_line(&mut self) -> Result<(), Refusal> {
        self.text.push('\n');
        self.lines += 1;
        // A blank line counts as a word, so that no loop can go on for nothing.
        self.spend(usize::from(self.text.ends_with("\n\n")))
    }
}
