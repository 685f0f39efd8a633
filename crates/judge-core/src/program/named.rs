//! Makes a program of what a flag or a setting names.

use super::cargo::{self, Profile};
use super::runnable::{Built, Program};
use super::sources::Sources;
use super::{compile, reading, script};
use crate::problem::{Problem, SOURCE_ENDINGS, Workspace, is_source};
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::Target;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

/// A file or a command, and the folder that it counts from and runs in.
#[derive(Clone)]
pub struct Named {
    words: Vec<OsString>,
    folder: PathBuf,
}

impl Named {
    pub fn in_setting(problem: &Problem, words: &[String]) -> Self {
        Named { words: words.iter().map(OsString::from).collect(), folder: problem.folder.clone() }
    }

    /// A file, from the current folder.
    pub fn file(path: &Path) -> Result<Self> {
        let path = if is_source(path) { path.into() } else { Path::new(".").join(path) };
        Named::command(vec![path.into()])
    }

    /// What stands in for a problem's solution: a source file, which is built, or any other command as
    /// it is. It needs at least one word.
    pub fn solution(
        words: Vec<OsString>,
        workspace: &Workspace,
        problem: &Problem,
    ) -> Result<Built> {
        if is_source(&words[0]) && Path::new(&words[0]).is_file() {
            Named::command(words)?.build(workspace, problem, "solution")
        } else {
            Ok(Built::Program(Program::command(words)))
        }
    }

    fn command(words: Vec<OsString>) -> Result<Self> {
        Ok(Named { words, folder: path::absolute(".")? })
    }

    /// The file that the first word names, unless that is one of the system's programs.
    fn main_file(&self) -> Option<PathBuf> {
        let first = Path::new(&self.words[0]);
        (is_source(first) || first.components().count() > 1).then(|| self.folder.join(first))
    }

    /// The files that it names, as they are now. For `["pypy3", "check.py"]` that is `check.py`.
    pub fn sources(&self) -> Sources {
        let mut sources = Sources::of(self.main_file());
        sources.add(self.files_in_arguments());
        sources
    }

    fn files_in_arguments(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.words[1..].iter().map(|word| self.folder.join(word));
        files.filter(|file| file.is_file()).flat_map(|file| {
            if is_source(&file) { reading::with_modules(&file) } else { vec![file] }
        })
    }

    /// `role` is what the program is for, such as "generator".
    fn title(&self, role: &str) -> String {
        let shown = Program::command(self.words.clone()).name;
        format!("the {role} {}", shown.strip_prefix("./").unwrap_or(&shown))
    }

    /// For a program that has to compile.
    pub fn program(&self, workspace: &Workspace, problem: &Problem, role: &str) -> Result<Program> {
        self.compiled(self.build(workspace, problem, role)?, role)
    }

    /// The program of its build, or else the compiler's messages as an error.
    pub fn compiled(&self, built: Built, role: &str) -> Result<Program> {
        match built {
            Built::Program(program) => Ok(program),
            Built::Errors { messages, .. } => {
                bail!("{}: it does not compile:\n{messages}", self.title(role))
            }
        }
    }

    pub fn build(&self, workspace: &Workspace, problem: &Problem, role: &str) -> Result<Built> {
        let in_arguments = Sources::of(self.files_in_arguments());
        let mut built = match self.main_file() {
            Some(file) => build_file(workspace, problem, &file),
            None => script::refuse_crlf(in_arguments.files())
                .map(|()| Built::Program(Program::binary(&self.words[0]))),
        }
        .with_context(|| self.title(role))?;
        if let Built::Program(program) = &mut built {
            program.name = self.title(role);
            program.words.extend_from_slice(&self.words[1..]);
            program.folder = Some(self.folder.clone());
            program.sources.merge(&in_arguments);
        }
        Ok(built)
    }
}

fn build_file(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<Built> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    let file = &path::absolute(file)?;
    match file.extension().and_then(|ending| ending.to_str()) {
        Some("py" | "js" | "sh") => script::build(file),
        Some("java") => compile::java(workspace, problem, file),
        Some("c" | "cc" | "cpp") => compile::c_family(workspace, problem, file),
        // A binary of the problem's own crate may use its dependencies, so Cargo builds that.
        Some("rs") => match own_binary(problem, file) {
            Some(target) => cargo::binary(workspace, (problem, target), Profile::Release),
            None => compile::rust(workspace, problem, file),
        },
        _ => {
            ensure!(
                script::is_executable(file),
                "it is not executable, nor does its name end in .{}",
                SOURCE_ENDINGS.join(", .")
            );
            Ok(Built::Program(Program::binary(file).made_from(Sources::of([file.into()]))))
        }
    }
}

fn own_binary<'a>(problem: &'a Problem, file: &Path) -> Option<&'a Target> {
    let real = file.canonicalize().ok()?;
    let mut binaries = problem.package.targets.iter().filter(|target| target.is_bin());
    binaries.find(|target| target.src_path.canonicalize().is_ok_and(|own| own == real))
}
