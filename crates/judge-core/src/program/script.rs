//! Programs that an interpreter runs. Each has its syntax checked first.

use super::compile;
use super::reading;
use super::runnable::{Built, Program};
use super::sources::Sources;
use crate::run::{cancel, tool};
use crate::text;
use anyhow::{Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const PYTHONS: [&str; 3] = ["python3", "py", "python"];

/// The words that start a script, or else the complaint about its syntax.
type Start = std::result::Result<Vec<OsString>, String>;

pub fn build(file: &Path) -> Result<Built> {
    let sources = Sources::of(reading::with_modules(file));
    refuse_crlf(sources.files().filter(|&other| other != file))?;
    let source = text::read(file)?;
    let first_line = source.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let names_its_interpreter = first_line.starts_with(b"#!/") && !first_line.ends_with(b"\r");
    let start = match file.extension().and_then(|ending| ending.to_str()) {
        _ if names_its_interpreter && is_executable(file) && !has_crlf_shell(file) => {
            Ok(vec![file.into()])
        }
        Some("py") => python(file)?,
        Some("js") => {
            let checked = compile::call(Command::new("node").arg("--check").arg(file), "Node.js")?;
            checked.map(|_| vec!["node".into(), file.into()])
        }
        _ => shell(file, &source)?,
    };
    Ok(match start {
        Ok(words) => Built::Program(Program::command(words).made_from(sources)),
        Err(messages) => Built::errors(messages, sources),
    })
}

pub fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    return rustix::fs::access(file, rustix::fs::Access::EXEC_OK).is_ok();
    #[cfg(not(unix))]
    return file.extension().is_some_and(|ending| ending == "exe");
}

/// Asks for the interpreter itself: the `python3` of a version manager is a script that takes
/// longer to start than most programs run.
fn python(file: &Path) -> Result<Start> {
    let check = "import sys; sys.stdout.buffer.write(sys.executable.encode()); \
                 compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    for name in PYTHONS {
        let output = tool::output(Command::new(name).args(["-c", check]).arg(file));
        cancel::check()?;
        // Python 2 prints no path, and nor does the `python` that only opens the Microsoft Store.
        let Some(output) = output.ok().filter(|output| !output.stdout.is_empty()) else { continue };
        // `-B` keeps the user's folder free of `__pycache__`.
        let words = vec![text::decode(&output.stdout).as_ref().into(), "-B".into(), file.into()];
        return Ok(if output.status.success() {
            Ok(words)
        } else {
            Err(text::decode(&output.stderr).into())
        });
    }
    bail!("none of {} starts Python 3: install it", PYTHONS.join(", "))
}

/// A shell takes the CR of a CRLF for part of a word. So such a script is given to it as text,
/// mended, with the file as its `$0`.
fn shell(file: &Path, source: &[u8]) -> Result<Start> {
    let mended = text::decode(source).replace("\r\n", "\n");
    let is_posix = mended.lines().next().is_some_and(|line| line.ends_with("/sh"));
    let name = if is_posix { "sh" } else { "bash" };
    let of_git = if cfg!(windows) { shell_of_git(name) } else { None };
    let interpreter = of_git.unwrap_or(name.into());
    let is_marked = !source.starts_with(mended.as_bytes().get(..1).unwrap_or_default());
    let mut arguments: Vec<OsString> = vec![file.into()];
    if has_crlf_shell(file) || is_marked {
        arguments.splice(..0, ["-c".into(), mended.into()]);
    }
    let checked = compile::call(Command::new(&interpreter).arg("-n").args(&arguments), name)?;
    Ok(checked.map(|_| [vec![interpreter.into()], arguments].concat()))
}

/// On Windows a bare `bash` is WSL's, which cannot open our paths. Git has its commands in
/// `Git/mingw64/libexec/git-core`, and its shells in `Git/bin`.
fn shell_of_git(name: &str) -> Option<PathBuf> {
    let said = tool::stdout(Command::new("git").arg("--exec-path")).ok()?;
    let commands = PathBuf::from(text::decode(&said).trim());
    let mut shells = commands.ancestors().map(|folder| folder.join(format!("bin/{name}.exe")));
    shells.find(|shell| shell.is_file())
}

fn has_crlf_shell(file: &Path) -> bool {
    file.extension().is_some_and(|ending| ending == "sh")
        && text::read(file).is_ok_and(|source| text::decode(&source).contains("\r\n"))
}

/// For the shell scripts that we do not start ourselves, and so cannot mend.
pub fn refuse_crlf<'a>(files: impl Iterator<Item = &'a Path>) -> Result<()> {
    for file in files {
        ensure!(
            !has_crlf_shell(file),
            "{} has CRLF line ends, which a shell misreads: save it with LF",
            file.display()
        );
    }
    Ok(())
}
