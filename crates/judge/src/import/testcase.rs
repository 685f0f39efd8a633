//! A problem's folder in testcase.ac's repository, in which a file's name says what it is for.

use super::contents::{Import, NEEDS_CHECKER, PROGRAMS, entries, limit};
use super::yaml;
use crate::lookup::names;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use judge_core::problem::cases::Scan;
use judge_core::problem::is_source;
use judge_core::text;
use std::path::{Path, PathBuf};

pub const DESCRIPTION: &str = "metadata.yaml";
const PROBLEMS: &str = "testcase/boj";
const TESTLIB: &str = "third_party/testlib";
const INPUTS: &str = "inputs";
/// The keys that are applied, and then those that bear on no verdict.
const KNOWN_KEYS: [&str; 8] = [
    "title",
    "externalLink",
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "authors",
    "description",
    "codes",
];

pub fn is_clone(path: &Path) -> bool {
    path.join(PROBLEMS).is_dir()
}

pub fn folder_in_clone(clone: &Path, name: &str) -> Result<PathBuf> {
    let number = names::boj_number(name)
        .context("name a BOJ number, or one problem's folder in the clone")?;
    let folder = clone.join(PROBLEMS).join(number.to_string());
    ensure!(folder.is_dir(), "it has no problem {number}");
    Ok(folder)
}

fn name(file: &Path) -> std::borrow::Cow<'_, str> {
    file.file_name().unwrap_or_default().to_string_lossy()
}

/// The description is optional, so a program such as `correct.cpp` also marks a folder as a problem's.
pub fn is_problem(folder: &Path) -> bool {
    let is_telling = |file: &PathBuf| {
        let is_program =
            ["correct", "generator", "singlegen"].iter().any(|start| name(file).starts_with(start));
        name(file) == DESCRIPTION || is_program && is_source(file)
    };
    entries(folder).iter().any(is_telling)
}

/// An input needs no answer here, so this removes such inputs from the faults of `scan`.
pub fn read(folder: &Path, scan: &mut Scan) -> Result<Import> {
    let mut import = Import::default();
    let mut is_special = false;
    if folder.join(DESCRIPTION).is_file() {
        let metadata = yaml::read(&folder.join(DESCRIPTION))?;
        import.title = yaml::string(&metadata["title"]).unwrap_or_default();
        import.url = yaml::string(&metadata["externalLink"]).unwrap_or_default();
        import.time_limit_ms = yaml::number(&metadata["timeLimitMs"]).and_then(limit);
        import.memory_limit_mb = yaml::number(&metadata["memoryLimitMb"]).and_then(limit);
        is_special = metadata["isSpecialJudge"].as_bool() == Some(true);
        import.note_unapplied(DESCRIPTION, yaml::other_keys(&metadata, &KNOWN_KEYS));
    }
    let files = entries(folder).into_iter().filter(|file| file.is_file()).collect_vec();
    let starting =
        |start: &'static str| files.iter().filter(move |file| name(file).starts_with(start));
    for (role, start) in
        [("checker", "checker."), ("reference", "correct"), ("validator", "validator.")]
    {
        if let Some(file) = starting(start).find_or_first(|file| is_source(file)) {
            import.bring_program(role, file);
        }
    }
    // Its runner trims what a checker reads. Without one it takes a line end for a space, so a
    // reference need not lay out its answer as the statement does.
    if import.has("checker") {
        import.set("protocol", "testcase-ac");
    } else if import.has("reference") {
        import.set("reference-compare", "tokens");
    }
    let generators = starting("generator")
        .filter(|file| is_source(file))
        .map(|file| import.bring(file, PROGRAMS));
    match &generators.collect_vec()[..] {
        [] => {}
        [only] => import.set("generator", only),
        several => import.set("generator", toml_edit::Array::from_iter(several)),
    }
    let is_unanswered = |file: &&PathBuf| {
        let is_input = name(file).starts_with("testcase")
            || name(file).ends_with(".in")
            || name(file).ends_with(".in.txt");
        is_input
            && !is_source(file)
            && scan
                .cases
                .iter()
                .all(|case| case.input != **file && case.answer.as_ref() != Some(file))
    };
    let fixed = files
        .iter()
        .filter(is_unanswered)
        .chain(starting("singlegen").filter(|file| is_source(file)))
        .collect_vec();
    for file in &fixed {
        import.bring(file, INPUTS);
    }
    scan.faults.retain(|fault| !fixed.contains(&&fault.path));
    if !fixed.is_empty() {
        import.set("inputs", INPUTS);
    }
    if is_special && !import.has("checker") {
        import.notes.push(NEEDS_CHECKER.into());
    }
    if !import.files.is_empty() {
        bring_header_and_licences(&mut import, folder)?;
    }
    Ok(import)
}

fn bring_header_and_licences(import: &mut Import, folder: &Path) -> Result<()> {
    let sources =
        import.files.iter().filter(|(path, _)| is_source(path)).map(|(_, data)| data.read());
    let needs_header = sources
        .process_results(|mut all| all.any(|source| text::decode(&source).contains("testlib.h")))?;
    let real = folder.canonicalize()?;
    let clone = real.ancestors().find(|above| is_clone(above) || above.join(TESTLIB).is_dir());
    let mut notices = vec![("LICENSE".to_string(), "LICENSE-testcase-ac")];
    if needs_header {
        let mut places = [real.clone()].into_iter().chain(clone.map(|clone| clone.join(TESTLIB)));
        match places.find_map(|place| Some(place.join("testlib.h")).filter(|header| header.is_file())) {
            Some(header) => _ = import.bring(&header, ""),
            None => import.notes.push(format!("its programs need testlib.h: copy that from the repository's {TESTLIB} into the crate's folder")),
        }
        notices.push((format!("{TESTLIB}/LICENSE"), "LICENSE-testlib"));
    }
    for (notice, name) in notices {
        if let Some(file) = clone.map(|clone| clone.join(notice)).filter(|file| file.is_file()) {
            import.bring_as(&file, format!("{PROGRAMS}/{name}"));
        }
    }
    Ok(())
}
