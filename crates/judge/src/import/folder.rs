//! A folder of test files, perhaps with a package's description.
//!
//! `cases::scan` finds the cases, whatever the format. The format's module adds the limits, the settings
//! and the programs.

use super::contents::{Data, Import, Offered};
use super::{kattis, polygon, testcase};
use crate::terminal::ui;
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use judge_core::problem::cases::{self, Answers, Scan};
use std::path::{Path, PathBuf};

/// How many of the files that are passed over are named.
const NAMED: usize = 10;

pub fn read(folder: &Path, answers: Answers) -> Result<Import> {
    let mut scan = cases::scan(folder, answers)?;
    let package = &package(folder, &scan)?;
    let described = if package.join(kattis::DESCRIPTION).is_file() {
        Some(kattis::read(package)?)
    } else if package.join(polygon::DESCRIPTION).is_file() {
        Some(polygon::read(package, &mut scan)?)
    } else if testcase::is_problem(package) {
        Some(testcase::read(package, &mut scan)?)
    } else {
        None
    };
    if described.as_ref().is_some_and(|import| import.is_interactive) {
        scan = cases::scan(folder, Answers::Optional)?;
    }
    let Scan { cases, faults, decoys, others } = scan;
    let faults = faults.into_iter().map(|fault| fault.message).collect_vec();
    if described.is_none() && cases.is_empty() {
        bail!(
            "{}",
            faults.first().map_or("it holds no cases, such as NAME.in and NAME.out", |it| it)
        );
    }

    let decoys = decoys.into_iter().map(|file| format!("{file} is not among the package's cases"));
    let mut passed_over = faults.into_iter().chain(decoys).collect_vec();
    // A package has many files that nobody would take for a case.
    if described.is_none() {
        passed_over.extend(others.iter().map(|file| format!("{file} is not named like a case")));
    }
    let lacks_time_limit = described.as_ref().is_some_and(|import| import.time_limit_ms.is_none());
    let mut import = described.unwrap_or_default();
    if lacks_time_limit && !testcase::is_problem(package) {
        import.notes.push("the package states no time limit: set `time-limit-ms` yourself".into());
    }
    if !passed_over.is_empty() {
        let mut named = passed_over.iter().take(NAMED).join("\n  ");
        if passed_over.len() > NAMED {
            named += &format!("\n  and {} more", passed_over.len() - NAMED);
        }
        import
            .notes
            .push(format!("passed over {}:\n  {named}", ui::count(passed_over.len(), "file")));
    }
    import.cases.extend(cases.into_iter().map(|case| Offered {
        name: case.name,
        input: Data::File(case.input),
        answer: case.answer.map(Data::File),
    }));
    Ok(import)
}

/// The folder of the one package that this holds, or else this folder. A zip often has it one level down.
fn package(folder: &Path, scan: &Scan) -> Result<PathBuf> {
    let descriptions = [kattis::DESCRIPTION, polygon::DESCRIPTION, testcase::DESCRIPTION];
    let files = scan
        .others
        .iter()
        .map(Path::new)
        .filter(|file| descriptions.iter().any(|name| file.ends_with(name)));
    let outermost =
        files.filter_map(Path::parent).unique().min_set_by_key(|package| package.iter().count());
    ensure!(
        outermost.len() <= 1,
        "it holds {} problems: name the folder of one, such as {}",
        outermost.len(),
        outermost[0].display()
    );
    Ok(outermost.first().map_or(folder.into(), |package| folder.join(package)))
}
