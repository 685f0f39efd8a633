//! `stress` with outside programs. These add two numbers, and the solution is wrong from 50 on.

use crate::scratch::{SUM, Scratch, eventually, has, json};

const SOLUTION: &str = "read a b; echo $((a < 50 ? a + b : 0))";
const HUNT: &str = "stress sum --seed 1 --generator gen.sh --reference right.sh";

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
    with_programs().judge_script(HUNT, SOLUTION).code(1).stdout(has(&shown));
}

#[test]
fn a_validator_lets_the_finding_be_shrunk_and_saved() {
    let scratch = with_programs();
    scratch.judge_script(&format!("{HUNT} --validator legal.sh --save edge"), SOLUTION).code(1);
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
        ("right.sh", "kill -SEGV $$", &["the reference right.sh failed", "input:\n37 101"]),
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
    // It stalls on the first input that the generator did not make.
    scratch.write("legal.sh", "read a b; [ \"$b\" -ge 100 ] || { touch stalled; sleep 600; }");
    let mut tool =
        scratch.start(&format!("{HUNT} --validator legal.sh --save so-far -- sh wrong.sh"));
    eventually("it shrinks", || scratch.root.join("stalled").exists());
    tool.interrupt();
    assert!(
        scratch.read("out").contains("cut short")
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
        crate::scratch::check(command.arg(file)).success();
    }
    let again = || {
        crate::scratch::check(
            scratch
                .command(
                    crate::scratch::JUDGE,
                    "stress sum --runs 3 --generator gen.sh --reference",
                )
                .arg("a b.cpp"),
        )
    };
    scratch.write("sum.h", "#define SUM(a, b) a - b");
    again().code(1);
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
    scratch.write("right.sh", "sleep 1; echo 0");
    let run = scratch.judge_script(HUNT, "echo 0").success();
    let report = crate::scratch::stdout(&run);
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
