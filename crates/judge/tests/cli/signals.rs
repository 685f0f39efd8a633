//! However the tool is told to end, it leaves nothing behind.

use crate::scratch::{SUM, Scratch, eventually};
use crate::terminal::Terminal;
use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use std::os::unix::process::ExitStatusExt;

const SIGNALS: [Signal; 3] = [Signal::TERM, Signal::HUP, Signal::QUIT];

/// If the tests run under `nohup`, the tool would inherit that and rightly ignore SIGHUP.
fn heed_hang_ups() {
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(Signal::HUP.as_raw(), always).unwrap();
}

#[test]
fn the_solution_and_the_temporary_files_go_with_the_tool() {
    heed_hang_ups();
    let source = r#"fn main() {
        std::fs::write("new-pid", std::process::id().to_string()).unwrap();
        std::fs::rename("new-pid", "pid").unwrap();
        loop { std::thread::park() }
    }"#;
    let scratch = Scratch::with_problem(source);
    for (line, signal) in itertools::iproduct!(["run sum", "verify sum"], SIGNALS) {
        let mut tool = scratch.start(line);
        eventually("it runs", || scratch.root.join("pid").exists());
        let solution = Pid::from_raw(scratch.read("pid").parse().unwrap()).unwrap();
        kill_process(Pid::from_child(&tool.0), signal).unwrap();
        assert_eq!(tool.end().signal(), Some(signal.as_raw()));
        assert!(test_kill_process(solution).is_err(), "{line} {signal:?}");
        for folder in [scratch.root.join("tmp"), scratch.target.join("judge/running")] {
            assert_eq!(folder.read_dir().unwrap().count(), 0);
        }
        std::fs::remove_file(scratch.root.join("pid")).unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_solution_s_children_go_with_run() {
    heed_hang_ups();
    let source = r#"fn main() {
        let script = "(sleep 60 & echo $! > new); sleep 60 & echo $$ $! >> new; mv new pids; wait";
        std::process::Command::new("sh").args(["-c", script]).status().unwrap();
    }"#;
    let scratch = Scratch::with_problem(source);
    for signal in SIGNALS {
        let mut tool = scratch.start("run sum");
        eventually("it runs", || scratch.root.join("pids").exists());
        kill_process(Pid::from_child(&tool.0), signal).unwrap();
        assert_eq!(tool.end().signal(), Some(signal.as_raw()));
        for child in scratch.read("pids").split_whitespace() {
            let child = Pid::from_raw(child.parse().unwrap()).unwrap();
            assert!(test_kill_process(child).is_err(), "{signal:?}");
        }
        std::fs::remove_file(scratch.root.join("pids")).unwrap();
    }
}

#[test]
fn the_terminal_is_left_as_it_was() {
    heed_hang_ups();
    let scratch = Scratch::with_problem(SUM);
    for signal in SIGNALS {
        let mut terminal = Terminal::start(&scratch, "add sum");
        terminal.shows("Paste the input");
        kill_process(Pid::from_child(&terminal.tool.0), signal).unwrap();
        terminal.tool.end();
        assert!(terminal.edits_lines());
    }
}
