//! `cargo judge list`: a table of the problems.

use crate::status::Status;
use crate::terminal::{hint, ui};
use anyhow::Result;
use cargo_metadata::Package;
use judge_core::problem::{Workspace, cases, folders_in};
use judge_core::text;

pub fn run(workspace: &Workspace) -> Status {
    let heading = ["problem", "title", "time", "memory", "fixtures", "link"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    let mut status = Status::Passed;
    for package in workspace.problems() {
        match row(workspace, package) {
            Ok(row) => rows.push(row),
            Err(error) => {
                ui::error(&error);
                status = Status::Broken;
            }
        }
    }
    ui::print(ui::table(&rows, &[2, 3, 4]));
    for name in folders_in(&workspace.root().join("fixtures")) {
        if workspace.package(&name).is_none() {
            ui::print(text::escape(format!(
                "fixtures/{name} has no crate: `{}` makes one",
                hint::command(["new", &name])
            )));
        }
    }
    let put_away = workspace.archived().len();
    if put_away > 0 {
        ui::print(format!("{} put away in archive/", ui::count(put_away, "problem")));
    }
    status
}

fn row(workspace: &Workspace, package: &Package) -> Result<Vec<String>> {
    let problem = workspace.problem(package)?;
    let settings = &problem.settings;
    Ok(vec![
        problem.name.clone(),
        text::escape(&settings.title),
        format!("{} ms", settings.time_limit_ms),
        format!("{} MB", settings.memory_limit_mb),
        cases::find_if_present(&problem.fixtures, problem.answers())?.len().to_string(),
        text::escape(&settings.url),
    ])
}
