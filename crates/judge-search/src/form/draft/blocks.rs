//! The blocks of lines that one call reads: a grid of letters, a tree or a graph.

use super::code::Code;
use super::printer::Printer;
use super::reads::{self, Read};
use crate::form::constraint::Constraint;
use crate::form::field::Spread;
use crate::form::tree::{Count, Id, Item};
use itertools::Itertools;

impl Printer<'_> {
    /// `None` if the block is none of those, and so needs a loop.
    pub(super) fn whole_block(
        &mut self,
        items: &[Item],
        times: Count,
        code: &mut Code,
    ) -> Option<()> {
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
}
