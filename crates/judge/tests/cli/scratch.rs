//! A workspace to try things in.

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use predicates::BoxPredicate;
use predicates::prelude::{PredicateBooleanExt, PredicateBoxExt, predicate};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Adds two numbers. It builds and bundles much sooner than the next, so most tests take this one.
pub const SUM: &str = r#"fn main() {
    let mut text = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut text).unwrap();
    let terms: Vec<i64> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", terms[0] + terms[1]);
}
"#;

pub const SUM_WITH_IO_UTIL: &str = r#"fn main() {
    io_util::run(|input, output| writeln!(output, "{}", input.read::<i64>()? + input.read::<i64>()?));
}
"#;

/// What a scratch workspace's manifest ends with, so that its builds are quick.
pub const UNOPTIMISED: &str = "\n[profile.release]\nopt-level = 0\n";

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The files in a part of the repository, by their paths in it.
fn files_of(part: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(repository().join(part)).into_iter();
    let files = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file());
    files.map(|file| file.strip_prefix(repository()).unwrap().into()).collect()
}

fn toml_of(file: &str) -> toml_edit::DocumentMut {
    fs::read_to_string(repository().join(file)).unwrap().parse().unwrap()
}

/// The tool, in the real workspace.
pub fn judge_here(line: &str) -> Assert {
    let mut command = Command::new(JUDGE);
    command.current_dir(repository()).args(line.split(' ')).assert()
}

/// This workspace without its problems and its tool. Its path has a space and Korean in it.
pub struct Scratch {
    pub root: PathBuf,
    /// Cargo's target folder.
    pub target: PathBuf,
    _folder: tempfile::TempDir,
    /// Held by a workspace that shares the repository's builds.
    turn: Option<MutexGuard<'static, ()>>,
}

impl Scratch {
    pub fn new() -> Self {
        let folder = tempfile::Builder::new().prefix("내 풀이").tempdir().unwrap();
        let root = folder.path().to_path_buf();
        let scratch =
            Scratch { target: root.join("빌드 결과"), root, _folder: folder, turn: None };
        for part in ["Cargo.toml", "rustfmt.toml", ".cargo/config.toml", "crates/io-util/src"] {
            scratch.copy(part);
        }
        // Cargo reads the registry's entry for every crate that it meets, even at a small change. So
        // io-util comes without its tests, problem-kit is an empty stand-in, and only itertools is locked.
        let mut io_util = toml_of("crates/io-util/Cargo.toml");
        io_util.retain(|table, _| ["package", "features"].contains(&table));
        scratch.write("crates/io-util/Cargo.toml", io_util.to_string());
        let kit =
            format!("[package]\nname = 'problem-kit'\nversion = '{VERSION}'\nedition = '2021'");
        scratch.write("stand-in/problem-kit/Cargo.toml", kit);
        scratch.write("stand-in/problem-kit/src/lib.rs", "");
        scratch.edit("Cargo.toml", "crates/problem-kit", "stand-in/problem-kit");
        let mut lock = toml_of("Cargo.lock");
        let packages = lock["package"].as_array_of_tables_mut().unwrap();
        packages.retain(|it| matches!(it["name"].as_str(), Some("itertools" | "either")));
        scratch.write("Cargo.lock", lock.to_string());
        scratch.write("Cargo.toml", scratch.read("Cargo.toml") + UNOPTIMISED);
        scratch
    }

    /// For a test that links problem-kit. It uses the build that these tests were made with.
    ///
    /// Cargo takes two crates for the same if they have the same version, profile, features and place
    /// in their workspaces. So the libraries are copied with their files' times, and every other crate
    /// gets another version, lest its build replace one of the repository's. Those others are the
    /// same for all of these tests, which therefore take turns.
    pub fn with_harness() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("harness");
        let scratch = Scratch { target, turn: Some(turn), ..Scratch::new() };
        let version = format!("version = \"{VERSION}\"");
        for part in ["Cargo.toml", "Cargo.lock", "crates/io-util"] {
            scratch.copy(part);
        }
        scratch.write("Cargo.toml", scratch.read("Cargo.toml") + UNOPTIMISED);
        scratch.edit("Cargo.toml", &version, &format!("version = \"{VERSION}+scratch\""));
        for library in ["judge-core", "judge-search", "judge-text", "problem-kit"] {
            let manifest = format!("crates/{library}/Cargo.toml");
            scratch.copy(&manifest);
            scratch.edit(&manifest, "version.workspace = true", &version);
            scratch.copy_with_times(&format!("crates/{library}/src"));
        }
        scratch
    }

    /// Puts a file in place as `mv` or `unzip` would: with a time from long ago.
    pub fn write_old(&self, path: &str, contents: &str) {
        self.write(path, contents);
        self.set_time(path, UNIX_EPOCH + Duration::from_secs(1_000_000_000));
    }

    /// Copies a file or folder from the repository.
    pub fn copy(&self, part: &str) {
        for file in files_of(part) {
            self.write(&file, fs::read(repository().join(&file)).unwrap());
        }
    }

    fn copy_with_times(&self, part: &str) {
        self.copy(part);
        for file in files_of(part) {
            self.set_time(&file, repository().join(&file).metadata().unwrap().modified().unwrap());
        }
    }

    fn set_time(&self, path: impl AsRef<Path>, time: SystemTime) {
        let file = fs::File::options().write(true).open(self.root.join(path)).unwrap();
        file.set_modified(time).unwrap();
    }

    pub fn write(&self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    #[cfg(unix)]
    pub fn script(&self, path: &str, body: &str) {
        self.write(path, format!("#!/bin/sh\n{body}\n"));
        check(&mut self.command("chmod", &format!("+x {path}"))).success();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    /// Adds a crate. `rest` continues its manifest after the `[dependencies]` line.
    pub fn add_crate(&self, name: &str, edition: u16, rest: &str) {
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"0.1.0\"\nedition = \"{edition}\"");
        self.write(
            format!("crates/{name}/Cargo.toml"),
            format!("{package}\n[dependencies]\n{rest}\n"),
        );
    }

    /// Adds a problem whose one fixture, `one`, turns `1 2` into `3`. It has io-util if its source names that.
    pub fn add_problem(&self, name: &str, source: &str) {
        let settings = "[package.metadata.judge]\ntime-limit-ms = 5000\nmemory-limit-mb = 64";
        let io_util = if source.contains("io_util") { "io-util.workspace = true" } else { "" };
        self.add_crate(name, 2021, &format!("{io_util}\n{settings}"));
        self.write(format!("crates/{name}/src/main.rs"), source);
        self.add_case(&format!("fixtures/{name}/one"), "1 2\n", "3\n");
    }

    pub fn with_problem(source: &str) -> Self {
        let scratch = Scratch::new();
        scratch.add_problem("sum", source);
        scratch
    }

    /// For a problem that `new` has made: its itertools would take most of the time of a build.
    pub fn drop_itertools(&self, name: &str) {
        self.edit(&format!("crates/{name}/Cargo.toml"), "itertools.workspace = true", "");
    }

    /// Adds lines to the manifest of `sum`, at the top of one of its tables.
    pub fn configure(&self, table: &str, lines: &str) {
        let heading = format!("[{table}]\n");
        self.edit("crates/sum/Cargo.toml", &heading, &format!("{heading}{lines}\n"));
    }

    pub fn add_case(&self, stem: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(format!("{stem}.in"), input);
        self.write(format!("{stem}.out"), answer);
    }

    /// A program, set to run here with a target folder of its own.
    pub fn command(&self, program: &str, line: &str) -> std::process::Command {
        let mut command = std::process::Command::new(program);
        command.args(line.split_whitespace()).current_dir(&self.root);
        command.env("CARGO_TARGET_DIR", &self.target).env_remove("JUDGE_WORKSPACE");
        if self.turn.is_some() {
            // Cargo before 1.91 ignores this, and builds the harness once more in the target folder.
            let built = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
            command.env("CARGO_BUILD_BUILD_DIR", built);
        }
        command
    }

    pub fn judge(&self, line: &str) -> Assert {
        check(&mut self.command(JUDGE, line))
    }

    /// Bundles `sum`, checks that the file alone prints what Cargo's build does, and returns it.
    pub fn bundle_matches_cargo(&self, flags: &str, edition: &str) -> String {
        let mut cargo = self.command(env!("CARGO"), "run --quiet --release --package sum");
        let expected = stdout(&check(&mut cargo).success());
        assert_ne!(expected, "");
        self.add_case("fixtures/sum/one", "", expected);
        let said =
            has(&[&format!("compiles alone as Rust {edition}"), "the bundle passes 1 fixture"]);
        let run = self.judge(&format!("bundle sum {flags}")).success();
        stdout(&run.stderr(said.and(has(&["included whole"]).not())))
    }

    /// Starts the tool in a process group of its own, with its streams in the files `out` and `err`.
    #[cfg(unix)]
    pub fn start(&self, line: &str) -> Running {
        let (mut command, file) =
            (self.command(JUDGE, line), |name| fs::File::create(self.root.join(name)).unwrap());
        fs::create_dir_all(self.root.join("tmp")).unwrap();
        command
            .stdin(std::process::Stdio::null())
            .stdout(file("out"))
            .stderr(file("err"))
            .env("TMPDIR", self.root.join("tmp"));
        Running(std::os::unix::process::CommandExt::process_group(&mut command, 0).spawn().unwrap())
    }

    /// Judges a shell script in place of the solution.
    #[cfg(unix)]
    pub fn judge_script(&self, line: &str, script: &str) -> Assert {
        check(self.command(JUDGE, line).args(["--", "sh", "-c", script]))
    }
}

/// It is killed when this is dropped.
#[cfg(unix)]
pub struct Running(pub std::process::Child);

#[cfg(unix)]
impl Running {
    /// Presses Ctrl-C, and waits for the end.
    pub fn interrupt(&mut self) {
        self.press_ctrl_c();
        self.end();
    }

    /// Waits for the end, though not for ever.
    pub fn end(&mut self) -> std::process::ExitStatus {
        eventually("it ends", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }

    pub fn press_ctrl_c(&self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        kill_process_group(Pid::from_child(&self.0), Signal::INT).unwrap();
    }
}

#[cfg(unix)]
impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[cfg(unix)]
pub fn eventually(what: &str, mut test: impl FnMut() -> bool) {
    let mut tries = (0..6_000).inspect(|_| std::thread::sleep(Duration::from_millis(10)));
    assert!(tries.any(|_| test()), "never: {what}");
}

pub fn check(command: &mut std::process::Command) -> Assert {
    let owned = std::mem::replace(command, std::process::Command::new(""));
    Command::from_std(owned).timeout(Duration::from_secs(600)).assert()
}

pub fn stdout(run: &Assert) -> String {
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

pub fn json(run: &Assert) -> Vec<Value> {
    stdout(run).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Matches text that has every one of these parts.
pub fn has(parts: &[&str]) -> BoxPredicate<str> {
    let anything = predicate::str::contains("").boxed();
    parts.iter().fold(anything, |all, &part| all.and(predicate::str::contains(part)).boxed())
}
