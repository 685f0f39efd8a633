//! Checks a bundle against an older Rust: the judge's, or the one that the crate says it needs.

use super::compiler::{Compiler, diagnostics};
use super::remarks::place;
use anyhow::Result;
use bundler::{Bundle, NewerSyntax};
use itertools::Itertools;
use judge_core::problem::Problem;
use judge_core::program::Toolchain;
use judge_core::run::tool;
use judge_core::text;

pub enum Checked {
    Fine,
    TooNew(String),
    /// With a warning that says why.
    Doubtful(String),
}

/// A version that is certain decides. One that is only reported gives a warning.
pub fn check(problem: &Problem, compiler: &Compiler, bundle: &Bundle) -> Result<Checked> {
    let judge = compiler.judge;
    let of_judge = judge.rustc_confirmed.then(|| (judge.rustc, format!("{} has", judge.name)));
    let of_crate = problem.package.rust_version.as_ref();
    let of_crate = of_crate.map(|it| (it.minor, "the crate's `rust-version` is".into()));
    if let Some((minor, whose)) = of_judge.into_iter().chain(of_crate).min() {
        let checked = against(minor, &whose, compiler, bundle)?;
        if minor <= judge.rustc || !matches!(checked, Checked::Fine) {
            return Ok(checked);
        }
    }
    let whose = format!("{}, by an unconfirmed report, has", judge.name);
    Ok(match against(judge.rustc, &whose, compiler, bundle)? {
        Checked::TooNew(why) => Checked::Doubtful(why),
        other => other,
    })
}

fn against(minor: u64, whose: &str, compiler: &Compiler, bundle: &Bundle) -> Result<Checked> {
    if compiler.toolchain.minor()? <= minor {
        return Ok(Checked::Fine);
    }
    let version = format!("1.{minor}");
    // The crates that are left to the judge were built by our compiler, and no other reads them.
    let is_alone = !compiler.provided().any(|(name, _)| bundle.text.contains(name));
    let mut errors = None;
    if let Some(old) = Toolchain::installed(&version).filter(|_| is_alone) {
        let mut rustc = compiler.on_bundle(old.rustc(), &bundle.text)?;
        let output = tool::output(rustc.args(["--emit=metadata", "-Awarnings"]))?;
        if output.status.success() {
            return Ok(Checked::Fine);
        }
        let messages = text::decode(&output.stderr);
        errors = Some(format!("{whose} {version}, which cannot compile it:\n{messages}"));
    }
    let complaint = |line: &str, what: &str, since: &str| {
        format!("{}: {what} needs Rust {since}, and {whose} {version}", place(bundle, line))
    };
    let syntax = bundler::newer_syntax(&bundle.text)?.into_iter().filter(|it| it.since > minor);
    let syntax = syntax
        .map(|NewerSyntax { what, since, line }| complaint(&line, what, &format!("1.{since}")));
    let functions = newer_functions(&version, compiler, bundle)?;
    let named = functions
        .iter()
        .flatten()
        .map(|[line, name, since]| complaint(line, &format!("`{name}`"), since));
    let why = syntax.chain(named).unique().chain(errors).join("\n");
    Ok(match functions {
        _ if !why.is_empty() => Checked::TooNew(why),
        Some(_) => Checked::Fine,
        None => Checked::Doubtful(format!(
            "not checked against Rust {version}: `rustup component add clippy` allows that"
        )),
    })
}

/// The line, the name and the first version of each. Only clippy knows those, so without it this is `None`.
fn newer_functions(
    version: &str,
    compiler: &Compiler,
    bundle: &Bundle,
) -> Result<Option<Vec<[String; 3]>>> {
    let Some(clippy) = compiler.toolchain.clippy() else { return Ok(None) };
    std::fs::write(compiler.folder.join("clippy.toml"), format!("msrv = \"{version}\"\n"))?;
    let mut clippy = compiler.on_bundle(clippy, &bundle.text)?;
    let lints =
        diagnostics(clippy.env("CLIPPY_CONF_DIR", compiler.folder), "clippy::incompatible_msrv")?;
    let too_new = lints.iter().filter_map(|lint| {
        lint.code.as_ref().filter(|code| code.code.ends_with("incompatible_msrv"))?;
        let line = lint.spans.first()?.text.first()?;
        let name = line.text.chars().take(line.highlight_end - 1).skip(line.highlight_start - 1);
        Some([line.text.clone(), name.collect(), lint.message.rsplit('`').nth(1)?.into()])
    });
    Ok(Some(too_new.collect()))
}
