//! What a contest needs: many problems at once, and quick ways from a wrong answer to its cause.

use crate::scratch::{SUM, Scratch, has, json};

const CONTEST: &str = "https://atcoder.jp/contests/abc300";

#[test]
fn a_contest_s_link_needs_its_tasks() {
    let scratch = Scratch::new();
    scratch.judge(&format!("new {CONTEST}")).code(2).stderr(has(&["--tasks a-f"]));
    assert_eq!(scratch.root.join("crates").read_dir().unwrap().count(), 1);
}

#[test]
fn the_tasks_are_made_at_once_and_lack_fixtures_on_one_line() {
    let scratch = Scratch::new();
    scratch.judge("new https://codeforces.com/contest/1800 --tasks a-c").success();
    assert!(scratch.read("crates/cf1800-c/Cargo.toml").contains("1800/problem/C"));
    scratch.judge("verify").code(2).stderr(has(&["cf1800-a, cf1800-b, cf1800-c have no fixtures"]));
}

#[test]
fn a_template_s_comments_take_the_link() {
    let scratch = Scratch::new();
    scratch.write("mine/src/main.rs", "// {{url}}\nfn main() { println!(\"{{url}}\") }\n");
    scratch.judge("new 1000 --template mine").success();
    let source = scratch.read("crates/boj1000/src/main.rs");
    assert!(source.contains("/problem/1000\nfn main() { println!(\"{{url}}\")"), "{source}");
}

#[test]
fn the_compiler_s_warnings_are_shown_even_if_nothing_is_rebuilt() {
    let scratch = Scratch::with_problem("fn main() { let spare = 1; println!(\"3\") }");
    for command in ["verify sum", "verify sum", "bundle sum"] {
        scratch.judge(command).success().stderr(has(&["unused variable: `spare`"]));
    }
}

#[test]
fn fail_fast_stops_at_the_first_failure() {
    let scratch = Scratch::with_problem(SUM);
    for number in 0..40 {
        scratch.add_case(&format!("fixtures/sum/bad-{number}"), format!("{number} 0\n"), "wrong\n");
    }
    let reports = json(&scratch.judge("verify --fail-fast --json").code(1));
    assert!(reports.len() < 40 && reports[0]["verdict"] == "WA");
}

#[test]
fn a_second_solution_may_use_the_crate_s_dependencies() {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("crates/sum/src/bin/other.rs", SUM.replace('+', "*"));
    scratch.judge("verify sum -- crates/sum/src/bin/other.rs").code(1).stdout(has(&["WA sum one"]));
}

#[test]
#[ignore = "needs Python"]
fn outlines_are_found_by_name_and_refused_until_they_are_filled_in() {
    let scratch = Scratch::with_problem(SUM);
    scratch.judge("new sum --stress").success();
    scratch.judge("stress sum").code(2).stderr(has(&["taking gen.py", "has not been filled in"]));
    scratch.write("crates/sum/gen.py", "print(7, 1)");
    scratch.write("crates/sum/brute.py", "print(2 * int(input().split()[0]) + 1)");
    std::fs::remove_file(scratch.root.join("crates/sum/validator.py")).unwrap();
    scratch.judge("stress sum").code(1).stdout(has(&["keep it: cargo judge add sum", "findings"]));
}

#[test]
#[ignore = "needs Python"]
fn a_checker_s_outline_and_a_failed_assert_are_no_verdict() {
    let scratch = Scratch::with_problem(SUM);
    scratch.judge("new sum --checker").success();
    scratch.judge("verify sum").code(2).stdout(has(&["has not been filled in"]));
    scratch.write("crates/sum/checker.py", "assert False");
    scratch.judge("verify sum").code(2).stdout(has(&["to reject an answer, exit with 1"]));
}
