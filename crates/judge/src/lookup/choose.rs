//! Works out which workspace, problems and case a user means.

use super::contest::Contest;
use super::names;
use crate::terminal::{hint, ui};
use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::problem::cases::LIMITS_ONLY;
use judge_core::problem::{BOJ, Case, NoWorkspace, Problem, Workspace};
use judge_core::program::files_under;
use std::path::{Path, PathBuf};
use syn::{ImplItem, Item};
use wildmatch::WildMatch;

fn none_yet() -> anyhow::Error {
    anyhow!("this workspace has no problems: `{}` adds one", hint::command(["new", "1000"]))
}

/// The folder that `scripts/verify.sh`, or a user, has named in place of the current one.
pub fn named_folder() -> Option<PathBuf> {
    std::env::var_os("JUDGE_WORKSPACE").map(PathBuf::from)
}

pub fn workspace() -> Result<Workspace> {
    match Workspace::around(&named_folder().unwrap_or(".".into())) {
        Ok(workspace) => {
            hint::set_workspace(&workspace);
            Ok(workspace)
        }
        Err(why @ NoWorkspace::NoManifest(_)) => {
            bail!("{}: `{}` makes one", anyhow::Error::from(why), hint::command(["init", "DIR"]))
        }
        Err(NoWorkspace::Unreadable(error)) => bail!(
            "{}\n\nMend that manifest. If it is a problem's, `{}` also gets it out of the way.",
            format!("{error:#}").trim_end(),
            hint::command(["archive", "PROBLEM"])
        ),
    }
}

/// The problem that is named, or else the one whose folder this is, or else the one edited last.
pub fn problem(workspace: &Workspace, word: Option<&str>) -> Result<Problem> {
    let problem = workspace.problem(match word {
        Some(word) => package(workspace, word)?,
        None => infer(workspace)?,
    })?;
    warn_of_settings(&problem);
    Ok(problem)
}

/// Warns of a setting that is accepted, but is probably a mistake.
pub fn warn_of_settings(problem: &Problem) {
    if problem.settings.checker.is_none() && model_defines_check(problem) {
        let name = &problem.name;
        ui::warning(format!(
            "{name}: its model has `check`, which only `checker = \"model\"` in its Cargo.toml turns on"
        ));
    }
    if let Some(warning) = problem.settings.warning() {
        ui::warning(format!("{}: {warning}", problem.name));
    }
}

/// It goes by the source, since `verify` does not build the model.
fn model_defines_check(problem: &Problem) -> bool {
    let Some(model) = problem.model() else { return false };
    let source = judge_core::text::read_tidy(model.src_path.as_ref()).unwrap_or_default();
    // Parsing costs far more than this search. A draft has these words only in a comment.
    let may_define = |line: &str| line.contains("fn check") && !line.trim_start().starts_with("//");
    let is_check = |item: &ImplItem| matches!(item, ImplItem::Fn(it) if it.sig.ident == "check");
    let defines = |item: &Item| matches!(item, Item::Impl(it) if it.trait_.is_some() && it.items.iter().any(is_check));
    source.lines().any(may_define)
        && syn::parse_file(&source).is_ok_and(|file| file.items.iter().any(defines))
}

/// The problem for a command that names none. A note says which was taken.
pub fn infer(workspace: &Workspace) -> Result<&Package> {
    let edited = |package: &&Package| {
        let files = files_under(&Problem::folder_of(package).join("src"));
        let files = files.chain([package.manifest_path.clone().into()]);
        files.filter_map(|file| file.metadata().ok()?.modified().ok()).max()
    };
    let (package, why) = match here(workspace) {
        Some(package) => (package, "whose folder this is"),
        None => (
            workspace.problems().into_iter().max_by_key(edited).ok_or_else(none_yet)?,
            "which was edited last",
        ),
    };
    ui::note(format!("taking {}, {why}", package.name));
    Ok(package)
}

fn here(workspace: &Workspace) -> Option<&Package> {
    owner(workspace, &std::env::current_dir().ok()?)
}

/// The problem whose crate or fixtures hold this path.
pub fn owner<'a>(workspace: &'a Workspace, path: &Path) -> Option<&'a Package> {
    let holds = |package: &&Package| {
        path.starts_with(Problem::folder_of(package))
            || path.starts_with(Problem::fixtures_of(workspace.root(), &package.name))
    };
    workspace.metadata.packages.iter().filter(|package| Problem::is(package)).find(holds)
}

pub fn package<'a>(workspace: &'a Workspace, word: &str) -> Result<&'a Package> {
    if word == "." {
        return here(workspace)
            .context("`.` names the current folder's problem, and this folder has none");
    }
    let name = names::crate_name(word);
    let found = if names::is_link(word) {
        // The name that a link suggests may be that of a problem with another link.
        let has_no_link_of_its_own = |package: &&Package| {
            let url = names::setting(package, "url");
            !names::is_link(url) || Contest::at(url).is_some()
        };
        let linked = workspace.problems().into_iter().find(|it| names::is_at(it, word));
        linked.or(workspace.package(&name).filter(has_no_link_of_its_own))
    } else {
        workspace.package(word).or(workspace.package(&name))
    };
    found.ok_or_else(|| {
        if workspace.package(&name).is_some() {
            return anyhow!("no problem has the link {word}; {name} has another");
        }
        if workspace.is_archived(&name) {
            return anyhow!(
                "{name} is put away: `{}` brings it back",
                hint::command(["new", &name])
            );
        }
        match nearest(&name, workspace.problems().iter().map(|package| package.name.as_str()))
            .as_str()
        {
            "" => anyhow!("no problem is named {name:?}; this workspace has none yet"),
            nearest => anyhow!("no problem is named {name:?}; the nearest are {nearest}"),
        }
    })
}

/// The problems that these names and patterns mean. An empty list means all.
pub fn packages<'a>(workspace: &'a Workspace, words: &[String]) -> Result<Vec<&'a Package>> {
    if words.is_empty() {
        let all = workspace.problems();
        return if all.is_empty() { Err(none_yet()) } else { Ok(all) };
    }
    let mut chosen = Vec::new();
    for word in words {
        if names::is_link(word) || !word.contains(['*', '?']) {
            chosen.push(package(workspace, word)?);
            continue;
        }
        let matching = workspace
            .problems()
            .into_iter()
            .filter(|package| means(word, &package.name))
            .collect_vec();
        ensure!(!matching.is_empty(), "no problem matches {word:?}");
        chosen.extend(matching);
    }
    Ok(chosen.into_iter().unique_by(|package| &package.id).collect())
}

/// Whether a name, a number, a link or a pattern means the crate of this name.
pub fn means(word: &str, name: &str) -> bool {
    let pattern = WildMatch::new(word);
    names::crate_name(word) == name
        || pattern.matches(name)
        || name.strip_prefix(BOJ.key).is_some_and(|it| pattern.matches(it))
}

pub fn is_named(case: &Case, name: &str) -> bool {
    case.name == name || case.name.strip_suffix(LIMITS_ONLY) == Some(name)
}

pub fn no_such_case<'a>(name: &str, cases: impl Iterator<Item = &'a Case>) -> anyhow::Error {
    anyhow!(
        "no case is named {name:?}; the nearest are {}",
        nearest(name, cases.map(|case| case.name.as_str()))
    )
}

fn nearest<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> String {
    others
        .unique()
        .sorted_by_key(|other| strsim::damerau_levenshtein(other, name))
        .take(3)
        .join(", ")
}
