//! The model that `new` writes: a draft from the fixtures, or else an outline.

use crate::import::Import;
use crate::terminal::ui;
use anyhow::Result;
use itertools::Itertools;
use judge_core::grade;
use judge_core::problem::cases::{self, Answers};
use judge_core::problem::{Problem, Workspace};
use judge_core::program::cargo::{self, Profile};
use judge_core::program::{Program, Toolchain};
use judge_core::run::{Ending, Limits, Runner, cancel, tool};
use judge_core::text;
use judge_search::form::{self, Draft, LARGEST_FIXTURE};
use std::fs;
use std::path::Path;
use std::time::Duration;

pub const FILE: &str = "tests/model/main.rs";
const FRAME: &str = include_str!("../../../templates/model.rs.txt");
const OUTLINE: &str = include_str!("../../../templates/parser.rs.txt");
/// The start of a model's last line, which ends with a hash of all before it.
const SEAL: &str = "// Until this file is edited, `new --model` drafts it anew. Draft ";
/// How long the solution may take on one of the small inputs that tell forms apart.
const WITNESS_TIME: Duration = Duration::from_millis(500);

/// Whether a draft would replace nothing that the user has written.
pub fn may_be_drafted(problem: &Problem) -> bool {
    let file = problem.folder.join(FILE);
    let has_another = problem.model().is_some_and(|target| target.src_path.exists());
    is_unedited(&file) || !has_another && file.symlink_metadata().is_err()
}

pub fn is_unedited(file: &Path) -> bool {
    let source = text::read(file).unwrap_or_default();
    text::decode(&source).rsplit_once(SEAL).is_some_and(|(code, hash)| hash.trim() == hash_of(code))
}

/// It stays the same when an editor only formats the code.
fn hash_of(code: &str) -> String {
    let essence = code.replace(|letter: char| letter.is_whitespace() || letter == ',', "");
    format!("{:08x}", text::hash(essence) as u32)
}

/// Goes by the import's cases and by those in the folder `fixtures`. A note says why there is no draft.
pub fn source(
    workspace: &Workspace,
    existing: Option<&Problem>,
    fixtures: &Path,
    import: &mut Import,
) -> Result<String> {
    let inputs = small_inputs(fixtures, import)?;
    let draft = ui::busy("drafting", || draft(workspace, existing, &inputs));
    cancel::check()?;
    let note = match &draft {
        None if inputs.is_empty() => {
            "the draft is only an outline, since there is no fixture to draft it from"
        }
        None => {
            "the draft is only an outline, since no form that a model can state reads every fixture to its end"
        }
        Some(Draft { is_contradicted: true, .. }) => {
            "the solution does not read larger inputs of the drafted form: check every line against the statement"
        }
        Some(_) => "",
    };
    import.notes.extend((!note.is_empty()).then(|| note.to_string()));
    let mut source =
        FRAME.replace("{{parser}}", draft.as_ref().map_or(OUTLINE, |draft| &draft.source));
    if draft.is_some_and(|draft| draft.is_contradicted) {
        let warning =
            "// Every line is a guess: the solution does not read larger inputs of this form.";
        source = source.replacen("\nimpl Model", &format!("\n{warning}\nimpl Model"), 1);
    }
    let edition = existing.map_or("2021", |problem| problem.package.edition.as_str());
    let source = formatted(workspace, edition, &source).unwrap_or(source);
    Ok(format!("{source}\n{SEAL}{}\n", hash_of(&source)))
}

/// The inputs that are small enough to learn from, or else the smallest.
fn small_inputs(fixtures: &Path, import: &Import) -> Result<Vec<String>> {
    let stored = cases::find_if_present(fixtures, Answers::Optional)?;
    let length = |file: &Path| file.metadata().map_or(0, |it| it.len());
    let least = stored.iter().map(|case| length(&case.input)).min();
    let most = least.unwrap_or(0).max(LARGEST_FIXTURE);
    let small = stored.iter().filter(|case| length(&case.input) <= most);
    let mut inputs: Vec<Vec<u8>> = small.map(|case| text::read(&case.input)).try_collect()?;
    for case in &import.cases {
        inputs.push(case.input.read()?.into());
        let most = inputs.iter().map(Vec::len).min().unwrap_or(0).max(LARGEST_FIXTURE as usize);
        inputs.retain(|input| input.len() <= most);
    }
    Ok(inputs.iter().map(|input| text::decode(&text::tidy(input)).into_owned()).collect())
}

/// The solution is a witness if it builds. An interactive one reads something other than the fixtures.
fn draft(workspace: &Workspace, existing: Option<&Problem>, inputs: &[String]) -> Option<Draft> {
    let inputs = inputs.iter().map(String::as_str).collect_vec();
    let problem = existing.filter(|it| it.settings.interactor.is_none() && !inputs.is_empty());
    let built = problem.and_then(|problem| build(workspace, problem).ok()?);
    let Some((problem, solution)) = problem.zip(built) else { return form::draft(&inputs, None) };
    let limits = Limits { cpu: WITNESS_TIME, wall: 2 * WITNESS_TIME, ..grade::limits(problem) };
    let mut runner = Runner::default();
    form::draft(&inputs, Some(&mut |input| output_of(&mut runner, &solution, limits, input)))
}

/// Cargo builds nothing while the manifest names a model that was deleted, so an empty file stands in.
fn build(workspace: &Workspace, problem: &Problem) -> Result<Option<Program>> {
    let file = problem.folder.join(FILE);
    fs::create_dir_all(file.with_file_name(""))?;
    let has_stand_in = fs::File::create_new(&file).is_ok();
    let built = cargo::solution(workspace, problem, Profile::Release);
    if has_stand_in && file.metadata()?.len() == 0 {
        fs::remove_file(file)?;
    }
    Ok(built?.program())
}

fn output_of(
    runner: &mut Runner,
    solution: &Program,
    limits: Limits,
    input: &str,
) -> Option<Vec<u8>> {
    let file = runner.file("input", input.as_bytes()).ok()?;
    let finished = runner.run(solution.launch(limits).input(&file)).ok()?;
    (finished.outcome.ending == Ending::Exit(0)).then_some(finished.stdout)
}

/// In the workspace's own style. Not every toolchain has rustfmt.
fn formatted(workspace: &Workspace, edition: &str, source: &str) -> Result<String> {
    let file =
        tempfile::Builder::new().suffix(".rs").tempfile_in(workspace.root())?.into_temp_path();
    fs::write(&file, source)?;
    tool::stdout(Toolchain::of(workspace)?.rustfmt().args(["--edition", edition]).arg(&file))?;
    Ok(fs::read_to_string(&file)?)
}
