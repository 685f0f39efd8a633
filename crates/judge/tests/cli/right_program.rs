//! What is verified, stressed and bundled is the solution, built and run as if it were alone.

use crate::scratch::{JUDGE, SUM, Scratch, check, has, json};

const WRONG: &str = "fn main() { println!(\"wrong\") }";
const RIGHT: &str = "fn main() { println!(\"3\") }";

#[test]
fn a_second_binary_is_never_taken_for_the_solution() {
    let scratch = Scratch::with_problem(WRONG);
    scratch.write("crates/sum/src/bin/brute.rs", RIGHT);
    scratch.judge("verify").code(1).stdout(has(&["WA sum one"]));
    scratch.judge("bundle sum").success().stdout(has(&["wrong"]));
    scratch.write("crates/sum/src/main.rs", "fn main( {");
    scratch.judge("verify").code(1).stdout(has(&["CE sum"]));
}

#[test]
fn a_half_written_second_binary_stops_nothing() {
    let scratch = Scratch::with_problem(RIGHT);
    scratch.write("crates/sum/src/bin/brute.rs", "fn main( {");
    scratch.judge("verify").success();
}

#[test]
fn default_run_names_the_solution() {
    let scratch = Scratch::with_problem(WRONG);
    scratch.write("crates/sum/src/bin/fast.rs", RIGHT);
    scratch.configure("package", "default-run = \"fast\"");
    scratch.judge("verify").success();
}

#[test]
fn two_binaries_and_no_main_is_a_broken_set_up() {
    let scratch = Scratch::with_problem(SUM);
    std::fs::remove_file(scratch.root.join("crates/sum/src/main.rs")).unwrap();
    scratch.write("crates/sum/src/bin/a.rs", RIGHT);
    scratch.write("crates/sum/src/bin/b.rs", RIGHT);
    scratch.judge("verify").code(2).stderr(has(&["default-run"]));
}

#[test]
fn one_problem_s_features_do_not_reach_another() {
    let source = "fn main() { println!(\"{}\", tools::VALUE) }";
    let scratch = Scratch::with_problem(source);
    scratch.add_problem("plain", source);
    scratch.add_crate("tools", 2021, "[features]\nntt = []");
    scratch.write(
        "crates/tools/src/lib.rs",
        "pub const VALUE: u8 = 2 + cfg!(feature = \"ntt\") as u8;",
    );
    scratch.configure("dependencies", "tools = { path = \"../tools\", features = [\"ntt\"] }");
    scratch.edit(
        "crates/plain/Cargo.toml",
        "[dependencies]",
        "[dependencies]\ntools.path = \"../tools\"",
    );
    scratch.judge("verify").code(1).stdout(has(&["WA plain one", "AC sum one"]));
}

#[test]
fn binaries_of_one_name_stay_apart() {
    let scratch = Scratch::with_problem(RIGHT);
    scratch.add_problem("other", WRONG);
    for name in ["sum", "other"] {
        let target = "[[bin]]\nname = \"main\"\npath = \"src/main.rs\"\n[dependencies]";
        scratch.edit(&format!("crates/{name}/Cargo.toml"), "[dependencies]", target);
    }
    scratch.judge("verify").code(1).stdout(has(&["WA other one", "AC sum one"]));
}

#[test]
fn a_backtrace_in_the_shell_does_not_turn_a_crash_into_mle() {
    let scratch = Scratch::with_problem("fn main() { vec![0][std::hint::black_box(1)]; }");
    scratch.edit("crates/sum/Cargo.toml", "= 64", "= 8");
    let run = check(scratch.command(JUDGE, "verify --json").env("RUST_BACKTRACE", "1"));
    assert_eq!(json(&run)[0]["verdict"], "RE");
}

#[test]
fn no_variable_of_cargo_s_reaches_the_check_of_a_bundle() {
    let seen = "option_env!(\"CARGO\").or(option_env!(\"CARGO_HOME\")).is_some()";
    let scratch =
        Scratch::with_problem(&format!("fn main() {{ print!(\"{{}}\", 3 + {seen} as u8) }}"));
    scratch.judge("verify --submission").success();
}
