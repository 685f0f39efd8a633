//! `watch`: what it watches, and its keys.

use crate::scratch::{SUM, Scratch};
use crate::terminal::Terminal;

const WRONG: &str = "fn main() { println!(\"4\") }";

fn watching(scratch: &Scratch, title: &str) -> Terminal {
    let terminal = Terminal::start(scratch, "watch sum");
    terminal.shows(title);
    terminal
}

#[test]
fn a_module_outside_the_crate_is_watched() {
    let scratch =
        Scratch::with_problem("#[path = \"../../../far/a.rs\"] mod a; fn main() { a::main() }");
    scratch.write("far/a.rs", "pub fn main() { println!(\"3\") }");
    let terminal = watching(&scratch, "sum: all is well");
    scratch.write_old("far/a.rs", &format!("pub {WRONG}"));
    terminal.shows("sum: failed");
}

#[test]
fn a_checker_outside_the_crate_is_watched_with_what_it_loads() {
    let scratch = Scratch::with_problem(SUM);
    scratch.configure("package.metadata.judge", "checker = '../../checkers/any.sh'");
    scratch.write("checkers/any.sh", ". \"$(dirname \"$0\")/rule.sh\"");
    scratch.write("checkers/rule.sh", "exit 0");
    let terminal = watching(&scratch, "sum: all is well");
    scratch.write("checkers/rule.sh", "exit 1");
    terminal.shows("sum: failed");
}

#[test]
fn r_verifies_again_and_q_leaves_the_terminal_as_it_was() {
    let scratch = Scratch::with_problem(SUM);
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("r");
    terminal.shows("sum: verifying");
    terminal.press("q");
    assert!(terminal.tool.0.wait().unwrap().success() && terminal.edits_lines());
}

#[test]
fn a_adds_a_case_and_judges_it() {
    let scratch = Scratch::with_problem(SUM);
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("a");
    terminal.shows("Paste the input");
    terminal.press("2 2\x045\x04\x04");
    terminal.shows("WA sum sample-1");
}
