//! The report of a wrong answer to an input with several tests.

use crate::scratch::{Scratch, has, stdout};
use predicates::prelude::PredicateBooleanExt;

/// For each list it prints how many values are odd, and each of those. A list with a 5 is the wrong one.
const ODD_VALUES: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    std::fs::write(format!("read-{}", std::process::id()), &text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut odd = Vec::new();
    for _ in 0..numbers.next().unwrap() {
        odd.clear();
        let count = numbers.next().unwrap();
        odd.extend(numbers.by_ref().take(count).filter(|value| value % 2 == 1 && *value != 5));
        println!("{}", odd.len());
        odd.iter().for_each(|value| println!("{value}"));
    }
}"#;

#[test]
fn the_wrong_test_is_named_and_shown() {
    let scratch = Scratch::with_problem(ODD_VALUES);
    scratch.add_case(
        "fixtures/sum/one",
        "4\n2\n2 4\n3\n1 3 8\n2\n5 9\n1\n7\n",
        "0\n2\n1\n3\n2\n5\n9\n1\n7\n",
    );
    let shown = "test 3 of 4\n  its input:\n    2\n    5 9\n  expected:\n    2\n    5\n    9\n  actual:\n    1\n    9\n";
    scratch.judge("verify").code(1).stdout(has(&[shown]));
    let line: serde_json::Value =
        serde_json::from_str(&stdout(&scratch.judge("verify --json"))).unwrap();
    assert_eq!([&line["test"]["number"], &line["test"]["of"]], [3, 4]);

    scratch.edit("crates/sum/src/main.rs", "odd.clear();", "");
    scratch.add_case("fixtures/sum/one", "3\n2\n2 3\n3\n4 6 8\n1\n2\n", "1\n3\n0\n0\n");
    scratch.judge("verify").code(1).stdout(has(&["test 2 of 3", "alone it passes"]));
    let files = scratch.root.read_dir().unwrap().map(|entry| std::fs::read(entry.unwrap().path()));
    assert_eq!(files.flatten().filter(|input| input == b"1\n3\n4 6 8\n").count(), 1);
}

#[test]
fn queries_on_one_state_are_no_tests_and_another_order_gets_a_hint() {
    let sums = r#"fn main() {
        let mut sum = 0;
        for line in std::io::stdin().lines().skip(1) {
            sum += line.unwrap().parse::<i64>().unwrap();
            println!("{sum}");
        }
    }"#;
    let scratch = Scratch::with_problem(sums);
    scratch.add_case("fixtures/sum/one", "3\n10\n20\n30\n", "10\n60\n30\n");
    let hint = has(&["if any order is right", "new sum --checker"]);
    scratch.judge("verify").code(1).stdout(has(&[" of 3"]).not().and(hint));
}
