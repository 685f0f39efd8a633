//! Commands for the user to run, as they work in this workspace and in this system's shell.

use crate::files;
use crate::origin::Origin;
use itertools::Itertools;
use judge_core::problem::Workspace;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::OnceLock;

/// How the tool is called, once the workspace is known.
static TOOL: OnceLock<String> = OnceLock::new();

/// From now on, hints call the tool as this workspace does.
pub fn set_workspace(workspace: &Workspace) {
    TOOL.get_or_init(|| tool_in(workspace.root()));
}

/// `cargo judge` is an alias, which only some workspaces have.
pub fn tool_in(root: &Path) -> String {
    if has_alias(root) { "cargo judge".into() } else { installed_tool() }
}

fn has_alias(root: &Path) -> bool {
    let settings = files::read_toml(&root.join(".cargo/config.toml"));
    settings.is_ok_and(|settings| {
        settings.get("alias").is_some_and(|aliases| aliases.get("judge").is_some())
    })
}

/// Whether the shell would find this very program as `judge`.
pub fn is_on_the_path() -> bool {
    let name = format!("judge{}", env::consts::EXE_SUFFIX);
    let path = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&path).find_map(|folder| folder.join(&name).canonicalize().ok());
    found == env::current_exe().and_then(|own| own.canonicalize()).ok()
}

fn installed_tool() -> String {
    if is_on_the_path() {
        "judge".into()
    } else {
        quote(env::current_exe().unwrap_or_default().as_os_str())
    }
}

/// For the usage line, which comes before any workspace is known.
pub fn tool_for_help() -> &'static str {
    if Origin::clone_that_cargo_runs().is_some() { "cargo judge" } else { "judge" }
}

pub fn tool() -> String {
    let without_workspace =
        || Origin::clone_that_cargo_runs().map_or_else(installed_tool, |_| "cargo judge".into());
    TOOL.get().cloned().unwrap_or_else(without_workspace)
}

/// A call of the tool with these words.
pub fn command(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    line(&tool(), words)
}

/// A line that a shell reads back as `start` and these words.
pub fn line(start: &str, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    format!("{start} {}", words.into_iter().map(|word| quote(word.as_ref())).format(" "))
}

/// Adds `-- PROGRAM ARG...`, if there is a program.
pub fn with_program(command: String, program: &[OsString]) -> String {
    if program.is_empty() { command } else { line(&format!("{command} --"), program) }
}

/// The two commands that bring the tool and a workspace's libraries to the newest version.
pub fn upgrade() -> [String; 2] {
    let install = match Origin::of_this_tool() {
        Origin::Git { url, .. } => line("cargo install --locked --force --git", [&url, "judge"]),
        Origin::Folder(clone) => {
            line("cargo install --locked --force --path", [clone.join("crates").join("judge")])
        }
        Origin::Package => "cargo install --locked --force --git URL judge".into(),
    };
    [install, "cargo update io-util problem-kit".into()]
}

pub fn quote(word: &OsStr) -> String {
    let word = word.to_string_lossy();
    if cfg!(windows) { for_windows(&word) } else { for_posix(&word) }
}

fn for_posix(word: &str) -> String {
    if word.contains(char::is_control) {
        return format!("$'{}'", word.as_bytes().escape_ascii());
    }
    shlex::try_quote(word).unwrap_or_default().into_owned()
}

/// Both cmd and PowerShell read double quotes. PowerShell would still expand a `$` there, so a word
/// with one gets the single quotes that only it reads.
fn for_windows(word: &str) -> String {
    let word = judge_core::text::escape(word);
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./\\:".contains(c)) {
        word
    } else if word.contains(['$', '`', '"']) {
        format!("'{}'", word.replace('\'', "''"))
    } else {
        format!("\"{word}\"")
    }
}

#[test]
fn windows_gets_quotes_that_its_shells_read() {
    let quoted = ["꽃길", r"C:\my work\a.in", "it's $5"].map(for_windows);
    assert_eq!(quoted, ["꽃길", r#""C:\my work\a.in""#, "'it''s $5'"]);
}
