//! Compiles a source file without Cargo, and keeps the result for as long as its record vouches for it.

use super::reading::{self, Dialect};
use super::runnable::{Built, Program};
use super::sources::{Record, Sources};
use super::toolchain::Toolchain;
use crate::problem::{Problem, Workspace, lock};
use crate::run::{cancel, disk, tool};
use crate::text;
use anyhow::{Context, Result, anyhow};
use itertools::Itertools;
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

/// Where a compiler lists the files that it has read, as a rule for `make`.
const DEPENDENCY_FILE: &str = "read.d";
pub(super) const HELPER_STACK: u64 = 1 << 30;
const RECORD_FILE: &str = "sources.json";
/// How many lines of a compiler's messages are shown. One mistake in a template can fill pages.
const MESSAGE_LINES: usize = 30;
/// The variables that list more folders in which GCC and Clang look for headers.
const HEADER_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// What a compiler prints, or else its complaint about the code.
pub type Compiled = std::result::Result<Vec<u8>, String>;

/// Runs a compiler. `package` is what to install if it is missing.
pub fn call(compiler: &mut Command, package: &str) -> Result<Compiled> {
    let output = tool::output(compiler).or_else(|error| {
        cancel::check()?;
        Err(anyhow!("{error:#}: install {package}"))
    })?;
    let messages = text::decode(&output.stderr).lines().take(MESSAGE_LINES).join("\n");
    Ok(if output.status.success() { Ok(output.stdout) } else { Err(messages) })
}

/// Neither an older standard nor a newer one takes all that people have written. So each is tried,
/// and the complaint is that of the first.
fn in_either(standards: [&str; 2], compile: impl Fn(&str) -> Result<Compiled>) -> Result<Compiled> {
    match compile(standards[0])? {
        Ok(printed) => Ok(Ok(printed)),
        Err(complaint) => Ok(compile(standards[1])?.or(Err(complaint))),
    }
}

fn binary_name() -> String {
    format!("program{EXE_SUFFIX}")
}

pub fn rust(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<Built> {
    let cache = Cache::new(workspace, problem, file, binary_name(), Dialect::Rust);
    cache.build(vec![file.into()], || {
        let toolchain = Toolchain::of(workspace)?;
        in_either(["2021", "2024"], |edition| {
            let mut rustc = toolchain.rustc();
            rustc.current_dir(&cache.folder).arg(file);
            rustc.args(["-O", "-Awarnings", "--edition", edition, "--crate-name=program"]);
            call(
                rustc.arg(format!("--emit=link={},dep-info={DEPENDENCY_FILE}", binary_name())),
                "Rust",
            )
        })
    })
}

/// A program in C or C++.
pub fn c_family(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<Built> {
    let cache = Cache::new(workspace, problem, file, binary_name(), Dialect::C);
    let header_folders = [problem.folder.as_path(), workspace.root()];
    let compile = |variable, usual: &str, standard: &str| {
        let mut command = compiler(env::var_os(variable).unwrap_or_default(), usual)?;
        for variable in HEADER_VARIABLES.into_iter().filter(|it| env::var_os(it).is_some()) {
            command.env(variable, env::join_paths(folders_in(variable))?);
        }
        // Accepted solutions often read a file unless `ONLINE_JUDGE` is defined.
        command.current_dir(&cache.folder).args(["-O2", "-w", "-DONLINE_JUDGE", standard]);
        // Without `FOR_LINUX`, testlib on Windows wants CRLF.
        command.args(["-DFOR_LINUX", "-idirafter", "."]);
        for folder in header_folders {
            command.arg("-I").arg(folder);
        }
        // `-MMD` would not list a header from `CPLUS_INCLUDE_PATH` or `/usr/local/include`.
        command.arg(file).args(["-MD", "-MF", DEPENDENCY_FILE, "-o", &binary_name(), "-lm"]);
        let compiled =
            call(&mut command, &format!("GCC or Clang, or name a compiler in {variable}"))?;
        Ok(compiled.map_err(|complaint| header_advice(&complaint, file).unwrap_or(complaint)))
    };
    let listed = HEADER_VARIABLES.map(folders_in).concat();
    let searched = header_folders.into_iter().chain(listed.iter().map(PathBuf::as_path));
    cache.build(reading::with_headers(file, &searched.collect_vec()), || {
        if file.extension().is_some_and(|ending| ending == "c") {
            return compile("CC", "cc", "-std=gnu17");
        }
        fs::create_dir_all(cache.folder.join("bits"))?;
        fs::write(cache.folder.join("bits/stdc++.h"), all_headers())?;
        in_either(["-std=gnu++2b", "-std=gnu++14"], |standard| compile("CXX", "c++", standard))
    })
}

/// The command that `CC` or `CXX` holds: the path of a file, or else words, as in `ccache g++ -pipe`.
fn compiler(setting: OsString, usual: &str) -> Result<Command> {
    // The compiler runs in another folder than we do, so a path to it has to be absolute.
    let is_path = |word: &Path| word.components().count() > 1 && word.is_file();
    if is_path(setting.as_ref()) {
        return Ok(Command::new(path::absolute(setting)?));
    }
    let setting = setting.to_string_lossy();
    let mut words = setting.split_whitespace();
    let first = Path::new(words.next().unwrap_or(usual));
    let mut command =
        Command::new(if is_path(first) { path::absolute(first)? } else { first.into() });
    command.args(words);
    Ok(command)
}

/// The folders that a variable lists, as absolute paths.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = env::var_os(variable).unwrap_or_default();
    env::split_paths(&list).filter_map(|folder| path::absolute(folder).ok()).collect()
}

/// Stands in for GCC's `bits/stdc++.h` where the library has none, as Apple's has not.
fn all_headers() -> String {
    let names = "algorithm any array bit bitset cassert cctype cfloat charconv chrono cinttypes climits cmath \
        complex cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque forward_list fstream functional \
        iomanip iostream iterator limits list map memory numbers numeric optional queue random ranges regex \
        set span sstream stack stdexcept string string_view tuple type_traits unordered_map unordered_set \
        utility valarray variant vector";
    let include = |name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n");
    names.split(' ').map(include).collect()
}

/// What to do about a header that GCC or Clang cannot find.
fn header_advice(complaint: &str, file: &Path) -> Option<String> {
    let header = complaint.lines().find_map(|line| {
        let missing = line.split_once("fatal error: ")?.1;
        let name = missing.strip_suffix(": No such file or directory");
        name.or(missing.strip_suffix(" file not found")).map(|name| name.trim_matches('\''))
    })?;
    let folder = file.parent()?.display();
    let advice = match header.split_once('/') {
        Some(("boost", _)) => "Boost has to be installed, as libboost-dev or boost".into(),
        Some((library, _)) => format!(
            "install its library, or put the whole folder {library} in {folder}, or in the workspace's root"
        ),
        None => format!("put it in {folder}, or in the workspace's root"),
    };
    Some(format!("{header} is missing: {advice}"))
}

/// Judges want the class `Main` whatever the file is called, so a copy gets the class's name.
pub fn java(workspace: &Workspace, problem: &Problem, file: &Path) -> Result<Built> {
    let source = text::decode(&text::read(file)?).into_owned();
    let class = main_class(&source).context("it has no class")?;
    let package = source.lines().find_map(|line| line.strip_prefix("package ")?.split(';').next());
    let full_name = package.map(str::trim).into_iter().chain([class]).join(".");
    let class_file = format!("{}.class", full_name.replace('.', "/"));
    let cache = Cache::new(workspace, problem, file, class_file, Dialect::Rust);
    let built = cache.build(vec![file.into()], || {
        let copy = format!("{class}.java");
        fs::write(cache.folder.join(&copy), text::decode(&text::read(file)?).as_bytes())?;
        let mut javac = Command::new("javac");
        javac.current_dir(&cache.folder).args(["-encoding", "UTF-8", "-d", ".", &copy]);
        call(&mut javac, "a JDK")
    })?;
    let Built::Program(compiled) = built else {
        return Ok(built);
    };
    let mut words = ["java", "-Xss256m", "-XX:+UseSerialGC", "-cp"].map(OsString::from).to_vec();
    words.extend([cache.folder.into(), full_name.into()]);
    Ok(Built::Program(Program::command(words).made_from(compiled.sources)))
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

/// The folder in which one source file is compiled, and its result is kept.
struct Cache<'a> {
    workspace: &'a Workspace,
    folder: PathBuf,
    product: PathBuf,
    dialect: Dialect,
    /// The program may be a helper, which has more memory than a solution.
    stack: u64,
}

impl<'a> Cache<'a> {
    fn new(
        workspace: &'a Workspace,
        problem: &Problem,
        file: &Path,
        product: String,
        dialect: Dialect,
    ) -> Self {
        let compilers = ["CC", "CXX"].map(env::var_os);
        let key = text::hash((file, &problem.folder, compilers, HEADER_VARIABLES.map(folders_in)));
        let folder = workspace.own_folder().join(format!("programs/{key:016x}"));
        Cache {
            workspace,
            product: folder.join(product),
            folder,
            dialect,
            stack: problem.settings.memory_bytes().max(HELPER_STACK),
        }
    }

    /// Calls `compile`, unless the last result still holds. `likely` is the files that it may read.
    fn build(
        &self,
        mut likely: Vec<PathBuf>,
        compile: impl FnOnce() -> Result<Compiled>,
    ) -> Result<Built> {
        let _lock = lock::on_file(&self.folder.with_extension("lock"))?;
        let mut record = Record::load(&self.folder.join(RECORD_FILE));
        let mut before = Sources::of(likely.clone());
        before.add(record.sources.files().map(PathBuf::from));
        if !record.vouches_for(&self.product, &before) {
            let _ = fs::remove_dir_all(&self.folder);
            fs::create_dir_all(&self.folder)?;
            let started = SystemTime::now();
            if let Err(messages) = compile()? {
                disk::check_room(&self.folder)?;
                disk::check_room(&env::temp_dir())?;
                return Ok(Built::errors(messages, before));
            }
            let listed =
                reading::listed_in(&self.folder.join(DEPENDENCY_FILE), self.dialect, &self.folder);
            let listed = listed.unwrap_or_default().into_iter();
            likely.extend(listed.filter(|file| !file.starts_with(&self.folder)));
            // No guess finds the system's headers. Doubting them would compile every program twice,
            // so a file that was not foreseen is doubted only if it was written during the build.
            let is_settled = |file: &&PathBuf| {
                file.metadata().and_then(|it| it.modified()).is_ok_and(|time| time < started)
            };
            before.add(likely.iter().filter(is_settled).cloned());
            record = Record::after_build(&before, likely, &self.product);
            record.save(&self.folder.join(RECORD_FILE))?;
        }
        Program::copy_of(&self.product, self.workspace, record.sources, self.stack)
            .map(Built::Program)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_compiler_s_variable_holds_words_or_one_path() {
        let words = |setting: &str| {
            let command = super::compiler(setting.into(), "c++").unwrap();
            let words = [command.get_program()].into_iter().chain(command.get_args());
            Vec::from_iter(words.map(|word| word.to_str().unwrap().to_owned()))
        };
        assert_eq!(words(" ccache  g++ -pipe"), ["ccache", "g++", "-pipe"]);
        assert_eq!(words(""), ["c++"]);
        let file = tempfile::Builder::new().prefix("my compiler").tempfile().unwrap();
        let path = file.path().to_str().unwrap();
        assert_eq!(words(path), [path]);
    }

    #[test]
    fn boost_has_to_be_installed() {
        let complaint = "a.cpp:1:10: fatal error: boost/any.hpp: No such file or directory";
        let advice = super::header_advice(complaint, "/p/a.cpp".as_ref()).unwrap();
        assert!(advice.contains("Boost has to be installed"), "{advice}");
    }
}
