//! When the output is sent, and that it is whole. This binary is both the test and the solution.

use io_util::{Output, Result, Scanner, Shown};
use libtest_mimic::{Arguments, Failed, Trial};
use std::collections::{BTreeSet, VecDeque};
use std::fmt::{self, Display};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

fn start(solution: &str) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env("SOLUTION", solution).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

fn printed(solution: &str) -> String {
    String::from_utf8(start(solution).wait_with_output().unwrap().stdout).unwrap()
}

fn forms(_: &mut Scanner, output: &mut Output) -> Result {
    output.text(b"#.")?;
    output.lines([(1, "a"), (2, "b")].iter())?;
    output.lines((3..5).map(|length| vec![0; length]))
}

fn text_and_lines_end_each_line() -> Result<(), Failed> {
    assert_eq!(printed("forms"), "#.\n1 a\n2 b\n0 0 0\n0 0 0 0\n");
    Ok(())
}

struct Fraction(i32, i32);

impl Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.0, self.1)
    }
}

fn own_types(_: &mut Scanner, output: &mut Output) -> Result {
    let half = Fraction(1, 2);
    output.line(Shown(&half))?;
    output.line((1, Shown(&half), [Shown(true), Shown(false)], "end"))?;
    output.lines([half, Fraction(-2, 3)].iter().map(Shown))
}

fn shown_writes_what_display_gives() -> Result<(), Failed> {
    assert_eq!(printed("own_types"), "1/2\n1 1/2 true false end\n1/2\n-2/3\n");
    Ok(())
}

fn characters(_: &mut Scanner, output: &mut Output) -> Result {
    let row = vec!['#', '꽃', '🌸'];
    output.chars(&row)?;
    output.chars(row.into_iter().rev())?;
    output.chars("".chars())?;
    output.chars(BTreeSet::from(['b', 'a']))
}

fn chars_writes_one_word_on_a_line() -> Result<(), Failed> {
    assert_eq!(printed("characters"), "#꽃🌸\n🌸꽃#\n\nab\n");
    Ok(())
}

fn collections(_: &mut Scanner, output: &mut Output) -> Result {
    output.row(VecDeque::from([3, 1]))?;
    output.row(BTreeSet::from([3, 1]))
}

fn row_writes_any_collection() -> Result<(), Failed> {
    assert_eq!(printed("collections"), "3 1\n1 3\n");
    Ok(())
}

fn dialogue(input: &mut Scanner, output: &mut Output) -> Result {
    output.line("?")?;
    output.line(input.read::<u8>()? + 1)?;
    input.finish()
}

fn a_question_is_sent_before_its_reply_is_awaited() -> Result<(), Failed> {
    let mut child = start("dialogue");
    let (sender, lines) = mpsc::channel();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    thread::spawn(move || stdout.lines().try_for_each(|line| sender.send(line.unwrap())));
    let hear = || lines.recv_timeout(Duration::from_secs(30));
    let question = hear();
    child.stdin.take().unwrap().write_all(b"4\n").unwrap();
    assert!(child.wait().unwrap().success());
    assert_eq!([question?, hear()?], ["?", "5"]);
    Ok(())
}

fn race(_: &mut Scanner, output: &mut Output) -> Result {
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

fn an_exit_beside_a_writing_thread_garbles_nothing() -> Result<(), Failed> {
    for _ in 0..100 {
        let text = printed("race");
        // The thread is stopped wherever it is, so the last line may be cut off.
        let whole = &text[..text.rfind('\n').unwrap()];
        assert!(whole.lines().enumerate().all(|(number, line)| line.parse() == Ok(number)));
    }
    Ok(())
}

fn main() {
    match std::env::var("SOLUTION").as_deref() {
        Ok("forms") => return io_util::run(forms),
        Ok("own_types") => return io_util::run(own_types),
        Ok("characters") => return io_util::run(characters),
        Ok("collections") => return io_util::run(collections),
        Ok("dialogue") => return io_util::run(dialogue),
        Ok("race") => return io_util::run(race),
        _ => {}
    }
    macro_rules! trials {
        ($($test:ident),*) => { vec![$(Trial::test(stringify!($test), $test)),*] };
    }
    let trials = trials![
        text_and_lines_end_each_line,
        shown_writes_what_display_gives,
        chars_writes_one_word_on_a_line,
        row_writes_any_collection,
        a_question_is_sent_before_its_reply_is_awaited,
        an_exit_beside_a_writing_thread_garbles_nothing
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
