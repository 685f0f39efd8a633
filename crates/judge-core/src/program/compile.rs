//! Compiles a source file, and keeps the result until it, or a file that it includes, changes.

use super::toolchain::Toolchain;
use crate::problem::{Problem, Workspace};
use crate::run::{cancel, tool};
use crate::text;
use anyhow::{Context, Result, anyhow, ensure};
use itertools::Itertools;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Where a compiler lists the files that it has read, as a rule for `make`.
const RULE: &str = "read.d";
/// Where we keep a hash of those files.
const STAMP: &str = "stamp";
/// One mistake in a template can fill pages.
const MESSAGE_LINES: usize = 30;

/// Runs a compiler, and gives what it prints. `package` is what to install if it is missing.
pub fn call(compiler: &mut Command, package: &str) -> Result<Vec<u8>> {
    let output = tool::output(compiler).or_else(|error| {
        cancel::check()?;
        Err(anyhow!("{error:#}: install {package}"))
    })?;
    let messages = text::decode(&output.stderr).lines().take(MESSAGE_LINES).join("\n");
    ensure!(output.status.success(), "it does not compile:\n{messages}");
    Ok(output.stdout)
}

/// A program in Rust, C or C++.
pub fn native(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<PathBuf> {
    let binary = format!("program{EXE_SUFFIX}");
    let c = |folder: &Path, variable, compiler: &str, standard, package| {
        let mut command = Command::new(env::var_os(variable).unwrap_or(compiler.into()));
        // Accepted solutions often read a file unless this is defined.
        command.current_dir(folder).args(["-O2", "-w", "-DONLINE_JUDGE", standard]);
        command.arg("-I").arg(&problem.folder).arg("-I").arg(workspace.root());
        command.arg(file).args(["-MMD", "-MF", RULE, "-o", &binary, "-lm"]);
        call(&mut command, package).map_err(|error| with_header_hint(error, file))
    };
    let cpp = |folder: &Path, standard| c(folder, "CXX", "c++", standard, "g++ or clang");
    let rust = |folder: &Path, edition| {
        let mut rustc = Toolchain::of(workspace)?.rustc();
        rustc.current_dir(folder).arg(file).args(["-O", "-Awarnings", "--edition", edition]);
        let outputs = format!("--emit=link={binary},dep-info={RULE}");
        call(rustc.args(["--crate-name=program", &outputs]), "Rust")
    };
    // Neither the older standard nor the newer takes all that people have written.
    let folder =
        kept(workspace, file, |folder| match file.extension().and_then(|it| it.to_str()) {
            Some("rs") => rust(folder, "2021").or_else(|error| rust(folder, "2024").or(Err(error))),
            Some("c") => c(folder, "CC", "cc", "-std=gnu17", "gcc or clang"),
            _ => cpp(folder, "-std=gnu++2b")
                .or_else(|error| cpp(folder, "-std=gnu++14").or(Err(error))),
        })?;
    Ok(folder.join(binary))
}

fn with_header_hint(error: anyhow::Error, file: &Path) -> anyhow::Error {
    let said = error.to_string();
    let header = said.lines().find_map(|line| {
        let missing = line.split_once("fatal error: ")?.1;
        let name = missing.strip_suffix(": No such file or directory");
        name.or(missing.strip_suffix(" file not found")).map(|name| name.trim_matches('\''))
    });
    let folder = file.parent().unwrap_or(file).display();
    match header {
        Some(name) => anyhow!("{name} is missing: put it in {folder}, or in the workspace's root"),
        None => error,
    }
}

/// Judges want the class `Main` whatever the file is called, so a copy gets the class's name.
pub fn java(workspace: &Workspace, file: &Path) -> Result<Vec<OsString>> {
    let source = text::decode(&text::read(file)?).into_owned();
    let class = main_class(&source).context("it has no class")?;
    let folder = kept(workspace, file, |folder| {
        let copy = format!("{class}.java");
        fs::write(folder.join(&copy), &source)?;
        let mut javac = Command::new("javac");
        call(javac.current_dir(folder).args(["-encoding", "UTF-8", "-d", ".", &copy]), "a JDK")
    })?;
    let package = source.lines().find_map(|line| line.strip_prefix("package ")?.split(';').next());
    let class = package.map(str::trim).into_iter().chain([class]).join(".");
    let start = ["java", "-Xss256m", "-XX:+UseSerialGC", "-cp"].map(OsString::from);
    Ok(start.into_iter().chain([folder.into(), class.into()]).collect())
}

/// The public class at the margin, or else the last class there before `main`.
fn main_class(source: &str) -> Option<&str> {
    fn declared(line: &str) -> Option<&str> {
        let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
        let is_outermost = line.starts_with(|c: char| c.is_ascii_lowercase());
        words.find(|&word| is_outermost && word == "class").and_then(|_| words.next())
    }
    let public = source.lines().filter(|line| line.starts_with("public ")).find_map(declared);
    public.or_else(|| source.split("void main").next()?.lines().rev().find_map(declared))
}

/// The folder with what `compile` has made of a file, now or earlier.
fn kept(
    workspace: &Workspace,
    file: &Path,
    compile: impl FnOnce(&Path) -> Result<Vec<u8>>,
) -> Result<PathBuf> {
    let shelf = workspace.shelf().join("programs");
    let folder = shelf.join(format!("{:016x}", text::hash((file, text::read(file)?))));
    let is_fresh = || fs::read(folder.join(STAMP)).is_ok_and(|kept| kept == stamp(&folder));
    if !is_fresh() {
        fs::create_dir_all(&shelf)?;
        let staged = tempfile::tempdir_in(&shelf)?;
        compile(staged.path()).or_else(|error| cancel::check().and(Err(error)))?;
        fs::write(staged.path().join(STAMP), stamp(staged.path()))?;
        // Another process may have been quicker.
        if !is_fresh() {
            let _ = fs::remove_dir_all(&folder);
            fs::rename(staged.path(), &folder).or_else(|it| is_fresh().then_some(()).ok_or(it))?;
        }
    }
    Ok(folder)
}

fn stamp(folder: &Path) -> Vec<u8> {
    let rule = fs::read(folder.join(RULE)).unwrap_or_default();
    let rule = text::decode(&rule).replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let files = rule.split_whitespace().filter(|word| !word.ends_with(':'));
    let contents = files.map(|file| fs::read(file.replace('\0', " ")).ok());
    text::hash(contents.collect_vec()).to_string().into_bytes()
}
