//! `stress`, and the test targets that `new` creates.

use crate::scratch::{SUM, Scratch, check, has, json, judge_here, stdout};

#[test]
#[ignore = "builds a problem's tests"]
fn our_solutions_have_no_counterexample() {
    for problem in ["14620", "17836"] {
        let report =
            json(&judge_here(&format!("stress {problem} --runs 60 --seed 5 --json")).success());
        assert!(
            report[0]["runs"] == 60
                && report[0]["seed"] == 5
                && report[0]["counterexample"].is_null()
        );
        judge_here(&format!("stress {problem} --max --runs 40"))
            .success()
            .stdout(has(&["within the limits"]));
    }
}

#[cfg(unix)]
#[test]
#[ignore = "builds a problem's tests"]
fn any_program_is_shrunk_the_same_way_for_one_seed() {
    let find = || {
        json(
            &judge_here("stress 17836 --seed 9 --json -- echo Fail")
                .code(1)
                .stderr(has(&["seed 9\n"])),
        )
        .remove(0)
    };
    let found = &find()["counterexample"];
    assert!(found["input"].as_str().unwrap().starts_with("3 3 4\n"), "{found}");
    assert_eq!([&found["expected"], &found["actual"], &found["verdict"]], ["4\n", "Fail\n", "WA"]);
    assert_eq!(&find()["counterexample"], found);
    assert_eq!(
        json(&judge_here("stress 14620 --json -- false").code(1))[0]["counterexample"]["verdict"],
        "RE"
    );
}

#[test]
fn a_missing_part_shows_the_shortest_way_to_supply_it() {
    let said = ["sum has nothing to search by", "new sum --model"];
    Scratch::with_problem(SUM).judge("stress sum").code(2).stderr(has(&said));
}

/// A model of a count and a list.
const MODEL: &str = r#"use problem_kit::model::{Model, Strict, Violation};

struct Input(Vec<i64>);

impl Model for Input {
    /// This both checks inputs and generates them.
    fn parse(input: &mut Strict) -> Result<Self, Violation> {
        let count = input.value("N", 1..=1000)?;
        input.end_line()?;
        input.row(count, "a value", -1000..=1000).map(Input)
    }

    /// Slow is fine.
    fn brute_force(&self) -> String {
        self.0.iter().sum::<i64>().to_string()
    }
}

fn main() -> std::process::ExitCode {
    problem_kit::check_model::<Input>(env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME"))))
}
"#;

#[test]
fn a_model_that_has_not_been_filled_in_is_never_searched_by() {
    let scratch = Scratch::with_problem(SUM);
    let model = "crates/sum/tests/model/main.rs";
    scratch.judge("new sum --model").success();
    let line = scratch.read(model).lines().position(|line| line.contains("todo!())")).unwrap() + 1;
    let said = [&format!("main.rs:{line}: put the statement's range"), "// The samples have 2."];
    scratch.judge("stress sum").code(2).stdout("").stderr(has(&said));
    scratch.judge("stress sum --max").code(2).stdout("").stderr(has(&said));
}

#[test]
fn fixtures_that_share_no_form_get_an_outline_and_a_note() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_case("fixtures/sum/odd", "1 2 3 4 5 6 7 8 9 1 2\nx\n\n4 4\n", "3\n");
    scratch.judge("new sum --model").success().stderr(has(&["only an outline, since no form"]));
    assert!(scratch.read("crates/sum/tests/model/main.rs").contains(r#"value("N", todo!())"#));
}

/// The solution takes the greatest value of each range, but in 16 bits.
#[test]
#[ignore = "builds a problem's tests"]
fn from_a_draft_to_a_crash_and_then_to_a_wrong_answer() {
    let scratch = Scratch::with_harness();
    let solution = "crates/peak/src/main.rs";
    let model = "crates/peak/tests/model/main.rs";
    scratch.judge("new peak").success();
    scratch.add_case("fixtures/peak/sample", "4 2\r\n70 80 90 60 \r\n1 3\r\n2 2", "270\n240\n");
    let body = "let (n, q) = input.read()?; let a: Vec<i16> = input.row(n)?;
        for (l, r) in input.row::<(usize, usize)>(q)? {
            output.line(a[l - 1..r].iter().max().unwrap() * 3)?;
        }
        Ok(())";
    scratch.write(solution, format!("fn main() {{ io_util::run(|input, output| {{ {body} }}) }}"));
    scratch.judge("new peak --model").success();
    for limit in ["1..=100", "1..=100", "1..=20_000"] {
        scratch.edit(model, "todo!())", &format!("{limit})"));
    }
    check(&mut scratch.command(env!("CARGO"), "clippy -p peak --test model -- -Dwarnings"))
        .success();
    check(&mut scratch.command("rustfmt", &format!("--check --edition 2021 {model}"))).success();

    let overflow = ["RE peak", "input:\n    1 1\n", "multiply with overflow"];
    let run = scratch.judge("stress peak --seed 1").code(1).stdout(has(&overflow));
    assert_eq!(stdout(&run).matches("it panics at").count(), 1);
    scratch.edit(solution, "* 3", ".wrapping_mul(3)");
    let unchecked = "(seed 1), but answers were not checked (write `brute_force` in";
    scratch.judge("stress peak --seed 1 --runs 50").success().stdout(has(&[unchecked]));

    let brute_force =
        "let peak = |&(l, r): &(usize, usize)| self.a[l - 1..r].iter().max().unwrap() * 3;
        self.queries.iter().map(|query| problem_kit::model::line([peak(query)])).collect()";
    scratch.edit(model, "problem_kit::model::not_written()", brute_force);
    let wrong = ["WA peak", "input:\n    1 1\n", "actual:\n    -"];
    scratch.judge("stress peak --seed 1").code(1).stdout(has(&wrong));
}

/// One story, as each fresh workspace would build the test harness again.
#[test]
#[ignore = "builds a problem's tests"]
fn from_a_new_problem_to_its_counterexample() {
    let scratch = Scratch::with_harness();
    let cargo = |line| check(&mut scratch.command(env!("CARGO"), line));
    let solution = "crates/total/src/main.rs";
    let model = "crates/total/tests/model/main.rs";
    scratch.judge("new total --model").success();
    scratch.write(model, MODEL.replace("a value", "a term"));
    scratch.edit(
        solution,
        "let n: i64 = input.read()?;",
        "let count = input.read()?;\n        let values: Vec<i64> = input.row(count)?;",
    );
    scratch.edit(solution, "line(n)", "line(values.iter().sum::<i64>())");
    cargo("clippy -p total --all-targets -- -Dwarnings").success();
    cargo("test -p total").failure().stdout(has(&["total has no fixtures", "sample-1.in"]));
    scratch.write("fixtures/total/small.in", "2\r\n1 2\r\n");
    cargo("test -p total").failure().stdout(has(&["small.in has no answer file"]));
    scratch.write("fixtures/total/small.out", "3");
    cargo("test -p total").success().stdout(has(&[
        "test small ",
        "limits::small",
        "brute_force::small",
        "test stress",
    ]));

    scratch.edit(solution, "iter()", "iter().filter(|&&value| value != 1000)");
    let found = ["input:\n    1\n    1000\n", "expected:\n    1000\n", "actual:\n    0\n"];
    scratch.judge("stress total --seed 1 --save top").code(1).stdout(has(&found));
    scratch.judge("stress total --save top").code(2).stderr(has(&["exists already"]));
    scratch.judge("stress total --save ../x").code(2).stderr(has(&["cannot name a fixture"]));
    cargo("test -p total --test fixtures").failure().stdout(has(&[
        "top.in",
        "is_answer(top.out)",
        "WA, first",
        "- 1 | 1000\n",
        "+ 1 | 0",
    ]));
    cargo("test -p total --test model").failure().stdout(has(&["WA on this input:\n1\n1000\n"]));

    scratch.add_case("fixtures/total/wrong", "1\n5\n", "6\n");
    scratch.add_case("fixtures/total/too-large", "1\n1001\n", "1001\n");
    scratch.edit(
        model, "/// Slow", r#"const MISTAKES: &[problem_kit::model::Mistake<Self>] = &[("one", |input| input.0.iter().take(2).sum::<i64>().to_string())]; /// Slow"#,
    );
    cargo("test -p total --test model")
        .stdout(has(&["brute force gets WA", "line 2: a term must be from -1000 to 1000"]));
    for stem in ["wrong.in", "wrong.out", "too-large.in", "too-large.out"] {
        std::fs::remove_file(scratch.root.join("fixtures/total").join(stem)).unwrap();
    }
    cargo("test -p total --test model caught")
        .failure()
        .stdout(has(&["no fixture catches this mistake; this one would:\n3\n"]));

    scratch.edit("crates/total/Cargo.toml", "2000", "100");
    scratch.edit(solution, "output.line", "while values.len() > 1 {} output.line");
    scratch.judge("stress total --seed 1").code(1).stdout(has(&["TLE total"]));

    scratch.edit(solution, "while values.len() > 1 {}", "");
    scratch.edit(solution, ".filter(|&&value| value != 1000)", "");
    scratch.edit("crates/total/Cargo.toml", "= 100", "= 2000");
    let sound = scratch.read(model);
    for (old, new, complaint) in [
        ("self.0.iter()", "assert!(self.0.is_empty()); self.0.iter()", "brute force panicked"),
        (
            "self.0.iter()",
            "if !self.0.is_empty() { std::process::abort() } self.0.iter()",
            "brute force failed",
        ),
        (
            "/// This both",
            "fn generate(_: &mut problem_kit::model::Dice) -> String { \"0\".into() } ///",
            "generator broke the limits",
        ),
    ] {
        scratch.write(model, sound.replace(old, new));
        scratch
            .judge("stress total --seed 1")
            .code(2)
            .stdout("")
            .stderr(has(&[complaint, "input:\n"]));
    }
    for (old, new, complaint) in [
        (
            "-1000..=1000",
            "1..=999",
            "fixture top is an input that the model's parser refuses: line 2",
        ),
        ("sum::<i64>().to_string()\n", "count().to_string()", "brute force fails the fixture top"),
    ] {
        scratch.write(model, sound.replace(old, new));
        scratch.judge("stress total").code(2).stdout("").stderr(has(&[complaint]));
    }
}

/// The profile is the one that `init` wrote at b17ecb9. A stand-in for judge-search tells how it is
/// built, by a build script that fails.
#[test]
fn large_inputs_are_drawn_by_optimised_code_in_a_workspace_of_an_earlier_release() {
    let scratch = Scratch::with_problem(SUM);
    let profile = r#"[profile.dev.package]
        "*" = { debug = false, debug-assertions = false }
        io-util = { opt-level = 1 }
        judge-core = { opt-level = 1 }
        problem-kit = { opt-level = 1 }"#;
    let members = "[workspace]\nmembers = ['crates/sum']\nresolver = '3'";
    scratch.write("Cargo.toml", format!("{members}\n{profile}"));
    scratch.add_crate("judge-search", 2021, "");
    scratch.write("crates/judge-search/src/lib.rs", "");
    scratch.write(
        "crates/judge-search/build.rs",
        r#"fn main() { panic!("at level {}", std::env::var("OPT_LEVEL").unwrap()) }"#,
    );
    let manifest = scratch.read("crates/sum/Cargo.toml");
    let stand_in = "[dev-dependencies]\njudge-search.path = '../judge-search'";
    scratch.write("crates/sum/Cargo.toml", manifest + stand_in);
    scratch.write("crates/sum/tests/model.rs", "");

    scratch.judge("stress sum").code(2).stderr(has(&["at level 1"]));
}

/// The next greater element by a scan to the right, and a model with nothing but its limits.
#[test]
#[ignore = "builds a problem's tests"]
fn the_worst_case_of_a_parser() {
    let scratch = Scratch::with_harness();
    let solution = "crates/next/src/main.rs";
    let model = "crates/next/tests/model/main.rs";
    scratch.judge("new next --model").success();
    scratch.write(model, MODEL);
    scratch.write("crates/next/src/bin/half-written.rs", "fn main( {");
    scratch.edit(model, "1..=1000)", "1..=1_000_000)");
    scratch.edit(model, "-1000..=1000", "1..=1_000_000");
    scratch.edit(model, "fn brute_force", "} impl Input { #[allow(unused)] fn unused");
    scratch.edit(model, "/// Slow", "// Slow");
    let body = "let n = input.read()?; let a: Vec<i32> = input.row(n)?;
        output.line((0..n).filter_map(|i| a[i..].iter().find(|&&b| b > a[i])).count())";
    scratch.write(solution, format!("fn main() {{ io_util::run(|input, output| {{ {body} }}) }}"));
    scratch
        .judge("stress next --max --save slow")
        .code(1)
        .stdout(has(&["TLE next on equal values, N = 1000000"]));
    scratch.judge("verify next").code(1).stdout(has(&["TLE next slow.limits"]));

    std::fs::remove_file(scratch.root.join("fixtures/next/slow.limits.in")).unwrap();
    scratch.edit(model, "1..=1_000_000)?", "1..=6_000)?");
    let covered = ["within the limits", "no crash up to N = 6,000, the limit"];
    scratch.judge("stress next --max --runs 6").success().stdout(has(&covered));
    scratch.edit(solution, ".count()", ".count() as i32 + a.iter().sum::<i32>()");
    scratch.judge("stress next --max").code(1).stdout(has(&[
        "RE next",
        "src/main.rs:2:",
        "attempt to add with overflow",
    ]));
}

#[test]
fn the_solution_chooses_a_draft_s_form_until_the_model_is_edited() {
    let scratch = Scratch::with_problem(
        &SUM.replace("terms[0] + terms[1]", "terms[2 * terms[0] as usize + 1]"),
    );
    let model = "crates/sum/tests/model/main.rs";
    std::fs::remove_dir_all(scratch.root.join("fixtures/sum")).unwrap();
    scratch.judge("new sum --model").success().stderr(has(&["only an outline"]));
    scratch.add_case("fixtures/sum/one", "3 2\n1 5\n2 9\n1 4\n", "4\n");
    scratch.add_case("fixtures/sum/large", "x ".repeat(200_000), "4\n");
    scratch.judge("new sum --model").success();
    let draft = scratch.read(model);
    assert!(draft.contains("lines.push((a, b))"), "{draft}");

    scratch.edit(model, "todo!())", "1..=9)");
    scratch.judge("new sum --model").code(2).stderr(has(&["has a model already"]));
    assert!(scratch.read(model).contains("1..=9"));
    std::fs::remove_dir_all(scratch.root.join("crates/sum/tests/model")).unwrap();
    scratch.judge("new sum --model").success();
    assert_eq!(scratch.read(model), draft);
}

/// Any position of a greatest value is right.
#[test]
#[ignore = "builds a model"]
fn a_model_checks_outputs_wherever_they_are_judged() {
    let scratch = Scratch::with_harness();
    let solution = "crates/top/src/main.rs";
    let model = "crates/top/tests/model/main.rs";
    scratch.judge("new top --model").success();
    scratch.add_case("fixtures/top/sample", "3\n9 4 9\n", "1\n");
    scratch.edit("crates/top/Cargo.toml", "time-limit-ms", "checker = 'model'\ntime-limit-ms");
    let check_it = r#"fn check(&self, output: &mut Strict, _: Option<&str>) -> Result<(), Violation> {
            let place: usize = output.value("i", 1..=self.0.len())?;
            output.require(self.0.get(place - 1) == self.0.iter().max(), "it is no greatest")
        }
    }
    impl Input { #[allow(unused)] fn unused"#;
    scratch.write(model, MODEL.replace("/// Slow is fine.\n    fn brute_force", check_it));
    let body = "let n = input.read()?; let a: Vec<i32> = input.row(n)?;
        output.line((0..n).max_by_key(|&i| a[i].abs()).unwrap() + 1)";
    scratch.write(solution, format!("fn main() {{ io_util::run(|input, output| {{ {body} }}) }}"));
    scratch.judge("verify top").success();
    check(&mut scratch.command(env!("CARGO"), "test -p top --test fixtures")).success();

    let rejected = ["WA top", "it is no greatest"];
    scratch.judge("stress top --seed 1 --save found").code(1).stdout(has(&rejected));
    scratch.judge("verify top").code(1).stdout(has(&rejected));
    scratch.judge("bundle top").success().stderr(has(&["WA"]));

    scratch.edit(model, "place - 1)", "self.0[place + 9] as usize)");
    scratch.judge("verify top").code(2).stdout(has(&["JE top", "check panicked"]));
    scratch.judge("stress top").code(2).stdout("").stderr(has(&["check panicked"]));
}
