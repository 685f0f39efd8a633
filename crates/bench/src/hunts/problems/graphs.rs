//! Trees and graphs.

use crate::hunts::hunt::{Flaw, Hunt, Parsed, Version, count, each_line};
use crate::hunts::steps::spend;
use itertools::Itertools;
use problem_kit::model::{Graph, Model, Strict, line};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

type Road = (usize, usize, u64);
const FAR: u64 = u64::MAX / 2;

/// Dijkstra's distances along two-way roads. Towns count from 1, and so does the result.
fn distances(towns: usize, roads: &[Road], start: usize) -> Vec<u64> {
    let mut neighbours = vec![Vec::new(); towns + 1];
    for &(a, b, length) in roads {
        neighbours[a].push((b, length));
        neighbours[b].push((a, length));
    }
    let mut distances = vec![FAR; towns + 1];
    let mut waiting = BinaryHeap::from([(Reverse(0), start)]);
    while let Some((Reverse(distance), town)) = waiting.pop() {
        if distances[town] == FAR {
            distances[town] = distance;
            waiting
                .extend(neighbours[town].iter().map(|&(next, it)| (Reverse(distance + it), next)));
        }
    }
    distances
}

/// The same by Bellman and Ford, who stop once a round changes nothing.
fn by_rounds(towns: usize, roads: &[Road], start: usize) -> Vec<u64> {
    let mut distances = vec![FAR; towns + 1];
    distances[start] = 0;
    loop {
        spend(2 * roads.len() + towns);
        let before = distances.clone();
        for &(a, b, length) in roads {
            distances[b] = distances[b].min(distances[a] + length);
            distances[a] = distances[a].min(distances[b] + length);
        }
        if distances == before {
            return distances;
        }
    }
}

/// The longest path of a tree. The mistake takes it to start at the first vertex or to pass through it.
pub struct Diameter(Vec<Road>);

impl Model for Diameter {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = count(input, "N", 2..=10_000)?;
        input.weighted_tree(vertices, 1..=100).map(Diameter)
    }

    fn brute_force(&self) -> String {
        let vertices = self.0.len() + 1;
        let farthest = |start| by_rounds(vertices, &self.0, start).into_iter().skip(1).max();
        line((1..=vertices).flat_map(farthest).max())
    }
}

impl Hunt for Diameter {
    const SAMPLE: &str = "5 / 1 2 3 / 1 3 2 / 2 4 5 / 3 5 11";
    const FLAW: Flaw = Flaw::Wrong { least: "4 / 1 2 1 / 2 3 2 / 2 4 2" };

    fn solve(&self, version: Version) -> String {
        let vertices = self.0.len() + 1;
        let from_first = distances(vertices, &self.0, 1);
        let end = (1..=vertices).max_by_key(|&vertex| from_first[vertex]).unwrap();
        let from_end = distances(vertices, &self.0, end);
        let is_allowed = |&other: &usize| {
            version == Version::Right || from_end[other] == from_end[1] + from_first[other]
        };
        line((1..=vertices).filter(is_allowed).map(|other| from_end[other]).max())
    }
}

/// The depth of each vertex, from a list of parents. The slow solution climbs from each.
pub struct Depths(Vec<usize>);

impl Model for Depths {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = count(input, "N", 2..=100_000)?;
        let parents = (1..vertices).map(|last| input.value("a parent", 1..=last));
        parents.try_collect().map(Depths)
    }
}

impl Hunt for Depths {
    const SAMPLE: &str = "6 / 1 1 2 2 3";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let mut depths = vec![0];
        for parent in &self.0 {
            let depth = depths[parent - 1] + 1;
            spend(if version == Version::Right { 1 } else { depth });
            depths.push(depth);
        }
        line(depths)
    }
}

/// The distances from the first town. The mistake keeps only the last road between two towns.
pub struct TwinRoads(usize, Vec<Road>);

impl Model for TwinRoads {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let towns = input.value("N", 2..=500)?;
        let roads = count(input, "M", 1..=5000)?;
        let rules = Graph::undirected().loopless().connected();
        Ok(TwinRoads(towns, input.weighted_graph(towns, roads, rules, 1..=10_000)?))
    }

    fn brute_force(&self) -> String {
        let TwinRoads(towns, roads) = self;
        line(&by_rounds(*towns, roads, 1)[1..])
    }
}

impl Hunt for TwinRoads {
    const SAMPLE: &str = "4 5 / 1 2 20 / 1 3 30 / 2 3 5 / 2 4 50 / 3 4 8";
    const FLAW: Flaw = Flaw::Wrong { least: "2 2 / 1 2 1 / 1 2 2" };

    fn solve(&self, version: Version) -> String {
        let TwinRoads(towns, roads) = self;
        let table = BTreeMap::from_iter(roads.iter().map(|&(a, b, it)| ((a.min(b), a.max(b)), it)));
        let last = table.into_iter().map(|((a, b), length)| (a, b, length)).collect_vec();
        line(&distances(*towns, if version == Version::Right { roads } else { &last }, 1)[1..])
    }
}

/// The same on a large map. The slow solution is Bellman and Ford's.
pub struct LargeMap(usize, Vec<Road>);

impl Model for LargeMap {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let towns = input.value("N", 2..=20_000)?;
        let roads = count(input, "M", 1..=50_000)?;
        let rules = Graph::undirected().simple().connected();
        Ok(LargeMap(towns, input.weighted_graph(towns, roads, rules, 1..=10)?))
    }
}

impl Hunt for LargeMap {
    const SAMPLE: &str = "5 6 / 5 1 1 / 1 2 2 / 1 3 3 / 2 3 4 / 2 4 5 / 3 4 6";
    const FLAW: Flaw = Flaw::Slow;

    fn solve(&self, version: Version) -> String {
        let LargeMap(towns, roads) = self;
        let search = if version == Version::Right { distances } else { by_rounds };
        line(&search(*towns, roads, 1)[1..])
    }
}

/// Whether two colours are enough. The mistake looks only at what the first vertex reaches.
pub struct TwoColours(usize, Vec<(usize, usize)>);

impl Model for TwoColours {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = input.value("N", 1..=1000)?;
        let edges = count(input, "M", 0..=5000)?;
        Ok(TwoColours(vertices, input.graph(vertices, edges, Graph::undirected().simple())?))
    }

    fn brute_force(&self) -> String {
        let TwoColours(vertices, edges) = self;
        spend(2usize.saturating_pow(*vertices as u32).saturating_mul(10));
        let fits = |colours: u64| edges.iter().all(|(a, b)| (colours >> a ^ colours >> b) & 1 == 1);
        (0..2 << vertices).any(fits).to_string()
    }
}

impl Hunt for TwoColours {
    const SAMPLE: &str = "4 4 / 1 2 / 2 3 / 3 4 / 4 2";
    const FLAW: Flaw = Flaw::Wrong { least: "4 3 / 2 3 / 3 4 / 2 4" };

    fn solve(&self, version: Version) -> String {
        let TwoColours(vertices, edges) = self;
        let roads = edges.iter().map(|&(a, b)| (a, b, 1)).collect_vec();
        let starts = if version == Version::Right { *vertices } else { 1 };
        let has_odd_cycle = |start| {
            let distances = distances(*vertices, &roads, start);
            edges.iter().any(|&(a, b)| distances[a] == distances[b] && distances[a] < FAR)
        };
        (!(1..=starts).any(has_odd_cycle)).to_string()
    }
}

/// The height of a tree. The mistake keeps its path in an array that would do for a balanced one.
pub struct Height(Vec<Road>);

impl Model for Height {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = count(input, "N", 2..=10_000)?;
        Ok(Height(input.tree(vertices)?.into_iter().map(|(a, b)| (a, b, 1)).collect()))
    }

    fn brute_force(&self) -> String {
        line(by_rounds(self.0.len() + 1, &self.0, 1).into_iter().skip(1).max())
    }
}

impl Hunt for Height {
    const SAMPLE: &str = "5 / 1 2 / 3 1 / 3 4 / 5 3";
    const FLAW: Flaw = Flaw::WrongWhenLarge;

    fn solve(&self, version: Version) -> String {
        const PATH_LENGTH: u64 = 64;
        let height = distances(self.0.len() + 1, &self.0, 1).into_iter().skip(1).max();
        assert!(version == Version::Right || height < Some(PATH_LENGTH));
        line(height)
    }
}

/// The leaves of a tree. The mistake never counts the first vertex. The parser leaves it to chance that the
/// edges make a tree.
pub struct Leaves(Vec<Road>);

impl Model for Leaves {
    fn parse(input: &mut Strict) -> Parsed<Self> {
        let vertices = count(input, "N", 2..=100_000)?;
        let edges = each_line(input, vertices - 1, |input| {
            Ok((input.value("a", 1..=vertices)?, input.value("b", 1..=vertices)?, 1))
        })?;
        let is_connected = !distances(vertices, &edges, 1)[1..].contains(&FAR);
        input.require(is_connected, "it is no tree").map(|()| Leaves(edges))
    }

    fn brute_force(&self) -> String {
        spend(self.0.len().pow(2));
        let degree = |vertex| self.0.iter().filter(|(a, b, _)| [*a, *b].contains(&vertex)).count();
        line([(1..=self.0.len() + 1).filter(|&vertex| degree(vertex) == 1).count()])
    }
}

impl Hunt for Leaves {
    const SAMPLE: &str = "5 / 1 2 / 1 3 / 4 3 / 3 5";
    const FLAW: Flaw = Flaw::Wrong { least: "2 / 1 2" };

    fn solve(&self, version: Version) -> String {
        let mut degrees = self.0.iter().flat_map(|&(a, b, _)| [a, b]).counts();
        if version == Version::Flawed {
            degrees.remove(&1);
        }
        line([degrees.values().filter(|&&degree| degree == 1).count()])
    }
}
