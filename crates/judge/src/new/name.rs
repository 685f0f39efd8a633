//! The names of problems.

use crate::workspace::Workspace;
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::path::PathBuf;

/// Cargo, the compiler or Windows has a use for these.
const RESERVED: &str = "build deps examples incremental test std core alloc self super crate main \
    fixtures model con prn aux nul";

pub fn boj_number(name: &str) -> Option<u32> {
    name.strip_prefix("boj")?.parse().ok()
}

/// The number of the BOJ problem at this address.
pub fn boj_number_at(url: &str) -> Option<u32> {
    boj_number(&from_url(url)?)
}

pub fn boj_url(number: u32) -> String {
    format!("https://acmicpc.net/problem/{number}")
}

/// The folder for a new crate, if this can be its name.
pub fn place(workspace: &Workspace, name: &str) -> Result<PathBuf> {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || "-_".contains(c);
    ensure!(
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(allowed)
            && name.len() <= 64,
        "{name:?} cannot name a problem: use a number, or up to 64 of a-z, 0-9, - and _, starting with a letter"
    );
    ensure!(!RESERVED.split(' ').contains(&name), "{name:?} is a reserved name");
    let lock = std::fs::read_to_string(workspace.root().join("Cargo.lock")).unwrap_or_default();
    // A deleted problem may linger in the lock file, but only a dependency has a source there.
    let locked = lock
        .split("[[package]]")
        .filter(|entry| entry.contains("source = "))
        .filter_map(|entry| entry.split('"').nth(1));
    let mut taken =
        locked.chain(workspace.metadata.packages.iter().map(|package| package.name.as_str()));
    if let Some(other) = taken.find(|other| other.replace('_', "-") == name.replace('_', "-")) {
        anyhow::bail!("the workspace has a crate named {other} already");
    }
    let folder = workspace.root().join("crates").join(name);
    ensure!(folder.symlink_metadata().is_err(), "{} exists already", folder.display());
    Ok(folder)
}

/// The name for the problem at this address.
pub fn from_url(url: &str) -> Option<String> {
    let address = url.split_once("://")?.1.split('#').next()?.to_lowercase();
    let (path, query) = address.split_once('?').unwrap_or((&address, ""));
    let parts = path.split('/').filter(|part| !part.is_empty()).collect_vec();
    let (host, path) = parts.split_first()?;
    let site = host.rsplit('.').find(|label| label.len() > 3).or(host.split('.').next())?;
    let name = match (site, path) {
        ("acmicpc", ["problem", number]) => format!("boj{}", number.parse::<u32>().ok()?),
        ("atcoder", [.., "tasks", task]) => task.to_string(),
        (
            "codeforces",
            ["problemset", "problem", contest, index] | [.., contest, "problem", index],
        ) => format!("cf{contest}-{index}"),
        ("kattis" | "dmoj", [.., problem]) => format!("{site}-{problem}"),
        _ => {
            let telling = path
                .iter()
                .filter(|part| !["problem", "problems", "problemset", "task"].contains(part));
            format!("{site}-{}-{query}", telling.format("-"))
        }
    };
    let name =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).join("-");
    // What tells problems apart comes last in an address.
    let name = &name[name.len().saturating_sub(62)..];
    Some(if name.starts_with(char::is_alphabetic) { name.into() } else { format!("p{name}") })
}

#[test]
fn addresses_give_names() {
    for (url, name) in [
        ("https://www.acmicpc.net/problem/1000", "boj1000"),
        ("http://acmicpc.net/problem/1000/?x=1#top", "boj1000"),
        ("https://www.acmicpc.net/contest/problem/7/1", "acmicpc-contest-7-1"),
        ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "abc300-a"),
        ("https://codeforces.com/contest/1850/problem/B1", "cf1850-b1"),
        ("https://m1.codeforces.com/problemset/problem/4/A", "cf4-a"),
        ("https://open.kattis.com/problems/hello", "kattis-hello"),
        ("https://dmoj.ca/problem/aplusb", "dmoj-aplusb"),
        ("http://poj.org/problem?id=1000", "poj-id-1000"),
        ("https://51nod.com/../../x", "p51nod-x"),
    ] {
        assert_eq!(from_url(url).as_deref(), Some(name));
    }
    assert_eq!(from_url("no address"), None);
}
