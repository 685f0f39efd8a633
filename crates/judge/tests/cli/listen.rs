//! `new --listen`, over a real socket on this machine.

use crate::new::task;
use crate::scratch::{Running, SUM, Scratch, eventually};
use itertools::Itertools;
use std::io::{Read, Write};
use std::net::TcpStream;

/// The status that a POST gets.
fn post(address: &str, headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer.split(' ').nth(1).unwrap().into()
}

/// The tool, and the address that it listens on.
fn listening(scratch: &Scratch) -> (Running, String) {
    listening_as(scratch, "new")
}

fn listening_as(scratch: &Scratch, command: &str) -> (Running, String) {
    let tool = scratch.start(&format!("{command} --listen --port 0"));
    eventually("it listens", || scratch.read("err").contains("Companion"));
    let said = scratch.read("err");
    let rest = said.split_once("listening on ").unwrap().1;
    let address = rest.split(' ').next().unwrap().trim_end_matches(':').to_string();
    assert!(address.starts_with("127.0.0.1:"), "{address}");
    (tool, address)
}

fn problems(scratch: &Scratch) -> Vec<String> {
    let names = std::fs::read_dir(scratch.root.join("fixtures")).into_iter().flatten();
    names.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

#[test]
fn web_pages_and_broken_requests_are_refused() {
    let scratch = Scratch::new();
    let (mut tool, address) = listening(&scratch);
    let _silent = TcpStream::connect(&address).unwrap();
    let problem = task("https://codeforces.com/contest/7/problem/X", "T").to_string();
    assert_eq!(post(&address, "Origin: https://example.com\r\n", &problem), "403");
    assert_eq!(post(&address, "origin: null\r\n", &problem), "403");
    assert_eq!(post(&address, "Content-Length: 99999999999\r\n", ""), "413");
    assert_eq!(post(&address, "", &problem[..20]), "400");
    tool.interrupt();
    assert_eq!(problems(&scratch), [""; 0]);
}

/// The problems that exist after these are sent, and Ctrl-C is pressed at once.
fn after_sending(tasks: &[(&str, &str)]) -> Vec<String> {
    let scratch = Scratch::new();
    let (mut tool, address) = listening(&scratch);
    for (url, title) in tasks {
        assert_eq!(
            post(&address, "Origin: moz-extension://id\r\n", &task(url, title).to_string()),
            "200"
        );
    }
    // Some of these come just as it starts Cargo.
    for _ in 0..90 {
        tool.press_ctrl_c();
        std::thread::sleep(std::time::Duration::from_micros(50));
    }
    tool.interrupt();
    problems(&scratch)
}

#[test]
fn all_that_was_acknowledged_is_written() {
    let page = "https://codeforces.com/contest/7/problems";
    assert_eq!(
        after_sending(&[(page, "A. One"), (page, "B. Two"), (page, "C1. Three")]),
        ["cf7-a", "cf7-b", "cf7-c1"]
    );
}

#[test]
fn two_problems_never_share_a_crate_and_one_never_gets_two() {
    let page = "https://example.com/round/3";
    let names =
        after_sending(&[(page, "Apples"), (page, "Pears"), (page, "Apples"), (page, "Pears")]);
    assert_eq!(names, ["example-round-3", "example-round-3-pears"]);
}

/// Sends a task whose sample's input is its title.
fn send(address: &str, url: &str, title: &str) {
    let mut task = task(url, title);
    task["tests"][0]["input"] = title.into();
    assert_eq!(post(address, "", &task.to_string()), "200");
}

fn send_all(scratch: &Scratch, tasks: &[(&str, &str)]) {
    let (mut tool, address) = listening(scratch);
    for (url, title) in tasks {
        send(&address, url, title);
    }
    tool.interrupt();
}

#[test]
fn an_archived_problem_keeps_its_name_and_comes_back_only_for_itself() {
    let scratch = Scratch::new();
    let page = "https://example.com/round/3";
    send_all(&scratch, &[(page, "Apples")]);
    scratch.judge("archive example-round-3").success();
    send_all(&scratch, &[(page, "Bananas"), ("https://example.org/round/3", "Figs")]);
    assert_eq!(problems(&scratch), ["example-round-3-bananas", "example-round-3-figs"]);
    send_all(&scratch, &[(page, "Apples")]);
    assert_eq!(scratch.read("fixtures/example-round-3/sample-1.in"), "Apples");
    assert_eq!(scratch.root.join("fixtures/example-round-3").read_dir().unwrap().count(), 2);
    assert!(!scratch.root.join("archive/crates/example-round-3").exists());
}

#[test]
fn a_task_waits_for_a_broken_manifest_to_be_mended() {
    for command in ["new", "watch"] {
        let scratch = Scratch::with_problem(SUM);
        let manifest = scratch.read("crates/sum/Cargo.toml");
        let (mut tool, address) = listening_as(&scratch, command);
        scratch.write("crates/sum/Cargo.toml", "[");
        send(&address, "https://dmoj.ca/problem/one", "One");
        eventually("it says why", || scratch.read("err").contains("is kept until"));
        scratch.write("crates/sum/Cargo.toml", manifest);
        eventually("it is added", || problems(&scratch) == ["dmoj-one", "sum"]);
        tool.interrupt();
    }
}

#[test]
fn a_task_that_cannot_be_added_is_kept_for_the_next_session() {
    let scratch = Scratch::new();
    scratch.edit("Cargo.toml", "stand-in/problem-kit", "gone/problem-kit");
    send_all(&scratch, &[("https://dmoj.ca/problem/one", "One")]);
    assert!(scratch.read("err").contains("1 task kept"), "{}", scratch.read("err"));
    scratch.edit("Cargo.toml", "gone/problem-kit", "stand-in/problem-kit");
    send_all(&scratch, &[]);
    assert_eq!(problems(&scratch), ["dmoj-one"]);
}

#[test]
fn each_of_atcoder_s_tasks_reaches_its_letter_and_brings_its_link() {
    let scratch = Scratch::new();
    let contest = "https://atcoder.jp/contests/arc065";
    scratch.judge(&format!("new {contest} --tasks c,e")).success();
    scratch.judge("new arc065_f").success();
    for file in ["arc065-c/Cargo.toml", "arc065-e/src/main.rs", "arc065-f/Cargo.toml"] {
        let text = scratch.read(&format!("crates/{file}"));
        assert!(text.contains(contest) && !text.contains("/tasks/"), "{text}");
    }
    let [first, third] = ["a", "c"].map(|id| format!("{contest}/tasks/arc065_{id}"));
    send_all(&scratch, &[(&third, "E - Compass"), (&first, "C - Daydream")]);
    assert_eq!(problems(&scratch), ["arc065-c", "arc065-e", "arc065-f"]);
    assert_eq!(scratch.read("fixtures/arc065-e/sample-1.in"), "E - Compass");
    assert!(scratch.read("crates/arc065-c/Cargo.toml").contains(&first));
}

#[test]
fn a_signal_amid_a_burst_gets_a_word_and_loses_nothing() {
    const TASKS: usize = 30;
    let scratch = Scratch::new();
    let (mut tool, address) = listening(&scratch);
    // While another command holds the workspace, the tasks pile up.
    let lock = judge_core::problem::FolderLock::acquire(&scratch.root).unwrap();
    for number in 0..TASKS {
        send(&address, &format!("https://dmoj.ca/problem/p{number}"), "T");
    }
    tool.press_ctrl_c();
    eventually("it answers", || scratch.read("err").contains("stopping after 30 tasks"));
    drop(lock);
    tool.end();
    assert_eq!(problems(&scratch).len(), TASKS);
    assert_eq!(scratch.read("Cargo.lock").matches("name = \"dmoj-p").count(), TASKS);
}

#[test]
fn a_port_is_taken_if_it_is_on_either_address() {
    // With no IPv6 there is only the one address.
    let other = std::net::TcpListener::bind("[::1]:0")
        .or_else(|_| std::net::TcpListener::bind("127.0.0.1:0"))
        .unwrap();
    let port = other.local_addr().unwrap().port();
    let refusal = format!("cannot listen on port {port}");
    Scratch::new()
        .judge(&format!("new --listen --port {port}"))
        .code(2)
        .stderr(crate::scratch::has(&[&refusal]));
}
