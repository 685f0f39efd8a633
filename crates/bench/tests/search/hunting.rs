//! How a search goes, and what it says of itself.

use crate::growing::list;
use crate::trial::{Trial, Validator, first, numbers};
use bench::hunts::problems::values;
use itertools::Itertools;
use judge_search::Standing;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Lists of up to 60 digits.
fn digits() -> Trial {
    list().generator(|rng| {
        let count = rng.i64(1..=60);
        format!("{count}\n{}\n", (0..count).map(|_| rng.i64(1..=9)).join(" "))
    })
}

fn finding(trial: Trial, cores: usize) -> (String, Standing) {
    let (finding, standing) = trial.hunt(5, cores).unwrap().0.finding.unwrap();
    (String::from_utf8(finding.input).unwrap(), standing)
}

#[test]
fn a_seed_gives_the_same_finding_on_any_number_of_cores() {
    let fails = |input: &str| numbers(input)[1].iter().map(|it| it * it).sum::<i64>() % 50 == 47;
    assert_eq!(finding(digits().fails_if(fails), 1), finding(digits().fails_if(fails), 5));
}

#[test]
fn without_a_validator_the_smallest_generated_input_is_kept() {
    let trial = digits().fails_if(|input| input.contains("9 9"));
    let (input, standing) = finding(Trial { validator: Validator::Absent, ..trial }, 2);
    assert!(
        standing == Standing::AsGenerated && trial.is_legal(&input) && input.len() < 20,
        "{input}"
    );
}

#[test]
fn a_failure_that_does_not_come_again_is_flaky() {
    static RUNS: AtomicUsize = AtomicUsize::new(1);
    let trial = digits().fails_if(|_| RUNS.fetch_add(1, Relaxed).is_multiple_of(200));
    assert_eq!(finding(trial, 1).1, Standing::Flaky);
}

#[test]
fn a_generator_that_ignores_its_seed_is_noticed() {
    assert!(list().generator(|_| "1\n1\n".into()).report().coverage.is_repetitive());
    assert!(!digits().report().coverage.is_repetitive());
}

#[test]
fn an_illegal_input_is_the_generator_s_fault() {
    let fault = list().generator(|_| "2\n1\n".into()).fails_if(|_| true).hunt(1, 1).err().unwrap();
    assert_eq!(fault.to_string(), "the generator made an input that is refused\ninput:\n2\n1");
}

#[test]
fn a_reference_that_is_slow_on_large_inputs_sets_a_ceiling() {
    let report = Trial { reference_is_too_slow: |input| input.len() > 50, ..digits() }.report();
    assert!(
        report.ceiling.is_some() && report.coverage.runs > 300 && report.coverage.largest <= 50
    );
}

#[test]
fn a_reference_that_hangs_on_one_size_is_a_fault() {
    let trial = Trial { reference_is_too_slow: |input| input.starts_with("7\n"), ..digits() };
    let fault = trial.hunt(1, 1).err().unwrap().to_string();
    assert!(
        fault.starts_with("the reference hangs on this input") && fault.contains("input:\n7\n"),
        "{fault}"
    );
}

#[test]
fn a_slow_input_is_not_shrunk_to_where_it_only_sometimes_fails() {
    static RUNS_AT_THE_EDGE: AtomicUsize = AtomicUsize::new(0);
    let cost = |input: &str| match first(input) {
        500 if RUNS_AT_THE_EDGE.fetch_add(1, Relaxed) > 0 => 0,
        500.. => 2_000_000,
        ..500 => 0,
    };
    let trial = Trial::of::<values::Divisors>(&[]).generator(|_| "1000\n".into()).costs(cost);
    let (input, standing) = finding(trial, 1);
    assert!(RUNS_AT_THE_EDGE.load(Relaxed) > 1 && standing != Standing::Flaky);
    assert_eq!(input, "1000\n");
}

#[test]
fn a_reference_that_is_slow_on_large_values_does_not_hang() {
    let mut trial =
        Trial::of::<values::Divisors>(&[]).generator(|rng| format!("{}\n", rng.i64(2..=99)));
    trial.reference_is_too_slow = |input| first(input) > 20 && first(input).is_multiple_of(2);
    assert!(trial.report().ceiling.is_some());
}
