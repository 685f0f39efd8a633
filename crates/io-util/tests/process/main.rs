//! What `run` does to a whole process. This binary is both the test and the solution under test.

macro_rules! trial {
    ($test:ident) => {
        Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })
    };
}

mod sending;

use libtest_mimic::{Arguments, Trial};
use std::io::Write;
use std::process::{Child, Command, Stdio};

/// Reads a count, and prints the numbers up to it.
fn solution() {
    io_util::run_with_stack(64, |input, output| {
        let count = input.read_in("a count", 1..=1_000_000)?;
        output.write_all(b"> ")?;
        input.finish()?;
        match count {
            7 => std::process::exit(0),
            8 => output.exit(),
            9 => panic!("nine"),
            _ => output.row(0..depth(count)),
        }
    });
}

/// Writes a line, reads numbers up to the first error, and prints in the other way if there were any.
fn mixer() {
    io_util::run(|input, output| {
        output.line("written")?;
        let mut has_read = false;
        while input.read::<i32>().is_ok() {
            has_read = true;
        }
        if has_read {
            println!("printed");
        }
        Ok(())
    });
}

/// Reads a number with a scanner of its own.
fn own_scanner() {
    let mut input = io_util::Scanner::new(std::io::stdin());
    input.read::<u8>().unwrap();
    std::process::exit(input.finish().is_err().into());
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
    start_as("as-solution", stdin, stdout)
}

fn start_as(role: &str, stdin: impl Into<Stdio>, stdout: impl Into<Stdio>) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg(role).stdin(stdin).stdout(stdout);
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

fn no_way_out_loses_output() {
    let mut ways_out = vec![("8", 0), ("9", 101)];
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        ways_out.push(("7", 0));
    }
    for (count, status) in ways_out {
        let (code, stdout, _) = ending(feed(start(Stdio::piped(), Stdio::piped()), count));
        assert_eq!((code, stdout.as_str()), (status, "> "));
    }
}

/// Gives values with their text: the limits of each integer type, the neighbours of
/// each power of ten, and many of every length.
fn integers(mut each: impl FnMut(&dyn io_util::Writable, String)) {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut sizes =
        Vec::from_iter((0..39).flat_map(|zeros| (0..3).map(move |it| 10u128.pow(zeros) + it - 1)));
    sizes.extend((0..20_000).map(|_| rng.u128(..) >> rng.u32(..128)));
    macro_rules! of {
        ($($int:ty)*) => {$(
            let values = sizes.iter().flat_map(|&size| [size as $int, (size as $int).wrapping_neg()]);
            values.chain([<$int>::MIN, <$int>::MAX]).for_each(|value| each(&value, value.to_string()));
        )*};
    }
    of!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    each(&(1, "two", '3', 4.5, String::from("five"), [6, 7]), "1 two 3 4.5 five 6 7".into());
    each(&(vec![(1, 2), (3, 4)], &[5u8][..]), "1 2 3 4 5".into());
    each(&Vec::<u8>::new(), String::new());
    each(&"long".repeat(100_000), "long".repeat(100_000));
}

fn a_line_is_what_display_gives() {
    let mut expected = Vec::new();
    integers(|_, shown| expected.push(shown));
    let written = Command::new(std::env::current_exe().unwrap()).arg("as-writer").output().unwrap();
    let written = String::from_utf8(written.stdout).unwrap();
    written.lines().zip(&expected).for_each(|(line, shown)| assert_eq!(line, shown));
    assert_eq!(written.lines().count(), expected.len());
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
fn a_write_that_fails_before_a_read_is_not_dropped() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let (status, _, stderr) = ending(start_as("as-mixer", Stdio::piped(), full));
    assert_eq!(status, 1);
    assert!(stderr.starts_with("error: cannot write the output: No space"), "{stderr}");
}

#[cfg(all(unix, not(feature = "plain")))]
fn reading_a_file_of_any_size_sends_nothing() {
    let path = format!("{}/numbers-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    for count in [1, 100_000] {
        std::fs::write(&path, "1\n".repeat(count)).unwrap();
        let child = start_as("as-mixer", std::fs::File::open(&path).unwrap(), Stdio::piped());
        assert_eq!(ending(child), (0, "printed\nwritten\n".into(), "".into()));
    }
    std::fs::remove_file(path).unwrap();
}

#[cfg(target_os = "linux")]
fn a_terminal_needs_no_end_of_input() {
    use rustix::pty::{ioctl_tiocgptpeer, openpt, unlockpt, OpenptFlags};
    for (role, typed, status) in
        [("as-solution", "2\n", 0), ("as-solution", "2 2\n", 1), ("as-own-scanner", "2\n", 0)]
    {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let mut keyboard = std::fs::File::from(openpt(flags).unwrap());
        unlockpt(&keyboard).unwrap();
        let child = start_as(role, ioctl_tiocgptpeer(&keyboard, flags).unwrap(), Stdio::piped());
        keyboard.write_all(typed.as_bytes()).unwrap();
        let (sender, receiver) = std::sync::mpsc::channel();
        std::thread::spawn(move || sender.send(ending(child)));
        let ended = receiver.recv_timeout(std::time::Duration::from_secs(30));
        assert_eq!(ended.expect("it waits for more").0, status);
    }
}

fn writer() {
    io_util::run(|_, output| {
        integers(|value, _| output.line(value).unwrap());
        Ok(())
    });
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("as-solution") => solution(),
        Some("as-mixer") => mixer(),
        Some("as-own-scanner") => own_scanner(),
        Some("as-writer") => writer(),
        Some("as-forms") => io_util::run(sending::forms),
        Some("as-own-types") => io_util::run(sending::own_types),
        Some("as-characters") => io_util::run(sending::characters),
        Some("as-collections") => io_util::run(sending::collections),
        Some("as-dialogue") => io_util::run(sending::dialogue),
        Some("as-race") => io_util::run(sending::race),
        _ => test(),
    }
}

fn test() {
    let mut trials = vec![
        trial!(output_is_flushed),
        trial!(no_way_out_loses_output),
        trial!(a_line_is_what_display_gives),
        trial!(an_error_is_one_line_and_loses_no_output),
        trial!(a_closed_pipe_ends_a_deep_recursion_quietly),
        #[cfg(target_os = "linux")]
        trial!(a_full_disk_is_an_error),
        #[cfg(target_os = "linux")]
        trial!(a_write_that_fails_before_a_read_is_not_dropped),
        #[cfg(all(unix, not(feature = "plain")))]
        trial!(reading_a_file_of_any_size_sends_nothing),
        #[cfg(target_os = "linux")]
        trial!(a_terminal_needs_no_end_of_input),
    ];
    trials.extend(sending::trials());
    // One at a time: a child started by another thread would briefly hold the closed pipe open.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, trials).exit();
}
