//! Brings a crate up to the bundle's edition with the compiler's own fixes, as `cargo fix` would.

use crate::input::{Compiler, EditionStep};
use crate::syntax::Edits;
use anyhow::Result;
use cargo_metadata::Edition;
use cargo_metadata::diagnostic::{Applicability, Diagnostic};
use itertools::Itertools;

const EDITIONS: [Edition; 4] = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];
/// Fixes that overlap take a round each. `cargo fix` stops at this number too.
const MAX_FIX_ROUNDS: usize = 4;
/// This lint's fix only keeps a macro from accepting more than before, and rules out older compilers.
const NEEDLESS_LINT: &str = "edition_2024_expr_fragment_specifier";
/// These lints find temporaries that edition 2024 drops sooner.
const DROP_ORDER_LINTS: [&str; 2] = ["tail_expr_drop_order", "if_let_rescope"];

pub struct Migrated {
    pub text: String,
    /// The lines whose temporaries are dropped in another order than under Cargo, and have no fix.
    pub reordered: Vec<String>,
}

/// Errors are ignored here: the check of the whole bundle reports them.
pub fn migrate(
    compiler: &mut dyn Compiler,
    krate: usize,
    mut text: String,
    own: Edition,
    wanted: Edition,
) -> Result<Migrated> {
    let mut lints = Vec::new();
    for (from, to) in
        EDITIONS.into_iter().tuple_windows().filter(|&(from, to)| own <= from && to <= wanted)
    {
        for _ in 0..MAX_FIX_ROUNDS {
            lints = compiler.lints(&EditionStep { krate, text: &text, from, to })?;
            let fixed = fixes(&lints).apply(&text);
            if fixed == text {
                break;
            }
            text = fixed;
        }
    }
    // There are no fixes for the way back, but the same lints show where it matters.
    if own >= Edition::E2024 && wanted < Edition::E2024 {
        let step = EditionStep { krate, text: &text, from: Edition::E2021, to: Edition::E2024 };
        lints = compiler.lints(&step)?;
    }
    let spans = lints
        .iter()
        .filter(|lint| DROP_ORDER_LINTS.contains(&name(lint)))
        .flat_map(|lint| &lint.spans);
    let lines = spans.filter(|span| span.is_primary).filter_map(|span| span.text.first());
    Ok(Migrated {
        text,
        reordered: lines.map(|line| line.text.trim().to_string()).unique().collect(),
    })
}

fn name(lint: &Diagnostic) -> &str {
    lint.code.as_ref().map_or("", |code| &code.code)
}

fn fixes(lints: &[Diagnostic]) -> Edits {
    let wanted = lints.iter().filter(|lint| !["", NEEDLESS_LINT].contains(&name(lint)));
    let mut edits = Edits::default();
    for span in wanted.flat_map(|lint| &lint.children).flat_map(|help| &help.spans).unique() {
        if let (Some(fix), Some(Applicability::MachineApplicable)) =
            (&span.suggested_replacement, &span.suggestion_applicability)
        {
            edits.replace(span.byte_start as usize..span.byte_end as usize, fix);
        }
    }
    edits
}
