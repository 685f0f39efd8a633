//! Trees and graphs, as lists of edges. Each read both checks its rules and draws within them.

use super::strict::Strict;
use super::violation::Violation;
use judge_search::draw::graph::{self, Graph, Numbering};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

impl Strict<'_> {
    /// The `vertices - 1` edges of a tree, a line each, with vertices numbered from 1.
    pub fn tree(&mut self, vertices: usize) -> Result<Vec<(usize, usize)>, Violation> {
        self.graph(vertices, vertices.saturating_sub(1), Graph::undirected().connected())
    }

    /// A [`tree`](Self::tree) with a weight after each edge.
    pub fn weighted_tree<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        vertices: usize,
        weights: RangeInclusive<T>,
    ) -> Result<Vec<(usize, usize, T)>, Violation> {
        self.weighted_graph(
            vertices,
            vertices.saturating_sub(1),
            Graph::undirected().connected(),
            weights,
        )
    }

    /// So many edges, a line each, that keep these rules.
    pub fn graph(
        &mut self,
        vertices: usize,
        edges: usize,
        rules: Graph,
    ) -> Result<Vec<(usize, usize)>, Violation> {
        self.edges(vertices, edges, rules, |_, a, b| Ok((a, b)))
    }

    /// A [`graph`](Self::graph) with a weight after each edge.
    pub fn weighted_graph<T: FromStr + PartialOrd + Display + Clone>(
        &mut self,
        vertices: usize,
        edges: usize,
        rules: Graph,
        weights: RangeInclusive<T>,
    ) -> Result<Vec<(usize, usize, T)>, Violation> {
        self.edges(vertices, edges, rules, |input, a, b| {
            Ok((a, b, input.value("a weight", weights.clone())?))
        })
    }

    /// `finish` reads the rest of an edge's line.
    fn edges<E>(
        &mut self,
        vertices: usize,
        count: usize,
        rules: Graph,
        finish: impl Fn(&mut Self, usize, usize) -> Result<E, Violation>,
    ) -> Result<Vec<E>, Violation> {
        let first = graph::first_vertex(rules);
        let mut ends = match &mut self.drawer {
            Some(drawer) => graph::draw(drawer, rules, Numbering::Any, vertices, count)
                .map_err(Violation::of)?,
            None => Vec::new(),
        };
        let mut edges = Vec::new();
        for index in 0..count {
            if let Some(drawer) = &mut self.drawer {
                let (from, to) = ends[index];
                drawer.write(format_args!("{} {}", from + first, to + first));
            } else {
                self.require(vertices > 0, "there is no vertex for an edge to join")?;
                let mut end = || self.value("a vertex", first..=first + vertices - 1);
                ends.push((end()? - first, end()? - first));
            }
            let (from, to) = ends[index];
            edges.push(finish(self, from + first, to + first)?);
            self.end_line()?;
        }
        if self.drawer.is_none()
            && let Some(rule) = graph::broken_rule(rules, vertices, &ends)
        {
            return Err(self.violation(rule));
        }
        Ok(edges)
    }
}
