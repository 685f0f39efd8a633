//! The rules that a graph may keep: checks them, and draws edges within them.
//!
//! problem-kit offers [`Graph`] to its users, so all that is internal here is a free function.

use super::drawer::{Content, Drawer};
use super::refusal::{Cause, Refusal};
use super::tree::Tree;
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// Its vertices count from 0.
pub type Edge = (usize, usize);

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
}

/// The number of the first vertex.
pub fn first_vertex(rules: Graph) -> usize {
    rules.first
}

/// What two edges have in common if one is the other again.
fn key(rules: Graph, (a, b): Edge) -> Edge {
    if rules.directed { (a, b) } else { (a.min(b), a.max(b)) }
}

/// The first rule that these edges break.
pub fn broken_rule(rules: Graph, vertices: usize, edges: &[Edge]) -> Option<&'static str> {
    let mut seen = HashSet::new();
    let joined = || joining_edges(vertices, edges);
    let has_cycle = || {
        if rules.directed { has_directed_cycle(vertices, edges) } else { joined() < edges.len() }
    };
    if rules.loopless && edges.iter().any(|(a, b)| a == b) {
        Some("an edge is a loop")
    } else if rules.simple && !edges.iter().all(|&edge| seen.insert(key(rules, edge))) {
        Some("an edge comes twice")
    } else if rules.connected && joined() + 1 < vertices {
        Some("the graph is not connected")
    } else if rules.acyclic && has_cycle() {
        Some("the graph has a cycle")
    } else {
        None
    }
}

/// The numbers of edges that the rules allow.
pub fn room(rules: Graph, vertices: usize) -> RangeInclusive<usize> {
    let spanning = vertices.saturating_sub(1);
    let pairs = vertices.saturating_mul(spanning);
    let most = match rules {
        Graph { acyclic: true, directed: false, .. } => spanning,
        Graph { simple: true, directed: true, acyclic: false, .. } => pairs,
        Graph { simple: true, .. } => pairs / 2,
        _ if vertices <= usize::from(rules.loopless) => 0,
        _ => usize::MAX,
    };
    let least = if rules.connected { spanning } else { 0 };
    least..=most
}

/// Whether vertices may have any numbers, or a parent's has to be less than its child's.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbering {
    Any,
    FromTheRoot,
}

/// Where a graph has the edges that its spanning tree does not need.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// Anywhere.
    Even,
    /// Among as few vertices as can hold them. That makes many triangles and high degrees in a sparse graph.
    DenseCore,
    /// A path leads from the first vertex, a spoke from each vertex of it to a hub, and an edge from the hub
    /// to each other vertex. If each spoke is a shorter way than the last, Dijkstra's search queues the hub once
    /// for each, and without a check for stale entries it scans the hub's edges as often.
    Hub,
}

/// The edges of a [hub](Layout::Hub): its path, its spokes, and the others from the last vertex down.
fn hub(vertices: usize, spokes: usize) -> impl Iterator<Item = Edge> {
    let hub = spokes + 1;
    let path = (1..hub).map(|vertex| (vertex - 1, vertex));
    let inward = (1..hub).map(move |vertex| (vertex, hub));
    path.chain(inward).chain((hub + 1..vertices).rev().map(move |vertex| (hub, vertex)))
}

/// A spanning tree of the drawer's form, or as much of one as there are edges for, and then random edges.
pub fn draw(
    drawer: &mut Drawer,
    rules: Graph,
    numbering: Numbering,
    vertices: usize,
    count: usize,
) -> Result<Vec<Edge>, Refusal> {
    // Vertices take no words, but a brute force pays for them.
    drawer.spend(count.saturating_mul(2).saturating_add(vertices / 2))?;
    if !room(rules, vertices).contains(&count) {
        let complaint = format!("no such graph has {vertices} vertices and {count} edges");
        return Err(Refusal::new(Cause::Impossible, complaint));
    }
    let tree = if numbering == Numbering::Any { drawer.tree } else { drawer.tree.in_order() };
    let rng = &mut drawer.rng;
    // In a forest, only a tree's edges are sure to close no cycle.
    let is_forest = rules.acyclic && !rules.directed;
    let is_tree = is_forest || rules.connected && count < vertices;
    let spare = if rules.connected { (count + 1).saturating_sub(vertices) } else { count };
    drawer.spokes = (count / 3).min(vertices.saturating_sub(2) / 2).min(spare);
    let layout = if is_tree || drawer.spokes == 0 { Layout::Even } else { drawer.layout };
    let is_scattered = tree == Tree::Random && !rules.connected && !is_forest;
    let mut edges = match layout {
        Layout::Hub => hub(vertices, drawer.spokes).take(count).collect(),
        _ if is_scattered => Vec::new(),
        _ => tree.edges(count.min(vertices.saturating_sub(1)), rng),
    };

    let mut seen = HashSet::new();
    if rules.simple && count > edges.len() {
        seen.extend(edges.iter().copied());
    }
    // The core has room for the edges that are left, beside any of the tree's.
    let core = (2 * (count - edges.len())).isqrt() + 3;
    let among = if layout == Layout::DenseCore { core.min(vertices) } else { vertices };
    // Even a complete graph takes only a logarithmic factor of draws more than it has edges.
    while edges.len() < count {
        let [a, b] = [(); 2].map(|()| rng.usize(..among));
        let edge = if rules.acyclic { (a.min(b), a.max(b)) } else { (a, b) };
        let is_allowed = a != b || !rules.loopless;
        if is_allowed && (!rules.simple || seen.insert(key(rules, edge))) {
            edges.push(edge);
        }
    }
    if numbering == Numbering::Any && !tree.keeps_its_order() {
        let mut labels = Vec::from_iter(0..vertices);
        rng.shuffle(&mut labels);
        rng.shuffle(&mut edges);
        for edge in &mut edges {
            let [a, b] = [edge.0, edge.1].map(|vertex| labels[vertex]);
            *edge = if !rules.directed && rng.bool() { (b, a) } else { (a, b) };
        }
    }
    let is_laid_out = is_scattered || layout != Layout::Even;
    drawer.contents.insert(if is_laid_out { Content::Edges(layout) } else { Content::Tree(tree) });
    if !is_tree {
        drawer.graph = Some((vertices, count));
    }
    Ok(edges)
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
            if waiting[to] == 0 {
                free.push(to);
            }
        }
    }
    waiting.iter().any(|&count| count > 0)
}
