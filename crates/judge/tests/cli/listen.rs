//! `new --listen`, over a real socket on this machine.

use crate::new::task;
use crate::scratch::{JUDGE, Scratch};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

struct Listener(Child);

impl Drop for Listener {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// The status that a POST gets.
fn post(address: &str, headers: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(stream, "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer.split(' ').nth(1).unwrap().into()
}

#[test]
fn a_contest_arrives_and_web_pages_are_refused() {
    let scratch = Scratch::new();
    let mut command = scratch.command(JUDGE, "new --listen --port 0");
    let mut listener =
        Listener(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    let greeting =
        BufReader::new(listener.0.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let address = greeting.split(' ').nth(2).unwrap().trim_end_matches(':');
    assert!(address.starts_with("127.0.0.1:"), "{greeting}");

    let _silent = TcpStream::connect(address).unwrap();
    let problem =
        |index| task(&format!("https://codeforces.com/contest/7/problem/{index}"), "T").to_string();
    assert_eq!(post(address, "Origin: https://example.com\r\n", &problem("X")), "403");
    assert_eq!(post(address, "origin: null\r\n", &problem("X")), "403");
    assert_eq!(post(address, "Content-Length: 99999999999\r\n", ""), "413");
    assert_eq!(post(address, "", &problem("X")[..20]), "400");
    for index in ["A", "B", "C"] {
        assert_eq!(post(address, "Origin: moz-extension://id\r\n", &problem(index)), "200");
    }
    let mut lines = BufReader::new(listener.0.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains("bundle cf7-c")));
    for name in ["cf7-a", "cf7-b", "cf7-c"] {
        assert_eq!(scratch.read(&format!("fixtures/{name}/sample-1.out")), "3\n");
    }
    assert!(!scratch.root.join("crates/cf7-x").exists());
}
