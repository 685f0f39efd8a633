//! `new --from`, on packages and archives as they come.

use crate::new::zip;
use crate::scratch::{Scratch, has};
use predicates::prelude::PredicateBooleanExt;

const SAMPLE: [(&str, &str); 2] = [("data/sample/1.in", "1 2\n"), ("data/sample/1.ans", "3\n")];

fn with_files(folder: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    files.iter().for_each(|(path, text)| scratch.write(format!("{folder}/{path}"), text));
    scratch
}

fn assert_settings(scratch: &Scratch, name: &str, settings: &[&str]) {
    let manifest = scratch.read(&format!("crates/{name}/Cargo.toml"));
    settings
        .iter()
        .for_each(|line| assert!(manifest.contains(&format!("\n{line}\n")), "{line}\n{manifest}"));
}

#[test]
fn a_legacy_kattis_package_gives_its_name_limits_and_comparison() {
    let description =
        "name: Sum\nvalidator_flags: float_tolerance 1e-4 case_sensitive\nlimits:\n  memory: 512\n";
    let scratch = with_files(
        "p",
        &[
            ("problem.yaml", description),
            (".timelimit", "3\n"),
            ("data/sample/1.out", "shown"),
            SAMPLE[0],
            SAMPLE[1],
        ],
    );
    scratch.judge("new sum --from p").success().stdout(has(&["added 1 of 1"]));
    let settings = [
        "title = \"Sum\"",
        "time-limit-ms = 3000",
        "memory-limit-mb = 512",
        "compare = \"tokens\"",
        "ignore-case = false",
        "tolerance = 0.0001",
    ];
    assert_settings(&scratch, "sum", &settings);
    assert_eq!(scratch.read("fixtures/sum/sample-1.out"), "3\n");
}

#[test]
fn a_current_kattis_package_in_a_zip_gives_its_interactor() {
    let description = "problem_format_version: 2023-07-draft\ntype: [interactive]\nname: {sv: Gissa, en: Guess}\nlimits: {time_limit: 1.5}";
    let scratch = Scratch::new();
    scratch.write(
        "p.zip",
        zip(&[
            ("p/problem.yaml", description),
            ("p/output_validator/v/judge.py", ""),
            ("p/data/secret/1.in", "5"),
        ]),
    );
    scratch
        .judge("new guess --from p.zip")
        .success()
        .stdout(has(&["with your rights", "programs/judge.py"]));
    let settings = [
        "title = \"Guess\"",
        "time-limit-ms = 1500",
        "protocol = \"kattis\"",
        "interactor = \"programs/judge.py\"",
    ];
    assert_settings(&scratch, "guess", &settings);
}

const POLYGON: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem><names><name language="russian" value="Сумма"/><name language="english" value="A &amp; B"/></names>
<judging input-file="sum.in" output-file=""><testset name="tests"><time-limit>1000</time-limit>
<memory-limit>67108864</memory-limit></testset></judging>
<assets><checker type="testlib"><source path="files/check.cpp"/></checker></assets></problem>"#;

#[test]
fn a_polygon_package_gives_its_tests_alone_and_its_checker() {
    let files = [
        ("problem.xml", POLYGON),
        ("files/check.cpp", ""),
        ("files/testlib.h", "h"),
        ("files/tests/checker-tests/01", "x"),
        ("tests/01", "1 2"),
        ("tests/01.a", "3"),
    ];
    let scratch = with_files("p", &files);
    scratch
        .judge("new sum --from p")
        .success()
        .stdout(has(&["added 1 of 1"]))
        .stderr(has(&["uses files"]))
        .stderr(has(&["checker-tests"]).not());
    assert_settings(
        &scratch,
        "sum",
        &["title = \"A & B\"", "memory-limit-mb = 64", "checker = \"programs/check.cpp\""],
    );
    assert_eq!(scratch.read("crates/sum/programs/testlib.h"), "h");
}

#[test]
fn a_description_stands_for_its_package() {
    let files = [("problem.yaml", "name: Sum"), SAMPLE[0], SAMPLE[1]];
    let scratch = with_files("p", &files);
    scratch.judge("new sum --from p/problem.yaml").success().stdout(has(&["added 1 of 1"]));
    assert_settings(&scratch, "sum", &["title = \"Sum\""]);
}

#[test]
fn a_description_cannot_take_a_file_from_outside_its_package() {
    let scratch = with_files("p", &[("problem.xml", &POLYGON.replace("files/", "../"))]);
    scratch.judge("new sum --from p").code(2).stderr(has(&["points outside the package"]));
}

#[test]
fn the_good_pairs_are_taken_and_the_rest_is_named() {
    let scratch = with_files(
        "p",
        &[SAMPLE[0], SAMPLE[1], ("extra.in", ""), ("solutions/a.out", ""), ("notes.md", "")],
    );
    let named = [
        "passed over 3 files",
        "extra.in has no answer",
        "solutions/a.out has no input",
        "notes.md",
    ];
    scratch.judge("new sum --from p").success().stdout(has(&["added 1 of 1"])).stderr(has(&named));
    scratch.judge("verify sum --cases p").code(2).stderr(has(&["extra.in has no answer"]));
}

#[test]
fn a_link_in_a_zip_gives_what_it_leads_to() {
    let scratch = Scratch::new();
    let files = [
        ("g1/1.in", "in"),
        ("g1/1.ans", "a"),
        ("g2/1.in", "-> ../g3/1.in"),
        ("g2/1.ans", "b"),
        ("g3", "-> g1"),
    ];
    scratch.write("p.zip", zip(&files));
    scratch.judge("new sum --from p.zip").success().stdout(has(&["added 2 of 3"]));
    assert_eq!(scratch.read("fixtures/sum/sample-2.in"), "in");
}

#[cfg(unix)]
#[test]
fn a_clone_of_testcase_ac_gives_all_that_stress_needs() {
    let problem = [
        (
            "metadata.yaml",
            "title: \"더하기\"\nexternalLink: https://www.acmicpc.net/problem/7\ntimeLimitMs: 500\n",
        ),
        ("correct_a.cs", ""),
        ("correct_b.sh", "touch ran; read a b; echo $((a + b)) # testlib.h"),
        ("generator_1.sh", "echo 1 $1"),
        ("singlegen_1.sh", "echo 9000 1"),
        ("additional_1.in", "5 5\n"),
        ("rejected.sh", ""),
        ("sample_1.in", "1 2\n"),
        ("sample_1.out", "3\n"),
    ];
    let scratch = with_files("clone/testcase/boj/7", &problem);
    ["LICENSE", "third_party/testlib/LICENSE", "third_party/testlib/testlib.h"]
        .iter()
        .for_each(|file| scratch.write(format!("clone/{file}"), file));
    scratch.judge("new 7").success();
    scratch.judge("new 7 --from clone").success().stderr("").stdout(has(&[
        "added 1 of 1",
        "programs/correct_b.sh",
        "inputs/singlegen_1.sh",
    ]));
    assert_settings(&scratch, "boj7", &["title = \"더하기\"", "time-limit-ms = 500"]);
    let brought = ["testlib.h", "programs/LICENSE-testlib", "programs/LICENSE-testcase-ac", "ran"];
    assert_eq!(
        brought.map(|file| scratch.root.join("crates/boj7").join(file).exists()),
        [true, true, true, false]
    );

    std::fs::remove_dir_all(scratch.root.join("clone")).unwrap();
    let solution = r#"read a b; echo "[$a $b]" >> tried; echo $((a + b))"#;
    let run = scratch.judge_script("stress 7 --seed 77 --runs 10", solution);
    run.success().stdout(has(&["answers agree"]));
    let tried = scratch.read("tried");
    assert!(["[5 5]", "[9000 1]", "[1 7"].iter().all(|input| tried.contains(input)), "{tried}");
}

#[test]
fn a_zip_may_list_its_own_root() {
    let scratch = Scratch::new();
    scratch.write("p.zip", zip(&[("1.in", "1"), ("1.out", "1"), ("@", "")]));
    // The writer would not take the name.
    let mut bytes = std::fs::read(scratch.root.join("p.zip")).unwrap();
    let name = bytes.iter().rposition(|&byte| byte == b'@').unwrap();
    bytes[name] = b'/';
    scratch.write("p.zip", bytes);
    scratch.judge("new sum --from p.zip").success().stdout(has(&["added 1 of 1"])).stderr("");
}

#[cfg(unix)]
#[test]
fn testcase_ac_s_checkers_get_trimmed_files() {
    let checker = "printf '1 2\\n3' | cmp - \"$2\" && cmp \"$2\" \"$3\"";
    let files =
        [("metadata.yaml", ""), ("checker.sh", checker), ("1.in", ""), ("1.out", "1 2 \n3\n")];
    let scratch = with_files("p", &files);
    scratch.judge("new sum --from p").success();
    scratch.judge_script("verify sum", "echo '1 2  '; echo 3; echo").success();
}

#[cfg(unix)]
#[test]
fn testcase_ac_s_references_may_lay_out_their_answers_otherwise() {
    let files = [
        ("correct.sh", "echo 1; echo 2"),
        ("generator.sh", "echo $1"),
        ("1.in", ""),
        ("1.out", "1 2"),
    ];
    let scratch = with_files("p", &files);
    scratch.judge("new sum --from p").success();
    scratch.judge("stress sum --runs 3 -- echo 1 2").success();
    scratch.judge("verify sum -- seq 2").code(1).stdout(has(&["PE"]));
}

#[test]
fn an_error_about_a_zip_of_cases_names_the_zip() {
    let scratch = Scratch::with_problem(crate::scratch::SUM);
    scratch.write("lone.zip", zip(&[("1.in", "1")]));
    scratch
        .judge("verify sum --cases lone.zip")
        .code(2)
        .stderr(has(&["lone.zip", "has no answer"]));
    scratch.write("none.zip", zip(&[("notes.md", "")]));
    scratch.judge("verify sum --cases none.zip").code(2).stderr(has(&["none.zip holds no cases"]));
}

#[test]
fn an_input_too_long_to_show_is_named_by_its_place_in_the_zip() {
    let scratch = Scratch::with_problem(crate::scratch::SUM);
    scratch.write("tests.zip", zip(&[("long.in", &"1\n".repeat(100)), ("long.out", "wrong")]));
    let place = format!("input: tests.zip{}long.in", std::path::MAIN_SEPARATOR);
    scratch.judge("verify sum --cases tests.zip").code(1).stdout(has(&[&place]));
}

#[test]
fn a_run_script_is_listed_among_the_programs() {
    let files = [("problem.yaml", ""), ("output_validator/run", "#!/bin/sh"), SAMPLE[0], SAMPLE[1]];
    let scratch = with_files("p", &files);
    scratch.judge("new sum --from p").success().stdout(has(&["with your rights", "programs/run"]));
}
