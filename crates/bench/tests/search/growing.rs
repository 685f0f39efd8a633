//! From a sample and a validator to the largest legal input: one test for each form of input.

use crate::trial::{Trial, Validator, first, numbers};
use bench::hunts::problems::{
    commands, graphs, grids, lists, pairs, queries, several, strings, values,
};
use itertools::Itertools;
use judge_core::grade::Verdict;

pub fn list() -> Trial {
    Trial::of::<lists::Sort>(&[3000])
}

fn ranges_of_a_list() -> Trial {
    Trial::of::<queries::RangeMost>(&[1000, 1000]).sample("3 2 / 70 80 90 / 1 2 / 2 3")
}

fn tree() -> Trial {
    Trial::of::<graphs::Height>(&[300]).sample("4 / 1 2 / 1 3 / 3 4")
}

fn is_prime(number: i64) -> bool {
    number > 1 && (2..=number.isqrt()).all(|divisor| number % divisor != 0)
}

#[track_caller]
fn reaches(trial: Trial, sizes: &[usize]) {
    let report = trial.worst(10);
    assert_eq!(report.sizes.iter().map(|size| size.tried).collect_vec(), sizes);
    assert!(report.has_reached_limits() && report.costs.len() >= 5, "{}", report.costs.len());
}

/// The shape on which a solution that is slow on just such inputs is caught.
#[track_caller]
pub fn caught(trial: Trial) -> String {
    let report = trial.worst(100);
    let tried = report.costs.iter().map(|cost| &cost.shape).join("\n");
    let (shape, finding) = report.finding.unwrap_or_else(|| panic!("it passes:\n{tried}"));
    assert_ne!(finding.run.verdict(), Verdict::AC);
    shape
}

#[test]
fn a_list() {
    reaches(list(), &[3000]);
}

#[test]
fn a_permutation() {
    reaches(Trial::of::<lists::Swaps>(&[3000]).sample("3 / 3 1 2"), &[3000]);
}

#[test]
fn two_lists_with_counts_of_their_own() {
    let trial = Trial::of::<lists::Ranks>(&[500]).sample("2 / 4 7 / 2 / 9 1");
    reaches(trial.rule(|input| numbers(input)[2][0] <= 2000), &[500, 2000]);
}

#[test]
fn queries_that_refer_to_the_list() {
    let cost = |input: &str| {
        numbers(input)[2..].iter().map(|it| it[1] - it[0]).sum::<i64>() as usize * 11 / 10
    };
    let shape = caught(ranges_of_a_list().costs(cost));
    assert_eq!(shape, "widest ranges, count 1 = 1000, count 2 = 1000");
}

#[test]
fn a_pattern_of_half_the_text_s_length() {
    let cost = |input: &str| {
        let (text, pattern) = input.lines().map(str::len).collect_tuple().unwrap();
        text.saturating_sub(pattern) * pattern / 20
    };
    let shape = caught(Trial::of::<strings::Overlaps>(&[]).costs(cost));
    assert!(shape.ends_with("length 1 = 10000, length 2 = 5000"), "{shape}");
}

#[test]
fn a_grid_with_marks_and_fixed_corners() {
    let has_open_corners =
        |input: &str| input.lines().nth(1).unwrap().starts_with('.') && input.ends_with(".\n");
    let trial = Trial::of::<grids::Maze>(&[60, 60]).sample("3 3 / .#E / #S. / ...");
    reaches(trial.rule(has_open_corners), &[60, 60]);
}

#[test]
fn marks_come_at_any_place() {
    let share_a_column = |input: &str| {
        let mut columns = input.lines().filter_map(|row| row.find(['S', 'E']));
        columns.clone().count() == 2 && columns.all_equal() && input.len() > 60
    };
    assert!(
        Trial::of::<grids::Maze>(&[40, 40]).fails_if(share_a_column).report().finding.is_some()
    );
}

#[test]
fn a_grid_of_numbers_with_just_two_of_a_mark() {
    let has_two_marks = |input: &str| {
        let cells = numbers(input)[1..].concat();
        cells.iter().all(|&cell| cell <= 2)
            && [cells[0], cells[cells.len() - 1]] == [0, 0]
            && cells.iter().filter(|&&cell| cell == 2).count() == 2
    };
    let trial = Trial::of::<grids::CheapestWay>(&[60, 60]).rule(has_two_marks);
    reaches(trial.sample("4 4 / 0 0 1 1 / 0 0 0 2 / 1 2 0 0 / 0 1 1 0"), &[60, 60]);
}

#[test]
fn a_grid_whose_sample_is_three_by_three() {
    let trial = Trial::of::<grids::CheapestWay>(&[50, 100]);
    reaches(trial.sample("3 3 / 1 2 3 / 3 1 2 / 2 2 1"), &[50, 100]);
}

#[test]
fn a_tree_whether_or_not_its_sample_has_parents_first() {
    reaches(tree(), &[300]);
    reaches(tree().sample("5 / 1 2 / 3 1 / 3 4 / 5 3"), &[300]);
}

#[test]
fn a_tree_as_a_list_of_parents() {
    reaches(Trial::of::<graphs::Depths>(&[700]), &[700]);
}

#[test]
fn a_shuffled_path_is_a_path_and_shuffled() {
    let is_shuffled_path = |input: &str| {
        let edges = &numbers(input)[1..];
        let degrees = edges.concat().into_iter().counts();
        let in_order = edges.iter().filter(|edge| edge[0].abs_diff(edge[1]) == 1).count();
        degrees.values().all(|&degree| degree <= 2) && 10 * in_order < edges.len()
    };
    assert!(caught(tree().fails_if(is_shuffled_path)).starts_with("a shuffled path"));
}

#[test]
fn a_graph_that_is_a_bare_path_in_reverse() {
    let fails = |input: &str| numbers(input)[1..].iter().map(|edge| edge[0]).eq((1..200).rev());
    let shape = caught(Trial::of::<graphs::TwinRoads>(&[200, 400]).fails_if(fails));
    assert_eq!(shape, "a path in reverse, falling values, count 1 = 200, count 2 = 199");
}

#[test]
fn several_graphs_of_which_the_first_has_no_edges() {
    reaches(Trial::of::<several::Loners>(&[]), &[10, 200, 500]);
}

#[test]
fn ranges_that_look_like_edges() {
    let fails = |input: &str| numbers(input)[1..] == vec![[1, 500]; 500];
    for sample in ["9 3 / 1 4 / 3 7 / 2 9", "9 3 / 1 4 / 3 7 / 6 6"] {
        caught(Trial::of::<queries::Lamps>(&[500, 500]).sample(sample).fails_if(fails));
    }
}

#[test]
fn several_tests_with_a_limit_on_their_sum() {
    let is_short =
        |input: &str| numbers(input)[1..].iter().step_by(2).flatten().sum::<i64>() <= 2000;
    reaches(Trial::of::<several::Leftovers>(&[100]).rule(is_short), &[100, 2000]);
}

#[test]
fn a_number_a_line_until_minus_one() {
    let trial = Trial::of::<several::UntilMinusOne>(&[]);
    reaches(trial.rule(|input| input.lines().count() <= 2001), &[2000]);
}

#[test]
fn tests_of_rising_lists_until_two_zeros() {
    let is_short = |input: &str| numbers(input).iter().all(|line| line.len() <= 200);
    let report = Trial::of::<several::Stations>(&[]).rule(is_short).worst(10);
    assert_eq!(report.sizes.iter().map(|size| size.tried).sorted().collect_vec(), [100, 200]);
    assert!(report.has_reached_limits());
}

#[test]
fn two_columns_before_a_closing_line_may_be_empty() {
    let fails = |input: &str| first(input) == 0 && !input.starts_with("0 0");
    assert_eq!(Trial::of::<several::Shared>(&[]).fails_if(fails).finding(), "0 1 / 1 / 0 0");
}

#[test]
fn commands_in_two_long_blocks() {
    let fails = |input: &str| {
        input.lines().skip(1).map(|line| line == "pop").eq((0..1000).map(|it| it >= 500))
    };
    caught(
        Trial::of::<commands::Queue>(&[1000]).sample("3 / push 7 / pop / push 8").fails_if(fails),
    );
}

#[test]
fn a_prime_near_the_top() {
    let trial = Trial::of::<values::LeastFactor>(&[]);
    assert_eq!(
        caught(trial.fails_if(|input| first(input) == 999_999_999_989)),
        "primes near the top"
    );
}

#[test]
fn lone_values_that_bound_each_other() {
    caught(Trial::of::<values::Cell>(&[]).fails_if(|input| input == "1000 1000\n1000000\n"));
}

#[test]
fn a_value_of_up_to_a_quarter_of_another_s_square() {
    caught(Trial::of::<values::Seats>(&[]).fails_if(|input| input == "1000 250000\n"));
}

#[test]
fn lines_whose_first_number_is_prime_and_bounds_the_other() {
    let rule = |input: &str| {
        let lines = numbers(input);
        lines.len() <= 200 && lines.iter().all(|it| is_prime(it[0]) && (1..it[0]).contains(&it[1]))
    };
    let trial = Trial::of::<several::Means>(&[]).sample("5 2 / 5 4 / 127 2 / 997 655");
    assert_eq!(trial.rule(rule).worst(10).sizes[0].tried, 200);
}

#[test]
fn values_that_are_distinct_across_columns() {
    reaches(Trial::of::<pairs::Chords>(&[500]), &[500]);
}

#[test]
fn a_size_that_has_to_be_odd() {
    reaches(ranges_of_a_list().rule(|input| first(input) % 2 == 1), &[999, 1000]);
}

#[test]
fn a_size_whose_limit_is_no_round_number() {
    reaches(Trial::of::<lists::Sort>(&[37]), &[37]);
}

#[test]
fn a_tiny_generator_is_grown_only_with_a_validator() {
    let trial = list().generator(|_| "2\n1 1\n".into()).costs(|input| first(input).pow(2));
    caught(trial);
    let report = Trial { validator: Validator::Absent, ..trial }.worst(20);
    assert!(report.finding.is_none() && !report.has_reached_limits());
}

#[test]
fn an_illegal_input_from_the_generator_leaves_the_result_so_far() {
    let report = list().generator(|rng| format!("1\n{}\n", rng.u8(..6))).worst(200);
    assert!(report.fault.is_some() && report.has_reached_limits());
}

#[test]
fn the_growth_of_a_quadratic_solution_is_four() {
    let report = list().costs(|input| first(input).pow(2) / 10).worst(5);
    assert!((report.growth.unwrap() - 4.0).abs() < 0.05);
}

#[test]
fn a_sample_alone_leads_to_a_smallest_finding() {
    let fails = |input: &str| numbers(input)[2..].iter().any(|it| it[0] == it[1] && it[0] > 1);
    assert_eq!(ranges_of_a_list().fails_if(fails).finding(), "2 1 / 1 1 / 2 2");
}

#[test]
fn beside_a_tiny_generator_boundary_values_are_tried() {
    let trial = list().generator(|_| "2\n1 1\n".into()).sample("1 / 5");
    assert_eq!(trial.fails_if(|input| input.contains("1000000000")).finding(), "1 / 1000000000");
}

#[test]
fn a_value_that_has_to_be_prime_is_shrunk() {
    let trial = Trial::of::<values::Divisors>(&[]).rule(|input| is_prime(first(input) as i64));
    let trial = trial.generator(|_| "500000003\n".into()).fails_if(|input| first(input) > 200);
    assert_eq!(trial.finding(), "211");
}

#[test]
fn a_grid_that_is_read_once_grows_linearly() {
    let trial = Trial::of::<grids::Maze>(&[]).costs(|input| 50 * input.len());
    assert!((trial.worst(5).growth.unwrap() - 2.0).abs() < 0.05);
}

#[test]
fn a_graph_that_counts_from_zero_after_a_list() {
    let mut trial = Trial::of::<graphs::TwoColours>(&[]);
    // The hunt's graph, with a list before it and each vertex one lower.
    trial.hunt.is_legal = |input| {
        let lines = numbers(input);
        let [head, values, edges @ ..] = &lines[..] else { return false };
        let edges = edges.iter().map(|edge| edge.iter().map(|end| end + 1).join(" ")).join("\n");
        let graph = format!("{}\n{edges}\n", head.iter().join(" "));
        head.first() == Some(&(values.len() as i64))
            && values.iter().all(|value| (0..=1000).contains(value))
            && Trial::of::<graphs::TwoColours>(&[]).is_legal(&graph)
    };
    reaches(trial.sample("5 6 / 9 2 7 7 1 / 0 1 / 1 2 / 4 0 / 2 3 / 2 4 / 3 4"), &[1000, 5000]);
}

#[test]
fn a_simple_graph_whose_sample_has_an_edge_in_both_directions() {
    let mut trial = Trial::of::<graphs::TwoColours>(&[600, 600]);
    trial.hunt.is_legal = |input| {
        let lines = numbers(input);
        let Some((&[vertices, count], edges)) = lines.split_first().map(|it| (&it.0[..], it.1))
        else {
            return false;
        };
        let is_edge = |edge: &Vec<i64>| {
            edge.len() == 2
                && edge[0] != edge[1]
                && edge.iter().all(|it| (0..vertices).contains(it))
        };
        edges.len() as i64 == count && edges.iter().all(is_edge) && edges.iter().all_unique()
    };
    let trial = trial.sample("5 7 / 0 3 / 0 4 / 2 4 / 4 3 / 4 0 / 2 1 / 1 0");
    reaches(trial, &[600, 600]);
    assert!(trial.worst(10).costs.iter().any(|cost| cost.shape.starts_with("a hub")));
}

#[test]
fn a_command_whose_rule_chance_does_not_keep_is_left_out_and_named() {
    let mut trial = Trial::of::<commands::Queue>(&[1000]);
    // Command 2 drops the number that 1 added last, and the same one is never added again.
    trial.hunt.is_legal = |input| {
        let mut added = Vec::new();
        let mut dropped = Vec::new();
        let mut is_command = |line: &str| {
            let Some((kind, number)) = line.split_once(' ') else { return line == "3" };
            let Ok(number @ 1..=1_000_000_000) = number.parse::<u32>() else { return false };
            match kind {
                "1" => added.push(number),
                "2" if added.pop() == Some(number) => dropped.push(number),
                _ => return false,
            }
            kind == "2" || !dropped.contains(&number)
        };
        let mut lines = input.lines();
        lines.next().and_then(|it| it.parse().ok()) == Some(lines.clone().count())
            && lines.all(&mut is_command)
    };
    let report = trial.sample("6 / 1 70 / 1 90 / 3 / 2 90 / 3 / 1 80").worst(10);
    assert_eq!(report.sizes[0].tried, 1000);
    assert_eq!(report.stayed_small(), ["the number of `2` commands"]);
}
