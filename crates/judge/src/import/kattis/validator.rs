//! A package's own output validator, which becomes the checker or the interactor.

use super::package::Package;
use crate::import::contents::{Data, Import, PROGRAMS, entries};
use crate::terminal::hint;
use anyhow::Result;
use itertools::Itertools;
use judge_core::problem::is_source;
use judge_core::program::files_under;
use judge_core::text;
use std::path::{Path, PathBuf};

/// A validator is one file, or a folder of them. It may lie in a folder of its own within `home`.
pub fn bring(
    package: &Package,
    import: &mut Import,
    home: &Path,
    flags: Vec<String>,
) -> Result<()> {
    let role = if import.is_interactive { "interactor" } else { "checker" };
    let mut folder = home.to_path_buf();
    while let [only] = &entries(&folder)[..]
        && only.is_dir()
    {
        folder = only.clone();
    }
    let files = entries(&folder);
    import.set("protocol", "kattis");
    if !flags.is_empty() {
        import.set("protocol-args", toml_edit::Array::from_iter(flags));
    }
    if files.is_empty() {
        import.notes.push(format!(
            "it asks for a validator of its own, but has none in the package: set `{role}` in its Cargo.toml"
        ));
        return Ok(());
    }

    let has = |name| folder.join(name).is_file();
    let main =
        if has("run") || has("build") { Some(folder.join("run")) } else { main_source(&files) };
    match main.as_ref().and_then(|main| main.file_name()) {
        Some(name) => import.set(role, format!("{PROGRAMS}/{}", name.display())),
        None => import.notes.push(format!(
            "its {role} is not one source file in a language that we build: build it from the crate's {PROGRAMS}/, and set `{role}` in its Cargo.toml"
        )),
    }
    if has("build") {
        import.notes.push(format!(
            "its {role} has a `build` script, and an import runs nothing: read it, and run it once in the crate's {PROGRAMS}/"
        ));
    }
    let mut executables = Vec::new();
    for file in files_under(&folder).sorted() {
        let inner = file.strip_prefix(&folder)?.iter().map(|part| part.to_string_lossy()).join("/");
        let contents = text::read(&file)?;
        if is_executable(&contents) && inner != "run" && inner != "build" {
            executables.push(format!("{PROGRAMS}/{inner}"));
        }
        let data = match String::from_utf8(contents) {
            Ok(source) => Data::Text(package.fill_in(source)),
            Err(_) => Data::File(file),
        };
        import.files.push((format!("{PROGRAMS}/{inner}"), data));
    }
    if has("run") && !executables.is_empty() {
        import.notes.push(format!(
            "an import keeps no file's permissions. If its {role} starts one of these, read it, and then run this in the crate's folder: {}",
            hint::line("chmod +x", executables)
        ));
    }
    Ok(())
}

/// A script or a Linux binary. The content decides, since a zip may not record permissions.
fn is_executable(contents: &[u8]) -> bool {
    contents.starts_with(b"#!") || contents.starts_with(b"\x7FELF")
}

/// The only source file, or the main one of several in Python.
fn main_source(files: &[PathBuf]) -> Option<PathBuf> {
    let sources = files.iter().filter(|file| is_source(file)).collect_vec();
    let is_main = |file: &Path| file.ends_with("main.py") || file.ends_with("__main__.py");
    match sources[..] {
        [only] => Some(only.clone()),
        _ => sources.into_iter().find(|file| is_main(file)).cloned(),
    }
}
