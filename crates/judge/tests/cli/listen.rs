//! `new --listen`, over a real socket on this machine.

use crate::new::task;
use crate::scratch::{Running, Scratch, eventually};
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
    let tool = scratch.start("new --listen --port 0");
    eventually("it listens", || scratch.read("err").contains("Ctrl-C"));
    let address = scratch.read("err").split(' ').nth(2).unwrap().trim_end_matches(':').to_string();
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
