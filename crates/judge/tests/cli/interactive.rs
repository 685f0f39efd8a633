//! Interactive problems. The interactor says a number, and wants its double back.

use crate::scratch::{SUM, Scratch, eventually, has, json, repository, stdout};

const TESTLIB: &str =
    "#!/bin/sh\nread n rest < \"$1\"; echo $n; read reply; [ \"$reply\" = $((2 * n)) ]";
const RIGHT: &str = "read n; echo $((2 * n))";

fn interactive(interactor: &str) -> Scratch {
    let scratch = Scratch::with_problem(SUM);
    std::fs::remove_file(scratch.root.join("fixtures/sum/one.out")).unwrap();
    scratch.configure("package.metadata.judge", "interactor = 'judge.sh'");
    scratch.write("crates/sum/judge.sh", interactor);
    scratch
}

fn verdict(scratch: &Scratch, solution: &str) -> serde_json::Value {
    json(&scratch.judge_script("verify sum --json", solution)).remove(0)["verdict"].take()
}

#[test]
fn the_verdict_blames_the_right_side() {
    let scratch = interactive(TESTLIB);
    for (solution, expected) in [
        (RIGHT, "AC"),
        ("read n; echo 7", "WA"),
        ("kill -SEGV $$", "RE"),
        ("read n; echo 7; read more || exit 5", "WA"),
        ("read n; echo 7; while :; do :; done", "WA"),
        ("read n; echo 2; exit 5", "RE"),
        ("yes", "WA"),
        ("tail /dev/zero", "MLE"),
    ] {
        assert_eq!(verdict(&scratch, solution), expected, "{solution}");
    }
}

#[test]
fn an_interactor_that_breaks_is_a_judge_error() {
    for interactor in ["exit 3", "kill -SEGV $$", "exit 42", "yes"] {
        assert_eq!(verdict(&interactive(interactor), "read n || exit 1"), "JE", "{interactor}");
    }
}

#[test]
fn a_failure_shows_who_said_what() {
    interactive(TESTLIB)
        .judge_script("verify sum", "read n; echo 7")
        .code(1)
        .stdout(has(&["interactor: 1\n", "solution: 7\n"]));
}

#[test]
fn both_sides_waiting_is_out_of_time_with_a_hint() {
    let scratch = interactive(TESTLIB);
    scratch.edit("crates/sum/Cargo.toml", "5000", "50");
    scratch
        .judge_script("verify sum", "read n; read more")
        .code(1)
        .stdout(has(&["TLE sum one", "flush"]));
}

#[test]
fn kattis_s_protocol_has_its_own_statuses_and_message() {
    let scratch = interactive(
        "echo 1; read reply; [ $reply = 2 ] && exit 42; echo not twice > \"$3/judgemessage.txt\"; exit 43",
    );
    scratch.configure("package.metadata.judge", "protocol = 'kattis'");
    assert_eq!(verdict(&scratch, RIGHT), "AC");
    scratch.judge_script("verify sum", "echo 3").code(1).stdout(has(&["WA sum one", "not twice"]));
}

#[test]
fn stress_needs_only_a_generator() {
    let scratch = interactive(TESTLIB);
    scratch.script("gen.sh", "echo $1");
    let run = scratch.judge_script(
        "stress sum --seed 1 --generator gen.sh --save found",
        "read n; echo $((n < 5 ? 2 * n : 0))",
    );
    run.code(1).stdout(has(&["solution: 0"]));
    assert_eq!(scratch.read("fixtures/sum/found.in"), "5\n");
}

#[test]
#[ignore = "builds a problem's tests"]
fn a_new_interactive_problem_works_everywhere_once_its_interactor_is_filled_in() {
    let scratch = Scratch::with_harness();
    let mut task = crate::new::task("https://codeforces.com/contest/1/problem/A", "Guess");
    task["interactive"] = true.into();
    scratch.write("task.json", task.to_string());
    scratch.judge("new guess --from task.json").success().stderr(has(&["fill in interactor.py"]));
    scratch.judge("verify guess").code(2).stdout(has(&["JE guess", "has not been filled in"]));
    let dialogue =
        "print(case[0], flush=True)\nend(ACCEPTED if hear() == case[:1] else WRONG)\nend(BROKEN";
    scratch.edit("crates/guess/interactor.py", "end(BROKEN", dialogue);
    scratch.judge("verify guess --submission").success();
    scratch.judge("bundle guess").success().stderr(has(&["passes 1 fixture"]));
    let test = || crate::scratch::check(&mut scratch.command(env!("CARGO"), "test -p guess"));
    test().success();
    scratch.edit("crates/guess/src/main.rs", "line(n)", "line(n + 1)");
    test().failure().stdout(has(&["WA", "solution: 3"]));
}

#[test]
fn a_wrong_word_before_a_crash_is_always_a_wrong_answer() {
    let scratch = interactive(TESTLIB);
    (0..40).for_each(|case| scratch.write(format!("fixtures/sum/{case}.in"), "1"));
    let lines = json(&scratch.judge_script("verify sum --json", "read n; echo wrong; exit 3"));
    assert!(lines.len() == 41 && lines.iter().all(|line| line["verdict"] == "WA"), "{lines:?}");
}

#[test]
fn a_solution_that_never_reads_is_told_so() {
    let scratch = interactive("exec cat");
    scratch.edit("crates/sum/Cargo.toml", "5000", "200");
    scratch
        .judge_script("verify sum", "yes")
        .code(1)
        .stdout(has(&["TLE", "not reading the replies"]));
}

const DOUBLE: &str = r#"fn main() {
    let number: u8 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
    eprintln!("heard {number}");
    println!("{}", 2 * number);
}"#;

#[test]
fn run_shows_the_dialogue_and_its_verdict() {
    let scratch = interactive(TESTLIB);
    scratch.write("crates/sum/src/main.rs", DOUBLE);
    let dialogue = "interactor: 1\n  solution: 2\n";
    let run = || scratch.judge("run sum --case one");
    run()
        .success()
        .stdout(format!("{dialogue}AC sum one\n"))
        .stderr("the solution's stderr:\nheard 1\n");
    scratch.edit("crates/sum/judge.sh", "2 * n", "3 * n");
    run().code(1).stdout(format!("{dialogue}WA sum one\n  the interactor rejects the answer\n"));
    scratch.write("fixtures/sum/one.in", "200\n");
    run().code(1).stdout(has(&["RE sum one", "src/main.rs:4", "overflow"]));
    scratch.write("crates/sum/judge.sh", "exit 3");
    run().code(2).stdout(has(&["JE sum one"]));
}

#[test]
fn run_shows_each_line_before_the_dialogue_is_over() {
    let scratch = interactive("echo 1; read reply; until [ -e over ]; do sleep 0.01; done");
    scratch.write("crates/sum/src/main.rs", DOUBLE);
    let mut tool = scratch.start("run sum --case one");
    eventually("the reply is shown", || scratch.read("out").contains("solution: 2"));
    scratch.write("crates/sum/over", "");
    assert!(tool.end().success());
}

#[test]
fn run_ends_when_both_sides_wait() {
    let scratch = interactive("printf 1; read reply");
    scratch.edit("crates/sum/Cargo.toml", "5000", "50");
    scratch.write("crates/sum/src/main.rs", DOUBLE);
    scratch
        .judge("run sum --case one")
        .code(1)
        .stdout(has(&["interactor: 1 (no line end)\nTLE sum one", "flush"]));
}

#[test]
fn run_shows_the_start_and_the_end_of_a_flood() {
    let scratch = interactive("head -n 2000000 > /dev/null; exit 1");
    scratch.write(
        "crates/sum/src/main.rs",
        "fn main() { print!(\"{}\", \"again\\n\".repeat(2_000_000)) }",
    );
    let shown = stdout(&scratch.judge("run sum --case one").code(1));
    assert!(shown.len() < 2 << 20 && shown.contains("the end of the dialogue"));
}

#[test]
fn new_adds_an_interactor_to_a_new_problem_or_an_old_one() {
    let scratch = Scratch::with_problem(SUM);
    scratch.judge("new sum guess --interactor").success();
    for name in ["sum", "guess"] {
        assert!(
            scratch
                .read(&format!("crates/{name}/Cargo.toml"))
                .contains("interactor = \"interactor.py\"")
        );
        assert!(
            scratch
                .read(&format!("crates/{name}/interactor.py"))
                .contains("has not been filled in")
        );
    }
    scratch.judge("new sum --interactor").code(2).stderr(has(&["has an interactor already"]));
}

#[test]
fn new_adds_no_interactor_that_the_settings_would_clash_with() {
    for (setting, clash) in
        [("tolerance = 1e-6", "`tolerance`"), ("protocol = 'kattis'", "`protocol`")]
    {
        let scratch = Scratch::with_problem(SUM);
        scratch.configure("package.metadata.judge", setting);
        scratch.judge("new sum --interactor").code(2).stderr(has(&[clash]));
        assert!(!scratch.root.join("crates/sum/interactor.py").exists());
    }
}

#[test]
#[ignore = "needs Python"]
fn the_manual_s_example_passes_once_the_outline_is_filled_in() {
    let manual = std::fs::read_to_string(repository().join("docs/checkers.md")).unwrap();
    let block = |language: &str| {
        manual.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
    };
    let scratch = Scratch::new();
    scratch.judge("new guess --interactor").success();
    scratch.write("fixtures/guess/sample-1.in", "8 3\n");
    scratch.write("crates/guess/src/main.rs", block("rust"));
    for command in ["verify guess", "run guess --case sample-1"] {
        scratch.judge(command).code(2).stdout(has(&["JE guess", "has not been filled in"]));
    }
    let outline = scratch.read("crates/guess/interactor.py");
    assert!(outline.ends_with(block("python")));
    scratch.edit("crates/guess/interactor.py", "end(BROKEN", "# end(BROKEN");
    scratch.judge("run guess --case sample-1").success().stdout(block("text").to_string());
}
