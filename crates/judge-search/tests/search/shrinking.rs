//! Hunts whose generators never make a small input. Each has to end near the smallest that fails.

use crate::toy::{Lines, Toy, numbers, text};
use fastrand::Rng;
use itertools::Itertools;

/// An outside validator takes about a millisecond, so this many calls are 8 s on two cores, which
/// is within the time that shrinking has by default.
const CALLS: usize = 16_000;

fn shrinks_to(most: usize, measure: fn(&str) -> usize, toy: Toy) {
    // CI can afford more of them than a first `cargo test`.
    let seeds = if std::env::var_os("CI").is_some() { 4 } else { 1 };
    for seed in 1..=seeds {
        let (report, calls) = toy.hunt(seed, 1).unwrap();
        let input = String::from_utf8(report.finding.expect("nothing fails").0.input).unwrap();
        assert!(toy.is_legal.unwrap()(&input) && (toy.fails)(&input), "{input}");
        assert!(measure(&input) <= most && calls <= CALLS, "seed {seed}, {calls} calls:\n{input}");
    }
}

fn first(input: &str) -> usize {
    numbers(input)[0][0] as usize
}

fn second(input: &str) -> usize {
    numbers(input)[0][1] as usize
}

fn words(input: &str) -> usize {
    input.split_whitespace().count()
}

fn letters(input: &str) -> usize {
    input.chars().filter(|letter| !letter.is_whitespace()).count()
}

fn within(values: &[i64], count: i64, most: i64) -> bool {
    values.len() as i64 == count && values.iter().all(|value| (1..=most).contains(value))
}

fn row(rng: &mut Rng, count: i64, most: i64) -> Vec<i64> {
    (0..count).map(|_| rng.i64(1..=most)).collect()
}

// Trees and graphs. An edge is two vertices and a weight.

fn random_tree(rng: &mut Rng, vertices: i64) -> Lines {
    let mut labels = (1..=vertices).collect_vec();
    rng.shuffle(&mut labels);
    let mut edges = (1..labels.len())
        .map(|child| vec![labels[rng.usize(..child)], labels[child], rng.i64(1..=100)])
        .collect_vec();
    rng.shuffle(&mut edges);
    edges
}

fn tree(rng: &mut Rng) -> String {
    text([vec![vec![40]], random_tree(rng, 40)].concat())
}

/// Parents come before their children, and the edges are sorted.
fn rooted_tree(rng: &mut Rng) -> String {
    let edges = (2..=40).map(|child| vec![rng.i64(1..child), child, rng.i64(1..=100)]).sorted();
    text([vec![40]].into_iter().chain(edges).collect())
}

fn are_edges(edges: &[Vec<i64>], vertices: i64) -> bool {
    let is_edge = |edge: &Vec<i64>| {
        within(edge, 3, 100) && within(&edge[..2], 2, vertices) && edge[0] != edge[1]
    };
    edges.iter().all(is_edge)
        && edges.iter().map(|edge| (edge[0].min(edge[1]), edge[0].max(edge[1]))).all_unique()
}

/// From vertex 1, by `rounds` passes over the edges.
fn distances(edges: &[Vec<i64>], vertices: i64, rounds: i64) -> Vec<i64> {
    let mut best = vec![i64::MAX / 2; vertices as usize + 1];
    (best[0], best[1]) = (0, 0);
    for edge in (0..rounds).flat_map(|_| edges) {
        let (a, b) = (edge[0] as usize, edge[1] as usize);
        (best[a], best[b]) = (best[a].min(best[b] + edge[2]), best[b].min(best[a] + edge[2]));
    }
    best
}

fn is_connected(edges: &[Vec<i64>], vertices: i64) -> bool {
    vertices >= 1
        && are_edges(edges, vertices)
        && !distances(edges, vertices, vertices).contains(&(i64::MAX / 2))
}

fn is_tree(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, edges @ ..] if head == &[edges.len() as i64 + 1] && is_connected(edges, head[0]))
}

fn is_rooted_tree(input: &str) -> bool {
    let lines = numbers(input);
    is_tree(input) && lines[1..].is_sorted() && lines[1..].iter().all(|edge| edge[0] < edge[1])
}

/// The longest branch below a vertex, and the longest path there. The mistake forgets the second
/// longest branch, unless a longer one pushes the first into its place.
fn diameter(edges: &[Vec<i64>], vertex: i64, parent: i64, is_mistaken: bool) -> (i64, i64) {
    let (mut longest, mut next, mut path) = (0, 0, 0);
    for edge in
        edges.iter().filter(|edge| edge[..2].contains(&vertex) && !edge[..2].contains(&parent))
    {
        let (branch, below) = diameter(edges, edge[0] + edge[1] - vertex, vertex, is_mistaken);
        path = path.max(below);
        if branch + edge[2] > longest {
            (longest, next) = (branch + edge[2], longest);
        } else if !is_mistaken {
            next = next.max(branch + edge[2]);
        }
    }
    (longest, path.max(longest + next))
}

fn forgets_a_branch(input: &str) -> bool {
    let edges = &numbers(input)[1..];
    diameter(edges, 1, 0, true) != diameter(edges, 1, 0, false)
}

#[test]
fn a_tree_s_diameter() {
    shrinks_to(4, first, Toy::new(tree, is_tree, forgets_a_branch));
}

#[test]
fn a_rooted_tree_with_sorted_edges() {
    shrinks_to(4, first, Toy::new(rooted_tree, is_rooted_tree, forgets_a_branch));
}

#[test]
fn a_tree_that_needs_two_forks() {
    let has_two_forks = |input: &str| {
        let lines = numbers(input);
        lines[1..]
            .iter()
            .flat_map(|edge| &edge[..2])
            .counts()
            .values()
            .filter(|&&degree| degree >= 3)
            .count()
            >= 2
    };
    shrinks_to(6 + 1, first, Toy::new(tree, is_tree, has_two_forks));
}

#[test]
fn a_tree_as_a_list_of_parents() {
    let generate = |rng: &mut Rng| {
        text(vec![vec![40], (2..=40).map(|child| rng.i64(1..child)).collect(), row(rng, 40, 100)])
    };
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, parents, values] if head.len() == 1 && within(values, head[0], 100)
            && within(parents, head[0] - 1, head[0]) && parents.iter().zip(2..).all(|(&parent, child)| parent < child))
    };
    // Some vertex is greater than its parent, and that is less than its own.
    let has_a_valley = |input: &str| {
        let lines = numbers(input);
        let (parent, value) = (
            |child: i64| lines[1][child as usize - 2],
            |vertex: i64| lines[2][vertex as usize - 1],
        );
        (2..=lines[0][0]).any(|it| {
            parent(it) > 1 && value(parent(it)) < value(it).min(value(parent(parent(it))))
        })
    };
    shrinks_to(3, first, Toy::new(generate, is_legal, has_a_valley));
}

fn graph(rng: &mut Rng) -> String {
    let mut edges = random_tree(rng, 30);
    while edges.len() < 60 {
        edges.push([row(rng, 2, 30), row(rng, 1, 100)].concat());
        edges.truncate(edges.len() - usize::from(!are_edges(&edges, 30)));
    }
    text([vec![vec![30, 60]], edges].concat())
}

fn is_graph(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, edges @ ..] if head.len() == 2 && head[1] == edges.len() as i64 && is_connected(edges, head[0]))
}

#[test]
fn shortest_paths_with_too_few_rounds() {
    let fails = |input: &str| {
        let lines = numbers(input);
        distances(&lines[1..], lines[0][0], 3) != distances(&lines[1..], lines[0][0], lines[0][0])
    };
    shrinks_to(4 + 2, second, Toy::new(graph, is_graph, fails));
}

#[test]
fn a_graph_in_which_the_fewest_edges_are_not_the_shortest_way() {
    let fails = |input: &str| {
        let lines = numbers(input);
        let (best, last) = (distances(&lines[1..], lines[0][0], lines[0][0]), lines[0][0]);
        lines[1..].iter().any(|edge| {
            edge[..2].contains(&1) && edge[..2].contains(&last) && best[last as usize] < edge[2]
        })
    };
    shrinks_to(3 + 2, second, Toy::new(graph, is_graph, fails));
}

// Strings.

fn word(rng: &mut Rng, length: usize, alphabet: &[u8]) -> String {
    (0..length).map(|_| alphabet[rng.usize(..alphabet.len())] as char).collect()
}

fn are_two_words(input: &str) -> bool {
    input.lines().count() == 2
        && input
            .lines()
            .all(|line| !line.is_empty() && line.bytes().all(|it| it.is_ascii_lowercase()))
}

/// Counts matches with a table that falls back once, and not in a loop.
fn falls_back_once(input: &str) -> bool {
    let (text, pattern) = input.lines().map(str::as_bytes).collect_tuple().unwrap();
    let mut table = vec![0; pattern.len() + 1];
    for at in 1..pattern.len() {
        let length = if pattern[at] == pattern[table[at]] { table[at] } else { table[table[at]] };
        table[at + 1] = length + usize::from(pattern[at] == pattern[length]);
    }
    let (mut length, mut found) = (0, 0);
    for &letter in text {
        while length > 0 && pattern.get(length) != Some(&letter) {
            length = table[length];
        }
        length += usize::from(pattern[length] == letter);
        found += usize::from(length == pattern.len());
    }
    found != text.windows(pattern.len()).filter(|window| *window == pattern).count()
}

#[test]
fn a_substring_search_on_two_words_with_no_lengths() {
    let generate =
        |rng: &mut Rng| format!("{}\n{}\n", word(rng, 150, b"abb"), word(rng, 8, b"abb"));
    shrinks_to(13, letters, Toy::new(generate, are_two_words, falls_back_once));
}

#[test]
fn a_word_after_its_length() {
    let generate = |rng: &mut Rng| format!("120\n{}\n", word(rng, 120, b"()"));
    let is_legal = |input: &str| {
        input
            .lines()
            .collect_tuple()
            .is_some_and(|(n, word)| n.parse() == Ok(word.len()) && word.len() % 2 == 0)
    };
    let closes_too_soon = |input: &str| {
        let depths = input.lines().last().unwrap().bytes().scan(0, |depth, it| {
            *depth += if it == b'(' { 1 } else { -1 };
            Some(*depth)
        });
        depths.clone().last() == Some(0) && depths.min() < Some(-1)
    };
    shrinks_to(4, first, Toy::new(generate, is_legal, closes_too_soon));
}

#[test]
fn a_grid_of_characters() {
    let generate =
        |rng: &mut Rng| format!("20 30\n{}\n", (0..20).map(|_| word(rng, 30, b".#")).join("\n"));
    let is_legal = |input: &str| {
        let (head, rows) = (
            numbers(input).into_iter().next().unwrap_or_default(),
            input.lines().skip(1).collect_vec(),
        );
        head.len() == 2
            && head[0] == rows.len() as i64
            && rows.iter().all(|row| row.len() as i64 == head[1])
    };
    let has_a_checkerboard =
        |input: &str| {
            input.lines().skip(1).tuple_windows().any(|(a, b)| {
                (1..a.len()).any(|at| &a[at - 1..=at] == "#." && &b[at - 1..=at] == ".#")
            })
        };
    shrinks_to(2 + 4, letters, Toy::new(generate, is_legal, has_a_checkerboard));
}

// Lists, test cases and queries.

#[test]
fn a_permutation() {
    let generate = |rng: &mut Rng| {
        let mut values = (1..=50).collect_vec();
        rng.shuffle(&mut values);
        text(vec![vec![50], values])
    };
    let is_legal = |input: &str| matches!(&numbers(input)[..], [head, values] if head.len() == 1 && within(values, head[0], head[0]) && values.iter().all_unique());
    let has_2413 = |input: &str| {
        numbers(input)[1].windows(4).any(|it| it[2] < it[0] && it[0] < it[3] && it[3] < it[1])
    };
    shrinks_to(4, first, Toy::new(generate, is_legal, has_2413));
}

#[test]
fn test_cases_of_which_one_spoils_the_next() {
    let generate = |rng: &mut Rng| {
        text(
            [vec![20]]
                .into_iter()
                .chain((0..20).flat_map(|_| {
                    let n = rng.i64(10..=30);
                    [vec![n], row(rng, n, 1000)]
                }))
                .collect(),
        )
    };
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, cases @ ..] if within(head, 1, 20) && 2 * head[0] == cases.len() as i64
            && cases.iter().tuples().all(|(n, values)| within(n, 1, 30) && within(values, n[0], 1000)))
    };
    let keeps_its_maximum = |input: &str| {
        !numbers(input).iter().skip(2).step_by(2).map(|values| values.iter().max()).is_sorted()
    };
    shrinks_to(5, words, Toy::new(generate, is_legal, keeps_its_maximum));
}

#[test]
fn test_cases_that_are_trees() {
    let generate = |rng: &mut Rng| format!("5\n{}", (0..5).map(|_| tree(rng)).join(""));
    fn cases(input: &str) -> Vec<String> {
        let lines = numbers(input).into_iter().skip(1).collect_vec();
        lines.chunk_by(|_, next| next.len() != 1).map(|case| text(case.into())).collect()
    }
    let is_legal = |input: &str| {
        numbers(input).first() == Some(&vec![cases(input).len() as i64])
            && cases(input).iter().all(|it| is_tree(it))
    };
    shrinks_to(
        2 + 3 * 3,
        words,
        Toy::new(generate, is_legal, |input| cases(input).iter().any(|it| forgets_a_branch(it))),
    );
}

#[test]
fn updates_and_range_queries() {
    let generate = |rng: &mut Rng| {
        let query = |rng: &mut Rng| {
            if rng.bool() {
                vec![1, rng.i64(1..=50), rng.i64(1..=1000)]
            } else {
                [vec![2], row(rng, 2, 50).into_iter().sorted().collect()].concat()
            }
        };
        text(
            [vec![50, 60], row(rng, 50, 1000)]
                .into_iter()
                .chain((0..60).map(|_| query(rng)))
                .collect(),
        )
    };
    let is_legal = |input: &str| {
        let is_query = |query: &Vec<i64>, n| match query[..] {
            [1, at, value] => within(&[at], 1, n) && within(&[value], 1, 1000),
            [2, left, right] => within(&[left, right], 2, n) && left <= right,
            _ => false,
        };
        matches!(&numbers(input)[..], [head, values, queries @ ..] if head.len() == 2 && within(values, head[0], 1000)
            && head[1] == queries.len() as i64 && queries.iter().all(|query| is_query(query, head[0])))
    };
    // An update adds its difference from the first value, and not from the latest.
    let forgets_an_update = |input: &str| {
        let lines = numbers(input);
        let (mut right, mut wrong) = (lines[1].clone(), lines[1].clone());
        lines[2..].iter().any(|query| {
            let (at, other) = (query[1] as usize - 1, query[2]);
            if query[0] == 1 {
                (right[at], wrong[at]) = (other, wrong[at] + other - lines[1][at]);
            }
            query[0] == 2
                && right[at..other as usize].iter().sum::<i64>()
                    != wrong[at..other as usize].iter().sum::<i64>()
        })
    };
    // The smallest has one value and three queries. A second value may stay.
    shrinks_to(2 + 2 + 3 * 3, words, Toy::new(generate, is_legal, forgets_an_update));
}

#[test]
fn a_tree_and_then_queries_on_its_vertices() {
    let generate = |rng: &mut Rng| {
        format!("{}30\n{}", tree(rng), text((0..30).map(|_| row(rng, 2, 40)).collect()))
    };
    fn parts(input: &str) -> Option<(Lines, Lines)> {
        let mut lines = numbers(input);
        let queries = lines.split_off(
            usize::try_from(*lines.first()?.first()?).ok().filter(|&n| n < lines.len())?,
        );
        Some((lines, queries))
    }
    let is_legal = |input: &str| {
        parts(input).is_some_and(|(tree, queries)| {
            is_tree(&text(tree.clone()))
                && queries[0] == [queries.len() as i64 - 1]
                && queries[1..].iter().all(|it| within(it, 2, tree[0][0]))
        })
    };
    // Two vertices, neither of them next to vertex 1, are asked about and are not neighbours.
    let fails = |input: &str| {
        let (tree, queries) = parts(input).unwrap();
        let is_near = |a, b| {
            a == b || tree[1..].iter().any(|edge| edge[..2].contains(&a) && edge[..2].contains(&b))
        };
        queries[1..]
            .iter()
            .any(|it| !is_near(it[0], it[1]) && !is_near(1, it[0]) && !is_near(1, it[1]))
    };
    shrinks_to(4 + 1, first, Toy::new(generate, is_legal, fails));
}
