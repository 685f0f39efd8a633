//! When the output is sent, and that it is whole. This binary is both the test and the solution.

use io_util::{Output, Result, Scanner};
use libtest_mimic::{Arguments, Failed, Trial};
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
        Ok("dialogue") => return io_util::run(dialogue),
        Ok("race") => return io_util::run(race),
        _ => {}
    }
    macro_rules! trials {
        ($($test:ident),*) => { vec![$(Trial::test(stringify!($test), $test)),*] };
    }
    let trials = trials![
        text_and_lines_end_each_line,
        a_question_is_sent_before_its_reply_is_awaited,
        an_exit_beside_a_writing_thread_garbles_nothing
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
