//! Brings a crate up to the bundle's edition with the compiler's own fixes, as `cargo fix` would.

use super::compile;
use super::crates::{Crate, Origin};
use super::syntax::Edits;
use crate::cargo;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use itertools::Itertools;
use std::ops::RangeInclusive;

const EDITIONS: [Edition; 4] = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];

/// Its fix only keeps a macro from accepting more than before, and rules out older compilers.
const NEEDLESS: &str = "edition_2024_expr_fragment_specifier";

pub fn migrate(
    crates: &[Crate],
    krate: &Crate,
    mut text: String,
    span: RangeInclusive<Edition>,
) -> Result<String> {
    let steps = EDITIONS.into_iter().tuple_windows();
    for (from, to) in steps.filter(|(from, to)| span.contains(from) && span.contains(to)) {
        // Fixes that overlap take a round each.
        for _ in 0..4 {
            let fixed = fixes(crates, krate, &text, from, to)?.apply(&text);
            if fixed == text {
                break;
            }
            text = fixed;
        }
    }
    Ok(text)
}

/// Errors are ignored here: the check of the whole bundle reports them.
fn fixes(crates: &[Crate], krate: &Crate, text: &str, from: Edition, to: Edition) -> Result<Edits> {
    let dependencies =
        krate.dependencies.iter().map(|(alias, &index)| (alias.clone(), &crates[index]));
    let (_folder, mut rustc) = compile::prepare(text, from, dependencies)?;
    rustc.args(["--emit=metadata", "--error-format=json", "--cap-lints=allow"]);
    rustc.arg(format!("--force-warn=rust-{to}-compatibility"));
    rustc.args((krate.origin != Origin::Solution).then_some("--crate-type=lib"));
    let output = cargo::output(&mut rustc)?;

    let mut edits = Edits::default();
    let diagnostics =
        serde_json::Deserializer::from_slice(&output.stderr).into_iter::<Diagnostic>();
    let lints = diagnostics
        .map_while(Result::ok)
        .filter(|lint| lint.code.as_ref().is_some_and(|code| code.code != NEEDLESS));
    let spans = lints.flat_map(|lint| lint.children).flat_map(|help| help.spans);
    for span in spans.unique().filter(|span| span.file_name == compile::FILE) {
        if let (Some(fix), Some(Applicability::MachineApplicable)) =
            (span.suggested_replacement, span.suggestion_applicability)
        {
            edits.replace(span.byte_start as usize..span.byte_end as usize, fix);
        }
    }
    Ok(edits)
}
