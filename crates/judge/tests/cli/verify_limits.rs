//! `verify` against programs that misbehave.

use crate::scratch::{JUDGE, SUM, Scratch, eventually, has, json};
use rustix::process::{Pid, Signal, kill_process_group, test_kill_process};
use std::os::unix::process::CommandExt;

fn judged(scratch: &Scratch, script: &str) -> serde_json::Value {
    json(&scratch.judge_script("verify sum --json", script)).remove(0)
}

/// Whether any process listed in the file `pids` is there.
fn any_alive(scratch: &Scratch) -> bool {
    let pid = |word: &str| Pid::from_raw(word.parse().unwrap()).unwrap();
    scratch.read("pids").split_whitespace().any(|word| test_kill_process(pid(word)).is_ok())
}

#[test]
fn each_misdeed_has_its_verdict() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_case("fixtures/sum/one", " ".repeat(1 << 20), "1 2\n");
    for (script, verdict) in [
        ("echo 1 2", "AC"),
        ("echo 1; echo 2", "PE"),
        (r"printf '\377\376'", "WA"),
        ("echo 1 2; exit 3", "RE"),
        ("echo 1 2; kill -SEGV $$", "RE"),
        ("yes", "OLE"),
        ("yes | head -c 200000000 >&2; echo 1 2", "AC"),
        ("tail /dev/zero", "MLE"),
        ("tail /dev/zero & sleep 600", "MLE"),
    ] {
        let line = judged(&scratch, script);
        assert_eq!(line["verdict"], verdict, "{script}: {line}");
    }
}

#[test]
#[ignore = "writes hundreds of megabytes"]
fn an_output_may_be_as_long_as_its_answer() {
    let scratch = Scratch::with_problem(SUM);
    scratch.add_case("fixtures/sum/one", "", "123456789\n".repeat(10_000_000));
    assert_eq!(judged(&scratch, "cat fixtures/sum/one.out")["verdict"], "AC");
    assert_eq!(judged(&scratch, "yes")["reason"], "more than 190 MiB of output");
}

#[test]
fn busy_and_sleeping_programs_run_out_of_time() {
    let scratch = Scratch::with_problem(SUM);
    scratch.edit("crates/sum/Cargo.toml", "5000", "200");
    for script in ["echo 3; while :; do :; done", "echo 3; sleep 600", "yes >&2"] {
        assert_eq!(judged(&scratch, script)["verdict"], "TLE", "{script}");
    }
    assert_eq!(judged(&scratch, "sleep 0.3; echo 3")["verdict"], "AC");
}

#[test]
fn memory_is_what_the_program_itself_has_resident() {
    let scratch = Scratch::with_problem(
        "fn depth(n: u64) -> u64 {
            let frame = std::hint::black_box([n; 16]);
            if n == 0 { 0 } else { depth(n - 1) + std::hint::black_box(&frame)[0] / n }
        }
        fn main() {
            let reserved = std::thread::Builder::new().stack_size(1 << 30).spawn(|| ());
            reserved.unwrap().join().unwrap();
            io_util::run(|input, output| writeln!(output, \"{}\", depth(input.read()?)));
        }",
    );
    // The tool holds this long answer while it runs the case.
    scratch.add_case("fixtures/sum/one", "1", format!("1{}", " ".repeat(30 << 20)));
    scratch.add_case("fixtures/sum/two", "200000", "200000");
    let lines = json(&scratch.judge("verify sum --json --jobs 1").success());
    let [small, deep] = [0, 1].map(|index| lines[index]["memory_kib"].as_u64().unwrap());
    assert!((500..5000).contains(&small) && deep > 25_000, "{lines:?}");
}

const STRAYS: &str = "sleep 600 & a=$!; setsid sleep 600 & echo $$ $a $! > new; mv new pids";

#[test]
fn no_process_outlives_its_case() {
    let scratch = Scratch::with_problem(SUM);
    assert_eq!(judged(&scratch, &format!("{STRAYS}; sleep 0.1; echo 3"))["verdict"], "AC");
    assert!(!any_alive(&scratch));
}

#[test]
fn no_process_outlives_the_tool() {
    for signal in [Signal::INT, Signal::KILL] {
        let scratch = Scratch::with_problem(SUM);
        scratch.edit("crates/sum/Cargo.toml", "5000", "600000");
        let mut command = scratch.command(JUDGE, "verify sum -- sh -c");
        let mut tool = command.arg(format!("{STRAYS}; wait")).process_group(0).spawn().unwrap();
        eventually("the program starts", || scratch.root.join("pids").exists());
        assert!(any_alive(&scratch));
        kill_process_group(Pid::from_child(&tool), signal).unwrap();
        eventually("the program ends", || !any_alive(&scratch));
        assert!(!tool.wait().unwrap().success());
    }
}

#[test]
fn a_limits_case_is_judged_on_its_limits_alone_and_says_so() {
    let scratch = Scratch::with_problem(SUM);
    scratch.write("fixtures/sum/big.limits.in", "9 9\n");
    scratch
        .judge("verify sum --case big -- echo anything")
        .success()
        .stdout(has(&["only time, memory and crashes"]));
    scratch.judge("verify sum --case big -- false").code(1).stdout(has(&["RE sum big.limits"]));
}

#[test]
#[ignore = "keeps the machine busy"]
fn a_starved_run_is_not_out_of_time() {
    let scratch = Scratch::with_problem(SUM);
    scratch.edit("crates/sum/Cargo.toml", "5000", "400");
    let hog = || {
        crate::scratch::Running(
            scratch
                .command("taskset", "-c 0 timeout 60 sh -c")
                .arg("while kill -0 $PPID 2>&-; do :; done")
                .spawn()
                .unwrap(),
        )
    };
    let _hogs: Vec<_> = (0..12).map(|_| hog()).collect();
    let work = "import time\nwhile time.process_time() < 0.25: pass\nprint(3)";
    scratch.write("work.py", work);
    let line = json(&scratch.judge("verify sum --json -- taskset -c 0 /usr/bin/python3 work.py"))
        .remove(0);
    assert_eq!(line["verdict"], "AC", "{line}");
}

#[test]
fn endless_recursion_names_the_stack() {
    let source = "fn f(n: u64) -> u64 { std::hint::black_box(f(n + 1)) + 1 } fn main() { f(0); }";
    Scratch::with_problem(source).judge("verify").code(1).stdout(has(&["the stack ran out"]));
}

#[test]
fn boj_s_allowance_of_memory_passes_with_a_warning() {
    let source = "fn main() { std::hint::black_box(vec![1u8; 4 << 20]); println!(\"3\") }";
    let scratch = Scratch::with_problem(source);
    scratch.edit("crates/sum/Cargo.toml", "= 64", "= 4");
    scratch.judge("verify").code(1).stdout(has(&["MLE"]));
    scratch.configure("package.metadata.judge", "url = 'https://acmicpc.net/problem/1'");
    scratch.judge("verify").success().stderr(has(&["16 MB more, which is unconfirmed"]));
}

#[test]
fn only_one_endless_run_is_repeated_and_only_after_the_verdict() {
    let source = r#"fn main() {
        let verdict = std::fs::read_to_string("out").unwrap().contains("TLE");
        std::fs::write(format!("run-{}-{verdict}", std::process::id()), "").unwrap();
        loop {}
    }"#;
    let scratch = Scratch::with_problem(source);
    scratch.edit("crates/sum/Cargo.toml", "5000", "100");
    scratch.add_case("fixtures/sum/two", "", "");
    scratch.start("verify").0.wait().unwrap();
    let names = Vec::from_iter(scratch.root.read_dir().unwrap().map(|it| it.unwrap().file_name()));
    let runs = |end| names.iter().filter(|name| name.to_string_lossy().ends_with(end)).count();
    assert_eq!([runs("-false"), runs("-true")], [2, 1]);
}

#[test]
#[ignore = "needs the right to mount a file system"]
fn a_full_temporary_folder_is_no_verdict() {
    let scratch = Scratch::with_problem(SUM);
    scratch.script(
        "small",
        "mkdir tmp; mount -t tmpfs -o size=64k none tmp; TMPDIR=$PWD/tmp exec \"$@\"",
    );
    let mut command = scratch.command("unshare", "--map-root-user --mount ./small");
    command.arg(JUDGE).args(["verify", "--", "seq", "100000"]);
    crate::scratch::check(&mut command)
        .code(2)
        .stdout("")
        .stderr(has(&["the disk of", "tmp is full"]));
}
