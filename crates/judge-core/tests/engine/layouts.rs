//! Which files of a folder are cases.

use judge_core::problem::cases::{self, Answers, Scan};
use std::fs;

fn scan(files: &str, answers: Answers) -> Scan {
    let folder = tempfile::tempdir().unwrap();
    for path in files.split_whitespace().map(|file| folder.path().join(file)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "").unwrap();
    }
    cases::scan(folder.path(), answers).unwrap()
}

/// The names of the cases, in a folder that has no fault.
fn names(files: &str) -> String {
    let scan = scan(files, Answers::Required);
    assert!(scan.faults.is_empty(), "{:?}", scan.faults);
    Vec::from_iter(scan.cases.into_iter().map(|case| case.name)).join(" ")
}

#[test]
fn a_number_may_follow_the_ending() {
    assert_eq!(names("sample.in sample.out p.in.2 p.out.2 p.in.10 p.out.10"), "p.2 p.10 sample");
}

#[test]
fn inputs_and_answers_may_have_a_folder_each() {
    assert_eq!(names("in/a.in out/a.out x/in/b.txt x/out/b.txt"), "a x/b");
}

#[test]
fn a_pair_within_a_folder_named_in_stays_a_pair() {
    assert_eq!(names("in/a.in in/a.out"), "in/a");
}

#[test]
fn a_polygon_package_has_cases_only_in_tests() {
    let decoys = "p/files/tests/checker-tests/01 p/files/tests/checker-tests/01.a p/statements/en/example.01 p/statements/en/example.01.a";
    assert_eq!(names(&format!("p/problem.xml p/tests/01 p/tests/01.a {decoys}")), "p/tests/01");
}

#[test]
fn a_kattis_package_has_cases_only_in_its_samples_and_secrets() {
    let decoys =
        "data/sample/1.out data/secret/1.files/x.in attachments/a.in data/invalid_input/b.in";
    let files = format!(
        "problem.yaml data/sample/1.in data/sample/1.ans data/secret/g/1.in data/secret/g/1.ans {decoys}"
    );
    assert_eq!(names(&files), "data/sample/1 data/secret/g/1");
    assert_eq!(scan(&files, Answers::Required).decoys.len(), 4);
}

#[test]
fn only_a_limits_case_may_lack_its_answer() {
    let found = scan("big.limits.in lone.in", Answers::Required);
    assert!(found.cases[0].name == "big.limits" && found.cases[0].answer.is_none());
    let faults = Vec::from_iter(found.faults.into_iter().map(|fault| fault.message));
    assert_eq!(faults, ["lone.in has no answer file, such as lone.out"]);
}

#[test]
fn an_interactive_problem_needs_no_answers() {
    assert_eq!(scan("lone.in", Answers::Optional).cases.len(), 1);
}

#[test]
fn a_test_s_number_may_end_in_a_letter() {
    assert_eq!(names("k.in.2a k.out.2a k.in.2b k.out.2b k.in.backup"), "k.2a k.2b");
}

#[test]
fn an_answer_may_end_in_sol_or_ok() {
    let files = "a.in a.sol b.in b.OK c.in.1 c.ok.1 in/d.in out/d.sol in/e.in in/e.ok";
    assert_eq!(names(files), "a b c.1 d in/e");
}

#[test]
fn sol_and_ok_give_way_to_a_usual_answer_and_mean_nothing_alone() {
    let found = scan("a.in a.out a.ok contract.sol", Answers::Required);
    assert!(found.cases[0].answer.as_ref().unwrap().ends_with("a.out"));
    assert_eq!(found.others, ["a.ok", "contract.sol"]);
}

#[test]
fn the_words_input_and_output_may_follow_a_name() {
    let files = "p.input0.txt p.output0.txt input/q.input0.txt output/q.output0.txt \
                 r.input.txt r.output.txt notes.output.txt";
    assert_eq!(names(files), "p.input0 q.input0 r.input");
    assert_eq!(scan("p.input0.txt q.output0.txt", Answers::Required).faults.len(), 2);
}
