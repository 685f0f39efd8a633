//! When the output is sent, and that it is whole.

use super::{ending, start_as};
use io_util::{Output, Result, Scanner, Shown};
use libtest_mimic::Trial;
use std::collections::{BTreeSet, VecDeque};
use std::fmt::{self, Display};
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

fn printed(role: &str) -> String {
    ending(start_as(role, Stdio::null(), Stdio::piped())).1
}

pub fn forms(_: &mut Scanner, output: &mut Output) -> Result {
    output.text(b"#.")?;
    output.lines([(1, "a"), (2, "b")].iter())?;
    output.lines((3..5).map(|length| vec![0; length]))
}

fn text_and_lines_end_each_line() {
    assert_eq!(printed("as-forms"), "#.\n1 a\n2 b\n0 0 0\n0 0 0 0\n");
}

struct Fraction(i32, i32);

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}

pub fn own_types(_: &mut Scanner, output: &mut Output) -> Result {
    let half = Fraction(1, 2);
    output.line(Shown(&half))?;
    output.line((1, Shown(&half), [Shown(true), Shown(false)], "end"))?;
    output.lines([half, Fraction(-2, 3)].iter().map(Shown))
}

fn shown_writes_what_display_gives() {
    assert_eq!(printed("as-own-types"), "1/2\n1 1/2 true false end\n1/2\n-2/3\n");
}

pub fn characters(_: &mut Scanner, output: &mut Output) -> Result {
    let row = vec!['#', '꽃', '🌸'];
    output.chars(&row)?;
    output.chars(row.into_iter().rev())?;
    output.chars("".chars())?;
    output.chars(BTreeSet::from(['b', 'a']))
}

fn chars_writes_one_word_on_a_line() {
    assert_eq!(printed("as-characters"), "#꽃🌸\n🌸꽃#\n\nab\n");
}

pub fn collections(_: &mut Scanner, output: &mut Output) -> Result {
    output.row(VecDeque::from([3, 1]))?;
    output.row(BTreeSet::from([3, 1]))
}

fn row_writes_any_collection() {
    assert_eq!(printed("as-collections"), "3 1\n1 3\n");
}

pub fn dialogue(input: &mut Scanner, output: &mut Output) -> Result {
    output.line("?")?;
    output.line(input.read::<u8>()? + 1)?;
    input.finish()
}

fn a_question_is_sent_before_its_reply_is_awaited() {
    let mut child = start_as("as-dialogue", Stdio::piped(), Stdio::piped());
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let hear = || lines.recv_timeout(Duration::from_secs(30));
    let question = hear();
    child.stdin.take().unwrap().write_all(b"4\n").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!([question.unwrap(), hear().unwrap()], ["?", "5"]);
}

pub fn race(_: &mut Scanner, output: &mut Output) -> Result {
    let (sender, busy) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| {
            for number in 0u64.. {
                output.line(number).unwrap();
                if number == 20_000 {
                    sender.send(()).unwrap();
                }
            }
        });
        busy.recv().unwrap();
        std::process::exit(0)
    })
}

fn an_exit_beside_a_writing_thread_garbles_nothing() {
    for _ in 0..100 {
        let text = printed("as-race");
        // The thread is stopped wherever it is, so the last line may be cut off.
        let whole = &text[..text.rfind('\n').unwrap()];
        assert!(whole.lines().enumerate().all(|(number, line)| line.parse() == Ok(number)));
    }
}

pub fn trials() -> [Trial; 6] {
    [
        trial!(text_and_lines_end_each_line),
        trial!(shown_writes_what_display_gives),
        trial!(chars_writes_one_word_on_a_line),
        trial!(row_writes_any_collection),
        trial!(a_question_is_sent_before_its_reply_is_awaited),
        trial!(an_exit_beside_a_writing_thread_garbles_nothing),
    ]
}
