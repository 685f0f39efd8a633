//! The lines above each inlined crate: whose code it is, and on what terms.

use cargo_metadata::Package;
use itertools::Itertools;
use judge_core::text;
use std::fs;

pub fn credits(package: &Package, is_ours: bool) -> Vec<String> {
    if is_ours {
        return Vec::new();
    }
    let licence = package.license.as_deref().unwrap_or("not stated in its manifest");
    let first = format!("Parts of {} {}, licence: {licence}", package.name, package.version);
    let lines = [first].into_iter().chain(copyright(package)).chain(package.repository.clone());
    lines.map(text::escape).collect()
}

/// The copyright lines of a crate's licence files, and its authors.
fn copyright(package: &Package) -> Vec<String> {
    let files = package.manifest_path.parent().and_then(|folder| fs::read_dir(folder).ok());
    let is_licence = |entry: &fs::DirEntry| {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        ["LICEN", "COPY", "NOTICE"].iter().any(|start| name.starts_with(start))
    };
    let paths = files.into_iter().flatten().flatten().filter(is_licence).map(|entry| entry.path());
    let texts = paths.sorted().filter_map(|path| fs::read_to_string(path).ok()).join("\n");
    // Licences also speak of copyright in their terms, and in a template for the notice.
    let is_notice = |line: &&str| {
        let rest = line.strip_prefix("Copyright ").unwrap_or("");
        rest.starts_with(|c: char| !c.is_lowercase()) && !rest.contains("yyyy")
    };
    let mut lines =
        texts.lines().map(str::trim).filter(is_notice).unique().map(String::from).collect_vec();
    let holders = match package.authors.join(", ") {
        none if none.is_empty() => format!("the authors of {}", package.name),
        authors => authors,
    };
    lines.push(format!("{} {holders}", if lines.is_empty() { "Copyright" } else { "By" }));
    lines
}
