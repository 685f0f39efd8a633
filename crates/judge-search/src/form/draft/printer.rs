//! Walks a form's tree, and writes a loop for each block and a struct for what it reads.

use super::reads::{self, Read, Reads};
use crate::form::constraint::Constraint;
use crate::form::field::{Role, Spread};
use crate::form::tree::{Count, Form, Id, Item, Kind, Node};
use itertools::Itertools;

/// Statements, and the variables that they leave.
#[derive(Default)]
struct Code {
    lines: Vec<String>,
    /// Each with its type.
    variables: Vec<(String, String)>,
}

impl Code {
    fn add(&mut self, statements: impl AsRef<str>) {
        self.lines.extend(statements.as_ref().lines().map(String::from));
    }

    fn add_indented(&mut self, inner: &[String]) {
        self.lines.extend(inner.iter().map(|line| format!("    {line}")));
    }

    fn keep(&mut self, read: Read) {
        self.add(read.statement);
        self.variables.push((read.name, read.rust_type));
    }

    fn names(&self) -> String {
        self.variables.iter().map(|(name, _)| name).join(", ")
    }

    fn types(&self) -> String {
        self.variables.iter().map(|(_, rust_type)| rust_type).join(", ")
    }
}

struct Printer<'a> {
    reads: Reads<'a>,
    /// The definitions of structs and enums.
    types: Vec<String>,
    names_graph_rules: bool,
}

/// `None` if a model has no read for some part of the form.
pub fn model(form: &Form) -> Option<String> {
    let mut printer =
        Printer { reads: Reads::new(form), types: Vec::new(), names_graph_rules: false };
    let mut parser = Code::default();
    form.nodes.iter().try_for_each(|node| printer.node(node, &mut parser))?;
    printer.define_struct("Input", &parser);
    parser.add(format!("Ok(Input {{ {} }})", parser.names()));
    Some(format!(
        "use problem_kit::model::{{{}Model, Strict, Violation}};\n\n{}\nimpl Model for Input {{\n    \
         /// This both checks inputs and generates them.\n    \
         fn parse(input: &mut Strict) -> Result<Self, Violation> {{\n{}    }}\n",
        if printer.names_graph_rules { "Graph, " } else { "" },
        printer.types.iter().rev().join("\n"),
        parser.lines.iter().map(|line| format!("        {line}\n")).join(""),
    ))
}

impl Printer<'_> {
    fn define(&mut self, heading: String, members: impl Iterator<Item = String>) {
        let members = members.map(|member| format!("    {member},\n")).join("");
        let allowance = "#[allow(dead_code)] // A brute force may not need all of it.";
        self.types.push(format!("{allowance}\n{heading} {{\n{members}}}\n"));
    }

    fn define_struct(&mut self, name: &str, code: &Code) {
        let members = code.variables.iter().map(|(name, rust_type)| format!("{name}: {rust_type}"));
        self.define(format!("struct {name}"), members);
    }

    fn node(&mut self, node: &Node, code: &mut Code) -> Option<()> {
        match node {
            // A model lets blank lines through.
            Node::Line(items) if items.is_empty() => Some(()),
            Node::Line(items) => self.line(items, None, None, code),
            Node::Repeat { times, closing, body } => match &body[..] {
                [Node::Line(items)] if self.whole_block(items, *times, code).is_some() => Some(()),
                _ => self.repeat(*times, closing.as_deref(), body, code),
            },
            Node::Choice { times, kinds, .. } => self.choice(*times, kinds, code),
        }
    }

    /// With a `closing` line, the loop is left as soon as the words of that have been read.
    fn line(
        &mut self,
        items: &[Item],
        times: Option<Count>,
        closing: Option<&str>,
        code: &mut Code,
    ) -> Option<()> {
        let closing = closing.map_or(Vec::new(), |line| line.split(' ').collect());
        let mut is_closing = Vec::new();
        let mut is_ordinary = Vec::new();
        let mut has_ended = false;
        for item in items {
            // A range that was guessed from its neighbours would leave out the closing value.
            let line = if closing.is_empty() { items } else { std::slice::from_ref(item) };
            let mut read = self.reads.item(item, line, times)?;
            has_ended = read.ends_line;
            let Some(&word) = closing.get(is_closing.len()) else {
                code.keep(read);
                continue;
            };
            let name = read.name.clone();
            match *item {
                Item::Value(_)
                    if matches!(
                        (word, &*read.rust_type),
                        ("0", "usize" | "i64") | ("-1", "i64")
                    ) =>
                {
                    read.statement += &format!(" Allow the closing {word} too.");
                    is_closing.push(format!("{name} == {word}"));
                    if !self.reads.form.fields[item.field()]
                        .values()
                        .any(|it| it.to_string() == word)
                    {
                        is_ordinary.push(format!("{name} != {word}"));
                    }
                }
                Item::Word { field, length: length @ Count::Free(_) } if closing.len() == 1 => {
                    read.statement = self.word_or_closing(&name, field, length, word);
                    is_closing.push(format!("{name} == {word:?}"));
                }
                _ => return None,
            }
            code.keep(read);
            if is_closing.len() == closing.len() {
                code.add(format!(
                    "if {} {{\n    input.end_line()?;\n    break;\n}}",
                    is_closing.join(" && ")
                ));
                if closing.len() > 1 && !is_ordinary.is_empty() {
                    let rule = is_ordinary.join(" && ");
                    code.add(format!(
                        "input.require({rule}, \"only the closing line has that\")?; // A guess."
                    ));
                }
            }
        }
        if !has_ended {
            code.add("input.end_line()?;");
        }
        (is_closing.len() == closing.len()).then_some(())
    }

    /// Chance would never spell a closing word, but an input that is being drawn is at its end in time.
    fn word_or_closing(&self, name: &str, field: Id, length: Count, closing: &str) -> String {
        let (read, comment) = self.reads.word(name, field, length, closing);
        format!(
            "let {name} = if input.at_end() {{\n    input.choice(\"the end\", &[{closing:?}])?.to_string()\n}} else {{\n    \
             {read}? // {comment} Allow the closing word too.\n}};"
        )
    }

    /// A block that one call reads: a grid of letters, a tree or a graph.
    fn whole_block(&mut self, items: &[Item], times: Count, code: &mut Code) -> Option<()> {
        let form = self.reads.form;
        let lines = self.reads.count(times)?;
        let (wanted, rust_type, call, comment) = match *items {
            [Item::Word { field, length }] if form.fields[field].spread == Spread::Grid => {
                let columns = self.reads.count(length)?;
                let call = format!(
                    "grid({lines}, {columns}, \"a row\", {})",
                    reads::alphabet(&form.fields[field], "")
                );
                ("grid", "Vec<Vec<char>>".to_string(), call, "The alphabet is a guess.".to_string())
            }
            [Item::Edge { field, vertices }] => {
                let (call, comment) = self.edges(field, vertices, times)?;
                ("edges", "Vec<(usize, usize)>".into(), format!("{call})"), comment)
            }
            [Item::Edge { field, vertices }, Item::Value(weight)] => {
                let (call, comment) = self.edges(field, vertices, times)?;
                let weight = &form.fields[weight];
                let rust_type = format!("Vec<(usize, usize, {})>", reads::number_type(weight));
                (
                    "edges",
                    rust_type,
                    format!("weighted_{call}, todo!())"),
                    format!("{comment}\n// The weights: {}", reads::seen(weight).to_lowercase()),
                )
            }
            _ => return None,
        };
        let name = self.reads.fresh(&[wanted]);
        let statement = format!("// {comment}\nlet {name}: {rust_type} = input.{call}?;");
        code.keep(Read { name, rust_type, statement, ends_line: true });
        Some(())
    }

    /// The call without its closing bracket, and its comment.
    fn edges(&mut self, id: Id, vertices: Id, times: Count) -> Option<(String, String)> {
        let field = &self.reads.form.fields[id];
        let is_tree = times == Count::OneFewer(vertices);
        let vertices = self.reads.count(Count::Of(vertices))?;
        if is_tree && field.least > 0 {
            return Some((format!("tree({vertices}"), "That it is a tree is a guess.".into()));
        }
        self.names_graph_rules = true;
        let connected = if is_tree { ".connected()" } else { "" };
        let numbering = if field.least == 0 { ".numbered_from(0)" } else { "" };
        let call = format!(
            "graph({vertices}, {}, Graph::undirected(){connected}{numbering}",
            self.reads.count(times)?
        );
        let rules =
            [(Constraint::Simple, "`.simple()`"), (Constraint::Connected, "`.connected()`")];
        let kept = rules
            .iter()
            .filter(|(constraint, _)| field.constraints.contains(constraint) && !is_tree)
            .map(|(_, rule)| rule)
            .join(" and ");
        let hint =
            if kept.is_empty() { String::new() } else { format!(" The samples also keep {kept}.") };
        Some((call, format!("The graph's rules are a guess.{hint}")))
    }

    fn loop_heading(&self, times: Count, has_closing: bool, numbers_lines: bool) -> String {
        match self.reads.count(times) {
            Some(count) if numbers_lines => format!("for line in 0..{count} {{"),
            Some(count) => format!("for _ in 0..{count} {{"),
            None if has_closing => "loop {".into(),
            None => "while !input.at_end() {".into(),
        }
    }

    fn repeat(
        &mut self,
        times: Count,
        closing: Option<&str>,
        body: &[Node],
        code: &mut Code,
    ) -> Option<()> {
        let form = self.reads.form;
        let mut inner = Code::default();
        let mut numbers_lines = false;
        let (wanted, entry, rust_type) = match body {
            [Node::Line(items)] => {
                self.line(items, Some(times), closing, &mut inner)?;
                let is_numbered = |it: &Item| {
                    matches!(
                        it,
                        Item::Row { length: Count::LineNumber, .. }
                            | Item::Word { length: Count::LineNumber, .. }
                    )
                };
                numbers_lines = items.iter().any(is_numbered);
                // The length of a row is in the row.
                let mut is_size =
                    items.iter().map(|item| form.fields[item.field()].role == Role::Size);
                inner.variables.retain(|_| is_size.next() == Some(false));
                match (&inner.variables[..], items.last()?) {
                    ([_], Item::Row { .. }) => ("rows", inner.names(), inner.types()),
                    ([_], Item::Word { .. }) => ("words", inner.names(), inner.types()),
                    ([_], _) => ("values", inner.names(), inner.types()),
                    _ if inner.types() == "usize, usize" => {
                        ("queries", format!("({})", inner.names()), format!("({})", inner.types()))
                    }
                    _ => ("lines", format!("({})", inner.names()), format!("({})", inner.types())),
                }
            }
            [Node::Line(first), rest @ ..] if closing.is_some() => {
                self.line(first, None, closing, &mut inner)?;
                rest.iter().try_for_each(|node| self.node(node, &mut inner))?;
                self.test(&inner)
            }
            _ if closing.is_some() => return None,
            _ => {
                body.iter().try_for_each(|node| self.node(node, &mut inner))?;
                self.test(&inner)
            }
        };
        let name = self.reads.fresh(&[wanted]);
        code.add(format!("let mut {name} = Vec::new();"));
        code.add(self.loop_heading(times, closing.is_some(), numbers_lines));
        if numbers_lines && matches!(times, Count::Free(_)) {
            inner.lines.insert(0, format!("let line = {name}.len();"));
        }
        inner.add(format!("{name}.push({entry});"));
        code.add_indented(&inner.lines);
        code.add("}");
        code.variables.push((name, format!("Vec<{rust_type}>")));
        Some(())
    }

    /// The name of the list of tests, the expression that makes one, and its type.
    fn test(&mut self, body: &Code) -> (&'static str, String, String) {
        self.define_struct("Test", body);
        ("tests", format!("Test {{ {} }}", body.names()), "Test".into())
    }

    fn choice(&mut self, times: Count, kinds: &[Kind], code: &mut Code) -> Option<()> {
        let name = self.reads.fresh(&["commands"]);
        let enum_name = self.reads.fresh(&["Command"]);
        let mut variants = Vec::new();
        let mut arms = Code::default();
        for (index, kind) in kinds.iter().enumerate() {
            let mut arm = Code::default();
            for item in &kind.items {
                arm.keep(self.reads.item(item, &kind.items, Some(times))?);
            }
            let variant = self.reads.fresh(&[&variant_name(&kind.word, index)]);
            let with = |list: String| {
                if list.is_empty() { variant.clone() } else { format!("{variant}({list})") }
            };
            variants.push(with(arm.types()));
            let pattern =
                if index + 1 == kinds.len() { "_".into() } else { format!("{:?}", kind.word) };
            let value = format!("{enum_name}::{}", with(arm.names()));
            if arm.lines.is_empty() {
                arms.add(format!("{pattern} => {value},"));
            } else {
                arm.add(value);
                arms.add(format!("{pattern} => {{"));
                arms.add_indented(&arm.lines);
                arms.add("}");
            }
        }
        self.define(format!("enum {enum_name}"), variants.into_iter());
        code.add(format!("let mut {name} = Vec::new();"));
        let mut inner = Code::default();
        let kind = self.kind(kinds, code, &mut inner)?;
        inner.add(format!("{name}.push(match {kind} {{"));
        inner.add_indented(&arms.lines);
        inner.add("});\ninput.end_line()?;");
        code.add(self.loop_heading(times, false, false));
        code.add_indented(&inner.lines);
        code.add("}");
        code.variables.push((name, format!("Vec<{enum_name}>")));
        Some(())
    }

    /// The expression for a line's kind. What that needs is added before the loop, and at the top of it.
    /// Chance would not meet a quota in a large input, so a kind that has had its lines is not offered.
    fn kind(&self, kinds: &[Kind], before: &mut Code, inner: &mut Code) -> Option<String> {
        let words = kinds.iter().map(|kind| &kind.word).collect_vec();
        let [Kind { quota: Some(one), .. }, Kind { quota: Some(other), .. }] = *kinds else {
            inner.add("// A guess: the statement may have more kinds.");
            return Some(format!("input.choice(\"kind\", &{words:?})?"));
        };
        let one = self.reads.count(Count::Of(one))?;
        let other = self.reads.count(Count::Of(other))?;
        before.add(format!(
            "let mut left = [{one}, {other}]; // A guess: just so many of each kind."
        ));
        inner.add("let kinds: &[&str] = match left {");
        inner.add(format!("    [0, _] => &[{:?}],\n    [_, 0] => &[{:?}],", words[1], words[0]));
        inner.add(format!("    _ => &{words:?},\n}};"));
        inner.add("let kind = input.choice(\"kind\", kinds)?;");
        inner.add(format!("left[usize::from(kind == {:?})] -= 1;", words[1]));
        Some("kind".into())
    }
}

/// `push_back` becomes `PushBack`, and `2` or `+` as the second kind `Kind2`.
fn variant_name(word: &str, index: usize) -> String {
    let parts =
        word.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|part| !part.is_empty());
    let name = parts.map(|part| part[..1].to_uppercase() + &part[1..].to_lowercase()).join("");
    match word.parse::<u32>() {
        Ok(number) => format!("Kind{number}"),
        Err(_) if name.is_empty() || name == "Self" => format!("Kind{}", index + 1),
        Err(_) => name,
    }
}
