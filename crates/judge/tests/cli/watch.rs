//! `watch`: what it watches, and its keys.

use crate::scratch::{SUM, Scratch, check, stdout};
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
fn a_takes_an_input_and_an_answer_with_one_key_each() {
    let scratch = Scratch::with_problem(SUM);
    let mut terminal = watching(&scratch, "sum: all is well");
    let long = "2 ".repeat(20_000);
    for (number, input, answer) in [(1, "2 2", "5"), (2, &format!("{long}\r\n7\r\n"), "4\r\n")] {
        terminal.press("a");
        terminal.shows("Paste the input, then press Ctrl-D");
        terminal.press(input);
        terminal.shows("Ctrl-D done");
        terminal.press("\x04");
        terminal.shows("Paste its answer");
        terminal.press(&format!("{answer}\x04"));
        terminal.shows(&format!("added fixtures/sum/sample-{number}.in"));
        terminal.shows("WA sum sample-1");
    }
    let files = ["1.in", "1.out", "2.in", "2.out"]
        .map(|file| scratch.read(&format!("fixtures/sum/sample-{file}")));
    assert_eq!(files, ["2 2\n", "5\n", &format!("{long}\n7\n"), "4\n"]);
}

#[test]
fn one_ctrl_d_too_many_does_not_quit() {
    let scratch = Scratch::with_problem(SUM);
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("a2 2\x045\x04");
    terminal.shows("sum: failed");
    terminal.press("\x04");
    scratch.write("fixtures/sum/sample-1.out", "4\n");
    terminal.shows("sum: all is well");
}

const THIRD: &str = "fn main() { println!(\"0.33333333\") }";

#[test]
fn t_sets_the_tolerance_that_every_case_needs_and_changes_nothing_else() {
    let scratch = Scratch::with_problem(THIRD);
    scratch.write("fixtures/sum/one.out", "0.3333333301\n");
    scratch.add_case("fixtures/sum/two", "1 3\n", "0.3333333333\n");
    let manifest = (scratch.read("crates/sum/Cargo.toml") + " # Mine.\n").replace('\n', "\r\n");
    let manifest = manifest.replace("\r\n # Mine.", " # Mine.");
    scratch.write("crates/sum/Cargo.toml", &manifest);
    let mut terminal = watching(&scratch, "t set tolerance = 1e-6 to pass 2 more cases");
    terminal.press("t");
    terminal.shows("sum: all is well");
    assert_eq!(scratch.read("crates/sum/Cargo.toml"), manifest + "tolerance = 1e-6\r\n");
}

#[test]
fn t_does_nothing_where_a_tolerance_would_not_pass_the_case() {
    for (setting, answer) in [
        ("", "0.3333333333 1\n"),
        ("", "0.34\n"),
        ("compare = 'exact'", "0.3333333333\n"),
        ("absolute-tolerance = 0\nrelative-tolerance = 0", "0.3333333333\n"),
    ] {
        let scratch = Scratch::with_problem(THIRD);
        scratch.configure("package.metadata.judge", setting);
        scratch.write("fixtures/sum/one.out", answer);
        let report = stdout(&scratch.judge("verify sum -- echo 0.33333333").code(1));
        assert!(!report.contains("would accept"), "{report}");
    }
    let scratch = Scratch::with_problem("fn main() { println!(\"0.50 1000001\") }");
    scratch.write("fixtures/sum/one.out", "0.5 1000000\n");
    assert!(!stdout(&scratch.judge("verify sum").code(1)).contains("would accept"));
    let manifest = scratch.read("crates/sum/Cargo.toml");
    let mut terminal = watching(&scratch, "sum: failed");
    terminal.press("t");
    scratch.write("crates/sum/src/main.rs", "fn main() { println!(\"0.5 1000000\") }");
    terminal.shows("sum: all is well");
    assert_eq!(scratch.read("crates/sum/Cargo.toml"), manifest);
}

#[test]
fn e_gives_an_editor_the_terminal_and_takes_it_back() {
    let scratch = Scratch::with_problem(WRONG);
    // It also interrupts its process group, as Emacs does at Ctrl-G.
    let body =
        r#"trap '' INT; kill -INT 0; echo "editing with $1"; read -r line; echo "$line" > "$2""#;
    scratch.script("my-editor", body);
    let editor = format!("'{}' '-x y'", scratch.root.join("my-editor").display());
    let mut terminal = Terminal::with_editor(&scratch, "watch sum", &editor);
    terminal.shows("sum: failed");
    terminal.shows("e edit");
    terminal.press("e");
    terminal.shows("editing with -x y");
    assert!(terminal.edits_lines());
    terminal.press("fn main() { println!(\"3\") }\r");
    terminal.shows("sum: all is well");
    terminal.press("q");
    assert!(terminal.tool.end().success() && terminal.edits_lines());
}

#[test]
fn an_editor_with_a_window_is_not_waited_for() {
    let scratch = Scratch::with_problem(WRONG);
    let body = r#"[ "$1" = -w ] && echo 'fn main() { println!("3") }' > "$2"; while [ -e "$2" ]; do sleep 0.1; done"#;
    scratch.script("code", body);
    let mut terminal = Terminal::with_editor(&scratch, "watch sum", "./code -w");
    terminal.shows("sum: failed");
    terminal.press("e");
    terminal.shows("sum: all is well");
}

#[test]
fn with_a_wrong_setting_the_file_to_open_is_the_manifest() {
    let scratch = Scratch::with_problem(SUM);
    scratch.configure("package.metadata.judge", "tolerence = 1e-6");
    let mut terminal =
        Terminal::with_editor(&scratch, "watch sum", "${NO_SUCH_NAME:-sed} -i /tolerence/d");
    terminal.shows("unknown field");
    terminal.press("e");
    terminal.shows("sum: all is well");
}

#[test]
fn e_says_why_it_opens_nothing() {
    let scratch = Scratch::with_problem(SUM);
    for (editor, why) in [
        ("", "set VISUAL or EDITOR"),
        ("./absent -w", "cannot start the editor \"./absent\""),
        ("'vi", "lacks a closing quote"),
        ("false", "ended with exit status: 1"),
    ] {
        let mut terminal = Terminal::with_editor(&scratch, "watch sum", editor);
        terminal.shows("sum: all is well");
        terminal.press("e");
        terminal.shows(why);
    }
}

/// At the point where it shows what is printed for an input with no answer.
fn with_an_unanswered_case() -> (Scratch, Terminal) {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("fixtures/sum/what.limits.in", "20 22\n");
    let terminal = watching(&scratch, "y accept the output for what");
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
    scratch.configure("package.metadata.judge", "inputs = 'inputs'");
    scratch.write("crates/sum/inputs/seven.in", "7 1\n");
    scratch.write("crates/sum/brute.sh", "read a b; echo $((2 * a + 1))");
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("s");
    terminal.shows("k keep it");
    terminal.press("k");
    terminal.shows("WA sum found-");
}

#[test]
#[ignore = "builds a problem's tests, and waits for a whole search"]
fn s_drafts_a_model_and_searches_when_that_is_saved() {
    const MODEL: &str = "crates/sum/tests/model/main.rs";
    let scratch = Scratch::with_harness();
    scratch.judge("new sum").success();
    scratch.write(
        "crates/sum/src/main.rs",
        SUM.replace("println!", "assert!(terms[0] != 7); println!"),
    );
    scratch.add_case("fixtures/sum/one", "1 2\n", "3\n");
    // Where Cargo cannot share the harness, that takes longer to build than a terminal is waited for.
    check(&mut scratch.command(env!("CARGO"), "test -p sum --no-run")).success();
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("s");
    terminal.shows("drafted a model");
    terminal.shows("todo!()");
    terminal.shows("the search starts when the model is saved");
    let draft = scratch.read(MODEL);
    scratch.write(MODEL, draft.replace("todo!())?", "1..=6)?"));
    terminal.shows("sum: no crash found; answers not checked");
    scratch.write(MODEL, draft.replace("todo!())?", "1..=9)?"));
    terminal.shows("k keep it");
}

#[test]
fn c_judges_again_only_if_something_has_changed() {
    let scratch = Scratch::with_problem(SUM);
    scratch.configure("package.metadata.judge", "checker = 'check.sh'");
    scratch.write("crates/sum/check.sh", "echo >> ../../calls; [ $(cat \"$2\") = $(cat wanted) ]");
    scratch.write("crates/sum/wanted", "3");
    let mut terminal = watching(&scratch, "sum: all is well");
    terminal.press("c");
    terminal.shows("the bundle passes 1 fixture");
    terminal.shows("submit it as Rust 2021");
    let calls = scratch.read("calls");
    terminal.shows("sum: copied");
    terminal.press("c");
    terminal.shows("this same bundle has just passed 1 fixture");
    assert_eq!(scratch.read("calls"), calls);

    // No build reads this file, so its change starts no verification.
    scratch.write("crates/sum/wanted", "4");
    terminal.press("c");
    terminal.shows("copied, but failing");
}

#[test]
fn c_judges_a_change_that_only_the_bundle_has() {
    let scratch = Scratch::with_problem(
        "#[cfg(atcoder)] mod own; fn main() { #[cfg(atcoder)] own::first(); println!(\"3\") }",
    );
    scratch.configure("package.metadata.judge", "url = 'https://atcoder.jp/contests/a/tasks/a_a'");
    scratch.write("crates/sum/src/own.rs", "pub fn first() {}");
    let mut terminal = watching(&scratch, "AC sum one");
    terminal.press("c");
    terminal.shows("sum: copied");
    scratch.write("crates/sum/src/own.rs", "pub fn first() { println!(\"0\") }");
    terminal.press("c");
    terminal.shows("copied, but failing");
}

#[test]
fn the_hint_to_add_a_crate_is_in_view_below_any_errors() {
    let errors = "let _: u8 = \"\";\n".repeat(9);
    let scratch = Scratch::with_problem(&format!(
        "use proconio::input;\nuse proconio::marker::Chars;\nuse proconio::fastout;\nfn main() {{\n{errors}}}"
    ));
    let terminal = watching(&scratch, "space and b scroll");
    terminal.shows("cargo add -p sum proconio");
}

#[test]
fn a_long_input_follows_what_is_wrong_and_wraps_with_its_indent() {
    let scratch = Scratch::with_problem(WRONG);
    scratch.write("fixtures/sum/one.in", "9 ".repeat(38) + "8\n" + &"1\n".repeat(19));
    watching(&scratch, "first difference on line 1").shows("\n    8");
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
    terminal.shows("crates/abc300-b/src/main.rs");
}

#[test]
fn a_long_report_scrolls() {
    let scratch = Scratch::with_problem(WRONG);
    (0..9).for_each(|case| scratch.add_case(&format!("fixtures/sum/more-{case}"), "1 2\n", "3\n"));
    let mut terminal = watching(&scratch, "sum: failed");
    terminal.press(" ");
    terminal.shows("lines 12 to 31");
}

#[test]
fn the_advice_to_press_a_stays_in_view_when_the_terminal_shrinks() {
    let scratch = Scratch::with_problem(SUM);
    std::fs::remove_dir_all(scratch.root.join("fixtures")).unwrap();
    let terminal = watching(&scratch, "sum: compiles");
    terminal.resize(5);
    terminal.shows("space and b scroll");
    terminal.shows("press a to paste a sample");
}
