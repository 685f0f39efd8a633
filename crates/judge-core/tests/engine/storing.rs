//! The one way in which a case is stored.

use judge_core::problem::cases::Answers;
use judge_core::problem::store::{Offer, Store, Stored};
use std::fs;
use tempfile::TempDir;

fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

fn add(folder: &TempDir, input: &str, answer: Option<&str>) -> Stored {
    let offer = Offer { name: None, input: input.as_bytes(), answer: answer.map(str::as_bytes) };
    Store::open(folder.path(), Answers::Required).unwrap().add(&offer).unwrap()
}

#[test]
fn a_name_is_taken_in_whatever_layout_it_stands() {
    let folder = folder_with(&[
        ("in/sample-1.txt", b"1"),
        ("out/sample-1.txt", b"1"),
        ("Sample-2.ans", b"2"),
        ("sample-3.limits.in", b"3"),
    ]);
    let files = ["sample-4.in", "sample-4.out"].map(|name| folder.path().join(name));
    assert_eq!(add(&folder, "4", Some("4")), Stored::Added(files.into()));
}

#[test]
fn a_case_is_known_however_it_was_saved() {
    let folder = folder_with(&[("a.in", b"\xFF\xFE1\0 \0\r\0\n\0"), ("a.out", b"2\r\n\r\n")]);
    assert_eq!(add(&folder, "1", Some("2")), Stored::Known("a".into()));
    assert_eq!(add(&folder, "1", Some("3")), Stored::Contradicts("a".into()));
}

#[test]
fn inputs_that_only_open_alike_are_different_cases() {
    let opening = "7 ".repeat(5000);
    let folder = folder_with(&[("a.in", format!("{opening}1").as_bytes()), ("a.out", b"2")]);
    assert!(matches!(add(&folder, &format!("{opening}2"), Some("3")), Stored::Added(_)));
}

#[test]
fn an_input_with_no_answer_becomes_a_limits_case() {
    let folder = folder_with(&[]);
    assert_eq!(
        add(&folder, "1", None),
        Stored::Added(vec![folder.path().join("sample-1.limits.in")])
    );
}

#[test]
fn stores_that_are_used_at_once_lose_no_case_and_repeat_none() {
    let folder = folder_with(&[]);
    std::thread::scope(|scope| {
        for first in [0, 10, 20] {
            let folder = &folder;
            scope.spawn(move || {
                for number in first..first + 20 {
                    add(folder, &number.to_string(), Some("yes"));
                }
            });
        }
    });
    assert_eq!(folder.path().read_dir().unwrap().count(), 2 * 40);
}

/// Only reading all of this file would show that it is the same text.
#[test]
fn a_far_larger_file_is_not_read_to_compare_it() {
    let padded = format!("1{}", " ".repeat(2 << 20));
    let folder = folder_with(&[("a.in", padded.as_bytes()), ("a.out", b"2")]);
    assert!(matches!(add(&folder, "1", Some("2")), Stored::Added(_)));
}
