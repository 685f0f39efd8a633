//! What the `stress` command finds in the problems of `crates/bench/problems`, used as a solver
//! would use it: in a workspace made by `init`, with real processes and the real clock.
//!
//! The variable `BENCH_PROBLEMS` chooses problems, with spaces between their names.
//!
//! Each problem has a sample, the right `solution.rs`, a `brute.rs` unless it has a `check`, and a
//! `problem.toml`:
//!
//! | Key | Holds |
//! |---|---|
//! | `task`, `time-limit-ms`, `mistake` | The statement, and what the wrong solution gets wrong. |
//! | `kind` | Whether that shows on `small` inputs or only on `large` ones, or makes it `slow`. |
//! | `wrong` | The `[from, to]` replacements that make the wrong solution of the right one. |
//! | `draft` | Whether the drafted form is `right`, `wrong` but marked as a guess, or wrong and `unmarked`. |
//! | `marked-edits` | Replacements in lines that the draft marks: a guess, or its offer of `summed`. |
//! | `edits` | Replacements elsewhere in the draft, as for a rule that no sample can show. |
//! | `limits` | What stands for each `todo!()` that is left after those. |
//! | `check` | The model's `check` method, if several outputs are right. |

use crate::lab::{Lab, REPOSITORY};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::time::Instant;
use std::{env, fs};
use toml_edit::DocumentMut;

const PROBLEMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/problems");
const KINDS: [&str; 3] = ["small", "large", "slow"];
const DRAFTS: [&str; 3] = ["right", "wrong", "unmarked"];
const SEARCHES: [&str; 2] = ["stress", "stress --max"];

struct Problem {
    name: String,
    kind: String,
    time_limit_ms: i64,
    wrong: Vec<(String, String)>,
    draft: String,
    marked_edits: Vec<(String, String)>,
    edits: Vec<(String, String)>,
    limits: Vec<String>,
    check: Option<String>,
}

struct Finding {
    search: &'static str,
    verdict: String,
    bytes: u64,
}

/// What came of one problem.
#[derive(Default)]
struct Outcome {
    finding: Option<Finding>,
    /// Of the searches on the wrong solution, with their builds.
    seconds: f64,
    false_alarms: Vec<Finding>,
    errors: Vec<String>,
}

pub fn measure(lab: &Lab) -> Result<()> {
    let problems = chosen_problems()?;
    let workspace = Workspace::new(lab)?;
    println!("\nEach command's output is in {}.\n", workspace.logs.display());
    println!(
        "| Problem | Kind | Draft | Only where marked | Found by | Verdict | Bytes | Seconds | Trouble |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let mut outcomes = Vec::new();
    for problem in &problems {
        let outcome = workspace.try_out(problem).with_context(|| problem.name.clone())?;
        print_row(problem, &outcome);
        outcomes.push((problem, outcome));
    }
    print_totals(&outcomes);
    Ok(())
}

fn chosen_problems() -> Result<Vec<Problem>> {
    let names: Vec<String> = match env::var("BENCH_PROBLEMS") {
        Ok(names) => names.split_whitespace().map(String::from).collect(),
        Err(_) => fs::read_dir(PROBLEMS)?
            .map_ok(|entry| entry.file_name().to_string_lossy().into_owned())
            .try_collect()?,
    };
    let load = |name: &String| load(name).with_context(|| format!("in {name}/problem.toml"));
    names.iter().sorted().map(load).collect()
}

fn load(name: &str) -> Result<Problem> {
    let settings: DocumentMut = read(name, "problem.toml")?.parse()?;
    let word = |key: &str, choices: &[&str]| {
        let word = settings.get(key).and_then(|item| item.as_str());
        word.filter(|word| choices.contains(word))
            .with_context(|| format!("`{key}` is not one of {choices:?}"))
    };
    let list = |key: &str| settings.get(key).and_then(|item| item.as_array()).into_iter().flatten();
    let text = |value: &toml_edit::Value| value.as_str().map(String::from);
    let pairs = |key: &str| {
        let pair =
            |value: &toml_edit::Value| value.as_array()?.iter().filter_map(text).collect_tuple();
        list(key).map(pair).collect::<Option<_>>().with_context(|| format!("`{key}` is not pairs"))
    };
    let time_limit_ms = settings.get("time-limit-ms").and_then(|item| item.as_integer());
    Ok(Problem {
        name: name.into(),
        kind: word("kind", &KINDS)?.into(),
        time_limit_ms: time_limit_ms.context("`time-limit-ms` is not a number")?,
        wrong: pairs("wrong")?,
        draft: word("draft", &DRAFTS)?.into(),
        marked_edits: pairs("marked-edits")?,
        edits: pairs("edits")?,
        limits: list("limits").map(text).collect::<Option<_>>().context("a limit is not text")?,
        check: settings.get("check").and_then(|item| item.as_str()).map(String::from),
    })
}

fn read(problem: &str, file: &str) -> Result<String> {
    fs::read_to_string(Path::new(PROBLEMS).join(problem).join(file))
        .with_context(|| format!("cannot read {problem}/{file}"))
}

fn replaced(mut text: String, replacements: &[(String, String)]) -> Result<String> {
    for (from, to) in replacements {
        let count = text.matches(from).count();
        ensure!(count == 1, "{from:?} occurs {count} times, and not once");
        text = text.replace(from, to);
    }
    Ok(text)
}

/// The model that a solver makes of the draft.
fn model(problem: &Problem, draft: &str) -> Result<String> {
    // The draft's comments speak of `todo!()` too.
    let code = draft.lines().filter(|line| !line.trim_start().starts_with("//")).join("\n");
    let mut code = replaced(replaced(code, &problem.marked_edits)?, &problem.edits)?;
    if let Some(check) = &problem.check {
        let start = "impl Model for Input {";
        code = replaced(code, &[(start.into(), format!("{start}\n{check}"))])?;
    }
    let (gaps, limits) = (code.matches("todo!()").count(), problem.limits.len());
    ensure!(gaps == limits, "{} has {limits} limits for {gaps} `todo!()`s", problem.name);
    Ok(code.split("todo!()").interleave(problem.limits.iter().map(String::as_str)).collect())
}

struct Workspace<'a> {
    lab: &'a Lab,
    root: PathBuf,
    /// In the repository's `target`, so that they outlast the lab.
    logs: PathBuf,
}

impl<'a> Workspace<'a> {
    fn new(lab: &'a Lab) -> Result<Self> {
        let logs = Path::new(REPOSITORY).canonicalize()?.join("target/bench-stress");
        fs::create_dir_all(&logs)?;
        lab.shell("cargo build -p judge && target/debug/judge init solver")?;
        Ok(Workspace { lab, root: lab.root().join("solver"), logs })
    }

    /// The line of shell that calls the tool there.
    fn judge(arguments: &str) -> String {
        format!("cd solver && ../target/debug/judge {arguments}")
    }

    /// Makes the problem's crate, with the wrong solution and the model.
    fn set_up(&self, problem: &Problem) -> Result<()> {
        let name = &problem.name;
        let folder = self.root.join("crates").join(name);
        let sample = format!("../crates/bench/problems/{name}/sample-1");
        self.lab.shell(&Self::judge(&format!("new {name}")))?;
        self.lab.shell(&Self::judge(&format!(
            "add {name} --input {sample}.in --answer {sample}.out"
        )))?;
        let path = folder.join("Cargo.toml");
        let mut manifest: DocumentMut = fs::read_to_string(&path)?.parse()?;
        let settings = &mut manifest["package"]["metadata"]["judge"];
        settings["time-limit-ms"] = problem.time_limit_ms.into();
        match problem.check {
            Some(_) => settings["checker"] = "model".into(),
            None => fs::write(folder.join("brute.rs"), read(name, "brute.rs")?)?,
        }
        fs::write(path, manifest.to_string())?;

        // The draft asks the solution which form it reads, and a solver has only the wrong one.
        let wrong = replaced(read(name, "solution.rs")?, &problem.wrong)?;
        fs::write(folder.join("src/main.rs"), wrong)?;
        self.lab.shell(&Self::judge(&format!("new {name} --model")))?;
        let path = folder.join("tests/model/main.rs");
        let draft = fs::read_to_string(&path)?;
        fs::write(self.logs.join(format!("{name}.draft.rs")), &draft)?;
        Ok(fs::write(path, model(problem, &draft)?)?)
    }

    fn try_out(&self, problem: &Problem) -> Result<Outcome> {
        let name = &problem.name;
        self.set_up(problem)?;
        let mut outcome = Outcome::default();
        let mut run = |side: &str, search| {
            self.search(name, side, search).unwrap_or_else(|error| {
                outcome.errors.push(format!("`{search}` on the {side} solution: {error}"));
                None
            })
        };
        let start = Instant::now();
        outcome.finding = SEARCHES.into_iter().find_map(|search| run("wrong", search));
        outcome.seconds = start.elapsed().as_secs_f64();
        let main = self.root.join("crates").join(name).join("src/main.rs");
        fs::write(main, read(name, "solution.rs")?)?;
        outcome.false_alarms =
            SEARCHES.into_iter().filter_map(|search| run("right", search)).collect();
        Ok(outcome)
    }

    /// Runs one search, and puts its report, its stderr and its finding among the logs.
    fn search(&self, name: &str, side: &str, search: &'static str) -> Result<Option<Finding>> {
        let stem = format!("{name}.{side}.{}", search.replace(" --", "-"));
        let log = |ending: &str| self.logs.join(format!("{stem}.{ending}"));
        let status = self
            .lab
            .command(&Self::judge(&format!("{search} {name} --json --seed 1")))
            .stdout(fs::File::create(log("json"))?)
            .stderr(fs::File::create(log("stderr"))?)
            .status()?;
        ensure!(matches!(status.code(), Some(0 | 1)), "{status}");
        let report: Value = serde_json::from_slice(&fs::read(log("json"))?)?;
        ensure!(report["failed_fixture"].is_null(), "the sample fails");
        let found = &report["counterexample"];
        match (found["verdict"].as_str(), found["file"].as_str()) {
            (Some(verdict), Some(file)) => {
                let bytes = fs::copy(self.root.join(file), log("in"))?;
                Ok(Some(Finding { search, verdict: verdict.into(), bytes }))
            }
            _ if status.success() => Ok(None),
            _ => bail!("{status}, with no finding"),
        }
    }
}

fn print_row(problem: &Problem, outcome: &Outcome) {
    let Problem { name, kind, draft, .. } = problem;
    let marked = if problem.edits.is_empty() { "yes" } else { "no" };
    let found = match &outcome.finding {
        Some(Finding { search, verdict, bytes }) => format!("`{search}` | {verdict} | {bytes}"),
        None => "neither | |".into(),
    };
    let alarm = |alarm: &Finding| format!("false {} from `{}`", alarm.verdict, alarm.search);
    let errors = outcome.errors.iter().map(|error| error.lines().join(" "));
    let trouble = outcome.false_alarms.iter().map(alarm).chain(errors).join("; ");
    let seconds = outcome.seconds;
    println!("| {name} | {kind} | {draft} | {marked} | {found} | {seconds:.1} | {trouble} |");
}

fn print_totals(outcomes: &[(&Problem, Outcome)]) {
    println!(
        "\n| Kind | Problems | Right drafts | Wrong and unmarked | Typed only where marked | Found by `stress` | By `--max` | With a false alarm | With an error | Seconds |"
    );
    println!("|---|---|---|---|---|---|---|---|---|---|");
    for kind in KINDS.into_iter().chain(["all"]) {
        let (problems, outcomes): (Vec<&Problem>, Vec<&Outcome>) = outcomes
            .iter()
            .filter(|(problem, _)| kind == "all" || problem.kind == kind)
            .map(|(problem, outcome)| (*problem, outcome))
            .unzip();
        let [right, _, unmarked] =
            DRAFTS.map(|draft| problems.iter().filter(|problem| problem.draft == draft).count());
        let marked = problems.iter().filter(|problem| problem.edits.is_empty()).count();
        let findings = outcomes.iter().filter_map(|outcome| outcome.finding.as_ref());
        let [plain, max] =
            SEARCHES.map(|search| findings.clone().filter(|found| found.search == search).count());
        let alarms = outcomes.iter().filter(|outcome| !outcome.false_alarms.is_empty()).count();
        let errors = outcomes.iter().filter(|outcome| !outcome.errors.is_empty()).count();
        let seconds = outcomes.iter().fold(0.0, |sum, outcome| sum + outcome.seconds);
        let count = problems.len();
        println!(
            "| {kind} | {count} | {right} | {unmarked} | {marked} | {plain} | {max} | {alarms} | {errors} | {seconds:.0} |"
        );
    }
}
