//! Reads a crate into one text, with its module files and included files in place. Each file has
//! its conditions settled first, since a module that is switched off need not exist.

use crate::input::{Crate, Origin};
use crate::syntax::{Edits, Source};
use crate::{conditions, notes};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

/// No crate nests its files this deep, so a chain of this length is a circle.
const MAX_DEPTH: usize = 64;

/// Adds each source file that it reads to `files`.
pub fn load(krate: &Crate, files: &mut Vec<PathBuf>) -> Result<String> {
    read(krate, &krate.root, folder_of(&krate.root), 0, files)
}

/// The other files that a program's first file brings in, as far as they can be read.
pub fn files_behind(root: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let _ = load(&Crate { root: root.into(), ..Crate::default() }, &mut files);
    files.split_off(1)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// `modules` is the folder that holds the files of this file's modules.
fn read(
    krate: &Crate,
    path: &Path,
    modules: &Path,
    depth: usize,
    files: &mut Vec<PathBuf>,
) -> Result<String> {
    files.push(path.into());
    let mut read = || {
        ensure!(depth < MAX_DEPTH, "it includes itself");
        let text = fs::read_to_string(path)?.replace("\r\n", "\n");
        let mut text = text.trim_start_matches('\u{FEFF}');
        if text.starts_with("#!/") {
            text = text.split_once('\n').unwrap_or_default().1;
        }
        let text = if krate.origin == Origin::Solution { text.into() } else { notes::strip(text)? };
        let text = conditions::settle(krate, &text)?;
        let source = &Source::new(&text)?;
        File { krate, source, path, modules, depth, files, edits: Edits::default() }.flatten()
    };
    read().with_context(|| path.display().to_string())
}

struct File<'a> {
    krate: &'a Crate,
    source: &'a Source<'a>,
    path: &'a Path,
    modules: &'a Path,
    depth: usize,
    files: &'a mut Vec<PathBuf>,
    edits: Edits,
}

impl File<'_> {
    fn flatten(mut self) -> Result<String> {
        let source = self.source;
        let mut token = 0;
        while source.all().contains(&token) {
            let last_handled = if source.declares_module_file(token) {
                self.module(token)?
            } else if source.is_macro_call(token) {
                self.call(token)?
            } else {
                token
            };
            token = last_handled + 1;
        }
        Ok(self.edits.apply(source.text))
    }

    fn read(&mut self, path: &Path, modules: &Path) -> Result<String> {
        read(self.krate, path, modules, self.depth + 1, self.files)
    }

    /// Puts the file of `mod name;` in place, and gives the last token of that declaration.
    fn module(&mut self, keyword: usize) -> Result<usize> {
        let source = self.source;
        let name = |keyword: usize| source.name(keyword + 1);
        let path_of = |keyword| self.module_path(keyword);

        // A `#[path]` counts from the file's own folder, unless an inline module is around it.
        let mut folder = self.modules.to_path_buf();
        let mut base = folder_of(self.path).to_path_buf();
        for open in source.modules(keyword).collect::<Vec<_>>().into_iter().rev() {
            let outer = source.module_keyword(open);
            folder = path_of(outer).map_or(folder.join(name(outer)), |path| base.join(path));
            base = folder.clone();
        }
        let own = folder.join(name(keyword));
        let (path, modules) = match path_of(keyword).map(|path| base.join(path)) {
            Some(path) => (path.clone(), folder_of(&path).into()),
            None if own.with_extension("rs").is_file() => (own.with_extension("rs"), own),
            None => (own.join("mod.rs"), own),
        };
        // A missing file is for another platform, or else the compile check will say so.
        if path.is_file() {
            let body = self.read(&path, &modules)?;
            self.edits.replace(
                source.bytes(keyword + 2, keyword + 2),
                format!(" {{\n{}\n}}", body.trim()),
            );
            if let Some(hash) = source.attribute(keyword, "path") {
                self.edits.remove(source.text, source.attribute_bytes(hash));
            }
        }
        Ok(keyword + 2)
    }

    /// A module's `path` attribute. One that depends on the platform gives a path that is no file.
    fn module_path(&self, keyword: usize) -> Option<String> {
        let source = self.source;
        source.attributes(keyword).into_iter().find_map(|hash| {
            let attribute = source.attribute_at(hash)?;
            let start = attribute.first_argument;
            match attribute.name {
                "path" => source.string(start),
                "cfg_attr" => {
                    let path =
                        source.siblings(start).find(|&part| source.reads(part, &["path", "="]))?;
                    let holds = source.reads(start, &["all", "(", ")"]);
                    if holds { source.string(path + 2) } else { Some(String::new()) }
                }
                _ => None,
            }
        })
    }

    /// Resolves a call of a macro that looks outside the source text, and gives the last token handled.
    fn call(&mut self, name: usize) -> Result<usize> {
        let source = self.source;
        let mut last = source.end(name + 2);
        let file = match source.at(name) {
            "include" | "include_str" | "include_bytes" => self.constant(name + 3, true),
            _ => None,
        };
        let file = file.map(|file| folder_of(self.path).join(file));
        let contents = |path: &Path| fs::read(path).with_context(|| path.display().to_string());
        let text = match (source.at(name), file) {
            ("env", _) => self.constant(name, false).map(|value| format!("{value:?}")),
            ("include_str", Some(path)) => {
                self.files.push(path.clone());
                Some(format!("{:?}", String::from_utf8(contents(&path)?)?))
            }
            ("include_bytes", Some(path)) => {
                self.files.push(path.clone());
                Some(format!("b\"{}\"", contents(&path)?.escape_ascii()))
            }
            ("include", Some(path)) => {
                let text = self.read(&path, folder_of(&path))?;
                let is_expression = syn::parse_str::<syn::Expr>(&text).is_ok();
                if !is_expression && source.next(last) == ";" {
                    last += 1;
                }
                Some(if is_expression { format!("({text})") } else { text })
            }
            _ => None,
        };
        let Some(text) = text else {
            return Ok(name);
        };
        self.edits.replace(source.bytes(source.start_of_path(name), last), text);
        Ok(last)
    }

    /// The value of a string literal, or of a `concat!` or `env!` that Cargo's data can settle.
    /// The crate's folder may be part of a path to read, but is never written to the bundle.
    fn constant(&self, start: usize, is_path: bool) -> Option<String> {
        let source = self.source;
        let krate = self.krate;
        match source.at(start) {
            "concat" => {
                source.arguments(start + 2).map(|part| self.constant(part, is_path)).collect()
            }
            "env" => match source.string(start + 3)?.as_str() {
                "CARGO_MANIFEST_DIR" if is_path => Some(krate.folder.to_str()?.into()),
                "CARGO_PKG_NAME" => Some(krate.package.clone()),
                "CARGO_PKG_VERSION" => Some(krate.version.clone()),
                _ => None,
            },
            _ => source.string(start),
        }
    }
}
