//! Searches whose generators make no small input. Each has to end near the smallest that fails.

use crate::growing::list;
use crate::trial::{Generator, Solution, Trial, numbers};
use bench::hunts::hunt::{Flaw, Hunt};
use bench::hunts::parts::with_line_ends;
use bench::hunts::problems::{commands, graphs, grids, lists, pairs, queries, several, strings};
use bench::hunts::size;
use itertools::Itertools;

/// An outside validator takes about a millisecond, so this many calls are 8 s on two cores, which
/// is within the time that shrinking has by default.
const CALLS: usize = 16_000;

/// `most` counts numbers and letters.
#[track_caller]
fn shrinks_to(most: usize, trial: Trial) {
    // CI can afford more of them than a first `cargo test`.
    let seeds = if std::env::var_os("CI").is_some() { 4 } else { 1 };
    let generator = Generator::Bulky;
    for seed in 1..=seeds {
        let (report, calls) = Trial { generator, sample: None, ..trial }.hunt(seed, 1).unwrap();
        let input = report.finding.expect("nothing fails").0.input;
        let shown = String::from_utf8_lossy(&input);
        assert!(size(&input) <= most && calls <= CALLS, "seed {seed}, {calls} calls:\n{shown}");
    }
}

/// The hunt's own mistake shrinks to within `spare` numbers or letters of its least input.
#[track_caller]
fn mistake_shrinks<H: Hunt>(spare: usize) {
    let Flaw::Wrong { least } = H::FLAW else { panic!("it has no least input") };
    let trial = Trial { solution: Solution::Flawed, ..Trial::of::<H>(&[]) };
    shrinks_to(size(&with_line_ends(least)) + spare, trial);
}

#[test]
fn a_tree_s_diameter() {
    mistake_shrinks::<graphs::Diameter>(0);
}

#[test]
fn a_rooted_tree_with_sorted_edges() {
    let is_rooted = |input: &str| {
        let edges = &numbers(input)[1..];
        edges.is_sorted() && edges.iter().all(|edge| edge[0] < edge[1])
    };
    let trial = Trial::of::<graphs::Diameter>(&[]).rule(is_rooted).generator(|rng| {
        let edges = (2..=40).map(|child| [rng.i64(1..child), child, rng.i64(1..=100)]).sorted();
        format!("40\n{}\n", edges.map(|edge| edge.iter().join(" ")).join("\n"))
    });
    assert!(Trial { solution: Solution::Flawed, ..trial }.finding().starts_with("4 / "));
}

#[test]
fn a_tree_that_needs_two_forks() {
    let has_two_forks = |input: &str| {
        let degrees = numbers(input)[1..].concat().into_iter().counts();
        degrees.values().filter(|&&degree| degree >= 3).count() >= 2
    };
    // Five edges will do, and one more may stay.
    shrinks_to(1 + 2 * 6, Trial::of::<graphs::Height>(&[]).fails_if(has_two_forks));
}

#[test]
fn a_tree_as_a_list_of_parents() {
    let forks_below_the_root =
        |input: &str| numbers(input)[1].iter().duplicates().any(|&parent| parent > 1);
    shrinks_to(4, Trial::of::<graphs::Depths>(&[]).fails_if(forks_below_the_root));
}

#[test]
fn a_graph_with_an_edge_twice() {
    mistake_shrinks::<graphs::TwinRoads>(0);
}

#[test]
fn a_graph_in_which_the_fewest_edges_are_not_the_shortest_way() {
    let has_a_detour = |input: &str| {
        let lines = numbers(input);
        let lengths = lines[1..].iter().map(|it| ((it[0].min(it[1]), it[0].max(it[1])), it[2]));
        let lengths = std::collections::HashMap::<_, _>::from_iter(lengths);
        let last = lines[0][0];
        let by = |via| Some(lengths.get(&(1, via))? + lengths.get(&(via, last))?);
        lengths
            .get(&(1, last))
            .is_some_and(|&direct| (2..last).filter_map(by).any(|it| it < direct))
    };
    // Three edges will do, and two more may stay.
    shrinks_to(2 + 3 * 5, Trial::of::<graphs::LargeMap>(&[]).fails_if(has_a_detour));
}

#[test]
fn two_words_with_no_lengths() {
    mistake_shrinks::<strings::Overlaps>(0);
}

#[test]
fn a_word_that_has_to_stay_even() {
    mistake_shrinks::<strings::Brackets>(0);
}

#[test]
fn a_grid_of_characters() {
    let has_a_checkerboard = |input: &str| {
        let is_at = |a: &str, b: &str, at| &a[at - 1..=at] == "#." && &b[at - 1..=at] == ".#";
        input.lines().skip(1).tuple_windows().any(|(a, b)| (1..a.len()).any(|at| is_at(a, b, at)))
    };
    let trial = Trial::of::<grids::Maze>(&[]).fails_if(has_a_checkerboard).generator(|rng| {
        let mut row = || String::from_iter((0..28).map(|_| if rng.bool() { '.' } else { '#' }));
        format!("20 30\nSE{}\n{}", row(), (1..20).map(|_| format!("..{}\n", row())).join(""))
    });
    assert!(size(trial.finding().replace(" / ", "\n").as_bytes()) <= 2 + 3 * 4);
}

#[test]
fn a_permutation() {
    let has_2413 = |input: &str| {
        numbers(input)[1].windows(4).any(|it| it[2] < it[0] && it[0] < it[3] && it[3] < it[1])
    };
    shrinks_to(1 + 4, Trial::of::<lists::Swaps>(&[]).fails_if(has_2413));
}

#[test]
fn test_cases_of_which_one_spoils_the_next() {
    mistake_shrinks::<several::Leftovers>(0);
}

#[test]
fn test_cases_that_are_graphs() {
    mistake_shrinks::<several::Loners>(0);
}

#[test]
fn updates_and_range_queries() {
    mistake_shrinks::<commands::CountedKinds>(1);
}

#[test]
fn a_list_and_then_queries_on_its_items() {
    mistake_shrinks::<queries::RangeMost>(0);
}

#[test]
fn a_list_with_tabs() {
    let trial = list().generator(|_| format!("30\n{}\n", (1..=30).join("\t")));
    let trial = trial.rule(|input| !input.contains(' ')).fails_if(|input| input.contains("17\t18"));
    assert_eq!(trial.finding(), "2 / 17\t18");
}

#[test]
fn a_sum_in_the_header_follows_its_list() {
    let fails = |input: &str| {
        let lines = numbers(input);
        lines[0][0] >= 3 && lines[1..].iter().flat_map(|it| it.last()).sum::<i64>() == lines[0][1]
    };
    let trial = Trial::of::<pairs::Knapsack>(&[]).fails_if(fails);
    let trial = trial.generator(|_| format!("25 1825\n1 {}\n", (61..=85).join("\n1 ")));
    assert_eq!(trial.finding(), "3 1 / 1 1 / 1 0 / 1 0");
}
