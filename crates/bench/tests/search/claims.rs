//! An all-clear claims only what was tried.

use crate::growing::list;
use crate::trial::{Trial, Validator, first, numbers};
use bench::hunts::problems::{commands, grids, lists, pairs, strings};
use judge_search::Stop;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What a search for the greatest cost says has stayed small.
fn shortfalls(trial: Trial) -> Vec<(String, Stop)> {
    let report = trial.worst(3);
    assert!(!report.has_reached_limits());
    report.shortfalls().map(|it| (it.name.clone(), it.stop.clone())).collect()
}

#[test]
fn a_size_that_an_unknown_rule_holds_back_is_not_called_a_limit() {
    let has_product_30 = |input: &str| {
        let row = &numbers(input)[1];
        row.iter().all(|&it| it > 1)
            && row.iter().try_fold(1i64, |product, &it| product.checked_mul(it)) == Some(30)
    };
    let trial = Trial::of::<lists::Ranks>(&[3000]).sample("3 / 2 3 5 / 1 / 70");
    assert!(trial.rule(has_product_30).worst(3).stayed_small().contains(&"value 1 of line 1"));
}

#[test]
#[ignore = "draws inputs of the greatest length"]
fn our_own_cap_is_not_called_a_limit() {
    let mut trial = Trial::of::<strings::Brackets>(&[]);
    trial.hunt.is_legal = |input| input.len() <= 10_000_001 && !input.trim_end().contains('\n');
    assert_eq!(shortfalls(trial), [("length 1".into(), Stop::Cap)]);
}

#[test]
fn a_value_that_would_not_change_is_named_by_both_searches() {
    let add_up = |input: &str| {
        let lines = numbers(input);
        lines[1..].iter().all(|pair| pair.iter().sum::<i64>() == lines[0][1])
    };
    let trial = Trial::of::<pairs::Knapsack>(&[]).sample("3 10 / 4 6 / 9 1 / 3 7").rule(add_up);
    for report in [trial.worst(3), trial.to_the_limits().report().large] {
        assert_eq!(report.stuck, [("value 2 of line 1".into(), 10)]);
        assert!(!report.has_reached_limits());
    }
}

#[test]
fn a_search_that_has_only_the_fixture_is_no_all_clear() {
    let trial = Trial::of::<grids::CheapestWay>(&[]).sample("2 3 / 1 2 3 / 2 3 1");
    let fault = trial.rule(|input| input == "2 3\n1 2 3\n2 3 1\n").hunt(1, 1).err().unwrap();
    assert!(fault.to_string().starts_with("nothing but the fixtures was tried"), "{fault}");
}

#[test]
fn a_draw_that_is_refused_is_made_up_for() {
    let trial = list().rule(|input| input.len() < 200 && !input.contains("7 "));
    assert_eq!(trial.hunt(1, 2).unwrap().0.coverage.runs, 2000);
}

#[test]
fn a_validator_that_accepts_everything_is_noticed() {
    let trial = list().generator(|_| "2\n5\n".into()).fails_if(|input| !list().is_legal(input));
    assert!(Trial { validator: Validator::AcceptsAll, ..trial }.report().has_lax_validator);
    assert!(!list().fails_if(|_| true).report().has_lax_validator);
}

#[test]
fn a_slow_validator_is_asked_little_before_the_first_run() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);
    static CALLS_TO_FIRST_RUN: AtomicUsize = AtomicUsize::new(0);
    let mut trial = Trial::of::<commands::CountedKinds>(&[]).fails_if(|_| {
        let _ = CALLS_TO_FIRST_RUN.compare_exchange(0, CALLS.load(Relaxed), Relaxed, Relaxed);
        true
    });
    trial.hunt.is_legal = |input| {
        CALLS.fetch_add(1, Relaxed);
        Trial::of::<commands::CountedKinds>(&[]).is_legal(input)
    };
    let finding = trial.finding();
    assert!(CALLS_TO_FIRST_RUN.load(Relaxed) <= 40, "{CALLS_TO_FIRST_RUN:?}");
    assert_eq!(finding.split(" / ").count(), 4);
}

#[test]
fn a_require_that_holds_sizes_back_is_named_with_them() {
    let report =
        Trial { validator: Validator::Absent, ..Trial::of::<grids::Maze>(&[]).by_model() }.worst(3);
    let rule = Stop::Rule(Some("there must be one S and one E".into()));
    assert_eq!(report.stayed_small(), ["N", "M"]);
    assert!(report.shortfalls().all(|size| size.stop == rule));
}

#[test]
fn inputs_that_are_grown_from_a_fixture_have_the_model_s_names() {
    let report = Trial::of::<grids::Maze>(&[]).by_model().worst(3);
    let sizes = report.sizes.iter().map(|size| (size.name.as_str(), size.tried));
    assert_eq!(Vec::from_iter(sizes), [("N", 100), ("M", 100)]);
    assert!(report.has_reached_limits());
}

#[test]
fn answers_are_claimed_only_as_far_as_the_reference_keeps_up() {
    let trial = list().fails_if(|_| false).to_the_limits();
    let report = Trial { reference_is_too_slow: |input| first(input) > 500, ..trial }.report();
    let size = &report.large.sizes[0];
    assert!(
        (100..=500).contains(&size.judged)
            && size.tried == 3000
            && report.large.has_reached_limits()
    );
}
