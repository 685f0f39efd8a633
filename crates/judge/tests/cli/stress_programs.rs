//! `stress` with outside programs. These add two numbers, and the solution is wrong from 50 on.

use crate::scratch::{SUM, SUM_WITH_IO_UTIL, Scratch, check, eventually, has, json, stdout};

const SOLUTION: &str = "read a b; echo $((a < 50 ? a + b : 0))";
const HUNT: &str = "stress sum --seed 1 --generator gen.sh --reference right.sh";
/// The same with few runs, which also keeps short the look for a smaller finding.
const SHORT_HUNT: &str = "stress sum --seed 1 --generator gen.sh --reference right.sh --runs 40";

fn with_programs() -> Scratch {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("gen.sh", "#!/bin/sh\necho $(($1 * 37 % 1000)) $(($1 % 7 + 100))");
    scratch.write("right.sh", "#!/bin/sh\nread a b; echo $((a + b))");
    scratch.write("legal.sh", "#!/bin/sh\nread a b; [ \"$a\" -ge 1 ] && [ \"$b\" -ge 1 ]");
    scratch
}

#[test]
fn two_flags_find_the_smallest_input_that_is_generated() {
    let shown = [
        "WA sum on run 2",
        "smallest that was generated",
        "a validator would shrink it",
        "the reference could be the wrong one",
    ];
    with_programs().judge_script(SHORT_HUNT, SOLUTION).code(1).stdout(has(&shown));
}

#[test]
fn a_validator_lets_the_finding_be_shrunk_and_saved() {
    let scratch = with_programs();
    scratch
        .judge_script(&format!("{SHORT_HUNT} --validator legal.sh --save edge"), SOLUTION)
        .code(1);
    assert_eq!(
        [scratch.read("fixtures/sum/edge.in"), scratch.read("fixtures/sum/edge.out")],
        ["50 1\n", "51\n"]
    );
}

#[test]
fn settings_name_programs_from_the_crate_s_folder_and_generators_take_turns() {
    let scratch = with_programs();
    scratch.write("crates/sum/same.sh", "echo 1 1");
    scratch.configure(
        "package.metadata.judge",
        "generator = ['same.sh', '../../gen.sh']\nreference = ['sh', '../../right.sh']",
    );
    let report =
        json(&scratch.judge("stress sum --runs 20 --json -- sh right.sh").success()).remove(0);
    assert!(report["runs"] == 20 && report["distinct_inputs"] == 11, "{report}");
}

#[test]
fn a_generator_that_ignores_its_seed_is_a_warning() {
    let scratch = with_programs();
    scratch.write("gen.sh", "echo 1 2");
    let run = scratch.judge_script(&format!("{HUNT} --runs 30"), SOLUTION).success();
    run.stdout(has(&["no counter-example in 30 runs"]))
        .stderr(has(&["warning: only 1 distinct input"]));
}

#[test]
fn a_broken_part_is_named_with_its_seed_or_input() {
    for (file, source, said) in [
        (
            "gen.sh",
            "[ $1 != 1 ] || exit 9",
            &["the generator gen.sh with seed 1 failed: exit status 9"][..],
        ),
        ("gen.sh", "if then", &["the generator gen.sh: it does not compile"]),
        (
            "gen.sh",
            "echo 0 0",
            &["with seed 1 made an input that the validator legal.sh refuses", "input:\n0 0"],
        ),
        (
            "right.sh",
            "read a b; [ $a = 1 ] || kill -SEGV $$; echo 3",
            &["the reference right.sh failed", "input:\n37 101"],
        ),
        ("right.sh", "kill -SEGV $$", &["the reference right.sh failed", "on the fixture one"]),
        (
            "right.sh",
            "echo 4",
            &["the reference right.sh fails the fixture one", "- 1 | 3", "+ 1 | 4"],
        ),
        ("legal.sh", "read a b; [ $b -gt 2 ]", &["the fixture one is an input that the validator"]),
    ] {
        let scratch = with_programs();
        scratch.write(file, source);
        scratch
            .judge_script(&format!("{HUNT} --validator legal.sh"), SOLUTION)
            .code(2)
            .stdout("")
            .stderr(has(said));
    }
}

#[test]
fn ctrl_c_shows_and_saves_the_smallest_so_far_and_leaves_no_file() {
    let scratch = with_programs();
    scratch.write("wrong.sh", SOLUTION);
    // It stalls on the first input that is neither the fixture nor made by the generator.
    scratch.write(
        "legal.sh",
        "read a b; [ \"$b\" -ge 100 ] || [ \"$a $b\" = '1 2' ] || { touch stalled; sleep 600; }",
    );
    let mut tool =
        scratch.start(&format!("{HUNT} --validator legal.sh --save so-far --json -- sh wrong.sh"));
    eventually("it shrinks", || scratch.root.join("stalled").exists());
    tool.interrupt();
    assert!(
        scratch.read("out").contains(r#""shrinking_cut_short":true"#)
            && scratch.read("out").contains(r#""interrupted":true"#)
            && scratch.read("fixtures/sum/so-far.in").contains(" 10")
    );
    assert_eq!(scratch.root.join("tmp").read_dir().unwrap().count(), 0);
}

#[test]
#[ignore = "needs g++, a JDK, Python and Node.js"]
fn a_reference_may_be_in_any_of_the_languages() {
    let scratch = with_programs();
    let java = "public class Main { public static void main(String[] x) {
        var in = new java.util.Scanner(System.in); System.out.println(in.nextInt() + in.nextInt()); } }";
    scratch.write("sum.h", "#define SUM(a, b) a + b");
    for (file, source) in [
        (
            "a b.cpp",
            "#include <iostream>\n#include \"sum.h\"\nint main() { int a, b; std::cin >> a >> b; std::cout << SUM(a, b); }",
        ),
        (
            "a.c",
            "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }",
        ),
        ("a.py", "print(sum(map(int, input().split())))"),
        ("accepted.java", java),
        (
            "a.js",
            "const [a, b] = require('fs').readFileSync(0, 'utf8').split(' '); console.log(+a + +b)",
        ),
        ("crates/sum/src/bin/brute.rs", SUM),
        (
            "1.rs",
            "fn main() { let t = std::io::read_to_string(std::io::stdin()).unwrap(); print!(\"{}\", t.split_whitespace().flat_map(str::parse::<i32>).sum::<i32>()) }",
        ),
    ] {
        scratch.write(file, source);
        let mut command = scratch
            .command(crate::scratch::JUDGE, "stress sum --runs 3 --generator gen.sh --reference");
        check(command.arg(file)).success();
    }
    let again = || {
        check(
            scratch
                .command(
                    crate::scratch::JUDGE,
                    "stress sum --runs 3 --generator gen.sh --reference",
                )
                .arg("a b.cpp"),
        )
    };
    scratch.write("sum.h", "#define SUM(a, b) a - b");
    again().code(2).stderr(has(&["fails the fixture one"]));
    std::fs::remove_file(scratch.root.join("sum.h")).unwrap();
    again().code(2).stderr(has(&["sum.h is missing: put it in"]));
}

#[test]
fn no_runs_is_no_all_clear_and_subfolders_of_inputs_are_read() {
    let scratch = with_programs();
    scratch.configure("package.metadata.judge", "inputs = 'inputs'");
    std::fs::create_dir(scratch.root.join("crates/sum/inputs")).unwrap();
    let line = "stress sum --reference right.sh";
    scratch.judge_script(line, SOLUTION).code(2).stderr(has(&["no input to try"]));
    scratch.write("crates/sum/inputs/large/1.in", "60 1\n");
    scratch.judge_script(line, SOLUTION).code(1).stdout(has(&["60 1"]));
}

#[test]
#[ignore = "waits for the search's time limit"]
fn an_all_clear_that_the_clock_cut_short_says_so_first() {
    let scratch = with_programs();
    scratch.write("right.sh", "sleep 0.9; echo 3");
    let run = scratch.judge_script(HUNT, "echo 3").success();
    let report = stdout(&run);
    assert!(
        report.lines().next().unwrap().contains("the clock stopped it; --runs 2000"),
        "{report}"
    );
}

#[test]
fn a_shell_script_saved_with_crlf_works() {
    let scratch = with_programs();
    scratch.write("right.sh", "\u{FEFF}#!/bin/sh\r\nread a b\r\n\r\necho $((a + b))\r\n");
    scratch.judge_script(&format!("{HUNT} --runs 5"), "read a b; echo $((a + b))").success();
}

#[test]
fn a_fixture_that_fails_already_is_named_first_and_is_no_all_clear() {
    let script = "read a b; echo $((b == 2 ? 0 : a + b))";
    let run = with_programs().judge_script(&format!("{HUNT} --runs 5"), script).code(1);
    assert!(stdout(&run).starts_with("WA sum on its fixture one already"), "{}", stdout(&run));
}

#[test]
fn a_validator_that_accepts_only_the_fixture_leaves_nothing_to_try() {
    let scratch = with_programs();
    scratch.write("legal.sh", "[ \"$(cat)\" = '1 2' ]");
    for flags in ["--reference right.sh", "--max"] {
        let run = scratch
            .judge_script(&format!("stress sum --runs 20 --validator legal.sh {flags}"), "echo 3");
        run.code(2).stdout("").stderr(has(&["nothing but the fixtures was tried"]));
    }
}

#[test]
fn without_a_reference_a_crash_is_a_finding_and_an_all_clear_says_what_it_lacks() {
    let scratch = with_programs();
    let line = "stress sum --seed 1 --runs 20 --generator gen.sh --validator legal.sh";
    let crashes = "read a b; [ $a -lt 50 ] && echo 3";
    scratch.judge_script(line, crashes).code(1).stdout(has(&["RE sum", "input:\n    50 1\n"]));
    let report = stdout(&scratch.judge_script(line, "echo 3").success());
    assert!(report.lines().next().unwrap().contains("answers were not checked"), "{report}");
}

#[test]
fn a_validator_s_outline_is_left_out() {
    let scratch = with_programs();
    scratch.judge("new sum --stress").success();
    let run = scratch.judge_script(SHORT_HUNT, SOLUTION).code(1);
    run.stdout(has(&["WA sum"])).stderr(has(&["so this search has no validator"]));
}

#[test]
fn brute_forces_in_rust_keep_apart_and_leave_cargo_run_working() {
    let scratch = with_programs();
    for (name, file, sign) in [("a", "brute", "+"), ("b", "brute", "-"), ("c", "c-brute", "*")] {
        scratch.judge(&format!("new {name}")).success();
        scratch.drop_itertools(name);
        let source = SUM_WITH_IO_UTIL.replace('+', sign);
        scratch.write(format!("crates/{name}/src/main.rs"), &source);
        scratch.write(format!("crates/{name}/src/bin/{file}.rs"), &source);
    }
    for name in ["a", "b", "c", "a"] {
        let run = scratch.judge(&format!("stress {name} --generator gen.sh --runs 3")).success();
        run.stdout(has(&["no counter-example in 3 runs"]));
    }
    let mut run = scratch.command(env!("CARGO"), "run --release -p b");
    check(run.stdin(std::process::Stdio::null())).stderr(has(&["Running"]));
}

#[test]
fn a_fixture_that_is_too_large_for_the_reference_is_passed_over() {
    let scratch = with_programs();
    scratch.add_case("fixtures/sum/large", "900000 100000\n", "1000000\n");
    scratch.write("right.sh", "read a b; while [ $a -gt 1000 ]; do :; done; echo $((a + b))");
    scratch.judge(&format!("{HUNT} --runs 3")).success();
}

#[test]
fn a_checker_that_refuses_the_reference_too_does_not_blame_the_solution() {
    let scratch = with_programs();
    scratch.write("crates/sum/check.sh", r#"[ "$(cat "$2")" -lt 10 ]"#);
    scratch.configure("package.metadata.judge", "checker = 'check.sh'");
    let said = ["the checker refuses the reference's own answer too", "input:\n37 101"];
    scratch.judge(HUNT).code(2).stdout("").stderr(has(&said));
}

#[test]
fn a_checker_judges_alone_only_if_it_needs_no_answer() {
    let scratch = with_programs();
    let line = "stress sum --seed 1 --runs 3 --generator gen.sh";
    scratch.configure("package.metadata.judge", "checker = 'check.sh'");
    scratch.write("crates/sum/check.sh", r#"[ "$(cat "$2")" = "$(cat "$3")" ]"#);
    scratch.judge_script(line, SOLUTION).success().stdout(has(&["answers were not checked"]));

    scratch.write("crates/sum/check.sh", r#"read a b <"$1"; [ "$(cat "$2")" = $((a + b)) ]"#);
    scratch
        .judge_script(&format!("{line} --save found"), SOLUTION)
        .code(1)
        .stdout(has(&["WA sum"]));
    scratch.judge_script("verify sum", SOLUTION).code(1).stdout(has(&["WA sum found"]));
}
