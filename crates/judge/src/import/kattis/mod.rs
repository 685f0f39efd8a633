//! A Kattis package, in the legacy format and in that of 2023-07 and later.

mod flags;
mod package;
mod validator;

use super::contents::{IS_SCORED, Import, RUNS_TWICE, entries, limit};
use super::yaml;
use anyhow::Result;
use judge_core::text;
use package::Package;
use std::path::Path;
use yaml_rust2::Yaml;

pub const DESCRIPTION: &str = "problem.yaml";
const DOMJUDGE: &str = "domjudge-problem.ini";
/// What the format calls the usual default.
const MEMORY_MB: u32 = 2048;

/// The keys that are applied, and then those that bear on no verdict.
const KNOWN_KEYS: [&str; 20] = [
    "name",
    "type",
    "validation",
    "validator_flags",
    "limits",
    "constants",
    "problem_format_version",
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "keywords",
    "embargo_until",
    "difficulty",
    "oj-lab-metadata",
    "languages",
];
/// The first two are applied. The rest only say how the time limit was chosen.
const KNOWN_LIMITS: [&str; 6] = [
    "time_limit",
    "memory",
    "time_multiplier",
    "time_safety_margin",
    "time_multipliers",
    "time_resolution",
];
const KNOWN_DOMJUDGE_KEYS: [&str; 7] =
    ["timelimit", "name", "probid", "externalid", "short-name", "color", "points"];

pub fn read(folder: &Path) -> Result<Import> {
    let file = folder.join(DESCRIPTION);
    let package = Package::new(folder, &yaml::read(&file)?);
    let description = package.settings(&file)?;
    let limits = &description["limits"];
    let domjudge = domjudge_settings(folder);
    let from_domjudge = |key| domjudge.iter().find(|(own, _)| own == key).map(|(_, it)| it.clone());
    // In the legacy format, the time limit is worked out when the package is installed, and kept here.
    let installed = text::read_tidy(&folder.join(".timelimit")).ok();
    let seconds = yaml::string(&limits["time_limit"]).or(installed).or(from_domjudge("timelimit"));
    let title = title(&description["name"])
        .or(from_domjudge("name"))
        .or_else(|| title_in_statement(folder));
    let mut import = Import {
        title: title.unwrap_or_default(),
        time_limit_ms: seconds
            .and_then(|seconds| limit(1000.0 * seconds.trim().parse::<f64>().ok()?)),
        memory_limit_mb: yaml::number(&limits["memory"]).and_then(limit).or(Some(MEMORY_MB)),
        ..Import::default()
    };

    let mut unapplied = yaml::other_keys(&description, &KNOWN_KEYS);
    unapplied
        .extend(yaml::other_keys(limits, &KNOWN_LIMITS).iter().map(|key| format!("limits.{key}")));
    let languages = yaml::words(&description["languages"]);
    if !languages.is_empty() && !languages.iter().any(|name| name == "rust" || name == "all") {
        unapplied.push("languages, which lacks Rust".into());
    }
    let mut is_custom = false;
    for kind in
        [yaml::words(&description["type"]), yaml::words(&description["validation"])].concat()
    {
        match kind.as_str() {
            "pass-fail" | "default" => {}
            "custom" => is_custom = true,
            "interactive" => import.is_interactive = true,
            "scoring" | "score" => import.notes.push(IS_SCORED.into()),
            "multi-pass" => import.notes.push(RUNS_TWICE.into()),
            "submit-answer" => import.notes.push(
                "this problem asks for answer files, not a program: `verify` cannot judge it"
                    .into(),
            ),
            _ => unapplied.push(format!("the type {kind}")),
        }
    }
    if !entries(&folder.join("include")).is_empty() {
        unapplied.push("the code in include/, which its judge adds to a submission".into());
    }
    if !entries(&folder.join("static_validator")).is_empty() {
        unapplied.push("static_validator/, which judges a submission's source".into());
    }
    import.note_unapplied(DESCRIPTION, unapplied);
    let others = domjudge.iter().filter(|(key, _)| !KNOWN_DOMJUDGE_KEYS.contains(&key.as_str()));
    import.note_unapplied(DOMJUDGE, others.map(|(key, _)| key.clone()));

    let mut flags = yaml::words(&description["validator_flags"]);
    flags.extend(flags::of_the_data(&package, &mut import)?);
    let current = folder.join("output_validator");
    let older = folder.join("output_validators");
    let has_older = !entries(&older).is_empty();
    // A legacy package has to ask for its validator. In a later one it is enough to have one.
    let version = yaml::string(&description["problem_format_version"]);
    let is_legacy = version.is_none_or(|version| version.starts_with("legacy"));
    let home = if !entries(&current).is_empty() {
        Some(&current)
    } else if is_custom || import.is_interactive || has_older && !is_legacy {
        Some(&older)
    } else {
        None
    };
    match home {
        Some(home) => validator::bring(&package, &mut import, home, flags)?,
        None => flags::apply(&mut import, &flags)?,
    }
    if has_older && home != Some(&older) {
        let why = match home {
            Some(_) => "the package also has output_validator/",
            None => "problem.yaml does not say `validation: custom`",
        };
        import.notes.push(format!("output_validators/ is left out, since {why}"));
    }
    Ok(import)
}

/// The name may be given for each language.
fn title(name: &Yaml) -> Option<String> {
    let any_language = || name.as_hash()?.values().find_map(yaml::string);
    yaml::string(name).or(yaml::string(&name["en"])).or_else(any_language)
}

fn title_in_statement(package: &Path) -> Option<String> {
    let mut files =
        ["statement", "problem_statement"].map(|it| entries(&package.join(it))).concat();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "tex"));
    files.sort_by_key(|file| !file.ends_with("problem.en.tex"));
    files.iter().find_map(|file| {
        let statement = text::read_tidy(file).ok()?;
        let line = statement.split_once("\\problemname{")?.1.lines().next()?;
        Some(line.rsplit_once('}')?.0.trim().to_string()).filter(|title| !title.is_empty())
    })
}

/// The lines `key = 'value'` of DOMjudge's own file.
fn domjudge_settings(package: &Path) -> Vec<(String, String)> {
    let text = text::read_tidy(&package.join(DOMJUDGE)).unwrap_or_default();
    let lines = text.lines().filter(|line| !line.starts_with([';', '#']));
    let bare = |word: &str| word.trim().trim_matches(['\'', '"']).to_string();
    lines
        .filter_map(|line| line.split_once('='))
        .map(|(key, value)| (bare(key), bare(value)))
        .collect()
}
