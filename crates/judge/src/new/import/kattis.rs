//! A Kattis package's `problem.yaml`, in the legacy format and in that of 2023-07 and later.

use super::contents::{IS_SCORED, Import, PROGRAMS, RUNS_TWICE, entries, limit};
use super::yaml;
use anyhow::{Context, Result};
use itertools::Itertools;
use judge_core::problem::is_source;
use judge_core::text;
use std::path::{Path, PathBuf};

pub const DESCRIPTION: &str = "problem.yaml";
/// What the format calls the usual default.
const MEMORY_MB: u32 = 2048;

pub fn read(package: &Path) -> Result<Import> {
    let description = yaml::read(&package.join(DESCRIPTION))?;
    let (name, limits) = (&description["name"], &description["limits"]);
    let any_language = || name.as_hash()?.values().find_map(yaml::string);
    // In the legacy format, the time limit is worked out when the package is installed, and kept here.
    let kept = || text::decode(&text::read(&package.join(".timelimit")).ok()?).trim().parse().ok();
    let mut import = Import {
        title: yaml::string(name)
            .or(yaml::string(&name["en"]))
            .or_else(any_language)
            .unwrap_or_default(),
        time_limit_ms: yaml::number(&limits["time_limit"])
            .or_else(kept)
            .and_then(|seconds: f64| limit(1000.0 * seconds)),
        memory_limit_mb: yaml::number(&limits["memory"]).and_then(limit).or(Some(MEMORY_MB)),
        ..Import::default()
    };
    let kinds =
        [yaml::words(&description["type"]), yaml::words(&description["validation"])].concat();
    for (kind, note) in [
        ("scoring", IS_SCORED),
        ("multi-pass", RUNS_TWICE),
        (
            "submit-answer",
            "this problem asks for answer files, not a program: `verify` cannot judge it",
        ),
    ] {
        import.notes.extend(kinds.iter().any(|own| own == kind).then(|| note.into()));
    }
    import.is_interactive = kinds.iter().any(|kind| kind == "interactive");

    let flags =
        [yaml::words(&description["validator_flags"]), flags_of_the_data(package)?].concat();
    let (current, legacy) = (package.join("output_validator"), package.join("output_validators"));
    let is_custom = kinds.iter().any(|kind| kind == "custom") || import.is_interactive;
    match Some(current).filter(|folder| folder.is_dir()).or(is_custom.then_some(legacy)) {
        Some(folder) => validator(&mut import, &folder, flags),
        None => comparison(&mut import, &flags)?,
    }
    Ok(import)
}

/// The flags that the settings of all cases, or else of the secret ones, give the validator.
fn flags_of_the_data(package: &Path) -> Result<Vec<String>> {
    let files =
        ["data/secret", "data"].into_iter().cartesian_product(["test_group.yaml", "testdata.yaml"]);
    for file in
        files.map(|(folder, name)| package.join(folder).join(name)).filter(|file| file.is_file())
    {
        let settings = yaml::read(&file)?;
        let flags = ["output_validator_args", "output_validator_flags"]
            .map(|key| yaml::words(&settings[key]))
            .concat();
        if !flags.is_empty() {
            return Ok(flags);
        }
    }
    Ok(Vec::new())
}

/// The format's own validator compares tokens, and ignores letter case.
fn comparison(import: &mut Import, flags: &[String]) -> Result<()> {
    let has = |flag: &str| flags.iter().any(|own| own == flag);
    import.set("compare", if has("space_change_sensitive") { "lines" } else { "tokens" });
    import.set("ignore-case", !has("case_sensitive"));
    let tolerances = flags.iter().tuple_windows().filter(|(flag, _)| flag.ends_with("_tolerance"));
    let tolerances = tolerances.map(|(flag, value)| {
        let usable = value.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
        usable.with_context(|| format!("{flag} is {value:?}, which is no tolerance"))
    });
    if let Some(least) = tolerances.process_results(|all| all.reduce(f64::min))? {
        import.set("tolerance", least);
        if has("float_absolute_tolerance") != has("float_relative_tolerance")
            && !has("float_tolerance")
        {
            import.notes.push("its judge allows only an absolute or only a relative error, and `tolerance` allows either".into());
        }
    }
    Ok(())
}

/// A program is one file, or a folder of them.
fn validator(import: &mut Import, folder: &Path, flags: Vec<String>) {
    let role = if import.is_interactive { "interactor" } else { "checker" };
    let mut files = entries(folder);
    while let [only] = &files[..]
        && only.is_dir()
    {
        files = entries(only);
    }
    let sources = files.iter().filter(|file| is_source(file)).collect_vec();
    let is_main = |file: &&&PathBuf| {
        file.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__")
    };
    let is_python = |file: &&PathBuf| file.extension().is_some_and(|ending| ending == "py");
    let main = match sources[..] {
        [only] => Some(only),
        _ => sources.iter().find(is_main).filter(|_| sources.iter().all(is_python)).copied(),
    };
    import.set("protocol", "kattis");
    let Some(main) = main else {
        return import.notes.push(format!("its {role} is not one source file in a language that we build: build it, and set `{role}` in its Cargo.toml"));
    };
    import.bring_program(role, main);
    for file in files.iter().filter(|file| file.is_file()) {
        import.bring(file, PROGRAMS);
    }
    if !flags.is_empty() {
        import.set("protocol-args", toml_edit::Array::from_iter(flags));
    }
}
