//! `verify` and `list`: choosing cases, building, and the report.

use crate::scratch::{JUDGE, SUM, Scratch, UNOPTIMISED, check, has, json, judge_here, stdout};

#[test]
fn our_problems_pass_with_a_short_report() {
    let run = judge_here("verify 14620 boj17836").success();
    assert_eq!(stdout(&run).lines().count(), 3);
    run.stdout(has(&["boj14620  AC", " of 2000 ms", " of 256 MB"]));
}

#[test]
fn the_list_is_aligned_for_korean_titles() {
    let list = stdout(&judge_here("list").success());
    let link_column = |title| {
        let line = list.lines().find(|line| line.contains(title)).unwrap();
        console::measure_text_width(&line[..line.rfind(' ').unwrap()])
    };
    assert_eq!(link_column("title"), link_column("꽃길"));
    assert_eq!(link_column("title"), link_column("공주님을 구해라!"));
}

#[test]
fn a_problem_that_does_not_compile_leaves_the_others_judged() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_problem("broken", "fn main() { undefined() }");
    scratch.judge("verify").code(1).stdout(has(&[
        "CE broken",
        "cannot find function `undefined`",
        "AC sum one",
    ]));
    let lines = json(&check(
        scratch.command(JUDGE, "verify --json").current_dir(scratch.root.join("fixtures/sum")),
    ));
    assert_eq!([&lines[0]["verdict"], &lines[1]["verdict"]], ["CE", "AC"]);
    assert!(["cpu_ms", "wall_ms", "memory_kib"].iter().all(|key| lines[1][key].is_u64()));
    assert!(!scratch.root.join("target").exists());
}

#[test]
fn a_broken_set_up_is_never_a_pass() {
    let scratch = Scratch::with_problem(SUM);
    let refused = |line, words| scratch.judge(line).code(2).stderr(has(words));
    refused("verify sun", &["\"sun\"", "nearest are sum"]);
    refused("verify sum --case on", &["\"on\"", "nearest are one"]);
    refused("verify sum --cases nowhere", &["nowhere is not a folder"]);
    refused("verify sum --cases crates", &["holds no cases"]);
    refused("verify sum -- no-such-program", &["cannot start \"no-such-program\""]);
    std::fs::remove_file(scratch.root.join("fixtures/sum/one.out")).unwrap();
    refused("verify", &["one.in has no answer file"]);
    std::fs::remove_dir_all(scratch.root.join("fixtures")).unwrap();
    refused("verify", &["sum has no fixtures", "sample-1.in"]);
    scratch.configure("package.metadata.judge", "tolerence = 1");
    refused("verify", &["unknown field `tolerence`", "Cargo.toml"]);
    refused("list", &["unknown field `tolerence`"]);
}

#[cfg(unix)]
#[test]
fn a_failure_shows_what_is_needed_to_fix_it() {
    let scratch = Scratch::with_problem(SUM);
    let answer: String = (1..=1000).map(|line| format!("{line}\n")).collect();
    scratch.add_case("data/긴 답", "the input\n", answer);
    let script = r"seq 1000 | sed 501s/^/x/; printf '\033[2Jdebug' >&2";
    let run = scratch.judge_script("verify sum --cases data", script).code(1);
    assert!(!stdout(&run).contains('\x1B') && stdout(&run).lines().count() < 25);
    run.stdout(has(&[
        "WA sum 긴 답",
        "    the input\n",
        "- 501 | 501\n    + 501 | x501\n",
        r"\x1b[2Jdebug",
        "rerun: cargo judge verify sum --case '긴 답' --cases data -- sh -c ",
    ]));
}

#[cfg(unix)]
#[test]
fn many_cases_come_in_order_and_in_few_lines() {
    let scratch = Scratch::with_problem(SUM);
    for number in 0..200 {
        scratch.add_case(&format!("data/{number}"), number.to_string(), number.to_string());
    }
    let lines = json(&scratch.judge("verify sum --cases data --jobs 7 --json -- cat").success());
    let names = lines.iter().map(|line| line["case"].as_str().unwrap().parse::<u32>().unwrap());
    assert!(names.eq(0..200));
    assert_eq!(
        stdout(&scratch.judge("verify sum --cases data -- cat").success()).lines().count(),
        2
    );
    assert!(stdout(&scratch.judge("verify sum --cases data -- true").code(1)).lines().count() < 60);
}

#[cfg(unix)]
#[test]
fn a_checker_decides_unless_it_breaks() {
    let scratch = Scratch::with_problem(SUM);
    scratch.configure("package.metadata.judge", r#"checker = ["sh", "check.sh"]"#);
    for (checker, verdict, status) in [
        (r#"[ "$(cat "$1" "$2" "$3" | xargs)" = "1 2 three 3" ]"#, "AC", 0),
        ("exit 1", "WA", 1),
        ("exit 2", "PE", 1),
        ("exit 3", "JE", 2),
        ("kill -SEGV $$", "JE", 2),
        ("echo 'Traceback (most recent call last):' >&2; exit 1", "JE", 2),
    ] {
        scratch.write("crates/sum/check.sh", checker);
        let run = scratch.judge("verify sum --json -- echo three").code(status);
        assert_eq!(json(&run)[0]["verdict"], verdict, "{checker}");
    }
}

#[cfg(unix)]
#[test]
#[ignore = "waits for the checker's time limit"]
fn a_checker_that_hangs_is_a_judge_error() {
    let scratch = Scratch::with_problem(SUM);
    scratch.configure("package.metadata.judge", r#"checker = ["sh", "-c", "sleep 600"]"#);
    scratch.judge("verify sum -- echo 3").code(2).stdout(has(&["JE sum one", "the checker broke"]));
}

#[cfg(unix)]
#[test]
fn the_script_works_from_any_folder() {
    let elsewhere = Scratch::new();
    elsewhere.add_case("data/echo", "7", "7");
    // The script's Cargo is a stand-in, so that no test rebuilds the tool under the others.
    elsewhere.script("bin/cargo", &format!("shift 6\nexec '{JUDGE}' \"$@\""));
    let script = crate::scratch::repository().join("scripts/verify.sh");
    let mut command = elsewhere.command(script.to_str().unwrap(), "14620 --cases data -- true");
    command
        .env("CARGO", env!("CARGO"))
        .env("PATH", format!("bin:{}", std::env::var("PATH").unwrap()));
    check(&mut command).code(1).stdout(has(&[
        "WA boj14620 echo",
        "verify.sh",
        " boj14620 --case echo",
    ]));
}

const OVERFLOW: &str = "fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let values: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    eprintln!(\"thinking\");
    println!(\"{}\", values.iter().sum::<i32>());
}";

#[test]
fn a_failure_shows_its_overflow_and_the_place_in_the_user_s_file() {
    let scratch = Scratch::with_problem(OVERFLOW);
    scratch.edit("Cargo.toml", UNOPTIMISED, "");
    scratch.add_case("fixtures/sum/large", "2000000000 2000000000", "4000000000");
    let shown = [
        "WA sum large",
        "-294967296",
        "at crates/sum/src/main.rs:5:",
        "attempt to add with overflow",
    ];
    scratch.judge("verify").code(1).stdout(has(&shown));
}

#[test]
fn a_passing_run_builds_no_checks_and_debug_shows_its_stderr() {
    let scratch = Scratch::with_problem(OVERFLOW);
    assert!(!stdout(&scratch.judge("verify").success()).contains("thinking"));
    assert!(!scratch.root.join("빌드 결과/judge-checked").exists());
    scratch.judge("verify --debug").success().stdout(has(&["AC sum one", "thinking"]));
}

#[cfg(unix)]
#[test]
fn a_pattern_chooses_problems() {
    let scratch = Scratch::with_problem(SUM);
    ["abc1-a", "abc1-b", "abc2-a"].iter().for_each(|name| scratch.add_problem(name, SUM));
    let lines = json(&scratch.judge("verify abc1-* --json -- echo 3").success());
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &line["problem"])), ["abc1-a", "abc1-b"]);
    scratch.judge("verify xyz*").code(2).stderr(has(&["no problem matches"]));
}

#[cfg(unix)]
#[test]
fn each_protocol_s_checker_gets_its_own_arguments() {
    for (protocol, checker) in [
        (
            "kattis",
            r#"grep -q 1 "$1" && cmp -s - "$2" && exit 42; echo no good > "$3judgemessage.txt"; exit 43"#,
        ),
        (
            "cms",
            r#"if grep -q 1 "$1" && cmp -s "$2" "$3"; then echo 1.0; else echo 0.0; echo no good >&2; fi"#,
        ),
    ] {
        let scratch = Scratch::with_problem(SUM);
        scratch.configure(
            "package.metadata.judge",
            &format!("checker = 'check.sh'\nprotocol = '{protocol}'"),
        );
        scratch.write("crates/sum/check.sh", checker);
        scratch.judge("verify sum -- echo 3").success();
        scratch.judge("verify sum -- echo 4").code(1).stdout(has(&["WA sum one", "no good"]));
    }
}

#[cfg(unix)]
#[test]
fn a_checker_with_a_syntax_error_is_a_judge_error() {
    for setting in ["'check.sh'", "['sh', 'check.sh']"] {
        let scratch = Scratch::with_problem(SUM);
        scratch.configure("package.metadata.judge", &format!("checker = {setting}"));
        scratch.write("crates/sum/check.sh", "if then fi");
        scratch.judge("verify sum -- echo 3").code(2).stdout(has(&["JE sum one"]));
    }
}

#[test]
fn a_missing_crate_gets_the_command_that_adds_it() {
    let scratch = Scratch::with_problem("use rustc_hash::FxHashMap;\nfn main() {}");
    scratch.judge("verify").code(1).stdout(has(&["cargo add -p sum rustc-hash\n"]));
}
