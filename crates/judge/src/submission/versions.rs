//! Checks a bundle against an older Rust: the judge's, or the one that the crate says it needs.

use super::compiler::{Compiler, diagnostics};
use super::remarks::place;
use anyhow::Result;
use bundler::Bundle;
use itertools::Itertools;
use judge_core::problem::Problem;
use judge_core::program::Toolchain;
use judge_core::run::tool;
use judge_core::text;

pub enum Checked {
    Fine,
    TooNew(String),
    /// With a warning that says why.
    Unchecked(String),
}

/// The oldest version that the bundle has to build with, and whose that is.
fn wanted(problem: &Problem, compiler: &Compiler) -> Option<(u64, String)> {
    let minor = |version: &str| version.split('.').nth(1)?.parse().ok();
    let judge = compiler
        .judge
        .rustc
        .and_then(minor)
        .map(|minor| (minor, format!("{} has", compiler.judge.name)));
    let own = problem
        .package
        .rust_version
        .as_ref()
        .map(|it| (it.minor, "the crate's `rust-version` is".into()));
    judge.into_iter().chain(own).min()
}

pub fn check(problem: &Problem, compiler: &Compiler, bundle: &Bundle) -> Result<Checked> {
    let Some((minor, whose)) = wanted(problem, compiler) else {
        return Ok(Checked::Fine);
    };
    if compiler.toolchain.minor()? <= minor {
        return Ok(Checked::Fine);
    }
    let version = format!("1.{minor}");
    // The crates that are left to the judge were built by our compiler, and no other reads them.
    let is_alone = !compiler.provided().any(|(name, _)| bundle.text.contains(name));
    let errors = match Toolchain::installed(&version) {
        Some(old) if is_alone => {
            let mut rustc = compiler.on_bundle(old.rustc(), &bundle.text)?;
            let output = tool::output(rustc.args(["--emit=metadata", "-Awarnings"]))?;
            if output.status.success() {
                return Ok(Checked::Fine);
            }
            Some(format!(
                "{whose} {version}, which cannot compile it:\n{}",
                text::decode(&output.stderr)
            ))
        }
        _ => None,
    };
    // Only clippy knows in which version a function came.
    let Some(clippy) = compiler.toolchain.clippy() else {
        let unchecked = format!(
            "not checked against Rust {version}: `rustup component add clippy` allows that"
        );
        return Ok(errors.map_or(Checked::Unchecked(unchecked), Checked::TooNew));
    };
    std::fs::write(compiler.folder.join("clippy.toml"), format!("msrv = \"{version}\"\n"))?;
    let mut clippy = compiler.on_bundle(clippy, &bundle.text)?;
    let lints =
        diagnostics(clippy.env("CLIPPY_CONF_DIR", compiler.folder), "clippy::incompatible_msrv")?;
    let too_new = lints.iter().filter_map(|lint| {
        lint.code.as_ref().filter(|code| code.code.ends_with("incompatible_msrv"))?;
        let line = lint.spans.first()?.text.first()?;
        let used = line
            .text
            .chars()
            .take(line.highlight_end - 1)
            .skip(line.highlight_start - 1)
            .collect::<String>();
        let since = lint.message.rsplit('`').nth(1)?;
        Some(format!(
            "{}: `{used}` needs Rust {since}, and {whose} {version}",
            place(bundle, &line.text)
        ))
    });
    let why = too_new.unique().chain(errors).join("\n");
    Ok(if why.is_empty() { Checked::Fine } else { Checked::TooNew(why) })
}
