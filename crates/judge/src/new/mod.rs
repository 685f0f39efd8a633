//! `cargo judge new`: adds a problem, or adds cases or a model to one.

mod change;
mod import;
mod listen;
mod name;
mod template;

use crate::cli::New;
use crate::workspace::{Workspace, crate_name};
use crate::{Status, fixtures, ui};
use anyhow::{Result, ensure};
use change::Change;
use import::Import;
use problem_kit::{cases, text};
use std::path::Path;

pub fn run(workspace: &Workspace, arguments: &New) -> Result<Status> {
    let Some(word) = &arguments.problem else {
        return listen::serve(arguments.port).map(|()| Status::Passed);
    };
    let name = crate_name(word);
    let is_new = workspace.package(&name).is_err();
    let adds = is_new || arguments.model || arguments.from.is_some();
    ensure!(adds, "{name} exists already; --from adds cases to it, and --model a model");
    let import = arguments.from.as_deref().map(Import::from_path).transpose()?;
    add(workspace, &name, &import.unwrap_or_default(), arguments.model)?;
    Ok(Status::Passed)
}

fn add(workspace: &Workspace, name: &str, import: &Import, model: bool) -> Result<()> {
    if let (Some(asked), Some(given)) = (name::boj_number(name), name::boj_number_at(&import.url)) {
        ensure!(asked == given, "this is the page of problem {given}, not of {asked}");
    }
    let existing = workspace.package(name).ok();
    let folder = match existing {
        Some(package) => package.manifest_path.as_std_path().with_file_name(""),
        None => name::place(workspace, name)?,
    };
    let has_model =
        existing.is_some_and(crate::stress::has_model) || folder.join("tests/model").exists();
    ensure!(!(model && has_model), "{name} has a model already");
    let cases_folder = workspace.root().join("fixtures").join(name);
    let (missing, conflicts) = fixtures::missing(&cases_folder, &import.cases)?;

    let mut change = Change::begin()?;
    change.folder(&cases_folder)?;
    let names = (1..).map(|number| format!("sample-{number}"));
    for (case, new_name) in
        missing.iter().zip(names.filter(|name| fixtures::is_free(&cases_folder, name)))
    {
        change.fixture(&cases_folder, &new_name, case)?;
    }
    if existing.is_none() {
        change.tree(workspace.root(), &folder, &template::problem(name, import))?;
    }
    if model {
        change.tree(
            workspace.root(),
            &folder.join("tests/model"),
            &[("main.rs", template::MODEL.into())],
        )?;
        change.append(&folder.join("Cargo.toml"), template::MODEL_TARGET)?;
    }
    if existing.is_none() || model {
        change.refresh(workspace, name)?;
    }
    change.keep();

    let conflicts = conflicts.iter().map(|case| {
        format!("{} has the input of a fixture, with another answer: left out", case.name)
    });
    import.notes.iter().cloned().chain(conflicts).for_each(ui::warning);
    if existing.is_none() {
        ui::print(text::escape(format!("created {}", ui::path(&folder))));
    }
    if !import.cases.is_empty() {
        let (added, offered) = (missing.len(), ui::count(import.cases.len(), "case"));
        ui::print(text::escape(format!(
            "added {added} of {offered} to {}",
            ui::path(&cases_folder)
        )));
    }
    let steps =
        next_steps(name, &folder, &cases_folder, existing.is_none().then_some(import), model)?;
    if !steps.is_empty() {
        ui::print(ui::section("next:", &text::escape_lines(steps.join("\n"))));
    }
    Ok(())
}

/// `created` is what a new problem was made from.
fn next_steps(
    name: &str,
    folder: &Path,
    fixtures: &Path,
    created: Option<&Import>,
    model: bool,
) -> Result<Vec<String>> {
    let (path, mut steps) = (|part| ui::path(&folder.join(part)), Vec::new());
    if let Some(import) = created {
        if import.time_limit_ms.is_none() || import.memory_limit_mb.is_none() {
            steps.push(format!("set the title and limits in {}", path("Cargo.toml")));
        }
        if cases::find(fixtures)?.is_empty() {
            steps.push(format!(
                "put a sample in {}/sample-1.in and sample-1.out",
                ui::path(fixtures)
            ));
        }
        steps.extend([
            format!("solve it in {}", path("src/main.rs")),
            format!("cargo judge verify {name}"),
        ]);
    }
    if model {
        steps.extend([
            format!("fill in {}", path("tests/model/main.rs")),
            format!("cargo judge stress {name}"),
        ]);
    }
    steps.extend(created.map(|_| format!("cargo judge bundle {name} --copy")));
    Ok(steps)
}
