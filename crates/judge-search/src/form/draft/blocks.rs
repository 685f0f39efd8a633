//! The blocks of lines that one call reads: a grid of letters, a tree or a graph.

use super::code::Code;
use super::printer::Printer;
use super::reads::{self, Read};
use crate::form::constraint::Constraint;
use crate::form::field::{self, Field, Spread};
use crate::form::tree::{Count, Id, Item};
use itertools::Itertools;

/// A maze has no more marks than this, and no more other letters.
const MOST_MARKS: usize = 3;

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
                let (call, comment) = grid(&form.fields[field], &lines, &self.reads.count(length)?);
                ("grid", "Vec<Vec<char>>".to_string(), call, comment)
            }
            [Item::Edge { field, vertices }] => {
                let (call, comment) = self.edges(field, vertices, times)?;
                ("edges", "Vec<(usize, usize)>".into(), format!("{call})"), comment)
            }
            [Item::Edge { field, vertices }, Item::Value(weight)] => {
                let (call, comment) = self.edges(field, vertices, times)?;
                let weight = &form.fields[weight];
                let rust_type = format!("Vec<(usize, usize, {})>", reads::number_type(weight));
                let seen = reads::seen(weight).replacen("The", "the", 1);
                let comment = format!("{comment}\n// The weights: {seen}");
                ("edges", rust_type, format!("weighted_{call}, todo!())"), comment)
            }
            _ => return None,
        };
        let name = self.reads.fresh(&[wanted]);
        let statement = format!("{comment}\nlet {name}: {rust_type} = input.{call}?;");
        code.keep(Read { name, rust_type, statement, ends_line: true });
        Some(())
    }

    /// The call without its closing bracket, and what comes before its statement.
    fn edges(&mut self, id: Id, vertices: Id, times: Count) -> Option<(String, String)> {
        let field = &self.reads.form.fields[id];
        let is_tree = times == Count::OneFewer(vertices);
        let (vertices, edges) = (self.reads.count(Count::Of(vertices))?, self.reads.count(times)?);
        let first = self.evidence.first_vertices.get(&id).copied();
        let numbering = if first == Some(0) { ".numbered_from(0)" } else { "" };
        let if_tree = "// A guess: it is a tree. If not, use `graph` with the statement's rules.";
        if is_tree && field.least > 0 {
            return Some((format!("tree({vertices}"), if_tree.into()));
        }
        self.names_graph_rules = true;
        if is_tree {
            let call =
                format!("graph({vertices}, {edges}, Graph::undirected().connected(){numbering}");
            return Some((call, if_tree.into()));
        }
        let rules = [
            (Constraint::Loopless, ".loopless()"),
            (Constraint::Simple, ".simple()"),
            (Constraint::Connected, ".connected()"),
            (Constraint::Acyclic, ".acyclic()"),
        ];
        let kept = rules.iter().filter(|(rule, _)| field.constraints.contains(rule));
        let mut before = "// Write `Graph::undirected()` or `Graph::directed()`.".to_string();
        if let list @ [_, ..] = &kept.map(|(_, rule)| format!("`{rule}`")).collect_vec()[..] {
            before += &format!("\n// Add those that the statement promises: {}.", list.join(", "));
        }
        if first.is_none() {
            before += "\n// Add `.numbered_from(0)` if the vertices count from 0: the samples do not tell.";
        }
        let name = self.reads.fresh(&["rules"]);
        before += &format!("\nlet {name}: Graph = todo!();");
        Some((format!("graph({vertices}, {edges}, {name}{numbering}"), before))
    }
}

/// The call that reads a grid of letters, and its comment. A letter that comes once in each sample is taken for
/// a mark, as `S` is in `S.# / ..#`, unless it is one that mazes are made of.
fn grid(field: &Field, rows: &str, columns: &str) -> (String, String) {
    let comes_once = |value| field.constraints.contains(&Constraint::Mark { value, times: 1 });
    let (marks, floor): (String, String) = field::letters(field.distinct_values())
        .chars()
        .partition(|&letter| comes_once(letter as i128) && !".#01".contains(letter));
    // In a small grid of any letters, most come once.
    if marks.is_empty() || marks.len() > MOST_MARKS || floor.chars().count() > MOST_MARKS {
        let call = format!("grid({rows}, {columns}, \"a row\", {})", reads::alphabet(field, ""));
        return (call, "// The alphabet is a guess.".into());
    }
    (
        format!("marked_grid({rows}, {columns}, \"a row\", {floor:?}.chars(), {marks:?}.chars())"),
        format!(
            "// A guess: the alphabet, and that each of {marks:?} comes just once. If not, use `grid`."
        ),
    )
}
