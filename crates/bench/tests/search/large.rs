//! Mistakes that show only on large inputs, and the shapes that show them.

use crate::growing::{caught, list};
use crate::trial::{Trial, first, numbers};
use bench::hunts::problems::{commands, graphs, queries};
use itertools::Itertools;
use judge_search::Standing;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[test]
fn a_large_finding_is_cut_down_to_the_least_size_that_fails() {
    let trial = list().fails_if(|input| first(input) > 1011);
    let report = trial.to_the_limits().report();
    assert_eq!(report.shape.unwrap(), "equal values, count 1 = 1012");
    assert_eq!(report.finding.unwrap().1, Standing::Large);
    assert_eq!(caught(trial), "equal values, count 1 = 1012");
}

#[test]
fn a_size_that_the_failure_does_not_need_falls_to_its_least() {
    let trial = Trial::of::<queries::RangeMost>(&[]).by_model();
    let shape = caught(trial.fails_if(|input| numbers(input)[0][1] > 1500));
    assert_eq!(shape, "equal values, N = 1, Q = 1501");
}

#[test]
fn the_order_of_the_inputs_does_not_depend_on_their_times() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    let trial = Trial::of::<queries::RangeMost>(&[50, 50]);
    let order = || {
        let report = trial.costs(|_| RUNS.fetch_add(7919, Relaxed) % 10_007).worst(150);
        report.costs.into_iter().map(|cost| (cost.shape, cost.bytes)).collect_vec()
    };
    let first_order = order();
    assert!(first_order.iter().any(|(shape, _)| shape.contains("varied")));
    assert_eq!(first_order, order());
}

/// The edges that are scanned by a search which never skips a stale entry.
fn scans_by_dijkstra(input: &str) -> usize {
    let lines = numbers(input);
    let mut next = vec![Vec::new(); lines[0][0] as usize + 1];
    for edge in &lines[1..] {
        next[edge[0] as usize].push((edge[1] as usize, edge[2]));
        next[edge[1] as usize].push((edge[0] as usize, edge[2]));
    }
    let mut best = vec![i64::MAX; next.len()];
    let mut waiting = BinaryHeap::from([(Reverse(0), 1)]);
    let mut scans = 0;
    while let Some((Reverse(distance), from)) = waiting.pop() {
        scans += next[from].len();
        for &(to, length) in &next[from] {
            if distance + length < best[to] {
                best[to] = distance + length;
                waiting.push((Reverse(best[to]), to));
            }
        }
    }
    scans
}

#[test]
fn a_hub_defeats_dijkstra_s_search_with_stale_entries() {
    let trial =
        Trial::of::<graphs::TwinRoads>(&[500, 500]).costs(|input| 40 * scans_by_dijkstra(input));
    assert!(caught(trial).starts_with("a hub"));
}

#[test]
fn a_sparse_graph_gets_a_dense_core() {
    let has_core = |input: &str| {
        let degrees = numbers(input)[1..].concat().into_iter().counts();
        degrees.values().filter(|&&degree| degree > 30).count() > 30
    };
    let shape = caught(Trial::of::<graphs::TwoColours>(&[1000, 1000]).fails_if(has_core));
    assert!(shape.starts_with("a dense core"), "{shape}");
}

/// The steps of disjoint sets with no balance and no compression. Each pair's `child` is hung under the other.
fn steps_of_unions(input: &str, child: usize) -> usize {
    let lines = numbers(input);
    let mut parents = Vec::from_iter(0..=lines[0][0] as usize);
    let mut steps = 0;
    for pair in lines[1..].iter().filter(|line| line.len() == 2) {
        let roots = [child, 1 - child].map(|end| {
            let mut item = pair[end] as usize;
            while parents[item] != item {
                (item, steps) = (parents[item], steps + 1);
            }
            item
        });
        parents[roots[0]] = roots[1];
    }
    steps
}

#[test]
fn fans_defeat_disjoint_sets_that_are_joined_either_way() {
    let edges = Trial::of::<graphs::TwoColours>(&[1000, 1000]);
    // Ranges of a list are not read as edges. With no order in a pair, they are any two items.
    let mut pairs =
        Trial::of::<queries::RangeMost>(&[]).sample("4 3 / 70 80 90 60 / 4 1 / 2 2 / 4 1");
    pairs.hunt.is_legal = |input| {
        let mut lines = numbers(input);
        lines.iter_mut().skip(2).for_each(|pair| pair.sort_unstable());
        let ranges = lines.iter().map(|line| line.iter().join(" ") + "\n").join("");
        Trial::of::<queries::RangeMost>(&[1000, 1000]).is_legal(&ranges)
    };
    for trial in [edges, pairs] {
        caught(trial.costs(|input| 3 * steps_of_unions(input, 0)));
        caught(trial.costs(|input| 3 * steps_of_unions(input, 1)));
    }
}

#[test]
fn any_two_commands_come_in_long_runs() {
    let fails = |input: &str| {
        let kinds = input.lines().skip(1).filter_map(|line| line.split(' ').next());
        first(input) == 1000
            && kinds.dedup().eq(["push", "least"])
            && input.lines().unique().count() > 400
    };
    let shape = caught(Trial::of::<commands::Queue>(&[1000]).fails_if(fails));
    assert!(shape.contains("a run of command 1 and then of 3"), "{shape}");
}
