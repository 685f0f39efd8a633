//! Makes one source file of a solution and its libraries, and proves it by compiling it.
//!
//! [`crates`] asks Cargo what is needed. Each crate is then one text that passes through [`load`],
//! [`prune`], [`edition`] and [`link`], until [`layout`] joins them for [`compile`].

mod cfg;
pub mod clipboard;
pub mod command;
mod compile;
mod crates;
mod edition;
mod heading;
mod judges;
mod layout;
mod link;
mod load;
mod places;
mod prune;
mod syntax;

pub use judges::Judge;

use crate::cargo::Build;
use crate::ui;
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Edition, Package};
use crates::{Crate, Origin, SOLUTION};
use itertools::Itertools;
use syntax::{Source, among};

pub struct Submission {
    pub text: String,
    pub edition: Edition,
    pub binary: compile::Binary,
    pub warnings: Vec<String>,
}

/// The outer error is one of the set-up. The inner one says why this solution cannot be submitted.
pub fn make(
    workspace: &Workspace,
    package: &Package,
    judge: Judge,
) -> Result<Result<Submission, String>> {
    crate::cargo::pin_rustc(workspace)?;
    let (build, binary) = Build::solution(workspace, package)?;
    if let Err(messages) = binary {
        return Ok(Err(messages));
    }
    let _spinner = ui::spinner("bundling");
    let crates = crates::find(workspace, package, &build, judge)?;
    Ok(bundle(&crates, judge).map_err(|refusal| format!("{refusal:#}")))
}

fn bundle(crates: &[Crate], judge: Judge) -> Result<Submission> {
    let edition = judge.edition(crates[SOLUTION].artifact.target.edition);
    let (texts, editions): (Vec<_>, Vec<_>) =
        crates.iter().map(|krate| read(crates, krate)).process_results(|read| read.unzip())?;
    let lay_out = |keep_all| {
        let mut texts = prune::prune(crates, &texts, keep_all)?;
        for (index, krate) in crates.iter().enumerate() {
            if let Some(text) = texts[index].take().filter(|_| krate.origin != Origin::Judge) {
                check(krate, &text)
                    .with_context(|| format!("{} cannot be inlined", krate.package.name))?;
                texts[index] =
                    Some(edition::migrate(crates, krate, text, editions[index]..=edition)?);
            }
        }
        layout::assemble(crates, &texts)
    };

    let mut layout = lay_out(false)?;
    let mut warnings = Vec::new();
    let binary = compile::compile(&layout.text, edition, crates).or_else(|error| {
        // Pruning does not expand macros, so odd ones can make it drop too much.
        layout = lay_out(true)?;
        warnings
            .push("the libraries are included whole, as it does not compile with less".to_string());
        let context =
            format!("the bundle does not compile in edition {edition}, as {} needs", judge.name());
        compile::compile(&layout.text, edition, crates).or(Err(error)).context(context)
    })?;

    let (size, limit, unit) = judge.size(&layout.text);
    let shares =
        layout.shares.iter().map(|(name, bytes)| format!("\n{bytes:>9} bytes: {name}")).join("");
    ensure!(
        size <= limit,
        "the bundle has {size} {unit}, and {} takes {limit}{shares}",
        judge.name()
    );
    warnings.extend(judge.warnings(&layout.text));
    Ok(Submission { text: layout.text, edition, binary, warnings })
}

/// A crate's text and its edition. Migrating is cheaper after pruning, but pruning knows neither the
/// paths of 2015 nor the syntax that 2021 did away with.
fn read(crates: &[Crate], krate: &Crate) -> Result<(String, Edition)> {
    let own = krate.artifact.target.edition;
    if krate.origin == Origin::Judge || krate.obstacle().is_some() {
        return Ok((String::new(), own));
    }
    let text = load::load(krate)?;
    if own == Edition::E2015 || own == Edition::E2018 && syn::parse_file(&text).is_err() {
        return Ok((edition::migrate(crates, krate, text, own..=Edition::E2021)?, Edition::E2021));
    }
    Ok((text, own))
}

/// Refuses what would compile here but not on a judge, which has none of our files or variables.
fn check(krate: &Crate, text: &str) -> Result<()> {
    if let Some(obstacle) = krate.obstacle() {
        bail!(obstacle);
    }
    let source = Source::new(text)?;
    let looks_outside = |name| among("env include include_str include_bytes", name);
    if let Some(open) =
        source.all().find(|&open| source.macro_called(open).is_some_and(looks_outside))
    {
        let call = &text[source.bytes(open - 2, source.end(open))];
        ensure!(!call.contains("OUT_DIR"), "its build script generates code: {call}");
        bail!("it needs something of this machine to compile: {call}");
    }
    Ok(())
}
