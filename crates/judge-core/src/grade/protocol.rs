//! What a checker or an interactor means by how it ends, in each protocol.

use super::verdict::{Judgement, Verdict};
use crate::problem::Protocol;
use crate::run::{Ending, Finished};
use crate::text;

/// testlib's exit status for a fault of the checker's own.
const FAILURE: i32 = 3;
/// testlib's exit status for a score in points.
const POINTS: i32 = 7;

/// The first argument of a model that is to check an output. The files follow in testlib's order. Its statuses
/// are Kattis's, which no crash can be taken for.
pub const MODEL_CHECK: &str = "--internal-model-check";
pub const MODEL_ACCEPTS: u8 = 42;
pub const MODEL_REJECTS: u8 = 43;

/// How Python and Java, C, and Rust report a failed assertion.
const ASSERTION_REPORTS: [&str; 4] =
    ["AssertionError", ": Assertion ", "assertion failed", "assertion `"];

/// The exit status with which a program accepts.
pub(super) fn acceptance(protocol: Protocol) -> i32 {
    if protocol == Protocol::Kattis { 42 } else { 0 }
}

/// The verdict of a checker or an interactor, which is its `role`. `judged` is the text that it was
/// given, and may have quoted.
pub fn ruling(protocol: Protocol, role: &str, said: &Finished, judged: &[u8]) -> Judgement {
    let message = text::decode(&said.stderr);
    // These two differ only in the files that they are given.
    let protocol = if protocol == Protocol::TestcaseAc { Protocol::Testlib } else { protocol };
    let (verdict, lead) = match said.outcome.ending {
        Ending::Exit(1 | 2) if is_crash(&message, &text::decode(judged)) => {
            (Verdict::JE, format!("broke: {}", said.outcome.ending))
        }
        Ending::Exit(code) => meaning(protocol, code, score(&said.stdout), &message),
        ref ending => (Verdict::JE, format!("broke: {ending}")),
    };
    if verdict == Verdict::AC {
        return Judgement::new(verdict, "");
    }
    let mut reason = format!("the {role} {lead}\n{}", text::tail(&said.stderr));
    if verdict == Verdict::JE && ASSERTION_REPORTS.iter().any(|report| message.contains(report)) {
        let rejection = match protocol {
            Protocol::Kattis => "exit with 43",
            Protocol::Cms => "print the score 0",
            Protocol::Testlib | Protocol::TestcaseAc => "exit with 1",
        };
        reason += &format!("\na failed assert is a crash: to reject an answer, {rejection}");
    }
    Judgement::new(verdict, reason.trim_end())
}

/// The verdict of a model's `check`.
pub(super) fn ruling_of_model(said: &Finished) -> Judgement {
    let message = text::tail(&said.stderr);
    match &said.outcome.ending {
        Ending::Exit(code) if *code == i32::from(MODEL_ACCEPTS) => Judgement::new(Verdict::AC, ""),
        Ending::Exit(code) if *code == i32::from(MODEL_REJECTS) => {
            Judgement::new(Verdict::WA, format!("the model's check rejects the output\n{message}"))
        }
        ending => {
            Judgement::new(Verdict::JE, format!("the model's check broke: {ending}\n{message}"))
        }
    }
}

fn meaning(protocol: Protocol, code: i32, score: Option<f64>, message: &str) -> (Verdict, String) {
    let mixed_up = |sign: &str, other: &str| {
        (Verdict::JE, format!("{sign}, as in another protocol: set `protocol = \"{other}\"`?"))
    };
    let exits = format!("exits with {code}");
    let partial = (Verdict::WA, "gives only partial credit".into());
    // With testlib's usual settings, partial credit has its score as the exit status.
    let says_partial = message.starts_with("partially correct");
    match (protocol, code, score) {
        (Protocol::Testlib | Protocol::Kattis, 0, Some(_)) => mixed_up("prints a score", "cms"),
        (Protocol::Testlib | Protocol::Cms, 42 | 43, _) => mixed_up(&exits, "kattis"),
        (Protocol::Kattis | Protocol::Cms, 0..=2, None) => mixed_up(&exits, "testlib"),
        (Protocol::Testlib, POINTS, _) => (Verdict::WA, points(message)),
        (Protocol::Testlib, ..) if says_partial => partial,
        (Protocol::Testlib, 0, _) | (Protocol::Kattis, 42, _) | (Protocol::Cms, 0, Some(1.0)) => {
            (Verdict::AC, String::new())
        }
        (Protocol::Testlib, 1 | 4 | 8, _)
        | (Protocol::Kattis, 43, _)
        | (Protocol::Cms, 0, Some(0.0)) => (Verdict::WA, "rejects the answer".into()),
        (Protocol::Cms, 0, Some(_)) => partial,
        (Protocol::Testlib, 2, _) => {
            (Verdict::PE, "cannot read the output: something is missing, extra or malformed".into())
        }
        (Protocol::Testlib, FAILURE, _) => (Verdict::JE, format!("broke: exit status {code}")),
        _ => (Verdict::JE, format!("broke: exit status {code}; is `protocol` set right?")),
    }
}

/// testlib's `quitp` starts its message with `points 37.5`, and ends alike for full points and for none.
fn points(message: &str) -> String {
    let given = message.strip_prefix("points ").and_then(|rest| rest.split_whitespace().next());
    let points = given.filter(|it| it.parse::<f64>().is_ok()).unwrap_or("some");
    format!("gives {points} points, and does not say whether that is full credit")
}

/// The number from 0 to 1 with which a CMS checker starts its output.
fn score(stdout: &[u8]) -> Option<f64> {
    let score = text::decode(text::words(stdout).next()?).parse().ok()?;
    (0.0..=1.0).contains(&score).then_some(score)
}

/// An interpreter that fails exits with 1 or 2, which would read as a rejection. Its report gives it
/// away, unless those words are only quoted from what was judged.
fn is_crash(message: &str, judged: &str) -> bool {
    let starts = [
        "Traceback (most recent call last)",
        "  File \"",
        "Exception in thread ",
        "Error: Could not find or load main class",
        "Error: Unable to access jarfile",
        "Node.js v",
        "sh: 0: ",
    ];
    // These follow the name of a script or of its interpreter, and perhaps a line number.
    let complaints = ["can't open file ", "Syntax error: ", "syntax error", "unexpected EOF while"];
    let follows_a_place = |line: &str, words: &str| {
        line.split_once(&format!(": {words}")).is_some_and(|(place, _)| {
            let numbered = place.contains(": ") && place.ends_with(|c: char| c.is_ascii_digit());
            numbered || words.starts_with("can't") && !place.contains(' ')
        })
    };
    message.lines().any(|line| {
        let start = starts.iter().filter(|words| line.starts_with(*words));
        let complaint = complaints.iter().filter(|words| follows_a_place(line, words));
        start.chain(complaint).any(|words| !judged.contains(words))
    })
}
