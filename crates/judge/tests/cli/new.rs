//! `new`: what it creates, what it imports, and that a refusal leaves nothing behind.

use crate::scratch::{Scratch, check, has, stdout};
use rawzip::{CompressionMethod, ZipArchiveWriter};
use serde_json::{Value, json};
use std::io::Write;

const PAGE: &str = r#"<!DOCTYPE html><html><head><meta name="problem-id" content="77">
<script>document.write('<pre id="sample-input-9">');</script></head><body>
<h1><span id="problem_title">더하기 &amp; 빼기</span><span class="problem-label">kind</span></h1>
<table id="problem-info"><tr><th>시간 제한</th></tr>
<tr><td>0.5 초 (추가 시간 없음)</td><td>128 MB (하단 참고)</td><td>9</td></tr></table>
<pre class="sampledata" id="sample-input-1">  a &lt; b &#38;

c </pre><pre id="sample-output-1">1
</pre><pre id="sample-input-2"></pre><pre id="sample-output-2">0
</pre></body></html>"#;

pub fn task(url: &str, title: &str) -> Value {
    let tests = [json!({"input": "2\n1 2\n", "output": "3\n"})];
    json!({"name": title, "url": url, "timeLimit": 1500, "memoryLimit": 64, "tests": tests})
}

pub fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for &(name, contents) in files {
        // Contents that start with an arrow are those of a link.
        let (mode, contents) =
            contents.strip_prefix("-> ").map_or((0o100644, contents), |target| (0o120777, target));
        let (mut entry, config) = archive
            .new_file(name)
            .compression_method(CompressionMethod::DEFLATE)
            .unix_permissions(mode)
            .start()
            .unwrap();
        let mut writer = config
            .wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(contents.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
    bytes
}

/// Every path in the workspace, and what each file holds.
fn snapshot(scratch: &Scratch) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(&scratch.root).sort_by_file_name().into_iter();
    let paths = entries
        .filter_entry(|entry| entry.file_name() != "빌드 결과")
        .map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[test]
#[ignore = "needs rustfmt and clippy"]
fn a_new_problem_is_sound_whatever_its_title() {
    let scratch = Scratch::new();
    let title = "\"a\\b\" */ [x] <y> `z\n@name@ \u{202E}\u{1B}\r\"\"\"";
    scratch.write(
        "task.json",
        task("https://atcoder.jp/contests/abc300/tasks/abc300_a", title).to_string(),
    );
    scratch
        .judge("new 1000")
        .success()
        .stdout(has(&["cargo judge add boj1000", "cargo judge verify boj1000"]));
    scratch.judge("new abc300-a --from task.json --model").success();

    let cargo =
        |line| check(scratch.command(env!("CARGO"), line).env("RUSTDOCFLAGS", "-Dwarnings"));
    let metadata: Value =
        serde_json::from_str(&stdout(&cargo("metadata --locked --no-deps"))).unwrap();
    assert_eq!(metadata["packages"][0]["metadata"]["judge"]["title"], title);
    cargo("fmt --check -p boj1000 -p abc300-a").success();
    cargo("clippy --locked -p boj1000 -p abc300-a -- -Dwarnings").success();
    cargo("doc --no-deps -p boj1000 -p abc300-a").success();
    scratch.judge("list").stdout(has(&["https://acmicpc.net/problem/1000", "1500 ms"]));
    scratch
        .judge("verify")
        .code(2)
        .stdout(has(&["abc300-a sample-1"]))
        .stderr(has(&["boj1000 has no fixtures"]));
}

#[test]
fn a_saved_page_gives_title_limits_and_exact_samples() {
    let utf16: Vec<u8> =
        format!("\u{FEFF}{PAGE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for page in [PAGE.into(), format!("\u{FEFF}{}", PAGE.replace('\n', "\r\n")).into_bytes(), utf16]
    {
        let scratch = Scratch::new();
        scratch.write("page.html", page);
        scratch.judge("new 77 --from page.html").success().stderr("");
        scratch.judge("list").stdout(has(&[
            "더하기 & 빼기",
            "500 ms",
            "128 MB",
            "https://acmicpc.net/problem/77",
        ]));
        let files = ["1.in", "1.out", "2.in", "2.out"]
            .map(|file| scratch.read(&format!("fixtures/boj77/sample-{file}")));
        assert_eq!(files, ["  a < b &\n\nc ", "1\n", "", "0\n"]);
    }
}

#[test]
fn special_kinds_of_problem_get_a_note() {
    let scratch = Scratch::new();
    for (label, note) in [
        ("spj", "`tolerance` or `checker`"),
        ("class", "cannot judge"),
        ("partial", "is scored"),
        ("func", "cannot judge"),
    ] {
        scratch.write(
            "page.html",
            PAGE.replace("problem-label", &format!("problem-label problem-label-{label}")),
        );
        scratch.judge("new 77 --from page.html").success().stderr(has(&[note]));
    }
}

#[test]
fn an_existing_problem_gains_only_what_it_lacks() {
    let scratch = Scratch::new();
    scratch.add_case("data/2", "b\n", "2\n");
    scratch.add_case("data/10", "c\n", "3\n");
    scratch.judge("new 5 --from data").success();
    scratch.write("crates/boj5/src/main.rs", "mine");
    let files = [
        ("t/input1.txt", "b \r\n"),
        ("t/output1.txt", "2"),
        ("t/01", "c"),
        ("t/01.a", "other"),
        ("x.in", "d"),
        ("x.ans", "4"),
    ];
    scratch.write("more.zip", zip(&files));
    scratch
        .judge("new 5 --from more.zip")
        .success()
        .stdout(has(&["added 1 of 3"]))
        .stderr(has(&["t/01", "another answer"]));
    let inputs = [1, 2, 3].map(|number| scratch.read(&format!("fixtures/boj5/sample-{number}.in")));
    assert_eq!(inputs, ["b\n", "c\n", "d"]);

    scratch.judge("new 5").code(2).stderr(has(&["exists already"]));
    scratch.drop_itertools("boj5");
    scratch.judge("new 5 --model").success();
    scratch.edit("crates/boj5/tests/model/main.rs", "struct Input", "pub struct Input");
    scratch.judge("new 5 --model").code(2).stderr(has(&["has a model already"]));
    assert_eq!(scratch.read("crates/boj5/src/main.rs"), "mine");
}

#[test]
fn bad_input_creates_nothing() {
    let scratch = Scratch::new();
    let pair = zip(&[("aa/x.in", &"1".repeat(0x12345)), ("aa/x.out", "1")]);
    let sources: [(Vec<u8>, &str); 14] = [
        (b"1 2\n".into(), "not a saved BOJ page"),
        (Vec::new(), "not a saved BOJ page"),
        (b"\x89PNG\xFF".into(), "not a zip"),
        (b"<html><title>Log in</title></html>".into(), "login or error page"),
        (PAGE.replace("77", "78").into(), "problem 78, not of 77"),
        (PAGE[..PAGE.find("<pre id=\"sample-input-2").unwrap()].into(), "cut off"),
        (format!("{PAGE}{}", " ".repeat(16 << 20)).into(), "at most 16 MiB"),
        (task("x", "y").to_string()[..30].into(), "line 1 column 30"),
        (task("https://www.acmicpc.net/problem/9", "y").to_string().into(), "problem 9, not of 77"),
        (replaced(pair.clone(), b"aa/", b"../"), "../x.in points outside"),
        (replaced(pair.clone(), &[0x45, 0x23, 1, 0], &[0, 0, 0, 0xF0]), "more than 2 GiB"),
        (replaced(pair.clone(), &[0x45, 0x23, 1, 0], &[9, 0, 0, 0]), "cannot unpack aa/x.in"),
        (zip(&[("x.in", "-> ../secret"), ("x.out", "1")]), "a link that leaves the zip"),
        (zip(&[("x.in", "1")]), ": x.in has no answer file"),
    ];
    for (source, complaint) in sources {
        scratch.write("source", source);
        let before = snapshot(&scratch);
        scratch.judge("new 77 --from source").code(2).stderr(has(&[complaint]));
        assert!(snapshot(&scratch) == before, "{complaint}");
    }
    let before = snapshot(&scratch);
    for name in ["../x", "a/b", "Abc", "1-", "꽃", "deps", "io_util", "itertools"] {
        scratch.judge(&format!("new {name}")).code(2).stderr(has(&["name"]));
    }
    assert!(snapshot(&scratch) == before);
}

#[test]
fn a_late_failure_is_undone() {
    let scratch = Scratch::new();
    scratch.write("page.html", PAGE);
    scratch.edit("Cargo.toml", "stand-in/problem-kit", "gone/problem-kit");
    let before = snapshot(&scratch);
    scratch.judge("new 77 --from page.html --model").code(2).stderr(has(&["problem-kit"]));
    assert!(snapshot(&scratch) == before);
}

#[cfg(unix)]
#[test]
fn ctrl_c_waits_until_the_problem_is_whole() {
    let scratch = Scratch::new();
    scratch.script(
        "cargo",
        &format!("[ $1 != update ] || kill -INT $PPID\nexec '{}' \"$@\"", env!("CARGO")),
    );
    check(
        scratch.command(crate::scratch::JUDGE, "new 77").env("CARGO", scratch.root.join("cargo")),
    )
    .interrupted();
    assert!(scratch.read("Cargo.lock").contains("name = \"boj77\""));
    scratch.drop_itertools("boj77");
    check(&mut scratch.command(env!("CARGO"), "check -p boj77")).success();
}

#[test]
fn links_only_name_problems() {
    let scratch = Scratch::new();
    let named = [
        ("https://www.acmicpc.net/problem/1000/?x=1#top", "boj1000"),
        ("https://atcoder.jp/contests/abc300/tasks/abc300_a?lang=en", "abc300-a"),
        ("https://m1.codeforces.com/problemset/problem/4/B1", "cf4-b1"),
        ("https://open.kattis.com/problems/hello", "kattis-hello"),
        ("https://dmoj.ca/problem/aplusb", "dmoj-aplusb"),
        ("http://poj.org/problem?id=1000", "poj-id-1000"),
        ("https://vjudge.net/contest/7#problem/B", "vjudge-contest-7-b"),
        (
            "https://school.programmers.co.kr/learn/courses/30/lessons/42576?language=rust",
            "programmers-30-42576",
        ),
        ("https://example.com/problems/%EA%BD%83%EA%B8%B8%20Road", "example-road"),
    ];
    scratch.judge(&format!("new {}", named.map(|(link, _)| link).join(" "))).success();
    for (link, name) in named {
        assert!(scratch.root.join("crates").join(name).is_dir(), "{link}");
    }
    assert!(
        scratch
            .read("crates/kattis-hello/Cargo.toml")
            .contains("compare = \"tokens\"\nignore-case = true")
    );
    assert!(scratch.read("crates/dmoj-aplusb/Cargo.toml").contains("compare = \"loose-lines\""));
}

#[test]
fn a_template_brings_its_source_and_its_dependencies() {
    let scratch = Scratch::new();
    scratch.add_crate("algo", 2021, "");
    scratch.write("crates/algo/src/lib.rs", "");
    scratch.write("mine/all/src/main.rs", "// for all");
    scratch.write("mine/contest/src/main.rs", "// @name@ for AtCoder");
    scratch.write("mine/contest/Cargo.toml", "[dependencies.algo]\npath = '../../crates/algo'");
    let templates = "[workspace.metadata.judge.templates]\ndefault = 'mine/all'\natcoder = 'mine/contest'\n[workspace.package]";
    scratch.edit("Cargo.toml", "[workspace.package]", templates);
    scratch.judge("new 1 https://atcoder.jp/contests/a/tasks/a_b").success();
    scratch.judge("new 2 --template mine/contest").success();
    let sources =
        ["boj1", "a-b", "boj2"].map(|name| scratch.read(&format!("crates/{name}/src/main.rs")));
    assert_eq!(sources, ["// for all", "// @name@ for AtCoder", "// @name@ for AtCoder"]);
    assert!(scratch.read("crates/a-b/Cargo.toml").contains("algo = { path = \"../algo\" }"));
}

#[test]
fn a_template_that_is_a_copy_of_a_solution_gives_each_problem_its_own_heading() {
    let scratch = Scratch::new();
    scratch.judge("new 1000 unlinked").success();
    let own = "//! # My template\n//!\n//! <https://example.com/me>\n";
    let heading = |number| {
        format!("//! # boj{number}\n//!\n//! <https://acmicpc.net/problem/{number}>\n\nuse io_util")
    };
    for (number, template, start) in [
        (1, scratch.read("crates/boj1000/src/main.rs"), heading(1)),
        (2, scratch.read("crates/unlinked/src/main.rs"), heading(2)),
        (3, "//! # {{title}}\n//!\n//! <{{url}}>\n\nuse io_util".into(), heading(3)),
        (4, own.into(), own.into()),
    ] {
        scratch.write("mine/src/main.rs", template);
        scratch.judge(&format!("new {number} --template mine")).success();
        let source = scratch.read(&format!("crates/boj{number}/src/main.rs"));
        assert!(source.starts_with(&start), "{source}");
    }
}

#[test]
fn a_new_problem_has_the_edition_of_its_bundle() {
    let scratch = Scratch::new();
    let has_line =
        |name: &str, line: &str| scratch.read(&format!("crates/{name}/Cargo.toml")).contains(line);
    scratch.judge("new abc300_a 1850A 1").success();
    assert!(has_line("abc300-a", "edition = \"2024\""));
    assert!(has_line("cf1850-a", "edition.workspace") && has_line("boj1", "edition.workspace"));
    scratch.edit("Cargo.toml", "edition = \"2021\"", "edition = \"2018\"");
    scratch.judge("new 2").success();
    assert!(has_line("boj2", "edition = \"2021\""));
}

#[test]
fn an_old_solution_is_taken_as_it_is_and_skipped_until_it_has_a_case() {
    let (scratch, source) = (Scratch::new(), "fn main() {\r\n  println!(\"3\") }");
    scratch.write("1000.rs", source);
    scratch.judge("new 1000 --from 1000.rs").success();
    assert_eq!(scratch.read("crates/boj1000/src/main.rs"), source);
    scratch.drop_itertools("boj1000");
    scratch.judge("verify").success().stdout(has(&["boj1000  skipped"]));
    scratch.judge("new 1000 --from 1000.rs").code(2).stderr(has(&["never overwritten"]));
    scratch.judge("add 1000 --input 1000.rs --answer 1000.rs").success();
    assert!(!scratch.read("crates/boj1000/Cargo.toml").contains("fixtures = false"));
}

#[test]
fn many_numbers_are_all_made_and_locked_and_none_twice() {
    let scratch = Scratch::new();
    scratch.judge("new 1 2 3 3").code(2).stderr(has(&["boj3"]));
    for name in ["boj1", "boj2", "boj3"] {
        assert!(scratch.read("Cargo.lock").contains(&format!("name = \"{name}\"")));
    }
}

#[cfg(unix)]
#[test]
fn two_imports_at_once_lose_no_case() {
    let scratch = Scratch::new();
    for number in 0..200 {
        let folder = ["even", "odd"][number % 2];
        scratch.add_case(&format!("{folder}/{number}"), number.to_string(), "yes");
    }
    let tools = ["even", "odd"].map(|folder| scratch.start(&format!("new 5 --from {folder}")));
    for mut tool in tools {
        assert!(tool.end().success(), "{}", scratch.read("err"));
    }
    assert_eq!(scratch.root.join("fixtures/boj5").read_dir().unwrap().count(), 400);
}

#[cfg(unix)]
#[test]
fn a_crate_that_is_a_relative_link_comes_back_from_the_archive() {
    let scratch = Scratch::new();
    scratch.judge("new boj.kr/1001").success();
    let place = scratch.root.join("crates/boj1001");
    std::fs::rename(&place, scratch.root.join("elsewhere")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", &place).unwrap();
    scratch.judge("archive 1001").success();
    scratch.judge("new https://acmicpc.net/problem/1001").success().stdout(has(&["boj1001 back"]));
    assert!(place.is_symlink() && place.join("Cargo.toml").is_file());
}

const MODEL: &str = "crates/sum/tests/model/main.rs";

#[cfg(unix)]
#[test]
fn a_model_that_is_saved_while_another_is_drafted_is_kept() {
    let scratch = Scratch::with_problem("fn main() {}");
    // Drafting has Cargo build the solution, and the user saves just then.
    let save = format!("[ $1 != build ] || echo '// mine' > {MODEL}");
    scratch.script("cargo", &format!("{save}\nexec '{}' \"$@\"", env!("CARGO")));
    let save_while_drafting = || {
        let mut command = scratch.command(crate::scratch::JUDGE, "new sum --model");
        check(command.env("CARGO", scratch.root.join("cargo"))).success().stderr(has(&["is kept"]));
        assert_eq!(scratch.read(MODEL), "// mine\n");
    };
    save_while_drafting();

    std::fs::remove_file(scratch.root.join(MODEL)).unwrap();
    scratch.judge("new sum --model").success().stdout(has(&["drafted a model in"]));
    save_while_drafting();
}

#[test]
fn a_model_s_check_that_no_setting_turns_on_gets_a_warning() {
    let scratch = Scratch::with_problem("");
    for (source, is_warned) in [
        ("impl Model for A {\n fn check(\n&self) {} }", true),
        ("impl Model for A { /*\n fn check(&self) {} */ }\nimpl A {\n fn check(&self) {} }", false),
    ] {
        scratch.write(MODEL, source);
        let said = scratch.judge("add sum").get_output().stderr.clone();
        assert_eq!(String::from_utf8_lossy(&said).contains("its model has `check`"), is_warned);
    }
}
