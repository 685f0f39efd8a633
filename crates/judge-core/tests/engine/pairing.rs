//! Finding cases in each archive's naming.

use judge_core::problem::cases::{self, Answers};
use std::fs;

/// Each case as `name: input answer`.
fn find(files: &str) -> Result<Vec<String>, String> {
    let folder = tempfile::tempdir().unwrap();
    for file in files.split(' ') {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, file).unwrap();
    }
    let cases = cases::find(folder.path(), Answers::Required).map_err(|error| error.to_string())?;
    let read = |path: &std::path::Path| fs::read_to_string(path).unwrap();
    let shown = cases.iter().map(|case| {
        format!("{}: {} {}", case.name, read(&case.input), read(case.answer.as_ref().unwrap()))
    });
    Ok(shown.collect())
}

#[test]
fn each_naming_is_paired() {
    for (name, pair) in [
        ("a.b", "a.b.in a.b.out"),
        ("꽃", "꽃.IN 꽃.out.txt"),
        ("data/secret/g/1", "data/secret/g/1.in data/secret/g/1.ans"),
        ("tests/01", "tests/01 tests/01.a"),
        ("input0", "input/input0.txt output/output0.txt"),
        ("x/input", "x/input.txt x/output.txt"),
        ("input1", "input1.txt output1.txt"),
    ] {
        let others = "README.md .hidden.in __MACOSX/x.in libfoo.a";
        assert_eq!(find(&format!("{pair} {others}")), Ok(vec![format!("{name}: {pair}")]));
    }
}

#[test]
fn the_order_is_natural() {
    let cases = find("t10.in t10.out t2.in t2.out").unwrap();
    assert_eq!(cases, ["t2: t2.in t2.out", "t10: t10.in t10.out"]);
}

#[test]
fn a_package_s_validator_tests_are_not_cases() {
    let cases = find("data/sample/1.in data/sample/1.ans data/invalid_input/bad.in");
    assert_eq!(cases.unwrap().len(), 1);
}

#[test]
fn a_file_without_one_partner_is_an_error() {
    for (files, complaint) in [
        ("a.in a.out b.in", "b.in has no answer file"),
        ("b.out", "b.out has no input file"),
        ("01", "01 has no answer file"),
        ("output3.txt", "output3.txt has no input file"),
        ("a.in a.out a.ans", "keep one"),
    ] {
        assert!(find(files).unwrap_err().contains(complaint), "{files}");
    }
}
