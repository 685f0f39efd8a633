//! Tells which test is wrong, where one input has several.
//!
//! The guesser says where the tests may be. The solution's output for the first k tests shows where the
//! output for each ends. Nothing shows where each answer ends, so `blame` works that out. Whatever is
//! not certain gives `None`, and the case is then reported as a whole.

use itertools::Itertools;
use judge_core::grade::batch::Entry;
use judge_core::grade::{Verdict, compare};
use judge_core::problem::{Case, Settings};
use judge_core::program::Built;
use judge_core::run::{Limits, Runner};
use judge_core::text;
use judge_search::form::Tests;
use serde::Serialize;
use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, Instant};

/// A larger input is no sample, and is not split.
const LARGEST_INPUT: u64 = 50_000;
/// No run is started after this time.
const TIME: Duration = Duration::from_millis(1500);

#[derive(Serialize)]
pub struct WrongTest {
    /// It counts from 1.
    pub number: usize,
    pub of: usize,
    pub input: String,
    /// `None` if it cannot be told where the answer for this test ends.
    pub expected: Option<String>,
    pub actual: String,
    /// If so, an earlier test has left something behind.
    pub passes_alone: bool,
}

/// The lines that are not blank.
type Lines = Vec<String>;

fn lines(text: &[u8]) -> Lines {
    text::trimmed_lines(text)
        .filter(|line| !line.is_empty())
        .map(|line| text::decode(line).into())
        .collect()
}

/// For a case that has got WA from a comparison.
pub fn find(entry: &Entry, case: &Case, runner: &mut Runner) -> Option<WrongTest> {
    let (settings, Built::Program(program)) = (&entry.problem.settings, &entry.built) else {
        return None;
    };
    if settings.checker.is_some()
        || settings.interactor.is_some()
        || case.input.metadata().ok()?.len() > LARGEST_INPUT
    {
        return None;
    }
    let deadline = Instant::now() + TIME;
    let input = text::read_tidy(&case.input).ok()?;
    let answer = lines(text::read_tidy(case.answer.as_ref()?).ok()?.as_bytes());
    let mut output_for = |input: &str| {
        let file =
            runner.file("tests", input.as_bytes()).ok().filter(|_| Instant::now() < deadline)?;
        // A wrong split may make it hang.
        let limits = Limits { cpu: TIME, wall: TIME, ..entry.limits };
        let run = entry.grader.run(runner, (program, limits), &file, None).ok()?;
        (run.verdict() == Verdict::AC).then(|| lines(&run.stdout))
    };
    let mut known = HashMap::new();
    Tests::guesses(&input).iter().find_map(|tests| {
        among(tests, &answer, settings, &mut |some| {
            known.entry(tests.input(some)).or_insert_with_key(|input| output_for(input)).clone()
        })
    })
}

/// `output_of` runs the solution on some of the tests.
fn among(
    tests: &Tests,
    answer: &[String],
    settings: &Settings,
    output_of: &mut dyn FnMut(Range<usize>) -> Option<Lines>,
) -> Option<WrongTest> {
    let count = tests.count();
    let output = output_of(0..count)?;
    let mut parts: Vec<&[String]> = Vec::new();
    let mut end = 0;
    for done in 1..=count {
        let start =
            output_of(0..done).filter(|start| start.len() > end && output.starts_with(start))?;
        parts.push(&output[end..start.len()]);
        end = start.len();
    }
    let is_right = |part: &[String], answer: &[String]| {
        compare(settings, part.join("\n").as_bytes(), answer.join("\n").as_bytes()).verdict
            == Verdict::AC
    };
    let (wrong, expected) = blame(&parts, answer, is_right, |test| output_of(test..test + 1))?;
    let passes = |alone: &[String]| expected.is_some_and(|expected| is_right(alone, expected));

    // Queries on one state also print line by line, but are no tests: alone, they give something else.
    // The first query has no state before it, so only a later one can show that.
    let later = wrong.max(1);
    let alone = output_of(later..later + 1)?;
    let passes_alone = later == wrong && passes(&alone);
    (passes_alone || alone == parts[later]).then(|| WrongTest {
        number: wrong + 1,
        of: count,
        input: tests.text(wrong..wrong + 1),
        expected: expected.map(|lines| lines.join("\n") + "\n"),
        actual: parts[wrong].join("\n") + "\n",
        passes_alone,
    })
}

/// The index of the test whose part of the output is surely wrong, with its answer if that is sure too.
fn blame<'a>(
    parts: &[&[String]],
    answer: &'a [String],
    is_right: impl Fn(&[String], &[String]) -> bool,
    alone: impl FnOnce(usize) -> Option<Lines>,
) -> Option<(usize, Option<&'a [String]>)> {
    let length = |parts: &[&[String]]| parts.iter().map(|part| part.len()).sum::<usize>();
    let is_at = |start: usize, part: &[String]| {
        answer.get(start..start + part.len()).is_some_and(|lines| is_right(part, lines))
    };
    let is_right_from_the_start = |index: usize| is_at(length(&parts[..index]), parts[index]);
    let is_right_from_the_end = |index: usize| {
        answer
            .len()
            .checked_sub(length(&parts[index..]))
            .is_some_and(|start| is_at(start, parts[index]))
    };
    let last = parts.len() - 1;
    let first_wrong = (0..last).find(|&index| !is_right_from_the_start(index)).unwrap_or(last);
    let last_wrong = (1..=last).rfind(|&index| !is_right_from_the_end(index)).unwrap_or(0);
    let start = length(&parts[..first_wrong]);

    // Each test prints the same number of lines, and the answer has just as many in all.
    let is_regular =
        parts.iter().map(|part| part.len()).all_equal() && length(parts) == answer.len();
    let end = if is_regular {
        start + parts[0].len()
    } else if first_wrong == last_wrong {
        // All other tests are right, and no other test explains it alone.
        answer.len() - length(&parts[first_wrong + 1..])
    } else if let Some(own) = alone(first_wrong)
        .filter(|own| !own.is_empty() && own != parts[first_wrong] && is_at(start, own))
    {
        // Alone, it prints what the answer has there.
        start + own.len()
    } else {
        // Wherever its answer may be, this is not it.
        let is_nowhere = !(0..answer.len()).any(|start| is_at(start, parts[first_wrong]));
        let is_surely_wrong = is_nowhere || first_wrong == 0;
        return is_surely_wrong.then_some((first_wrong, None));
    };
    let expected =
        answer.get(start..end).filter(|it| !it.is_empty() && !is_right(parts[first_wrong], it))?;
    Some((first_wrong, Some(expected)))
}

#[test]
fn only_a_test_that_is_surely_wrong_is_blamed() {
    // A letter is a line, and a space ends a test. Alone, any test prints `Yz`.
    let blamed = |output: &str, answer: &str| {
        let split = |text: &str| text.chars().map(String::from).collect_vec();
        let parts = output.split(' ').map(split).collect_vec();
        let answer = split(answer);
        let blamed = blame(
            &parts.iter().map(Vec::as_slice).collect_vec(),
            &answer,
            |a, b| a == b,
            |_| Some(split("Yz")),
        );
        blamed.map(|(index, expected)| (index + 1, expected.map(<[String]>::concat)))
    };
    assert_eq!(blamed("a b x y", "abcd"), Some((3, Some("c".into()))));
    assert_eq!(blamed("Ya N N Yb", "YaNYcdYb"), Some((3, Some("Ycd".into()))));
    assert_eq!(blamed("Ya N Yx Yy", "YaNYcdYb"), Some((3, None)));
    assert_eq!(blamed("Ya N N N", "YaNYzYb"), Some((3, Some("Yz".into()))));
    // The `b` may be missing from the end of the first test, or from the start of the second.
    assert_eq!(blamed("a c", "abc"), None);
    assert_eq!(blamed("Y N Yx", "YaNYb"), None);
}
