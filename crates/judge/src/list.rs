//! `cargo judge list`.

use crate::workspace::Workspace;
use crate::{Status, ui};
use anyhow::Result;
use problem_kit::{cases, text};

pub fn run(workspace: &Workspace) -> Status {
    let heading = ["problem", "title", "time", "memory", "fixtures", "link"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    let mut status = Status::Passed;
    for name in workspace.names() {
        match row(workspace, name) {
            Ok(row) => rows.push(row),
            Err(error) => {
                ui::error(&error);
                status = Status::Broken;
            }
        }
    }
    ui::print(ui::table(&rows, &[2, 3, 4]));
    status
}

fn row(workspace: &Workspace, name: &str) -> Result<Vec<String>> {
    let problem = workspace.problem(name)?;
    let settings = &problem.settings;
    Ok(vec![
        name.to_string(),
        text::escape(&settings.title),
        format!("{} ms", settings.time_limit_ms),
        format!("{} MB", settings.memory_limit_mb),
        cases::find_if_present(&problem.fixtures)?.len().to_string(),
        text::escape(&settings.url),
    ])
}
