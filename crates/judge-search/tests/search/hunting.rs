//! How a search goes, and what it says of itself.

use crate::toy::{Toy, numbers, text};
use fastrand::Rng;
use judge_search::Standing;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn list(rng: &mut Rng) -> String {
    let count = rng.i64(1..=60);
    text(vec![vec![count], (0..count).map(|_| rng.i64(1..=9)).collect()])
}

fn is_list(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, row] if head == &[row.len() as i64] && !row.is_empty() && row.iter().all(|it| (1..=9).contains(it)))
}

fn has_two_nines(input: &str) -> bool {
    numbers(input)[1].windows(2).any(|pair| pair == [9, 9])
}

fn finding(toy: Toy, cores: usize) -> (String, Standing) {
    let (finding, standing) = toy.hunt(5, cores).unwrap().0.finding.unwrap();
    (String::from_utf8(finding.input).unwrap(), standing)
}

#[test]
fn a_seed_gives_the_same_finding_on_any_number_of_cores() {
    let toy = Toy::new(list, is_list, |input| {
        numbers(input)[1].iter().map(|it| it * it).sum::<i64>() % 50 == 47
    });
    assert_eq!(finding(toy, 1), finding(toy, 5));
}

#[test]
fn without_a_validator_the_smallest_generated_input_is_kept() {
    let (input, standing) =
        finding(Toy { is_legal: None, ..Toy::new(list, is_list, has_two_nines) }, 2);
    assert!(standing == Standing::AsGenerated && is_list(&input) && input.len() < 20, "{input}");
}

#[test]
fn a_failure_that_does_not_come_again_is_flaky() {
    static RUNS: AtomicUsize = AtomicUsize::new(1);
    let toy = Toy::new(list, is_list, |_| RUNS.fetch_add(1, Relaxed).is_multiple_of(200));
    assert_eq!(finding(toy, 1).1, Standing::Flaky);
}

#[test]
fn a_generator_that_ignores_its_seed_is_noticed() {
    let coverage = |generate| Toy::new(generate, is_list, |_| false).hunt(1, 2).unwrap().0.coverage;
    assert!(coverage(|_| "1\n1\n".into()).is_repetitive() && !coverage(list).is_repetitive());
}

#[test]
fn an_illegal_input_is_the_generator_s_fault() {
    let fault = Toy::new(|_| "2\n1\n".into(), is_list, |_| true).hunt(1, 1).err().unwrap();
    assert_eq!(fault.to_string(), "the toy made an input that is refused\ninput:\n2\n1");
}

#[test]
fn a_reference_that_is_slow_on_large_inputs_sets_a_ceiling() {
    let toy = Toy { is_too_slow: |input| input.len() > 50, ..Toy::new(list, is_list, |_| false) };
    let (report, _) = toy.hunt(1, 1).unwrap();
    assert!(
        report.ceiling.is_some() && report.coverage.runs > 300 && report.coverage.largest <= 50
    );
}

#[test]
fn a_reference_that_hangs_on_one_size_is_a_fault() {
    let toy =
        Toy { is_too_slow: |input| input.starts_with("7\n"), ..Toy::new(list, is_list, |_| false) };
    let fault = toy.hunt(1, 1).err().unwrap().to_string();
    assert!(
        fault.starts_with("the reference hangs on this input") && fault.contains("input:\n7\n"),
        "{fault}"
    );
}

#[test]
fn a_slow_input_is_not_shrunk_to_where_it_only_sometimes_fails() {
    static RUNS_AT_THE_EDGE: AtomicUsize = AtomicUsize::new(0);
    let cost = |input: &str| match input.trim().parse().unwrap() {
        500 if RUNS_AT_THE_EDGE.fetch_add(1, Relaxed) > 0 => 0,
        500.. => 2_000_000,
        ..500 => 0,
    };
    let is_legal = |input: &str| input.trim().parse::<u32>().is_ok();
    let toy = Toy { cost, ..Toy::new(|_| "1000\n".into(), is_legal, |_| false) };
    let (finding, standing) = toy.hunt(1, 1).unwrap().0.finding.unwrap();
    assert!(RUNS_AT_THE_EDGE.load(Relaxed) > 1 && !matches!(standing, Standing::Flaky));
    assert_eq!(finding.input, b"1000\n");
}
