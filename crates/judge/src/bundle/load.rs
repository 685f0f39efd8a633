//! Reads a crate into one text: module files and included files in place, Cargo's conditions
//! settled, tests gone, and for a library its documentation gone too.

use super::cfg::Condition;
use super::crates::{Crate, Origin};
use super::syntax::{Edits, Ends, Kind, Source, among, before};
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::{Path, PathBuf};

pub fn load(krate: &Crate) -> Result<String> {
    let root = krate.artifact.target.src_path.as_std_path();
    read(krate, root, folder_of(root), 0)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// `modules` is the folder that holds the files of this file's modules.
fn read(krate: &Crate, path: &Path, modules: &Path, depth: usize) -> Result<String> {
    let read = || {
        ensure!(depth < 64, "it includes itself");
        let text = fs::read_to_string(path)?.replace("\r\n", "\n");
        let mut text = text.trim_start_matches('\u{FEFF}');
        if text.starts_with("#!/") {
            text = text.split_once('\n').unwrap_or_default().1;
        }
        let source = Source::new(text)?;
        let file = File {
            krate,
            source: &source,
            path,
            modules,
            depth,
            edits: Edits::default(),
            ends: None,
        };
        file.flatten()
    };
    read().with_context(|| path.display().to_string())
}

struct File<'a> {
    krate: &'a Crate,
    source: &'a Source<'a>,
    path: &'a Path,
    modules: &'a Path,
    depth: usize,
    edits: Edits,
    ends: Option<Ends>,
}

impl File<'_> {
    fn flatten(mut self) -> Result<String> {
        let (source, mut index) = (self.source, 0);
        while source.all().contains(&index) {
            // Each arm gives the last token that it has dealt with.
            index = 1 + match source.at(index) {
                "#" => self.attribute(index),
                "mod" if source.at(index + 2) == ";" => self.module(index)?,
                // A macro may be given an attribute without its `#[...]`.
                "cfg" if source.at(index + 1) == "(" && self.in_call(index) => {
                    self.settle(index + 2)
                }
                _ if source.macro_called(index + 2).is_some() => self.call(index)?,
                _ if source.is(index, Kind::DocComment) => self.drop_note(index, index),
                _ => index,
            };
        }
        Ok(self.edits.apply(source.text))
    }

    fn attribute(&mut self, hash: usize) -> usize {
        let source = self.source;
        let inner = source.at(hash + 1) == "!";
        let open = hash + 1 + usize::from(inner);
        let (name, last) = (source.at(open + 1), source.end(open));
        if source.at(open) != "[" || (open..last).any(|index| source.at(index) == "$") {
            return hash;
        }
        let condition = match name {
            "cfg" | "cfg_attr" => Some(Condition::new(self.krate, source, open + 3)),
            "test" => Some(Condition::Known(false)),
            _ => None,
        };
        match (name, &condition) {
            ("cfg" | "test", Some(Condition::Known(false))) => {
                if let Some(end) = self.drop_item(hash, inner) {
                    return end;
                }
            }
            ("cfg", Some(Condition::Known(true))) | ("cfg_attr", Some(Condition::Known(false)))
                if !self.in_call(hash) =>
            {
                self.edits.remove(source.text, source.bytes(hash, last));
                return last;
            }
            _ => {}
        }
        // A library's inner attributes set lints and the like for a crate that it no longer is.
        let idle = among("doc must_use deprecated", name)
            || inner && !among("allow cfg macro_use path", name);
        if idle && self.krate.origin != Origin::Solution {
            return self.drop_note(hash, last);
        }
        if among("cfg cfg_attr", name) { self.settle(open + 3) } else { hash }
    }

    fn in_call(&self, index: usize) -> bool {
        self.source.parents(index).any(|open| self.source.macro_called(open).is_some())
    }

    /// Drops what only readers need from a library, unless a macro may be matching it.
    fn drop_note(&mut self, first: usize, last: usize) -> usize {
        if self.krate.origin != Origin::Solution && !self.in_call(first) {
            self.edits.remove(self.source.text, self.source.bytes(first, last));
        }
        last
    }

    /// Drops the item or statement that has this attribute, if it is one, and gives its last token.
    fn drop_item(&mut self, hash: usize, inner: bool) -> Option<usize> {
        let source = self.source;
        let tokens = if inner {
            source.parents(hash).next().is_none().then(|| source.all())?
        } else {
            let ends = self.ends.get_or_insert_with(|| Ends::new(source));
            ends.item_with(source, hash)?
        };
        self.edits.remove_item(source, tokens.clone());
        Some(tokens.end - 1)
    }

    /// Rewrites the condition that starts at this token, unless a macro fills it in.
    fn settle(&mut self, start: usize) -> usize {
        let source = self.source;
        let last = match source.at(start + 1) {
            "(" => source.end(start + 1),
            "=" => start + 2,
            _ => start,
        };
        if (start..=last).all(|index| source.at(index) != "$") {
            let condition = Condition::new(self.krate, source, start);
            self.edits.replace(source.bytes(start, last), condition.text());
        }
        last
    }

    fn module(&mut self, keyword: usize) -> Result<usize> {
        let source = self.source;
        let name = |keyword: usize| source.name(keyword + 1);
        let path_of = |keyword| self.module_path(keyword);

        // A `#[path]` counts from the file's own folder, unless an inline module is around it.
        let (mut folder, mut base) =
            (self.modules.to_path_buf(), folder_of(self.path).to_path_buf());
        for open in source.modules(keyword).collect::<Vec<_>>().into_iter().rev() {
            folder = path_of(open - 2).map_or(folder.join(name(open - 2)), |path| base.join(path));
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
            let body = read(self.krate, &path, &modules, self.depth + 1)?;
            self.edits.replace(
                source.bytes(keyword + 2, keyword + 2),
                format!(" {{\n{}\n}}", body.trim()),
            );
            if let Some(hash) = source.attribute(keyword, "path") {
                self.edits.remove(source.text, source.bytes(hash, source.end(hash + 1)));
            }
        }
        Ok(keyword + 2)
    }

    /// A module's `path` attribute. One that depends on the platform gives a path that is no file.
    fn module_path(&self, keyword: usize) -> Option<String> {
        let source = self.source;
        source.attributes(keyword).into_iter().find_map(|hash| match source.at(hash + 2) {
            "path" => source.string(hash + 4),
            "cfg_attr" => {
                let path = source.arguments(hash + 3).find(|&part| source.at(part) == "path")?;
                match Condition::new(self.krate, source, hash + 4) {
                    Condition::Known(holds) => source.string(path + 2).filter(|_| holds),
                    Condition::Open(_) => Some(String::new()),
                }
            }
            _ => None,
        })
    }

    /// Resolves a call of a macro that looks outside the source text.
    fn call(&mut self, name: usize) -> Result<usize> {
        let source = self.source;
        let last = source.end(name + 2);
        let file = || Some(folder_of(self.path).join(self.constant(name + 3, true)?));
        let contents = |path: PathBuf| fs::read(&path).with_context(|| path.display().to_string());
        let text = match source.at(name) {
            "cfg" => return Ok(self.settle(name + 3)),
            "env" => self.constant(name, false).map(|value| format!("{value:?}")),
            "include_str" => file()
                .map(contents)
                .transpose()?
                .map(|bytes| format!("{:?}", String::from_utf8_lossy(&bytes))),
            "include_bytes" => file()
                .map(contents)
                .transpose()?
                .map(|bytes| format!("b\"{}\"", bytes.escape_ascii())),
            "include" => file()
                .map(|path| read(self.krate, &path, folder_of(&path), self.depth + 1))
                .transpose()?,
            _ => None,
        };
        let Some(text) = text else {
            return Ok(name);
        };
        let qualified = source.at(before(name, 1)) == "::";
        let first = if qualified {
            name - 2 - usize::from(source.at(before(name, 3)) == "::")
        } else {
            name
        };
        let (text, last) = match source.at(name) {
            "include" if syn::parse_str::<syn::Expr>(&text).is_ok() => (format!("({text})"), last),
            "include" => (text, last + usize::from(source.at(last + 1) == ";")),
            _ => (text, last),
        };
        self.edits.replace(source.bytes(first, last), text);
        Ok(last)
    }

    /// The value of a string literal, or of a `concat!` or `env!` that Cargo's data can settle.
    /// The crate's folder may be part of a path to read, but is never written to the bundle.
    fn constant(&self, start: usize, is_path: bool) -> Option<String> {
        let (source, package) = (self.source, &self.krate.package);
        match source.at(start) {
            "concat" => {
                source.arguments(start + 2).map(|part| self.constant(part, is_path)).collect()
            }
            "env" => match source.string(start + 3)?.as_str() {
                "CARGO_MANIFEST_DIR" if is_path => {
                    Some(package.manifest_path.parent()?.to_string())
                }
                "CARGO_PKG_NAME" => Some(package.name.to_string()),
                "CARGO_PKG_VERSION" => Some(package.version.to_string()),
                _ => None,
            },
            _ => source.string(start),
        }
    }
}
