//! The changes to the user's files that a report suggests, each for one press of a key.

use crate::commands::stress::Kept;
use crate::terminal::ui;
use crate::workspace::manifest;
use anyhow::{Context, Result};
use judge_core::grade::Verdict;
use judge_core::grade::batch::Entry;
use judge_core::problem::{Problem, Workspace, store};
use judge_core::text;
use std::fs;
use std::path::Path;

type Change = Box<dyn FnOnce(&Problem) -> Result<()> + Send>;

pub struct Offer {
    pub key: char,
    /// What the screen says after the key.
    pub legend: String,
    pub change: Change,
}

pub fn keep(finding: Kept) -> Offer {
    let change = Box::new(move |problem: &Problem| finding.store(problem, None));
    Offer { key: 'k', legend: "keep it as a fixture".into(), change }
}

/// The strictest tolerance that mends every case which one can mend.
pub fn tolerance(entry: &Entry) -> Option<Offer> {
    let needed = entry.runs.iter().filter_map(|run| run.judgement.accepting_tolerance);
    let value = needed.clone().reduce(f64::max)?;
    let cases = ui::count(needed.count(), "more case");
    let legend = format!("set tolerance = {value:e} to pass {cases}, if the statement allows it");
    let change = Box::new(move |problem: &Problem| {
        manifest::set_tolerance(problem, value)?;
        let manifest = ui::path(problem.package.manifest_path.as_std_path());
        ui::note(format!("set tolerance = {value:e} in {manifest}"));
        Ok(())
    });
    Some(Offer { key: 't', legend, change })
}

/// For the newest case that has no answer, unless it printed too much to be shown.
pub fn unanswered(workspace: &Workspace, entry: &Entry) -> Vec<Offer> {
    let all = entry.cases.iter().zip(&entry.runs);
    let shown =
        all.filter(|(case, run)| entry.problem.is_limits_only(case) && !run.is_output_dropped);
    let newest =
        shown.max_by_key(|(case, _)| case.input.metadata().and_then(|it| it.modified()).ok());
    let Some((case, run)) = newest else { return Vec::new() };
    let name = store::bare(&case.name);

    let mut offers = Vec::new();
    if run.verdict() == Verdict::AC {
        let (case, output) = (case.clone(), run.stdout.clone());
        let change = Box::new(move |it: &Problem| store::answer(&it.fixtures, &case, &output));
        offers.push(Offer { key: 'y', legend: format!("accept the output for {name}"), change });
    }
    let (input, bin) = (case.input.clone(), workspace.own_folder().join("deleted"));
    let change = Box::new(move |problem: &Problem| delete(problem, &input, &bin));
    offers.push(Offer { key: 'd', legend: format!("delete {name}"), change });
    offers
}

/// A key is easily pressed by mistake, so a copy of the input is put in the folder `bin`.
fn delete(problem: &Problem, file: &Path, bin: &Path) -> Result<()> {
    let input = text::read(file)?;
    fs::create_dir_all(bin)?;
    fs::write(bin.join(format!("{}-{:08x}.in", problem.name, text::hash(&input) as u32)), input)?;
    fs::remove_file(file).with_context(|| format!("cannot delete {}", file.display()))
}
