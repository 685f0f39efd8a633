//! What `run` does to a whole process. This binary is both the test and the solution under test.

use libtest_mimic::{Arguments, Trial};
use std::io::Write;
use std::process::{Child, Command, Stdio};

/// Reads a count, and prints the numbers up to it.
fn solution() {
    io_util::run_with_stack(64, |input, output| {
        let count = input.read_in("a count", 1..=1_000_000)?;
        output.write_all(b"> ")?;
        input.finish()?;
        output.row(0..depth(count))
    });
}

fn depth(levels: u32) -> u32 {
    let frame = std::hint::black_box([levels; 4]);
    if levels == 0 {
        0
    } else {
        std::hint::black_box(depth(frame[0] - 1)) + 1
    }
}

fn start(stdin: impl Into<Stdio>, stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("as-solution").stdin(stdin).stdout(stdout);
    command.stderr(Stdio::piped()).spawn().unwrap()
}

fn feed(mut child: Child, input: &str) -> Child {
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// Exit status, stdout and stderr.
fn ending(child: Child) -> (i32, String, String) {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn output_is_flushed() {
    let child = feed(start(Stdio::piped(), Stdio::piped()), "3");
    assert_eq!(ending(child), (0, "> 0 1 2\n".into(), "".into()));
}

fn an_error_is_one_line_and_loses_no_output() {
    let child = feed(start(Stdio::piped(), Stdio::piped()), "3 4");
    let line = "error: line 1, column 3: expected the end of the input, found \"4\"\n";
    assert_eq!(ending(child), (1, "> ".into(), line.into()));
}

fn a_closed_pipe_ends_a_deep_recursion_quietly() {
    let mut child = start(Stdio::piped(), Stdio::piped());
    child.stdout = None;
    assert_eq!(ending(feed(child, "400000")), (0, "".into(), "".into()));
}

#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for count in ["3", "100000"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let (status, _, stderr) = ending(feed(start(Stdio::piped(), full), count));
        assert_eq!(status, 1);
        assert!(stderr.starts_with("error: cannot write the output: No space"), "{stderr}");
    }
}

#[cfg(target_os = "linux")]
fn a_terminal_needs_no_end_of_input() {
    use rustix::pty::{ioctl_tiocgptpeer, openpt, unlockpt, OpenptFlags};
    for (typed, status) in [("2\n", 0), ("2 2\n", 1)] {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let mut keyboard = std::fs::File::from(openpt(flags).unwrap());
        unlockpt(&keyboard).unwrap();
        let child = start(ioctl_tiocgptpeer(&keyboard, flags).unwrap(), Stdio::piped());
        keyboard.write_all(typed.as_bytes()).unwrap();
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(ending(child)));
        let ended = receiver.recv_timeout(std::time::Duration::from_secs(30));
        assert_eq!(ended.expect("it waits for more").0, status);
    }
}

fn main() {
    if std::env::args().any(|word| word == "as-solution") {
        return solution();
    }
    macro_rules! trial {
        ($test:ident) => {
            Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })
        };
    }
    let trials = vec![
        trial!(output_is_flushed),
        trial!(an_error_is_one_line_and_loses_no_output),
        trial!(a_closed_pipe_ends_a_deep_recursion_quietly),
        #[cfg(target_os = "linux")]
        trial!(a_full_disk_is_an_error),
        #[cfg(target_os = "linux")]
        trial!(a_terminal_needs_no_end_of_input),
    ];
    // One at a time: a child started by another thread would briefly hold the closed pipe open.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, trials).exit();
}
