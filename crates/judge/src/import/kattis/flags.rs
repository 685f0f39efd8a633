//! The flags that a package gives its output validator, and what the format's own validator makes of them.

use super::package::Package;
use crate::import::contents::{Import, entries};
use crate::import::yaml;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::path::Path;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const FLAG_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];
/// These are about checking inputs, about scores, or for people. A scored problem has its own note.
const IDLE_KEYS: [&str; 17] = [
    "input_validator_args",
    "input_validator_flags",
    "input_visualizer_args",
    "output_visualizer_args",
    "full_feedback",
    "hint",
    "description",
    "on_reject",
    "grading",
    "grader_flags",
    "accept_score",
    "reject_score",
    "range",
    "scoring",
    "max_score",
    "score_aggregation",
    "require_pass",
];
/// Groups lie no deeper than this, unless links lead round in a circle.
const DEEPEST: usize = 8;

struct Found<'a> {
    package: &'a Package<'a>,
    /// One list for each case.
    flags: Vec<Vec<String>>,
    unapplied: Vec<String>,
}

/// The flags of the cases. Where they differ, those of most cases, with a note.
pub fn of_the_data(package: &Package, import: &mut Import) -> Result<Vec<String>> {
    let data = package.folder.join("data");
    let mut found = Found { package, flags: Vec::new(), unapplied: Vec::new() };
    let of_all = found.of_group(&data, &[])?;
    for group in ["sample", "secret"] {
        found.visit(&data.join(group), &of_all, 0)?;
    }
    import.note_unapplied("the settings under data/", found.unapplied);
    let counts = found.flags.iter().counts();
    let usual = found.flags.iter().max_by_key(|flags| counts[flags]).cloned().unwrap_or(of_all);
    if counts.len() > 1 {
        let others = found.flags.iter().unique().filter(|&flags| *flags != usual);
        import.notes.push(format!(
            "its groups give the validator different flags: every case gets `{}` here, though some have {}",
            usual.join(" "),
            others.map(|flags| format!("`{}`", flags.join(" "))).join(" or ")
        ));
    }
    Ok(usual)
}

impl Found<'_> {
    fn visit(&mut self, folder: &Path, above: &[String], depth: usize) -> Result<()> {
        let of_group = self.of_group(folder, above)?;
        for entry in entries(folder) {
            if entry.is_dir() && entry.extension().is_some_and(|ending| ending == "files") {
                self.unapplied.push("the files in NAME.files/, which a solution may open".into());
            } else if entry.is_dir() && depth < DEEPEST {
                self.visit(&entry, &of_group, depth + 1)?;
            } else if entry.extension().is_some_and(|ending| ending == "in") {
                let own = self.in_file(&entry.with_extension("yaml"))?;
                self.flags.push(own.unwrap_or(of_group.clone()));
            }
        }
        Ok(())
    }

    fn of_group(&mut self, folder: &Path, above: &[String]) -> Result<Vec<String>> {
        for name in GROUP_FILES {
            if let Some(flags) = self.in_file(&folder.join(name))? {
                return Ok(flags);
            }
        }
        Ok(above.to_vec())
    }

    /// `None` if the file is missing, or leaves the flags as they are.
    fn in_file(&mut self, file: &Path) -> Result<Option<Vec<String>>> {
        if !file.is_file() {
            return Ok(None);
        }
        let settings = self.package.settings(file)?;
        self.unapplied.extend(yaml::other_keys(&settings, &[&FLAG_KEYS[..], &IDLE_KEYS].concat()));
        let given = FLAG_KEYS.into_iter().find(|&key| !settings[key].is_badvalue());
        // The legacy format may give them for each validator by name.
        self.unapplied.extend(given.filter(|&key| settings[key].is_hash()).map(String::from));
        Ok(given.map(|key| yaml::words(&settings[key])))
    }
}

/// The format's own validator compares tokens and ignores letter case, unless a flag says otherwise.
pub fn apply(import: &mut Import, flags: &[String]) -> Result<()> {
    let mut compare = "tokens";
    let mut ignores_case = true;
    let mut absolute = None;
    let mut relative = None;
    let mut unapplied = Vec::new();
    let mut words = flags.iter();
    while let Some(flag) = words.next() {
        let mut tolerance = || {
            let value = words.next().map_or("", String::as_str);
            let usable = value.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
            usable.with_context(|| format!("{flag} is {value:?}, which is no tolerance"))
        };
        match flag.as_str() {
            "case_sensitive" => ignores_case = false,
            "space_change_sensitive" => compare = "spacing",
            "float_absolute_tolerance" => absolute = Some(tolerance()?),
            "float_relative_tolerance" => relative = Some(tolerance()?),
            "float_tolerance" => {
                absolute = Some(tolerance()?);
                relative = absolute;
            }
            _ => unapplied.push(flag.clone()),
        }
    }
    import.set("compare", compare);
    import.set("ignore-case", ignores_case);
    let tolerances = if absolute == relative {
        vec![("tolerance", absolute)]
    } else {
        vec![("absolute-tolerance", absolute), ("relative-tolerance", relative)]
    };
    for (key, tolerance) in tolerances {
        if let Some(tolerance) = tolerance {
            import.set(key, tolerance);
        }
    }
    import.note_unapplied("the validator's flags", unapplied);
    Ok(())
}
