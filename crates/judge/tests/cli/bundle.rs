//! `bundle`: our own submissions, its proof, its refusals, and where the file goes.

use crate::scratch::{JUDGE, SUM, Scratch, check, has, judge_here, repository, stdout};

/// Compiles both of our bundles and the whole of io-util, with not a word from the compiler.
fn compile_ours(rustc: &str, editions: &[&str]) {
    let scratch = Scratch::new();
    for edition in editions {
        let line = format!("--crate-type lib --emit metadata crates/io-util/src/lib.rs {edition}");
        check(&mut scratch.command(rustc, &line)).success().stderr("");
    }
    for problem in ["boj14620", "boj17836"] {
        scratch.write("Main.rs", stdout(&judge_here(&format!("bundle {problem}")).success()));
        for edition in editions {
            check(&mut scratch.command(rustc, &format!("-O Main.rs {edition}")))
                .success()
                .stderr("");
        }
    }
}

#[test]
fn our_bundles_pass_their_fixtures() {
    judge_here("verify 14620 17836 --submission").success();
}

#[test]
#[ignore = "compiles many programs"]
fn our_bundles_compile_in_every_edition() {
    compile_ours("rustc", &["", "--edition 2018", "--edition 2021", "--edition 2024"]);
}

#[test]
#[ignore = "needs Rust 1.70, named in OLD_RUSTC"]
fn our_bundles_compile_on_an_old_compiler() {
    compile_ours(&std::env::var("OLD_RUSTC").unwrap(), &["", "--edition 2018", "--edition 2021"]);
}

#[test]
fn our_bundles_are_the_solution_and_little_else() {
    for problem in ["boj14620", "boj17836"] {
        let bundle = stdout(&judge_here(&format!("bundle {problem}")).success());
        let solution =
            std::fs::read_to_string(repository().join(format!("crates/{problem}/src/main.rs")));
        let library = bundle.strip_prefix(&solution.unwrap()).unwrap();
        assert!(bundle.len() <= 16 << 10, "{} bytes", bundle.len());
        for unwanted in ["///", "//!", "#[test]", "fn next_line", "fn run_with_stack"] {
            assert!(!library.contains(unwanted), "{unwanted}");
        }
    }
}

#[test]
#[ignore = "compiles many programs"]
fn the_same_sources_elsewhere_give_the_same_bytes() {
    let elsewhere = Scratch::new();
    elsewhere.copy("crates/boj14620");
    elsewhere.judge("bundle 14620").success().stdout(stdout(&judge_here("bundle 14620")));
}

#[test]
fn failing_fixtures_and_risky_text_are_warnings() {
    let scratch =
        Scratch::with_problem(&format!("// one\n// a <!-- and <SVG\n{}", SUM.replace('+', "-")));
    let run = scratch.judge("bundle sum -o out.rs").success().stdout("");
    run.stderr(has(&["FAILS 1 of 1 fixture: one (WA)", "line 2 of the bundle has `<!--`"]));
    assert!(scratch.read("out.rs").starts_with("// one\n"));
    scratch
        .judge("verify --submission")
        .code(1)
        .stdout(has(&["WA sum one", "--case one --submission"]));
}

#[test]
#[ignore = "compiles many programs"]
fn a_refusal_says_why_and_writes_nothing() {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("out.rs", "kept");
    scratch.edit("crates/sum/Cargo.toml", "2021", "2024");
    let padded = format!("{SUM}// {}", "x".repeat(60_000));
    for (source, flags, words) in [
        ("fn main() { undefined() }", "", &["cannot find function", "src/main.rs"][..]),
        ("fn main() { if let Some(a) = Some(1) && a > 0 {} }", "", &["edition 2021", "BOJ"]),
        (r#"fn main() { println!(env!("PATH")) }"#, "", &[r#"env!("PATH")"#]),
        (
            &padded,
            "--judge codeforces",
            &["Codeforces takes 65536", "bytes: the solution", "bytes: io-util"],
        ),
    ] {
        scratch.write("crates/sum/src/main.rs", source);
        scratch.judge(&format!("bundle sum {flags}")).code(1).stdout("").stderr(has(words));
        scratch.judge(&format!("bundle sum -o out.rs {flags}")).code(1);
        assert_eq!(scratch.read("out.rs"), "kept");
    }
    scratch.judge("bundle sum -o crates/sum/src/main.rs").code(2).stderr(has(&["own files"]));
    assert_eq!(scratch.read("crates/sum/src/main.rs"), padded);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_clipboard_it_suggests_a_file() {
    let scratch = Scratch::with_problem(SUM);
    let mut command = scratch.command(JUDGE, "bundle sum --copy");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    check(&mut command).code(2).stdout("").stderr(has(&["no clipboard", "-o FILE"]));
}

#[test]
#[ignore = "needs an X server and xclip"]
fn the_clipboard_holds_the_bundle_after_the_tool_has_exited() {
    let scratch = Scratch::with_problem(&format!("// 꽃길\n{SUM}"));
    let bundle = stdout(&scratch.judge("bundle sum").success());
    check(scratch.command(JUDGE, "bundle sum --copy").env_remove("WAYLAND_DISPLAY"))
        .success()
        .stdout("");
    check(&mut scratch.command("xclip", "-out -selection clipboard")).success().stdout(bundle);
}
