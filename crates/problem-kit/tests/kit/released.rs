//! The items that are kept for programs of earlier releases.

use cargo_metadata::MetadataCommand;
use problem_kit::model::{Model, Strict, Violation};
use problem_kit::{CheckerRun, Problem, Verdict, compare, stress, text};
use std::fs;

/// A workspace of one problem, with a checker and one fixture.
fn problem(folder: &tempfile::TempDir) -> Problem {
    let manifest = "[package]\nname = 'sum'\n[[bin]]\nname = 'sum'\npath = 'main.rs'\n[workspace]\n\
        [package.metadata.judge]\ntime-limit-ms = 1000\nmemory-limit-mb = 64\nchecker = ['check', '-x']";
    fs::create_dir_all(folder.path().join("fixtures/sum")).unwrap();
    for (path, contents) in
        [("Cargo.toml", manifest), ("fixtures/sum/a.in", "1 2"), ("fixtures/sum/a.out", "3")]
    {
        fs::write(folder.path().join(path), contents).unwrap();
    }
    let workspace = MetadataCommand::new().current_dir(folder.path()).no_deps().exec().unwrap();
    assert!(Problem::is(&workspace.packages[0]));
    Problem::new(&workspace, &workspace.packages[0]).unwrap()
}

#[test]
fn a_problem_has_its_settings_and_cases() {
    let folder = tempfile::tempdir().unwrap();
    let problem = problem(&folder);
    assert_eq!(problem.settings.memory_bytes(), 64 << 20);
    assert_eq!(problem.cases().unwrap()[0].name, "a");
}

#[test]
fn the_caller_runs_the_checker() {
    let folder = tempfile::tempdir().unwrap();
    let problem = problem(&folder);
    for (status, verdict) in
        [(Ok(0), Verdict::AC), (Ok(1), Verdict::WA), (Err("lost".into()), Verdict::JE)]
    {
        let judgement =
            compare::judge(&problem, &problem.fixtures.join("a.in"), b"4\n", b"3\n", |command| {
                assert_eq!(command[..2], ["check", "-x"]);
                assert_eq!(fs::read(&command[3])?, b"4\n");
                Ok(CheckerRun { status, stderr: Vec::new() })
            });
        assert_eq!(judgement.unwrap().verdict, verdict);
    }
}

#[test]
fn text_is_decoded_and_tidied() {
    assert_eq!(text::decode(b"\xFF\xFEa\0").as_deref(), Some("a"));
    assert_eq!(text::decode(b"\xC0"), None);
    assert_eq!(text::tidy("\u{FEFF}1\u{A0}2\r\n".as_bytes()), b"1 2\n");
}

struct Number(u32);

impl Model for Number {
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let number = input.value("N", 1..=1000)?;
        input.end_line().map(|()| Number(number))
    }

    fn brute_force(&self) -> String {
        self.0.to_string()
    }
}

#[test]
fn a_search_within_the_process_finds_the_smallest_input() {
    let mut capped: fn(&Number) -> String = |number| number.0.min(41).to_string();
    assert_eq!(stress::search::<Number>(1, 500, &mut capped).unwrap().unwrap().input, "42\n");
}
