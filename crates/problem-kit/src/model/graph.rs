//! Trees and graphs, as lists of edges. Each read both checks its rules and draws within them.

use super::draw::{Content, Drawer, Name};
use super::strict::Strict;
use super::violation::{Kind, Violation};
use judge_search::shape::Tree;
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

type Edge = (usize, usize);

/// The rules that a graph keeps, such as `Graph::undirected().simple().connected()`.
#[derive(Clone, Copy, Debug)]
pub struct Graph {
    directed: bool,
    loopless: bool,
    simple: bool,
    connected: bool,
    acyclic: bool,
    first: usize,
}

impl Graph {
    /// Any edges between vertices that are numbered from 1.
    pub fn undirected() -> Self {
        Graph {
            directed: false,
            loopless: false,
            simple: false,
            connected: false,
            acyclic: false,
            first: 1,
        }
    }

    /// The same, with each edge leading from its first vertex to its second.
    pub fn directed() -> Self {
        Graph { directed: true, ..Graph::undirected() }
    }

    /// No edge joins a vertex to itself.
    pub fn loopless(self) -> Self {
        Graph { loopless: true, ..self }
    }

    /// No loops, and no edge comes twice.
    pub fn simple(self) -> Self {
        Graph { simple: true, ..self.loopless() }
    }

    /// All vertices are joined, if directions are ignored.
    pub fn connected(self) -> Self {
        Graph { connected: true, ..self }
    }

    /// No cycle: a forest, or if it is directed a DAG.
    pub fn acyclic(self) -> Self {
        Graph { acyclic: true, ..self.loopless() }
    }

    /// The vertices are numbered from this, and not from 1.
    pub fn numbered_from(self, first: usize) -> Self {
        Graph { first, ..self }
    }

    fn key(self, (a, b): Edge) -> Edge {
        if self.directed { (a, b) } else { (a.min(b), a.max(b)) }
    }

    /// The first rule that these edges break. Vertices count from 0 here.
    fn broken_rule(self, vertices: usize, edges: &[Edge]) -> Option<&'static str> {
        let mut seen = HashSet::new();
        let joined = || joining_edges(vertices, edges);
        let has_cycle = || {
            if self.directed { has_directed_cycle(vertices, edges) } else { joined() < edges.len() }
        };
        if self.loopless && edges.iter().any(|(a, b)| a == b) {
            Some("an edge is a loop")
        } else if self.simple && !edges.iter().all(|&edge| seen.insert(self.key(edge))) {
            Some("an edge comes twice")
        } else if self.connected && joined() + 1 < vertices {
            Some("the graph is not connected")
        } else {
            (self.acyclic && has_cycle()).then_some("the graph has a cycle")
        }
    }

    /// The most edges that the rules allow.
    fn room(self, vertices: usize) -> usize {
        let pairs = vertices.saturating_mul(vertices.saturating_sub(1));
        match self {
            Graph { acyclic: true, directed: false, .. } => vertices.saturating_sub(1),
            Graph { simple: true, directed: true, acyclic: false, .. } => pairs,
            Graph { simple: true, .. } => pairs / 2,
            _ if vertices <= usize::from(self.loopless) => 0,
            _ => usize::MAX,
        }
    }

    /// A spanning tree of some form, or as much of one as there are edges for, and then random edges.
    fn draw(
        self,
        drawer: &mut Drawer,
        vertices: usize,
        count: usize,
    ) -> Result<Vec<Edge>, Violation> {
        // Vertices take no words, but a brute force pays for them.
        drawer.spend(count.saturating_mul(2).saturating_add(vertices / 2))?;
        let least = if self.connected { vertices.saturating_sub(1) } else { 0 };
        let room = self.room(vertices);
        if !(least..=room).contains(&count) {
            let complaint = format!("no such graph has {vertices} vertices and {count} edges");
            return Err(Violation::new(Kind::Broken, complaint));
        }
        let tree = Tree::of(drawer.pattern(&Name::Graph));
        let rng = &mut drawer.rng;
        // In a forest, only a tree's edges are sure to close no cycle.
        let is_forest = self.acyclic && !self.directed;
        let is_scattered = tree == Tree::Random && !self.connected && !is_forest;
        let spanned = if is_scattered { 0 } else { count.min(vertices.saturating_sub(1)) };
        let mut edges = tree.edges(spanned, rng);

        let mut seen: HashSet<_> =
            edges.iter().copied().filter(|_| self.simple && count > spanned).collect();
        // Even a complete graph takes only a logarithmic factor of draws more than it has edges.
        while edges.len() < count {
            let (a, b) = (rng.usize(..vertices), rng.usize(..vertices));
            let edge = if self.acyclic { (a.min(b), a.max(b)) } else { (a, b) };
            if (a != b || !self.loopless) && (!self.simple || seen.insert(self.key(edge))) {
                edges.push(edge);
            }
        }
        if !tree.keeps_its_order() {
            let mut labels = Vec::from_iter(0..vertices);
            rng.shuffle(&mut labels);
            rng.shuffle(&mut edges);
            for edge in &mut edges {
                let (a, b) = (labels[edge.0], labels[edge.1]);
                *edge = if !self.directed && rng.bool() { (b, a) } else { (a, b) };
            }
        }
        drawer.contents.insert(if is_scattered {
            Content::RandomEdges
        } else {
            Content::Tree(tree)
        });
        Ok(edges)
    }
}

/// How many of the edges join two parts that no earlier ones have.
fn joining_edges(vertices: usize, edges: &[Edge]) -> usize {
    let mut leaders = Vec::from_iter(0..vertices);
    let mut join = |&&(a, b): &&Edge| {
        let [a, b] = [a, b].map(|mut vertex| {
            while leaders[vertex] != vertex {
                leaders[vertex] = leaders[leaders[vertex]];
                vertex = leaders[vertex];
            }
            vertex
        });
        leaders[a] = b;
        a != b
    };
    edges.iter().filter(|edge| join(edge)).count()
}

/// Takes away vertices that nothing leads to. Only a cycle is left over.
fn has_directed_cycle(vertices: usize, edges: &[Edge]) -> bool {
    let mut next = vec![Vec::new(); vertices];
    let mut waiting = vec![0usize; vertices];
    for &(from, to) in edges {
        next[from].push(to);
        waiting[to] += 1;
    }
    let mut free = Vec::from_iter((0..vertices).filter(|&vertex| waiting[vertex] == 0));
    while let Some(from) = free.pop() {
        for &to in &next[from] {
            waiting[to] -= 1;
            free.extend((waiting[to] == 0).then_some(to));
        }
    }
    waiting.iter().any(|&count| count > 0)
}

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
        let drawn = self.drawer.as_mut().map(|drawer| rules.draw(drawer, vertices, count));
        let mut ends = drawn.transpose()?.unwrap_or_default();
        let mut edges = Vec::new();
        for index in 0..count {
            if let Some(drawer) = &mut self.drawer {
                drawer.write(format_args!(
                    "{} {}",
                    ends[index].0 + rules.first,
                    ends[index].1 + rules.first
                ));
            } else {
                self.require(vertices > 0, "there is no vertex for an edge to join")?;
                let mut end = || self.value("a vertex", rules.first..=rules.first + vertices - 1);
                ends.push((end()? - rules.first, end()? - rules.first));
            }
            edges.push(finish(self, ends[index].0 + rules.first, ends[index].1 + rules.first)?);
            self.end_line()?;
        }
        match self.drawer.is_none().then(|| rules.broken_rule(vertices, &ends)).flatten() {
            Some(rule) => Err(self.violation(rule)),
            None => Ok(edges),
        }
    }
}
