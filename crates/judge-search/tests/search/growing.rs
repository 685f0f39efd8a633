//! From a sample and a validator to the largest legal input: one test for each form of input.

use crate::toy::{Toy, numbers, within};
use itertools::Itertools;
use judge_core::grade::Verdict;

fn is_list(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, row] if within(head, 1, 3000) && within(row, head[0], 1_000_000))
}

fn first(input: &str) -> usize {
    numbers(input)[0][0] as usize
}

#[track_caller]
fn reaches(sample: &'static str, is_legal: fn(&str) -> bool, sizes: &[i128]) {
    let report = Toy::with_sample(sample, is_legal).worst(30);
    assert_eq!(report.sizes.iter().map(|(_, greatest)| *greatest).collect_vec(), sizes);
    assert!(
        report.has_reached_limits() && report.costs.len() >= 5,
        "{} inputs",
        report.costs.len()
    );
}

/// The shape on which a solution that is slow on just such inputs is caught.
#[track_caller]
fn caught(toy: Toy) -> String {
    let report = toy.worst(100);
    let tried = report.costs.iter().map(|cost| &cost.shape).join("\n");
    let (shape, finding) = report.finding.unwrap_or_else(|| panic!("it passes:\n{tried}"));
    assert_ne!(finding.run.verdict(), Verdict::AC);
    shape
}

#[test]
fn a_list() {
    reaches("3 / 7 8 9", is_list, &[3000]);
}

#[test]
fn a_permutation() {
    let is_legal = |input: &str| {
        is_list(input) && numbers(input)[1].iter().sorted().copied().eq(1..=first(input) as i64)
    };
    reaches("3 / 3 1 2", is_legal, &[3000]);
}

#[test]
fn two_lists_with_counts_of_their_own() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [n, a, m, b] if within(n, 1, 500) && within(a, n[0], 99) && a.is_sorted()
            && within(m, 1, 2000) && within(b, m[0], 99))
    };
    reaches("2 / 4 7 / 2 / 9 1", is_legal, &[500, 2000]);
}

fn has_queries(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, row, queries @ ..] if within(head, 2, 1000) && within(row, head[0], 99)
        && head[1] == queries.len() as i64 && queries.iter().all(|it| within(it, 2, head[0]) && it.is_sorted()))
}

#[test]
fn queries_that_refer_to_the_list() {
    let toy = Toy::with_sample("3 2 / 70 80 90 / 1 2 / 2 3", has_queries);
    let cost = |input: &str| {
        numbers(input)[2..].iter().map(|it| it[1] - it[0]).sum::<i64>() as usize * 11 / 10
    };
    assert_eq!(caught(Toy { cost, ..toy }), "widest ranges, count 1 = 1000, count 2 = 1000");
}

#[test]
fn a_pattern_of_half_the_text_s_length() {
    let is_legal = |input: &str| {
        let is_word = |line: &str| {
            (1..=2000).contains(&line.len()) && line.bytes().all(|it| it.is_ascii_lowercase())
        };
        input.lines().count() == 2 && input.lines().all(is_word)
    };
    let cost = |input: &str| {
        let (text, pattern) = input.lines().map(str::len).collect_tuple().unwrap();
        2 * text.saturating_sub(pattern) * pattern
    };
    let shape = caught(Toy { cost, ..Toy::with_sample("abcab / ab", is_legal) });
    assert!(shape.ends_with("length 1 = 2000, length 2 = 1000"), "{shape}");
}

#[test]
fn a_grid_with_one_mark_and_fixed_corners() {
    let is_legal = |input: &str| {
        let (head, rows) = (numbers(input).remove(0), input.lines().skip(1).collect_vec());
        let cells = rows.concat();
        within(&head, 2, 60)
            && head[0] == rows.len() as i64
            && rows.iter().all(|row| row.len() as i64 == head[1])
            && cells.starts_with('.')
            && cells.ends_with('.')
            && cells.replace(['.', '#'], "") == "S"
    };
    reaches("3 3 / .#. / #S. / ...", is_legal, &[60, 60]);
}

fn is_connected(vertices: i64, edges: &[Vec<i64>]) -> bool {
    let mut groups = (0..=vertices).collect_vec();
    for edge in edges {
        if !within(&edge[..2], 2, vertices) {
            return false;
        }
        let [old, new] = [0, 1].map(|end| groups[edge[end] as usize]);
        groups
            .iter_mut()
            .filter(|group| old != new && **group == old)
            .for_each(|group| *group = new);
    }
    groups[1..].iter().all_equal()
}

#[test]
fn a_tree() {
    reaches("4 / 1 2 / 1 3 / 3 4", is_tree, &[300]);
}

#[test]
fn a_tree_as_a_list_of_parents() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, parents] if within(head, 1, 700) && within(parents, head[0] - 1, 700)
            && parents.iter().zip(2..).all(|(&parent, child)| parent < child))
    };
    reaches("4 / 1 1 3", is_legal, &[700]);
}

#[test]
fn a_graph_that_is_a_bare_path_in_reverse() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, edges @ ..] if within(head, 2, 400) && head[0] <= 200 && head[1] == edges.len() as i64
            && edges.iter().all(|edge| within(edge, 3, 1000)) && is_connected(head[0], edges))
    };
    let fails = |input: &str| numbers(input)[1..].iter().map(|edge| edge[0]).eq((1..200).rev());
    let shape =
        caught(Toy { fails, ..Toy::with_sample("3 3 / 1 2 50 / 2 3 60 / 1 3 70", is_legal) });
    assert_eq!(shape, "a path in reverse, falling values, count 1 = 200, count 2 = 199");
}

#[test]
fn several_tests_with_a_limit_on_their_sum() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, cases @ ..] if within(head, 1, 100) && 2 * head[0] == cases.len() as i64
            && cases.iter().tuples().all(|(n, row)| within(n, 1, 2000) && within(row, n[0], 99))
            && cases.iter().step_by(2).map(|n| n[0]).sum::<i64>() <= 2000)
    };
    reaches("2 / 3 / 7 8 9 / 1 / 5", is_legal, &[100, 2000]);
}

#[test]
fn commands_in_two_long_blocks() {
    let is_legal = |input: &str| {
        let is_command = |line: &str| {
            line == "pop" || line.strip_prefix("push ").is_some_and(|it| it.parse::<u8>().is_ok())
        };
        within(&numbers(input)[0], 1, 1000)
            && first(input) + 1 == input.lines().count()
            && input.lines().skip(1).all(is_command)
    };
    let fails = |input: &str| {
        input.lines().skip(1).map(|line| line == "pop").eq((0..1000).map(|it| it >= 500))
    };
    caught(Toy { fails, ..Toy::with_sample("3 / push 7 / pop / push 8", is_legal) });
}

#[test]
fn a_prime_near_the_top() {
    let is_legal =
        |input: &str| matches!(&numbers(input)[..], [head] if within(head, 1, 1_000_000_000_000));
    let toy =
        Toy { fails: |input| first(input) == 999_999_999_989, ..Toy::with_sample("7", is_legal) };
    assert_eq!(caught(toy), "primes near the top");
}

#[test]
fn a_tiny_generator_is_grown_only_with_a_validator() {
    let toy = Toy {
        cost: |input| first(input).pow(2),
        ..Toy::new(|_| "2\n1 1\n".into(), is_list, |_| false)
    };
    caught(toy);
    let report = Toy { is_legal: None, ..toy }.worst(20);
    assert!(report.finding.is_none() && !report.has_reached_limits());
}

#[test]
fn an_illegal_input_from_the_generator_leaves_the_result_so_far() {
    let report = Toy::new(|rng| format!("1\n{}\n", rng.u8(..6)), is_list, |_| false).worst(200);
    assert!(report.fault.is_some() && report.has_reached_limits());
}

#[test]
fn the_growth_of_a_quadratic_solution_is_four() {
    let toy =
        Toy { cost: |input| first(input).pow(2) / 10, ..Toy::with_sample("3 / 7 8 9", is_list) };
    assert!((toy.worst(5).growth.unwrap() - 4.0).abs() < 0.01);
}

fn finding(toy: Toy) -> String {
    let (finding, _) = toy.hunt(1, 1).unwrap().0.finding.expect("nothing fails");
    String::from_utf8(finding.input).unwrap().trim_end().replace('\n', " / ")
}

#[test]
fn a_sample_alone_leads_to_a_smallest_finding() {
    let fails = |input: &str| numbers(input)[2..].iter().any(|it| it[0] == it[1] && it[0] > 1);
    let toy = Toy { fails, ..Toy::with_sample("3 2 / 70 80 90 / 1 2 / 2 3", has_queries) };
    assert_eq!(finding(toy), "2 1 / 1 1 / 2 2");
}

#[test]
fn beside_a_tiny_generator_boundary_values_are_tried() {
    let toy = Toy::new(|_| "2\n1 1\n".into(), is_list, |input| input.contains("1000000"));
    assert_eq!(finding(Toy { sample: Some("1 / 5"), ..toy }), "1 / 1000000");
}

#[test]
fn a_list_with_tabs_is_shrunk() {
    let generate = |_: &mut _| format!("30\n{}\n", (1..=30).join("\t"));
    let toy = Toy::new(
        generate,
        |input| is_list(input) && !input.contains(' '),
        |input| input.contains("17\t18"),
    );
    assert_eq!(finding(toy), "2 / 17\t18");
}

#[test]
fn a_value_that_has_to_be_prime_is_shrunk() {
    let is_prime = |input: &str| {
        let number = numbers(input).concat().first().copied().unwrap_or(0);
        number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
    };
    assert_eq!(
        finding(Toy::new(|_| "500000003\n".into(), is_prime, |input| first(input) > 200)),
        "211"
    );
}

#[test]
fn a_sum_in_the_header_follows_its_list() {
    let is_legal = |input: &str| matches!(&numbers(input)[..], [head, row] if within(head, 2, 9999) && within(row, head[0], 99));
    let fails = |input: &str| matches!(&numbers(input)[..], [head, row] if row.len() >= 3 && row.iter().sum::<i64>() == head[1]);
    assert_eq!(
        finding(Toy::new(|_| format!("25 1825\n{}\n", (61..=85).join(" ")), is_legal, fails)),
        "3 3 / 1 1 1"
    );
}

#[test]
fn lone_values_that_bound_each_other() {
    let is_legal = |input: &str| matches!(&numbers(input)[..], [sides, cell] if within(sides, 2, 1000) && within(cell, 1, sides[0] * sides[1]));
    caught(Toy {
        fails: |input| input == "1000 1000\n1000000\n",
        ..Toy::with_sample("8 2 / 15", is_legal)
    });
}

#[test]
fn two_columns_before_a_closing_line_may_be_empty() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, values @ .., last] if head.len() == 2 && *last == [0, 0]
            && head.iter().all(|count| (0..=500).contains(count)) && head[0] + head[1] == values.len() as i64
            && values.iter().all(|value| within(value, 1, 99)))
    };
    let toy = Toy::with_sample("3 3 / 1 / 2 / 3 / 1 / 2 / 4 / 0 0", is_legal);
    let fails = |input: &str| first(input) == 0 && !input.starts_with("0 0");
    assert_eq!(finding(Toy { fails, ..toy }), "0 1 / 1 / 0 0");
}

fn has_two_marks(input: &str) -> bool {
    let (head, grid) = input.split_once('\n').unwrap_or_default();
    matches!(&numbers(head)[..], [sides] if within(sides, 2, 40)
        && grid.lines().count() as i64 == sides[0]
        && grid.lines().all(|row| row.len() as i64 == sides[1] && row.chars().all(|it| ".#@".contains(it))))
        && grid.matches('@').count() == 2
}

#[test]
fn a_grid_with_just_two_of_a_mark() {
    reaches("3 4 / #.@. / ..## / .@.#", has_two_marks, &[40, 40]);
}

#[test]
fn marks_come_at_any_place() {
    let share_a_column = |input: &str| {
        input.lines().filter_map(|row| row.find('@')).duplicates().count() == 1 && input.len() > 60
    };
    let toy = Toy::with_sample("3 4 / #.@. / ..## / .@.#", has_two_marks);
    assert!(Toy { fails: share_a_column, ..toy }.hunt(1, 1).unwrap().0.finding.is_some());
}

#[test]
fn lines_whose_first_number_is_prime_and_bounds_the_others() {
    let is_legal = |input: &str| {
        let is_prime = |p: i64| (2..=p.isqrt()).all(|divisor| p % divisor != 0);
        let is_case = |line: &Vec<i64>| matches!(line[..], [p, b, n] if (3..=1 << 31).contains(&p) && is_prime(p) && (2..p).contains(&b) && (1..p).contains(&n));
        (1..=200).contains(&numbers(input).len()) && numbers(input).iter().all(is_case)
    };
    let sample = "5 2 1 / 5 4 4 / 12345701 2 1111111 / 1111111121 65537 1111111111";
    assert_eq!(Toy::with_sample(sample, is_legal).worst(30).sizes[0].1, 200);
}

#[test]
fn a_grid_of_numbers_with_one_mark() {
    let is_legal = |input: &str| {
        let lines = numbers(input);
        let cells = lines[1..].concat();
        matches!(lines[0][..], [rows, columns, 1..=10_000] if within(&[rows - 2, columns - 2], 2, 58)
            && lines.len() as i64 == rows + 1
            && lines[1..].iter().all(|row| row.len() as i64 == columns))
            && cells.iter().all(|cell| (0..=2).contains(cell))
            && [cells[0], cells[cells.len() - 1]] == [0, 0]
            && cells.iter().filter(|&&cell| cell == 2).count() == 1
    };
    reaches("4 4 16 / 0 0 1 1 / 0 0 0 2 / 1 1 0 0 / 0 1 1 0", is_legal, &[60, 60]);
}

#[test]
fn a_size_that_has_to_be_odd() {
    let is_legal = |input: &str| has_queries(input) && first(input) % 2 == 1;
    reaches("3 2 / 70 80 90 / 1 2 / 2 3", is_legal, &[999, 1000]);
}

#[test]
fn a_size_whose_limit_is_no_round_number() {
    reaches("3 / 2 3 5", |input| is_list(input) && first(input) <= 37, &[37]);
}

#[test]
fn a_value_of_up_to_a_quarter_of_another_s_square() {
    let is_legal = |input: &str| {
        matches!(numbers(input).concat()[..], [n @ 2..=1000, m] if (1..=n * n / 4).contains(&m))
            && input.lines().count() == 1
    };
    caught(Toy { fails: |input| input == "1000 250000\n", ..Toy::with_sample("6 5", is_legal) });
}

fn is_tree(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, edges @ ..] if within(head, 1, 300) && head[0] == edges.len() as i64 + 1
        && edges.iter().all(|edge| edge.len() == 2) && is_connected(head[0], edges))
}

#[test]
fn a_tree_whose_sample_has_its_edges_in_order() {
    reaches("5 / 1 2 / 3 1 / 3 4 / 5 3", is_tree, &[300]);
}

#[test]
fn a_shuffled_path_is_a_path_and_shuffled() {
    let is_shuffled_path = |input: &str| {
        let edges = &numbers(input)[1..];
        let degrees = edges.concat().into_iter().counts();
        let in_order = edges.iter().filter(|edge| edge[0].abs_diff(edge[1]) == 1).count();
        degrees.values().all(|&degree| degree <= 2) && 10 * in_order < edges.len()
    };
    let toy = Toy::with_sample("4 / 1 2 / 1 3 / 3 4", is_tree);
    assert_eq!(caught(Toy { fails: is_shuffled_path, ..toy }), "a shuffled path, count 1 = 300");
}

#[test]
fn a_number_a_line_until_minus_one() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [lines @ .., _] if lines.len() <= 2000 && input.ends_with("\n-1\n")
            && lines.iter().all(|line| within(line, 1, 1_000_000)))
    };
    reaches("6 / 12 / 28 / -1", is_legal, &[2000]);
}

#[test]
fn tests_of_rising_lists_until_two_zeros() {
    let is_legal = |input: &str| {
        let is_test = |test: &[Vec<i64>]| {
            matches!(test, [head, row] if within(head, 2, 200) && within(row, head[0], 10_000)
                && row.is_sorted_by(|one, next| one < next))
        };
        matches!(&numbers(input)[..], [tests @ .., last] if *last == [0, 0]
            && (2..=100).contains(&tests.len()) && tests.chunks(2).all(is_test))
    };
    let report = Toy::with_sample("3 10 / 4 12 20 / 4 5 / 2 6 30 31 / 0 0", is_legal).worst(30);
    assert_eq!(report.sizes.iter().map(|(_, size)| *size).sorted().collect_vec(), [50, 200]);
    assert!(report.has_reached_limits());
}

#[test]
fn values_that_are_distinct_across_columns() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, pairs @ ..] if within(head, 1, 500) && head[0] == pairs.len() as i64
            && pairs.iter().all(|pair| within(pair, 2, 5000)) && pairs.concat().iter().all_unique())
    };
    reaches("3 / 97 31 / 1 45 / 27 5", is_legal, &[500]);
}

#[test]
fn a_grid_whose_sample_is_three_by_three() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, rows @ ..] if within(head, 2, 100) && head[0] <= 50
            && head[0] == rows.len() as i64 && rows.iter().all(|row| within(row, head[1], 9)))
    };
    reaches("3 3 / 1 2 3 / 3 1 2 / 2 2 1", is_legal, &[50, 100]);
}

#[test]
fn several_graphs_of_which_the_first_has_no_edges() {
    let is_legal = |input: &str| {
        let mut lines = numbers(input).into_iter();
        let Some(&[tests @ 1..=10]) = lines.next().as_deref() else { return false };
        let is_graph = |_| match lines.next().as_deref() {
            Some(&[vertices @ 1..=200, edges @ 0..=500]) => {
                (0..edges).all(|_| lines.next().is_some_and(|edge| within(&edge, 2, vertices)))
            }
            _ => false,
        };
        (0..tests).all(is_graph) && lines.next().is_none()
    };
    reaches("2 / 4 0 / 3 2 / 1 2 / 1 3", is_legal, &[10, 200, 500]);
}

#[test]
fn ranges_that_look_like_edges() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, ranges @ ..] if within(head, 2, 500) && head[1] == ranges.len() as i64
            && ranges.iter().all(|range| within(range, 2, head[0]) && range.is_sorted()))
    };
    let fails = |input: &str| numbers(input)[1..] == vec![[1, 500]; 500];
    for sample in ["9 3 / 1 4 / 3 7 / 2 9", "9 3 / 1 4 / 3 7 / 6 6"] {
        caught(Toy { fails, ..Toy::with_sample(sample, is_legal) });
    }
}
