//! Every rule of a package is applied, or named in a note.

use super::{Import, read};
use judge_core::problem::cases::Answers;
use std::fs;

fn imported(files: &[(&str, &str)]) -> Import {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    read(folder.path(), "sum", Answers::Required).unwrap()
}

/// A Kattis package with this description, a case in each of two groups, and these other files.
fn kattis(description: &str, others: &[(&str, &str)]) -> Import {
    let cases = ["a/1.in", "a/1.ans", "b/1.in", "b/1.ans"].map(|it| format!("data/secret/{it}"));
    let mut files = Vec::from_iter(cases.iter().map(|name| (name.as_str(), "1")));
    files.push(("problem.yaml", description));
    imported(&[&files, others].concat())
}

#[track_caller]
fn assert_sets(import: &Import, line: &str) {
    let lines =
        Vec::from_iter(import.settings.iter().map(|(key, value)| format!("{key} = {value}")));
    assert!(lines.iter().any(|own| own == line), "{lines:?}");
}

#[track_caller]
fn assert_notes(import: &Import, part: &str) {
    assert!(import.notes.iter().any(|note| note.contains(part)), "{:?}", import.notes);
}

#[test]
fn the_two_tolerances_stay_apart() {
    let flags = "validator_flags: float_absolute_tolerance 1e-3 float_relative_tolerance 0.5";
    assert_sets(&kattis(flags, &[]), "absolute-tolerance = 0.001");
    assert_sets(&kattis(flags, &[]), "relative-tolerance = 0.5");
}

#[test]
fn a_change_of_space_may_matter() {
    assert_sets(&kattis("validator_flags: space_change_sensitive", &[]), "compare = \"spacing\"");
}

const FLAGS_OF_A: (&str, &str) =
    ("data/secret/a/test_group.yaml", "output_validator_args: [float_tolerance, {{eps}}]");

#[test]
fn flags_that_all_groups_share_are_applied_with_their_constants() {
    let of_b = ("data/secret/b/testdata.yaml", "output_validator_flags: float_tolerance 0.01");
    let import = kattis("constants: {eps: 0.01}\nlimits: {time_limit: 1}", &[FLAGS_OF_A, of_b]);
    assert_sets(&import, "tolerance = 0.01");
    assert_eq!(import.notes, [""; 0]);
}

#[test]
fn flags_that_differ_between_groups_get_a_note() {
    assert_notes(&kattis("constants: {eps: 0.01}", &[FLAGS_OF_A]), "different flags");
}

#[test]
fn unknown_keys_and_flags_are_named() {
    let description = "mood: strict\nlimits: {output: 1}\nvalidator_flags: odd";
    let import = kattis(description, &[("data/secret/a/1.yaml", "args: [x]")]);
    ["mood: strict", "limits.output: 1", "odd", "args"]
        .iter()
        .for_each(|it| assert_notes(&import, it));
    assert_notes(&imported(&[("metadata.yaml", "outputOnly: true")]), "outputOnly");
}

#[test]
fn the_limit_of_domjudge_and_the_title_in_the_statement_are_found() {
    let statement = ("problem_statement/problem.en.tex", "\\problemname{A Sum}\n");
    let import = kattis("", &[("domjudge-problem.ini", "timelimit='8'\n"), statement]);
    assert_eq!((import.time_limit_ms, import.title.as_str()), (Some(8000), "A Sum"));
}

#[test]
fn the_run_script_of_a_validator_is_the_checker() {
    let files = ["build", "run", "v.cpp"].map(|name| format!("output_validators/v/{name}"));
    let import = kattis("validation: custom", &files.each_ref().map(|name| (name.as_str(), "")));
    assert_sets(&import, "checker = \"programs/run\"");
    assert_notes(&import, "`build` script");
}

#[test]
fn a_missing_validator_is_called_missing() {
    assert_notes(&kattis("validation: custom", &[]), "has none in the package");
}

const POLYGON: &str = r#"<problem><judging><testset name="tests"><time-limit>1000</time-limit>
<output-limit>1</output-limit><tests><test method="manual"/><test method="generated"/>
<test method="generated"/></tests></testset></judging>
<assets><checker><source path="check.cpp"/></checker></assets></problem>"#;

#[test]
fn a_standard_polygon_package_gives_its_examples() {
    let import = imported(&[
        ("problem.xml", POLYGON),
        ("tests/01", "1"),
        ("statements/english/example.01", "1"),
        ("statements/english/example.01.a", "2"),
    ]);
    assert_eq!(import.cases.len(), 1);
    assert_notes(&import, "2 of its 3 tests");
    assert!(!import.notes.concat().contains("passed over"), "{:?}", import.notes);
    assert_notes(&import, "output-limit in <testset>");
}

#[test]
fn a_checker_that_gives_points_is_called_scored() {
    assert_notes(&imported(&[("problem.xml", POLYGON), ("check.cpp", "quitp(1);")]), "is scored");
}

#[test]
fn two_programs_with_one_file_name_stay_two() {
    let description = r#"<problem><assets><checker><source path="check/main.cpp"/></checker>
<validator><source path="valid/main.cpp"/></validator></assets></problem>"#;
    let import = imported(&[
        ("problem.xml", description),
        ("check/main.cpp", ""),
        ("valid/main.cpp", ""),
        ("files/testlib.h", ""),
    ]);
    assert_sets(&import, "checker = \"programs/main.cpp\"");
    assert_sets(&import, "validator = \"programs/validator/main.cpp\"");
    let brought = Vec::from_iter(import.files.iter().map(|(path, _)| path.as_str()));
    assert_eq!(brought[2..], ["programs/testlib.h", "programs/validator/testlib.h"]);
}

const OLDER_VALIDATOR: (&str, &str) = ("output_validators/v/old.py", "");

#[test]
fn a_draft_package_may_keep_its_validator_in_the_older_folder() {
    let import = kattis("problem_format_version: 2023-07-draft", &[OLDER_VALIDATOR]);
    assert_sets(&import, "checker = \"programs/old.py\"");
}

#[test]
fn a_validator_that_is_left_out_is_named() {
    assert_notes(&kattis("", &[OLDER_VALIDATOR]), "does not say `validation: custom`");
    let import = kattis("", &[OLDER_VALIDATOR, ("output_validator/new.py", "")]);
    assert_sets(&import, "checker = \"programs/new.py\"");
    assert_notes(&import, "output_validators/ is left out");
}

#[test]
fn validator_limits_and_case_files_are_named() {
    let files = [("data/secret/a/1.files/table.txt", ""), ("static_validator/v.py", "")];
    let import = kattis("limits: {validation_time: 90}", &files);
    for part in ["limits.validation_time: 90", "NAME.files/", "static_validator/"] {
        assert_notes(&import, part);
    }
}

#[test]
fn a_plain_constant_has_a_value_too() {
    let description = "constants: {eps: 0.25}\nvalidator_flags: float_tolerance {{eps.value}}";
    assert_sets(&kattis(description, &[]), "tolerance = 0.25");
}

#[test]
fn the_executables_beside_a_run_script_are_named() {
    let files = [("output_validator/run", "#!/bin/sh"), ("output_validator/check", "\x7FELF")];
    assert_notes(&kattis("", &files), "chmod +x programs/check");
}
