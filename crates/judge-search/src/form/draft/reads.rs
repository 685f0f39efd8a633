//! The statement that reads one item. A limit that only the statement knows is a `todo!()`, and what the
//! samples suggest is written in and marked as a guess.

use crate::form::constraint::Constraint;
use crate::form::field::{self, Field, List, Role, Spread, Unit};
use crate::form::tree::{Count, Form, Id, Item};
use itertools::Itertools;
use std::collections::HashMap;

const SIZE_NAMES: [&str; 6] = ["n", "m", "k", "q", "p", "h"];
const LONE_NAMES: [&str; 5] = ["x", "y", "z", "u", "v"];
const LIST_NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];
const WORD_NAMES: [&str; 2] = ["s", "w"];
/// A shorter list is too often a permutation by chance.
const SHORTEST_PERMUTATION: usize = 4;
/// Up to so many letters or words, each seen often enough, are taken to be all that there are.
const FEW_KINDS: usize = 4;
const TIMES_A_KIND: usize = 2;

/// A variable, and the statement that reads it.
pub struct Read {
    pub name: String,
    pub rust_type: String,
    pub statement: String,
    /// Whether it has read the end of its line too.
    pub ends_line: bool,
}

pub struct Reads<'a> {
    pub form: &'a Form,
    /// By field, its variable.
    pub names: HashMap<Id, String>,
    taken: Vec<String>,
    /// The fields that were guessed to name an item, as `l` and `r` do.
    references: Vec<Id>,
}

impl<'a> Reads<'a> {
    pub fn new(form: &'a Form) -> Self {
        Reads { form, names: HashMap::new(), taken: Vec::new(), references: Vec::new() }
    }

    /// The first of these names that is free, or else the first with a number.
    pub fn fresh(&mut self, wanted: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", wanted[0]));
        let mut names = wanted.iter().map(ToString::to_string).chain(numbered);
        let name = names.find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.push(name.clone());
        name
    }

    fn name(&mut self, id: Id, wanted: &[&str]) -> String {
        let name = self.fresh(wanted);
        self.names.insert(id, name.clone());
        name
    }

    /// `None` for a length that nothing states.
    pub fn count(&self, count: Count) -> Option<String> {
        count_text(count, &|id| self.names.get(&id).cloned())
    }

    /// `line` is the item's line, and `times` counts the lines of its block. `None` if a model has no read for it.
    pub fn item(&mut self, item: &Item, line: &[Item], times: Option<Count>) -> Option<Read> {
        match item {
            Item::Value(id) => self.reference(*id, line, times).or_else(|| Some(self.value(*id))),
            Item::Word { field, length } => {
                let name = self.name(*field, &WORD_NAMES);
                let (read, comment) = self.word(&name, *field, *length, "");
                let statement = format!("let {name} = {read}?; // {comment}");
                Some(Read { name, rust_type: "String".into(), statement, ends_line: false })
            }
            Item::Row { of, closing: Some(closing), .. } => self.closed_row(of, *closing),
            Item::Row { length, of, closing: None } => self.row(*length, of, line.len() == 1),
            Item::Edge { .. } => None,
        }
    }

    /// The size that a field seems to refer to: it is never over that, and that is not its own count.
    fn referred_size(&self, id: Id, own_count: Option<Count>) -> Option<Id> {
        let field = &self.form.fields[id];
        let Some(Count::Of(size)) = field.tie else { return None };
        let is_own = own_count.is_some_and(|count| count.fields().contains(&size));
        let header = &self.form.fields[size];
        // The start of a range may stay low, so it counts as near if its end is.
        let end = self.form.fields.get(id + 1).filter(|next| {
            next.tie == field.tie && field.constraints.contains(&Constraint::AtMost(id + 1))
        });
        let is_near = 2 * end.unwrap_or(field).most >= header.least && field.values().count() > 1;
        (header.role == Role::Size && field.spread != Spread::Lone && !is_own && is_near)
            .then_some(size)
    }

    /// Whether a line's references to a size reach 0 in the samples, and never that size.
    fn counts_from_zero(&self, line: &[Item], size: Id) -> bool {
        let fields = line.iter().map(|item| &self.form.fields[item.field()]);
        let mut references = fields.filter(|field| field.tie == Some(Count::Of(size)));
        let sizes = self.form.fields[size].values().collect_vec();
        let stays_below = |field: &Field| {
            let mut lists = field.seen.iter().zip(&sizes);
            field.seen.len() == sizes.len()
                && lists.all(|(list, size)| list.values.iter().all(|it| it < size))
        };
        references.clone().any(|field| field.least == 0) && references.all(stays_below)
    }

    fn value(&mut self, id: Id) -> Read {
        let field = &self.form.fields[id];
        let name = match (field.role, field.spread) {
            _ if self.form.number_of_tests() == Some(id) => self.name(id, &["t"]),
            (Role::Size, _) => self.name(id, &SIZE_NAMES),
            (_, Spread::Lone) => self.name(id, &LONE_NAMES),
            _ => self.name(id, &LIST_NAMES),
        };
        let label = if field.is_size() { name.to_uppercase() } else { name.clone() };
        let (rust_type, seen) = (number_type(field), seen(field));
        let statement =
            format!("let {name}: {rust_type} = input.value({label:?}, todo!())?; // {seen}");
        Read { name, rust_type: rust_type.into(), statement, ends_line: false }
    }

    /// A value that seems to name an item, as those of `1 3` do after a list. Only the first values of a line may.
    fn reference(&mut self, id: Id, line: &[Item], times: Option<Count>) -> Option<Read> {
        let fields = line.iter().map(Item::field).collect_vec();
        let leads = fields.iter().all(|other| *other >= id || self.references.contains(other));
        let size_id = self.referred_size(id, times).filter(|_| leads && line.len() > 1)?;
        let size = self.names.get(&size_id)?.clone();
        // In a pair that is always in order, the second starts at the first. Two vertices have no order.
        let is_range = line.len() == 2
            && fields.iter().all(|&it| self.referred_size(it, times).is_some())
            && !self.form.are_vertices(size_id)
            && self.form.fields[fields[0]].constraints.contains(&Constraint::AtMost(fields[1]));
        let is_from_zero = self.counts_from_zero(line, size_id);
        let first = if is_from_zero { 0 } else { self.form.fields[id].least.min(1) }.to_string();
        let (name, least) = match (is_range, id == fields[0]) {
            (false, _) => (self.name(id, &["i", "j"]), first),
            (true, true) => (self.name(id, &["l"]), first),
            (true, false) => (self.name(id, &["r"]), self.names[&fields[0]].clone()),
        };
        self.references.push(id);
        let most = if is_from_zero { format!("{size} - 1") } else { size };
        let comment = format!("A guess: from {least} to {}.", most.to_uppercase());
        let statement =
            format!("let {name} = input.value({name:?}, {least}..={most})?; // {comment}");
        Some(Read { name, rust_type: "usize".into(), statement, ends_line: false })
    }

    /// Values up to a closing one.
    fn closed_row(&mut self, of: &Item, closing: i8) -> Option<Read> {
        let &Item::Value(id) = of else { return None };
        let field = Some(&self.form.fields[id]).filter(|field| field.unit == Unit::Integer)?;
        let name = self.name(id, &LIST_NAMES);
        let statement = format!(
            "let mut {name} = Vec::new();\nloop {{\n    \
             let value: i64 = input.value({name:?}, todo!())?; // {} Allow the closing {closing} too.\n    \
             if value == {closing} {{\n        break;\n    }}\n    {name}.push(value);\n}}",
            seen(field)
        );
        Some(Read { name, rust_type: "Vec<i64>".into(), statement, ends_line: false })
    }

    fn row(&mut self, length: Count, of: &Item, is_whole_line: bool) -> Option<Read> {
        let count = self.count(length)?;
        let field = &self.form.fields[of.field()];
        let name = self.name(of.field(), &LIST_NAMES);
        if let Item::Word { field, length } = *of {
            let (read, comment) = self.word(&name, field, length, "");
            let statement = format!(
                "let mut {name} = Vec::new();\nfor _ in 0..{count} {{\n    {name}.push({read}?); // {comment}\n}}"
            );
            let rust_type = "Vec<String>".into();
            return Some(Read { name, rust_type, statement, ends_line: false });
        }
        if let (Count::OneFewer(vertices), Some(first)) = (length, first_of_parents(field)) {
            let vertices = self.count(Count::Of(vertices))?;
            let statement = format!(
                "// A guess: each parent comes before its child. If not, it is `row({count}, {name:?}, ..)`.\n\
                 let {name} = input.parents({vertices}, {first})?;"
            );
            return Some(Read { name, rust_type: "Vec<usize>".into(), statement, ends_line: true });
        }
        // A sample may leave out the line of an empty row.
        let may_be_absent = is_whole_line && length.value(0, |id| self.form.fields[id].least) == 0;
        let has_each_once = |List { values, width }: &List| {
            let mut rows = values.chunks((*width).max(1));
            rows.all(|row| row.iter().copied().sorted().eq(1..=row.len() as i128))
        };
        let is_permutation = !may_be_absent
            && field.unit == Unit::Integer
            && field.seen.iter().all(has_each_once)
            && field.seen.iter().any(|list| list.width >= SHORTEST_PERMUTATION)
            && !field.constraints.contains(&Constraint::Rising);
        if is_permutation {
            let statement = format!(
                "let {name} = input.permutation({count}, {name:?})?; // A guess. If not, it is a `row`."
            );
            return Some(Read { name, rust_type: "Vec<usize>".into(), statement, ends_line: true });
        }
        let rust_type = format!("Vec<{}>", number_type(field));
        let mut read = format!("input.row({count}, {name:?}, todo!())?");
        if may_be_absent {
            read = format!("if {count} == 0 {{ Vec::new() }} else {{ {read} }}");
        }
        let statement = format!("let {name}: {rust_type} = {read}; // {}", seen(field));
        Some(Read { name, rust_type, statement, ends_line: true })
    }

    /// The call that reads a word, and its comment. It also takes the `closing` word, if there is one.
    pub fn word(&self, name: &str, id: Id, length: Count, closing: &str) -> (String, String) {
        let field = &self.form.fields[id];
        let balanced = "A guess: it is balanced. If not, use `letters`.";
        let (read, letters, guess) = match balanced_pairs(field).filter(|_| closing.is_empty()) {
            Some(pairs) => ("brackets", format!("{pairs:?}"), balanced),
            None => ("letters", alphabet(field, closing), "The alphabet is a guess."),
        };
        let (lengths, about_length) = match length {
            Count::Free(id) => free_length(&self.form.fields[id], closing),
            _ => (format!("{0}..={0}", self.count(length).unwrap_or_default()), String::new()),
        };
        (format!("input.{read}({name:?}, {lengths}, {letters})"), about_length + guess)
    }
}

/// A count as an expression, given the name of each field. `None` for a length that nothing states.
pub fn count_text(count: Count, of: &dyn Fn(Id) -> Option<String>) -> Option<String> {
    Some(match count {
        Count::Of(id) => of(id)?,
        Count::OneFewer(id) => format!("{} - 1", of(id)?),
        Count::OneMore(id) => format!("{} + 1", of(id)?),
        Count::Twice(id) => format!("2 * {}", of(id)?),
        Count::PowerOfTwo(id) => format!("1 << {}", of(id)?),
        Count::Sum(one, other) => format!("{} + {}", of(one)?, of(other)?),
        Count::Product(one, other) => format!("{} * {}", of(one)?, of(other)?),
        Count::Fixed(count) => count.to_string(),
        Count::LineNumber => "line + 1".into(),
        Count::Free(_) => return None,
    })
}

/// The first vertex, if each list of a field could be a tree's parents, with each before its child.
fn first_of_parents(field: &Field) -> Option<i128> {
    let first = field.least.clamp(0, 1);
    let fits = |list: &List| {
        list.values.iter().zip(first..).all(|(&parent, last)| (first..=last).contains(&parent))
    };
    let is_telling = field.seen.iter().any(|list| list.values.len() > 1);
    (field.unit == Unit::Integer && is_telling && field.seen.iter().all(fits)).then_some(first)
}

/// The pairs of brackets that a field has, if each of its words is balanced.
fn balanced_pairs(field: &Field) -> Option<String> {
    const PAIRS: [&str; 4] = ["()", "[]", "{}", "<>"];
    let is_balanced = |word: &List| {
        let mut open = String::new();
        for letter in field::letters(word.values.clone()).chars() {
            open.push(letter);
            if PAIRS.iter().any(|pair| open.ends_with(pair)) {
                open.truncate(open.len() - 2);
            }
        }
        open.is_empty()
    };
    let is_used = |pair: &&str| field.values().any(|code| code == i128::from(pair.as_bytes()[0]));
    field.seen.iter().all(is_balanced).then(|| PAIRS.into_iter().filter(is_used).collect())
}

/// The range of a word's length that nothing counts, and the start of its comment.
fn free_length(length: &Field, closing: &str) -> (String, String) {
    if length.least == length.most && length.seen.len() > FEW_KINDS && closing.is_empty() {
        return (format!("{0}..={0}", length.most), "The length is a guess: it may vary. ".into());
    }
    let seen = span(length).unwrap_or_default();
    ("todo!()".into(), format!("Its length in the samples is {seen}. "))
}

pub fn number_type(field: &Field) -> &'static str {
    match field.unit {
        Unit::Decimal(_) => "f64",
        _ if field.is_size() => "usize",
        _ => "i64",
    }
}

/// `None` if the ends have too many digits between them to be shown rightly.
fn span(field: &Field) -> Option<String> {
    let ends = [field.least, field.most].into_iter().dedup();
    let fit = ends.clone().all(|end| i64::try_from(end).is_ok());
    fit.then(|| ends.map(|value| field.word(value)).join(" to "))
}

pub fn seen(field: &Field) -> String {
    span(field).map_or("See the statement.".into(), |span| format!("The samples have {span}."))
}

/// `hello` stands for all small letters, but `NYNNYN` for just its two.
pub fn alphabet(field: &Field, closing: &str) -> String {
    let seen = field::letters(field.distinct_values());
    let mut letters = seen.chars().chain(closing.chars()).unique().collect_vec();
    let are_all_seen =
        letters.len() <= FEW_KINDS && field.values().count() > TIMES_A_KIND * letters.len();
    let starts_a_class = letters.contains(&'a') || letters.contains(&'A') && letters.contains(&'B');
    let mut parts = Vec::new();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        if (!are_all_seen || starts_a_class) && letters.iter().any(|letter| class.contains(letter))
        {
            letters.retain(|letter| !class.contains(letter));
            parts.push(format!("{class:?}"));
        }
    }
    if !letters.is_empty() {
        parts.push(format!("{:?}.chars()", String::from_iter(letters)));
    }
    match &parts[..] {
        [first, others @ ..] if !others.is_empty() => {
            format!("({first}){}", others.iter().map(|part| format!(".chain({part})")).join(""))
        }
        _ => parts.concat(),
    }
}
