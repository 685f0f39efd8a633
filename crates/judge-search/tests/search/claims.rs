//! An all-clear claims only what was tried.

use crate::toy::{Toy, numbers, within};
use itertools::Itertools;
use judge_search::Stop;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn is_list(input: &str) -> bool {
    matches!(&numbers(input)[..], [head, row] if within(head, 1, 3000) && within(row, head[0], 99))
}

/// What a search for the greatest cost says has stayed small.
fn shortfalls(toy: Toy) -> Vec<(String, Stop)> {
    let report = toy.worst(3);
    assert!(!report.has_reached_limits());
    report.shortfalls.into_iter().map(|it| (it.name, it.stop)).collect()
}

#[test]
fn a_size_that_an_unknown_rule_holds_back_is_not_called_a_limit() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, row, last] if within(head, 1, 3000) && within(last, 1, 99)
            && within(row, head[0], 99) && !row.contains(&1)
            && row.iter().try_fold(1i64, |product, &it| product.checked_mul(it)) == Some(30))
    };
    let stayed = shortfalls(Toy::with_sample("3 / 2 3 5 / 70", is_legal));
    assert_eq!(stayed[0].1, Stop::Rule);
}

#[test]
fn our_own_cap_is_not_called_a_limit() {
    let is_legal = |input: &str| input.len() <= 10_000_001 && !input.trim_end().contains('\n');
    assert_eq!(shortfalls(Toy::with_sample("abba", is_legal)), [("length 1".into(), Stop::Cap)]);
}

#[test]
fn a_value_that_would_not_change_is_named_by_both_searches() {
    let is_legal = |input: &str| {
        matches!(&numbers(input)[..], [head, pairs @ ..] if within(head, 2, 1000) && head[0] == pairs.len() as i64
            && pairs.iter().all(|pair| within(pair, 2, 1000) && pair[0] + pair[1] == head[1]))
    };
    let toy = Toy::with_sample("3 10 / 4 6 / 9 1 / 3 7", is_legal);
    assert_eq!(shortfalls(toy), [("value 2 of line 1".into(), Stop::Rule)]);
    assert_eq!(toy.hunt(1, 1).unwrap().0.stuck, [("value 2 of line 1".into(), 10)]);
}

#[test]
fn a_search_that_has_only_the_fixture_is_no_all_clear() {
    let toy = Toy::with_sample("1 2 3 / 2 3 1 / 3 1 2", |input| input == "1 2 3\n2 3 1\n3 1 2\n");
    let fault = toy.hunt(1, 1).err().unwrap().to_string();
    assert!(fault.starts_with("nothing but the fixtures was tried"), "{fault}");
}

#[test]
fn a_draw_that_is_refused_is_made_up_for() {
    let is_legal = |input: &str| is_list(input) && input.len() < 200 && !input.contains("7 ");
    assert_eq!(Toy::with_sample("3 / 2 8 5", is_legal).hunt(1, 2).unwrap().0.coverage.runs, 2000);
}

#[test]
fn a_validator_that_accepts_everything_is_noticed() {
    let fails = |input: &str| !is_list(input);
    let toy = Toy { fails, ..Toy::new(|_| "2\n5\n".into(), |_| true, fails) };
    assert!(toy.hunt(1, 1).unwrap().0.has_lax_validator);
    let strict = Toy { fails: |_| true, ..Toy::with_sample("3 / 2 8 5", is_list) };
    assert!(!strict.hunt(1, 1).unwrap().0.has_lax_validator);
}

/// `N M K`, N values, and then just M updates and K queries.
#[test]
fn a_slow_validator_is_asked_little_before_the_first_run() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    static CALLS_TO_FIRST_RUN: AtomicUsize = AtomicUsize::new(0);
    let is_legal = |input: &str| {
        CALLS.fetch_add(1, Relaxed);
        let lines = numbers(input);
        let Some(&[n, m, k]) = lines.first().map(Vec::as_slice) else { return false };
        let Some((values, commands)) = lines[1..].split_at_checked(n as usize) else {
            return false;
        };
        let kinds = commands.iter().map(|line| match line[..] {
            [1, place, 1..=99] if within(&[place], 1, n) => Some(1),
            [2, from, to] if from <= to && within(&[from, to], 2, n) => Some(2),
            _ => None,
        });
        let kinds = kinds.counts();
        within(&[n, m, k], 3, 1000)
            && values.iter().all(|line| within(line, 1, 99))
            && kinds == [(Some(1), m as usize), (Some(2), k as usize)].into()
    };
    let fails = |_: &str| {
        let _ = CALLS_TO_FIRST_RUN.compare_exchange(0, CALLS.load(Relaxed), Relaxed, Relaxed);
        true
    };
    let sample = "5 2 2 / 10 / 20 / 30 / 40 / 50 / 1 3 60 / 2 2 5 / 1 5 20 / 2 3 5";
    let (report, _) = Toy { fails, ..Toy::with_sample(sample, is_legal) }.hunt(1, 1).unwrap();
    assert!(CALLS_TO_FIRST_RUN.load(Relaxed) <= 40, "{CALLS_TO_FIRST_RUN:?}");
    assert_eq!(numbers(str::from_utf8(&report.finding.unwrap().0.input).unwrap()).len(), 4);
}
