//! `add`, `run` and `watch`, and the problem that they take when none is named.

use crate::scratch::{JUDGE, SUM, SUM_WITH_IO_UTIL, Scratch, check, eventually, has};
use assert_cmd::Command;

fn piped(scratch: &Scratch, line: &str, input: &str) -> assert_cmd::assert::Assert {
    Command::from_std(scratch.command(JUDGE, line)).write_stdin(input).assert()
}

#[test]
fn add_takes_the_next_free_name_and_skips_what_is_there() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_case("fixtures/sum/sample-1", "0 0", "0");
    scratch.write("answer", "9\r\n");
    piped(&scratch, "add sum --input - --answer answer", "4\u{A0}5\r\n")
        .success()
        .stdout(has(&["sample-2.in"]));
    assert_eq!(scratch.read("fixtures/sum/sample-2.in"), "4 5\n");
    piped(&scratch, "add sum --input - --answer answer", "4 5")
        .success()
        .stdout("")
        .stderr(has(&["already, as sample-2"]));
}

#[test]
fn add_never_overwrites() {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("answer", "9\n");
    piped(&scratch, "add sum --input - --answer answer --name one", "4 5")
        .code(2)
        .stderr(has(&["exists already"]));
    piped(&scratch, "add sum --input - --answer answer", "1 2")
        .code(2)
        .stderr(has(&["another answer"]));
    assert_eq!(scratch.root.join("fixtures/sum").read_dir().unwrap().count(), 2);
}

#[test]
fn the_problem_is_the_folder_s_or_else_the_one_edited_last() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_problem("other", SUM);
    let later = std::time::SystemTime::now() + std::time::Duration::from_secs(60);
    std::fs::File::open(scratch.root.join("crates/sum/src/main.rs"))
        .unwrap()
        .set_modified(later)
        .unwrap();
    scratch.judge("add").stderr(has(&["taking sum, which was edited last"]));
    let inside = |line| {
        check(scratch.command(JUDGE, line).current_dir(scratch.root.join("crates/other/src")))
    };
    inside("add").stderr(has(&["taking other, whose folder this is"]));
    inside("verify . -- echo 3").success().stdout(has(&["AC other one"]));
}

#[test]
fn run_leaves_the_streams_alone_and_checks_overflow() {
    let scratch = Scratch::with_problem(
        &SUM_WITH_IO_UTIL
            .replace("i64", "u8")
            .replace("io_util::run", "eprint!(\"\\x1B[1m\"); io_util::run"),
    );
    scratch.judge("run sum --case one").success().stdout("3\n").stderr("\x1B[1m");
    piped(&scratch, "run sum", "200 100").code(1).stderr(has(&["src/main.rs:2", "overflow"]));
}

#[test]
fn watch_follows_saves_and_stops_a_run_that_is_still_going() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_problem("other", SUM);
    scratch.edit("crates/sum/Cargo.toml", "5000", "600000");
    let mut tool = scratch.start("watch");
    let says = |text: &str| eventually(text, || scratch.read("out").contains(text));
    says("AC sum one");
    scratch.write(
        "crates/sum/src/main.rs",
        "fn main() { std::fs::write(\"stuck\", \"\").unwrap(); loop {} }",
    );
    eventually("it runs", || scratch.root.join("stuck").exists());
    scratch.write("crates/other/src/.new", "fn main() { missing() }");
    std::fs::rename(
        scratch.root.join("crates/other/src/.new"),
        scratch.root.join("crates/other/src/main.rs"),
    )
    .unwrap();
    says("CE other");
    scratch.write("crates/other/src/main.rs", SUM);
    scratch.add_case("fixtures/other/two", "2 2", "5");
    says("WA other two");
    tool.interrupt();
    assert!(!scratch.read("out").contains('\x1B'));
}

#[cfg(target_os = "linux")]
mod on_a_terminal {
    use crate::scratch::{SUM, Scratch, has};
    use crate::terminal::Terminal;

    /// Types into `add`, and checks that the terminal is left as it was.
    fn typed(keys: &str) -> Scratch {
        let scratch = Scratch::with_problem(SUM);
        let mut terminal = Terminal::start(&scratch, "add sum");
        terminal.shows("Paste the input");
        terminal.press(keys);
        terminal.tool.end();
        assert!(terminal.edits_lines());
        scratch
    }

    #[test]
    fn add_keeps_long_lines_blank_lines_and_spaces_of_several_pairs() {
        let long = "7 ".repeat(5000);
        let scratch =
            typed(&format!("{long}\r\n\r a \x04yes\r\x04꽃x\x7F\x7F5\x1B[D\x04no\x04\x04"));
        let files = ["1.in", "1.out", "2.in", "2.out"]
            .map(|file| scratch.read(&format!("fixtures/sum/sample-{file}")));
        assert_eq!(files, [&format!("{long}\n\n a \n"), "yes\n", "5\n", "no\n"]);
    }

    #[test]
    fn ctrl_e_ends_a_text_whose_line_ends_were_doubled_and_ctrl_d_keeps_them() {
        let scratch = typed("2\r\r\r\r4 5\r\r\x059\r\r8\x04\x04");
        assert_eq!(scratch.read("fixtures/sum/sample-1.in"), "2\n\n4 5\n");
        assert_eq!(scratch.read("fixtures/sum/sample-1.out"), "9\n\n8\n");
    }

    #[test]
    fn ctrl_c_in_add_keeps_only_the_complete_pairs() {
        let scratch = typed("4 5\x049\x046 6\x0412\x03");
        assert_eq!(scratch.read("fixtures/sum/sample-1.out"), "9\n");
        assert!(!scratch.root.join("fixtures/sum/sample-2.in").exists());
    }

    #[test]
    fn an_input_with_no_answer_is_stored_without_one() {
        let scratch = typed("4 5\x04\x04\x04");
        assert_eq!(scratch.read("fixtures/sum/sample-1.limits.in"), "4 5\n");
        scratch.judge("verify sum").success().stdout(has(&["output:\n    9"]));
    }
}
