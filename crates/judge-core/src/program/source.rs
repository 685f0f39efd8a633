//! Makes a program of what a flag or a setting names.

use super::cargo::{self, Built, Profile};
use super::compile;
use super::runnable::Program;
use crate::problem::{Problem, SOURCE_ENDINGS, Workspace, is_source};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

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
        Ok(Named { words: vec![path.into()], folder: path::absolute(".")? })
    }
}

/// `role` is what the program is for, such as "generator".
pub fn build(
    workspace: &Workspace,
    problem: &Problem,
    role: &str,
    named: &Named,
) -> Result<Program> {
    let shown = Program::command(named.words.clone()).name;
    let name = format!("the {role} {}", shown.strip_prefix("./").unwrap_or(&shown));
    let first = Path::new(&named.words[0]);
    let mut words = if is_source(first) || first.components().count() > 1 {
        start(workspace, problem, &named.folder.join(first)).with_context(|| name.clone())?
    } else {
        vec![first.into()]
    };
    words.extend_from_slice(&named.words[1..]);
    Ok(Program { name, words, folder: Some(named.folder.clone()), backtrace: false })
}

/// The words that start the program in a file.
fn start(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<Vec<OsString>> {
    ensure!(file.is_file(), "there is no file {}", file.display());
    let file = &path::absolute(file)?;
    if !is_source(file) {
        let endings = SOURCE_ENDINGS.join(", .");
        ensure!(is_executable(file), "it is not executable, nor does its name end in .{endings}");
        return Ok(vec![file.into()]);
    }
    let source = text::read(file)?;
    let first_line = source.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let names_its_interpreter = first_line.starts_with(b"#!/") && !first_line.ends_with(b"\r");
    match file.extension().and_then(|ending| ending.to_str()).unwrap_or_default() {
        "py" | "js" | "sh" if names_its_interpreter && is_executable(file) => Ok(vec![file.into()]),
        "py" => python(file),
        "js" => script("node", "--check", file),
        "sh" if text::decode(first_line).ends_with("/sh") => script("sh", "-n", file),
        "sh" => script("bash", "-n", file),
        "java" => compile::java(workspace, file),
        "rs" => rust(workspace, problem, file),
        _ => Ok(vec![compile::native(workspace, problem, file)?.into()]),
    }
}

fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    return file.extension().is_some_and(|ending| ending == "exe");
}

/// A binary of the problem's own crate may use its dependencies, so Cargo builds that.
fn rust(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<Vec<OsString>> {
    let (package, real) = (&problem.package, file.canonicalize()?);
    let mut binaries = package.targets.iter().filter(|target| target.is_bin());
    let Some(target) = binaries.find(|it| it.src_path.canonicalize().is_ok_and(|it| it == real))
    else {
        return Ok(vec![compile::native(workspace, problem, file)?.into()]);
    };
    match cargo::binaries(workspace, &[(package, target)], Profile::Release)?.remove(0) {
        Built::Program(program) => Ok(program.words),
        Built::Errors(messages) => bail!("it does not compile:\n{messages}"),
    }
}

/// Checks its syntax, and asks for the interpreter itself: the `python3` of a version manager is a
/// script that takes longer to start than most programs run.
fn python(file: &Path) -> Result<Vec<OsString>> {
    let check = "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
                 sys.stdout.buffer.write(sys.executable.encode())";
    let mut python = Command::new(if cfg!(windows) { "python" } else { "python3" });
    let interpreter = compile::call(python.args(["-c", check]).arg(file), "Python 3")?;
    // `-B` keeps the user's folder free of `__pycache__`.
    Ok(vec![text::decode(&interpreter).as_ref().into(), "-B".into(), file.into()])
}

fn script(interpreter: &str, check: &str, file: &Path) -> Result<Vec<OsString>> {
    compile::call(Command::new(interpreter).arg(check).arg(file), interpreter)?;
    Ok(vec![interpreter.into(), file.into()])
}
