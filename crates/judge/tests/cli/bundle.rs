//! `bundle`: our own submissions, its proof, its refusals, and where the file goes.

use crate::scratch::{
    JUDGE, SUM, SUM_WITH_IO_UTIL, Scratch, check, has, judge_here, repository, stdout,
};
use assert_cmd::assert::Assert;
use std::sync::LazyLock;

/// Our problems and their bundles. Each is made once, as the tool compiles it with optimisation.
static OURS: LazyLock<[(&str, Assert); 2]> = LazyLock::new(|| {
    ["boj14620", "boj17836"].map(|name| (name, judge_here(&format!("bundle {name}")).success()))
});

/// Compiles both of our bundles and the whole of io-util, with not a word from the compiler.
fn compile_ours(rustc: &str, editions: &[&str]) {
    let scratch = Scratch::new();
    for edition in editions {
        let line = format!("--crate-type lib --emit metadata crates/io-util/src/lib.rs {edition}");
        check(&mut scratch.command(rustc, &line)).success().stderr("");
        check(&mut scratch.command(rustc, &format!("{line} --cfg feature=\"plain\"")))
            .success()
            .stderr("");
    }
    let plain = judge_here("bundle boj17836 --plain").success();
    for run in OURS.iter().map(|(_, run)| run).chain([&plain]) {
        scratch.write("Main.rs", stdout(run));
        for edition in editions {
            check(&mut scratch.command(rustc, &format!("Main.rs {edition}"))).success().stderr("");
        }
    }
}

#[test]
fn our_bundles_pass_their_fixtures() {
    for (_, run) in OURS.iter() {
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains("the bundle passes") && !said.contains("FAILS"), "{said}");
    }
}

#[test]
#[ignore = "takes over ten seconds"]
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
    for (problem, run) in OURS.iter() {
        let bundle = stdout(run);
        let solution =
            std::fs::read_to_string(repository().join(format!("crates/{problem}/src/main.rs")));
        let library = bundle.strip_prefix(&solution.unwrap()).unwrap();

        for unwanted in ["///", "//!", "#[test]", "fn next_line", "fn run_with_stack"] {
            assert!(!library.contains(unwanted), "{unwanted}");
        }
    }
}

#[test]
fn failing_fixtures_and_risky_text_are_warnings() {
    let scratch =
        Scratch::with_problem(&format!("// one\n// a <!-- and <SVG\n{}", SUM.replace('+', "-")));
    let run = scratch.judge("bundle sum -o out.rs").success().stdout("");
    run.stderr(has(&["FAILS 1 of 1 fixture: one (WA)", "line 2 of the bundle has `<!--`"]))
        .stderr(has(&["sum: it has no `url`, so this is for BOJ"]))
        .stderr(predicates::str::ends_with("wrote out.rs, but it FAILS a fixture\n"));
    assert!(scratch.read("out.rs").starts_with("// one\n"));
    scratch
        .judge("verify --submission")
        .code(1)
        .stdout(has(&["WA sum one", "--case one --submission"]));
}

#[test]
fn a_refusal_says_why_and_writes_nothing() {
    let scratch = Scratch::with_problem(SUM_WITH_IO_UTIL);
    scratch.configure("package.metadata.judge", "plain = true");
    scratch.write("out.rs", "kept");
    scratch.edit("crates/sum/Cargo.toml", "2021", "2024");
    let padded = format!("{SUM_WITH_IO_UTIL}// {}", "x".repeat(66_000));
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
        let run = scratch.judge(&format!("bundle sum -o out.rs {flags}"));
        run.code(1).stdout("").stderr(has(words));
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

/// A + B, whose last line is this.
fn a_plus_b(last_line: &str) -> Scratch {
    let body = format!("let (a, b): (i64, i64) = input.read()?;\n        {last_line}");
    Scratch::with_problem(&format!(
        "fn main() {{\n    io_util::run(|input, output| {{\n        {body}\n    }});\n}}\n"
    ))
}

const PLAINLY: &str = "output.line(a + b)";
/// It names a type of decimals, and yet reads and writes none.
const THROUGH_DECIMALS: &str = "output.line((a as f64 + b as f64) as i64)";

/// The fast bundle of the second, and the plain one of the first.
static A_PLUS_B: LazyLock<[Assert; 2]> = LazyLock::new(|| {
    let scratch = a_plus_b(THROUGH_DECIMALS);
    let utf16 = Vec::from_iter("\u{FEFF}1 2\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    scratch.add_case("fixtures/sum/wide", utf16, "3\n");
    scratch.add_case("fixtures/sum/web", "1\u{A0}\u{200B}2\x1A", "3\n");
    let fast = scratch.judge("bundle sum").success();
    scratch.edit("crates/sum/src/main.rs", THROUGH_DECIMALS, PLAINLY);
    [fast, scratch.judge("bundle sum --plain").success()]
});

#[test]
fn a_fixture_in_utf16_or_with_web_spaces_passes_with_either_build() {
    for run in A_PLUS_B.iter() {
        let said = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(said.contains("the bundle passes 3 fixtures"), "{said}");
    }
}

#[test]
fn a_plus_b_has_not_grown_grossly_and_carries_nothing_for_decimals_or_own_types() {
    let bundle = stdout(&A_PLUS_B[0]);
    assert!(bundle.len() <= 20 << 10 && bundle.contains("std::arch"));
    for unwanted in
        ["usual_f64", "without_point", "fn parsed", "Shown", "fn chars", "Borrow", "utf16"]
    {
        assert!(!bundle.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn a_plain_a_plus_b_is_laid_out_for_people() {
    let bundle = stdout(&A_PLUS_B[1]);
    assert!(bundle.contains("}\n\n        fn ") && !bundle.contains('\t'), "{bundle}");
    assert!(bundle.lines().count() <= 200 && !bundle.contains("unsafe"), "{bundle}");
    assert!(!bundle.contains("fn next_line"), "{bundle}");
}

#[test]
fn settings_choose_the_build_and_the_same_sources_elsewhere_give_the_same_bytes() {
    let scratch = a_plus_b(PLAINLY);
    let manifest = scratch.read("Cargo.toml") + "\n[workspace.metadata.judge]\nplain = true\n";
    scratch.write("Cargo.toml", manifest);
    scratch.judge("bundle sum").success().stdout(stdout(&A_PLUS_B[1]));
    scratch.configure("package.metadata.judge", "plain = false");
    scratch.edit("crates/sum/src/main.rs", PLAINLY, THROUGH_DECIMALS);
    scratch.judge("bundle sum").success().stdout(stdout(&A_PLUS_B[0]));
}

#[test]
fn a_solution_with_decimals_and_own_types_carries_those_and_no_more() {
    let last_lines = "if a < 0 {
            output.line(input.read::<f64>()?)?;
            output.chars([input.parsed::<char>()?])?;
        }
        output.line(io_util::Shown(a + b))";
    let run = a_plus_b(last_lines).judge("bundle sum").success().stderr(has(&["passes 1 fixture"]));
    let bundle = stdout(&run);
    assert!(bundle.contains("fn usual_f64") && bundle.contains("struct Shown"), "{bundle}");
    assert!(!bundle.contains("fn next_line"), "{bundle}");
}

pub fn linked_to(url: &str, source: &str) -> Scratch {
    let scratch = Scratch::with_problem(source);
    scratch.configure("package.metadata.judge", &format!("url = '{url}'"));
    scratch
}

#[test]
fn the_link_picks_the_judge_and_a_flag_overrides_it() {
    let scratch = linked_to(
        "https://codeforces.com/contest/1/problem/A",
        &format!("{SUM}// {}", "x".repeat(90_000)),
    );
    scratch.judge("bundle sum").code(1).stderr(has(&["Codeforces takes 65536 (unconfirmed)"]));
    scratch.judge("verify --submission").code(1).stdout(has(&["CE sum", "Codeforces takes"]));
    scratch.judge("verify --submission --judge kattis").success();
}

#[test]
fn libraries_are_packed_before_a_bundle_is_refused() {
    let room = (64 << 10) - stdout(&A_PLUS_B[1]).len();
    let scratch = a_plus_b(&format!("{PLAINLY} // {}", "x".repeat(room + 500)));
    let run = scratch.judge("bundle sum --plain --judge codeforces").success();
    run.stderr(has(&["packed tightly", "passes 1 fixture"]));
}

#[test]
#[ignore = "needs clippy"]
fn a_function_that_is_too_new_is_named_with_both_versions() {
    let scratch = Scratch::with_problem("fn main() {\n    println!(\"{}\", 9u64.isqrt());\n}");
    scratch.configure("package", "rust-version = '1.70'");
    scratch
        .judge("bundle sum")
        .code(1)
        .stderr(has(&["src/main.rs:2: `isqrt()` needs Rust 1.84", "is 1.70"]));
}

#[test]
fn another_order_of_drops_is_a_warning() {
    let scratch = Scratch::with_problem(
        "struct Loud; impl Drop for Loud { fn drop(&mut self) { print!(\"3\") } }
        impl Loud { fn get(&self) -> u8 { 0 } }
        fn tail() -> u8 { let _local = Loud;
            Loud.get() }
        fn main() { tail(); }",
    );
    scratch
        .judge("bundle sum --judge atcoder")
        .success()
        .stderr(has(&["main.rs:4: edition 2024", "another order"]));
}

#[cfg(unix)]
#[test]
#[ignore = "needs Rust 1.70, named in OLD_RUSTC"]
fn the_workspace_s_toolchain_checks_the_bundle() {
    // A stand-in for rustup's proxy, which picks a compiler by the current folder.
    let scratch = Scratch::with_problem("fn main() { println!(\"{}\", 9u64.isqrt()) }");
    let old = std::env::var("OLD_RUSTC").unwrap();
    let picks = format!(
        "[ \"$2\" = sysroot ] && [ -f rust-toolchain.toml ] && exec '{old}' \"$@\"\nexec rustc \"$@\""
    );
    scratch.script("proxy", &picks);
    scratch.write("rust-toolchain.toml", "[toolchain]\nchannel = 'stable'");
    let mut command = scratch.command(JUDGE, "bundle sum");
    check(command.env("RUSTC", scratch.root.join("proxy"))).code(1).stderr(has(&["isqrt"]));
}

#[test]
fn atcoder_s_cfg_is_set_for_the_check() {
    let source = "fn main() { #[cfg(atcoder)] let () = 1; }";
    linked_to("https://atcoder.jp/contests/abc1/tasks/abc1_a", source).judge("bundle sum").code(1);
}
