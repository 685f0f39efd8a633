//! Walks a form's tree, and writes a loop for each block and a struct for what it reads.
//!
//! Each method adds the statements for one node to a [`Code`], and gives `None` if a model has no read for it.

use super::code::Code;
use super::doubts;
use super::reads::Reads;
use crate::form::field::Role;
use crate::form::tree::{Count, Form, Id, Item, Node};
use itertools::Itertools;
use std::collections::HashMap;

pub struct Printer<'a> {
    pub reads: Reads<'a>,
    /// The definitions of structs and enums.
    types: Vec<String>,
    /// Whether the model has to import `Graph`.
    pub names_graph_rules: bool,
    pub evidence: Evidence,
    /// Whether the next size is the first of each test.
    is_in_test: bool,
}

/// What is known beyond the form itself.
#[derive(Default)]
pub struct Evidence {
    /// The comments that name other readings, by the first field of their node.
    pub doubts: HashMap<Id, String>,
    /// By the field of a graph's edges, the number of its first vertex, where that is certain.
    pub first_vertices: HashMap<Id, usize>,
}

/// What one round of a loop adds to the loop's list.
struct Entry {
    list_name: &'static str,
    expression: String,
    rust_type: String,
}

/// The source, and each field's variable. `None` if a model has no read for some part of the form.
pub fn model(form: &Form, evidence: Evidence) -> Option<(String, HashMap<Id, String>)> {
    let reads = Reads::new(form);
    let mut printer =
        Printer { reads, types: Vec::new(), names_graph_rules: false, evidence, is_in_test: false };
    let mut parser = Code::default();
    form.nodes.iter().try_for_each(|node| printer.node(node, &mut parser))?;
    printer.define_struct("Input", &parser);
    parser.add(format!("Ok(Input {{ {} }})", parser.names()));
    let source = format!(
        "use problem_kit::model::{{{}Model, Strict, Violation}};\n\n{}\nimpl Model for Input {{\n    \
         /// This both checks inputs and generates them.\n    \
         fn parse(input: &mut Strict) -> Result<Self, Violation> {{\n{}    }}\n",
        if printer.names_graph_rules { "Graph, " } else { "" },
        printer.types.iter().rev().join("\n"),
        parser.lines.iter().map(|line| format!("        {line}\n")).join(""),
    );
    Some((source, printer.reads.names))
}

impl Printer<'_> {
    /// Adds a struct or an enum above the model.
    pub(super) fn define(&mut self, heading: String, members: impl Iterator<Item = String>) {
        let members = members.map(|member| format!("    {member},\n")).join("");
        let allowance = "#[allow(dead_code)] // A brute force may not need all of it.";
        self.types.push(format!("{allowance}\n{heading} {{\n{members}}}\n"));
    }

    fn define_struct(&mut self, name: &str, code: &Code) {
        let members = code.variables.iter().map(|(name, rust_type)| format!("{name}: {rust_type}"));
        self.define(format!("struct {name}"), members);
    }

    fn node(&mut self, node: &Node, code: &mut Code) -> Option<()> {
        if let Some(comment) =
            doubts::first_field(node).and_then(|id| self.evidence.doubts.remove(&id))
        {
            code.add(comment);
        }
        match node {
            // A model lets blank lines through.
            Node::Line(items) if items.is_empty() => Some(()),
            Node::Line(items) => self.line(items, None, code),
            Node::Repeat { times, closing, body } => match &body[..] {
                [Node::Line(items)] if self.whole_block(items, *times, code).is_some() => Some(()),
                _ => self.repeat(*times, closing.as_deref(), body, code),
            },
            Node::Choice { times, kinds, .. } => self.choice(*times, kinds, code),
        }
    }

    /// Reads each item, and then the end of the line. `times` counts the lines of its block, if it is in one.
    fn line(&mut self, items: &[Item], times: Option<Count>, code: &mut Code) -> Option<()> {
        let reads: Option<Vec<_>> =
            items.iter().map(|item| self.reads.item(item, items, times)).collect();
        let reads = reads?;
        let is_size = |item: &Item| self.reads.form.fields[item.field()].role == Role::Size;
        if let Some((_, size)) = items.iter().zip(&reads).find(|(item, _)| is_size(item))
            && std::mem::take(&mut self.is_in_test)
        {
            let (variable, name) = (&size.name, size.name.to_uppercase());
            code.add(format!(
                "// If the statement limits the sum of {name} over all tests, give its range and that sum:"
            ));
            code.add(format!(
                "// let {variable}: usize = input.summed({name:?}, todo!(), todo!())?;"
            ));
        }
        let is_word = |item: &Item| matches!(item, Item::Word { length: Count::Free(_), .. });
        // `nice day` may be two words or a sentence. Only many lines that are alike can tell.
        if items.len() > 1 && times.is_none() && items.iter().all(is_word) {
            code.add(format!(
                "// A guess: {} words. It could also be: any text, which needs `line` and `generate`.",
                items.len()
            ));
        }
        code.keep_line(reads);
        Some(())
    }

    /// The lines of a triangle need their number, as `line`.
    pub(super) fn loop_heading(
        &self,
        times: Count,
        has_closing: bool,
        is_triangle: bool,
    ) -> String {
        match self.reads.count(times) {
            Some(count) if is_triangle => format!("for line in 0..{count} {{"),
            Some(count) => format!("for _ in 0..{count} {{"),
            None if has_closing => "loop {".into(),
            None => "while !input.at_end() {".into(),
        }
    }

    /// ```text
    /// let mut queries = Vec::new();
    /// for _ in 0..m {
    ///     ...
    ///     queries.push((l, r));
    /// }
    /// ```
    fn repeat(
        &mut self,
        times: Count,
        closing: Option<&str>,
        body: &[Node],
        code: &mut Code,
    ) -> Option<()> {
        let mut inner = Code::default();
        let mut rest = body;
        self.is_in_test = !matches!(body, [Node::Line(_)]);
        if let Some(closing) = closing {
            let [Node::Line(first), others @ ..] = body else { return None };
            self.line_that_may_close(
                first,
                others.is_empty().then_some(times),
                closing,
                &mut inner,
            )?;
            rest = others;
        } else if let [Node::Line(items)] = body {
            self.line(items, Some(times), &mut inner)?;
            rest = &[];
        }
        rest.iter().try_for_each(|node| self.node(node, &mut inner))?;
        let (entry, is_triangle) = match body {
            [Node::Line(items)] => (self.entry_of_line(items, &mut inner)?, is_triangle(items)),
            _ => (self.entry_of_test(&inner), false),
        };
        let name = self.reads.fresh(&[entry.list_name]);
        code.add(format!("let mut {name} = Vec::new();"));
        code.add(self.loop_heading(times, closing.is_some(), is_triangle));
        if is_triangle && matches!(times, Count::Free(_)) {
            inner.lines.insert(0, format!("let line = {name}.len();"));
        }
        inner.add(format!("{name}.push({});", entry.expression));
        code.add_indented(&inner.lines);
        code.add("}");
        code.variables.push((name, format!("Vec<{}>", entry.rust_type)));
        Some(())
    }

    /// A line's one variable, or a tuple of them. A row knows its own length, so that is left out.
    fn entry_of_line(&self, items: &[Item], line: &mut Code) -> Option<Entry> {
        let fields = &self.reads.form.fields;
        let mut is_size = items.iter().map(|item| fields[item.field()].role == Role::Size);
        line.variables.retain(|_| is_size.next() == Some(false));
        let is_single = line.variables.len() == 1;
        let list_name = match items.last()? {
            Item::Row { .. } if is_single => "rows",
            Item::Word { .. } if is_single => "words",
            _ if is_single => "values",
            _ if line.types() == "usize, usize" => "queries",
            _ => "lines",
        };
        let packed = |list: String| if is_single { list } else { format!("({list})") };
        Some(Entry { list_name, expression: packed(line.names()), rust_type: packed(line.types()) })
    }

    fn entry_of_test(&mut self, body: &Code) -> Entry {
        self.define_struct("Test", body);
        let expression = format!("Test {{ {} }}", body.names());
        Entry { list_name: "tests", expression, rust_type: "Test".into() }
    }
}

/// Whether each line is one longer than the last.
fn is_triangle(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Row { length, .. } | Item::Word { length, .. } => *length == Count::LineNumber,
        Item::Value(_) | Item::Edge { .. } => false,
    })
}
