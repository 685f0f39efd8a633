//! Tells the tool which repository it was installed from, for `judge init`.
//!
//! `cargo install --git URL` builds in `CARGO_HOME/git/checkouts/NAME/COMMIT`. The URL is not there, but
//! in the `FETCH_HEAD` of Cargo's own copy of the repository, `CARGO_HOME/git/db/NAME`.

use std::fs;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if let Some((url, commit)) = repository() {
        println!("cargo::rustc-env=JUDGE_GIT_URL={url}");
        println!("cargo::rustc-env=JUDGE_GIT_COMMIT={commit}");
    }
}

fn repository() -> Option<(String, String)> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2)?;
    let checkouts =
        checkout.ancestors().nth(2).filter(|folder| folder.ends_with("git/checkouts"))?;
    let copy = checkouts.with_file_name("db").join(checkout.parent()?.file_name()?);
    // A line is a commit, two tabs, and then the URL or `branch 'main' of URL`.
    let fetched = fs::read_to_string(copy.join("FETCH_HEAD")).ok()?;
    let source = fetched.lines().next()?.rsplit('\t').next()?;
    let url = source.split_once("' of ").map_or(source, |(_, url)| url);
    let url = if url.starts_with('/') { format!("file://{url}") } else { url.into() };
    let head = fs::read_to_string(checkout.join(".git/HEAD")).ok()?;
    let commit = match head.trim().strip_prefix("ref: ") {
        Some(branch) => fs::read_to_string(checkout.join(".git").join(branch)).ok()?,
        None => head,
    };
    Some((url, commit.trim().into()))
}
