//! A submission does on its judge what it did here.

use crate::bundle::linked_to;
use crate::scratch::{SUM, Scratch, has, stdout};

fn with_io_util(body: &str) -> String {
    format!("fn main() {{ io_util::run(|input, output| {{\n{body} }}) }}")
}

/// The program that uses all of io-util, with what Cargo's fast build of it prints as its answer.
fn with_all_of_io_util() -> Scratch {
    let scratch = Scratch::with_problem(include_str!("programs/both_builds.txt"));
    let fast = stdout(&scratch.judge("run sum").success());
    assert!(fast.matches("column").count() > 1000 && fast.matches("Ok(").count() > 1000);
    scratch.write("fixtures/sum/one.out", fast);
    scratch.configure("package.metadata.judge", "compare = 'exact'");
    scratch
}

#[test]
fn both_builds_give_the_same_values_places_and_output() {
    let scratch = with_all_of_io_util();
    scratch.configure("package.metadata.judge", "plain = true");
    scratch.judge("verify --debug").success();
}

#[test]
#[ignore = "takes over ten seconds"]
fn the_bundles_of_both_builds_give_those_too() {
    let scratch = with_all_of_io_util();
    scratch.judge("verify --submission").success();
    scratch.judge("verify --submission --plain").success();
}

#[test]
fn lines_stay_in_order_and_whole_beside_println_and_exit() {
    let body = "output.line(dbg!(1))?; println!(\"2\"); output.line(3)?;
        std::thread::spawn(|| std::process::exit(0)).join().unwrap()";
    let scratch = Scratch::with_problem(&with_io_util(body));
    scratch.write("fixtures/sum/one.out", "1\n2\n3\n");
    scratch.judge("bundle sum").success().stderr(has(&["passes 1 fixture", "main.rs:2: `dbg!`"]));
    scratch.judge("verify --submission --plain").success();

    let held = "use std::io::Write; let mut own = std::io::stdout();\noutput.lines([1, 2])?; Ok(writeln!(own, \"3\")?)";
    scratch.write("crates/sum/src/main.rs", with_io_util(held));
    scratch
        .judge("bundle sum --plain")
        .code(1)
        .stdout("")
        .stderr(has(&["main.rs:2: this goes round"]));
}

#[test]
fn a_bundle_that_crashes_is_handed_over_only_by_force() {
    let scratch = Scratch::with_problem("fn main() { panic!() }");
    scratch.judge("bundle sum").code(1).stdout("").stderr(has(&["one (RE)", "--force"]));
    scratch.judge("bundle sum --force").success().stdout(has(&["panic!()"]));
}

#[cfg(target_os = "linux")]
#[test]
fn dmoj_has_no_threads_and_counts_reserved_memory_and_stderr() {
    let work = r#"fn work() {
        match std::io::read_to_string(std::io::stdin()).unwrap().as_str() {
            "2" => std::thread::spawn(|| ()).join().unwrap(),
            "3" => drop(std::hint::black_box(vec![0u8; 1 << 30])),
            "4" => eprint!("{}", "x".repeat(2 << 20)),
            "5" => eprint!("{}", "x".repeat(9 << 20)),
            _ => {}
        }
        println!("3")
    }"#;
    let main = "fn main() { io_util::run_with_stack(16, |_, _| Ok(work())) }";
    let scratch = linked_to("https://dmoj.ca/problem/sum", &format!("{main}\n{work}"));
    for (name, input) in [("thread", "2"), ("reserve", "3"), ("chatter", "4"), ("flood", "5")] {
        scratch.add_case(&format!("fixtures/sum/{name}"), input, "3\n");
    }
    let verdicts =
        ["AC sum one", "RE sum thread", "RE sum reserve", "OLE sum chatter", "as it is reserved"];
    scratch.judge("verify").code(1).stdout(has(&verdicts));
    scratch.write("crates/sum/src/main.rs", format!("fn main() {{ work() }}\n{work}"));
    let verdicts = ["AC sum thread", "AC sum reserve", "AC sum chatter", "OLE sum flood"];
    scratch.judge("verify --submission --judge kattis").code(1).stdout(has(&verdicts));
}

#[cfg(target_os = "linux")]
#[test]
fn codeforces_has_a_stack_of_its_own_and_a_condition() {
    let source = "fn dive(left: u32) { let room = [0u8; 1 << 20]; if left > 0 { dive(left - 1) } std::hint::black_box(&room); }
        fn main() { #[cfg(not(ONLINE_JUDGE))] dive(300); println!(\"3\") }";
    let scratch = linked_to("https://codeforces.com/contest/1/problem/A", source);
    scratch.edit("crates/sum/Cargo.toml", "memory-limit-mb = 64", "memory-limit-mb = 512");
    scratch
        .judge("verify")
        .code(1)
        .stdout(has(&["RE sum one", "stack ran out"]))
        .stderr(has(&["--submission"]));
    scratch.judge("verify --submission").success();
}

#[test]
#[ignore = "needs clippy"]
fn a_version_that_is_unconfirmed_only_warns() {
    let scratch = Scratch::with_problem("fn main() { println!(\"{}\", 9u64.isqrt()) }");
    scratch.judge("bundle sum").success().stderr(has(&["needs Rust 1.84", "unconfirmed", "1.73"]));
    scratch.judge("bundle sum --judge kattis").success().stdout(has(&["isqrt"]));
}

#[test]
fn a_library_s_macro_may_name_its_own_crate() {
    let source =
        "extern crate lb as l; mod inner { pub fn three() -> u8 { lb::three!() + l::zero() } }
        fn main() { println!(\"{}\", inner::three()) }";
    let scratch = Scratch::with_problem(source);
    scratch.write("crates/lb/Cargo.toml", "[package]\nname = 'lb'\nedition = '2021'");
    let library = "pub fn zero() -> u8 { 0 } pub fn one() -> u8 { 1 } pub fn two() -> u8 { 2 } pub fn idle() {}
        #[macro_export] macro_rules! three { () => { lb::one() + ::lb::two() } }";
    scratch.write("crates/lb/src/lib.rs", library);
    scratch.configure("dependencies", "lb.path = '../lb'");
    let run = scratch.judge("bundle sum").success().stderr(has(&["passes 1 fixture"]));
    assert!(!stdout(&run).contains("idle"));
}

#[test]
fn an_old_solution_brings_its_modules_and_a_link_leaves_its_secrets() {
    let scratch = Scratch::new();
    scratch.write("old/a.rs", format!("mod io;\n{SUM}"));
    scratch.write("old/io.rs", "mod inner;");
    scratch.write("old/io/inner.rs", "// mine");
    scratch
        .judge("new https://me:SECRET@judge.example.org/task/7?token=SECRET --from old/a.rs")
        .success();
    assert_eq!(scratch.read("crates/example-7/src/io/inner.rs"), "// mine");
    assert!(scratch.read("crates/example-7/Cargo.toml").contains("//judge.example.org/task/7\""));
}
