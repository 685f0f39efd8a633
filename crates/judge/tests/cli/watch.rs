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
    assert!(terminal.tool.end().success() && terminal.edits_lines());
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

/// At the point where it shows what is printed for an input with no answer.
fn with_an_unanswered_case() -> (Scratch, Terminal) {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("fixtures/sum/what.limits.in", "20 22\n");
    let terminal = watching(&scratch, "what: y accept");
    (scratch, terminal)
}

#[test]
fn y_accepts_the_output_as_the_answer() {
    let (scratch, mut terminal) = with_an_unanswered_case();
    terminal.press("y");
    terminal.shows("AC sum what (");
    assert_eq!(scratch.read("fixtures/sum/what.out"), "42\n");
}

#[test]
fn d_deletes_the_case() {
    let (scratch, mut terminal) = with_an_unanswered_case();
    terminal.press("d");
    terminal.shows("1/1");
    assert!(!scratch.root.join("fixtures/sum/what.limits.in").exists());
}

#[test]
fn s_searches_and_k_keeps_the_finding() {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("crates/sum/gen.sh", "echo 7 1");
    scratch.write("crates/sum/brute.sh", "echo 9");
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("s");
    terminal.shows("k keep it");
    terminal.press("k");
    terminal.shows("WA sum found-");
}

#[test]
fn without_a_clipboard_c_copies_through_the_terminal() {
    let scratch = Scratch::with_problem(WRONG);
    let mut terminal = watching(&scratch, "sum: failed");
    terminal.press("c");
    terminal.shows("\x1B]52;c;");
    terminal.shows("copied, but failing");
    assert!(
        std::fs::read_to_string(scratch.target.join("judge/submissions/sum.rs"))
            .unwrap()
            .contains(WRONG)
    );
}

#[test]
fn an_overflow_in_a_passing_case_follows_the_verdict() {
    let source = "fn main() {\n    std::hint::black_box(std::hint::black_box(255u8) + 1);\n    println!(\"3\") }";
    let scratch = Scratch::with_problem(source);
    watching(&scratch, "sum: all is well").shows("src/main.rs:2");
}

#[test]
fn n_moves_on_in_a_contest() {
    let scratch = Scratch::new();
    scratch.add_problem("abc300-a", SUM);
    scratch.add_problem("abc300-b", WRONG);
    let mut terminal = Terminal::start(&scratch, "watch abc300_a");
    terminal.shows("[a AC]");
    terminal.press("n");
    terminal.shows("a AC  [b WA]");
}

#[test]
fn a_long_report_scrolls() {
    let scratch = Scratch::with_problem(WRONG);
    (0..9).for_each(|case| scratch.add_case(&format!("fixtures/sum/more-{case}"), "1 2\n", "3\n"));
    let mut terminal = watching(&scratch, "sum: failed");
    terminal.press(" ");
    terminal.shows("lines 16 to 31");
}

#[test]
fn with_no_fixtures_it_says_to_press_a() {
    let scratch = Scratch::with_problem(SUM);
    std::fs::remove_dir_all(scratch.root.join("fixtures")).unwrap();
    watching(&scratch, "press a to paste a sample");
}
