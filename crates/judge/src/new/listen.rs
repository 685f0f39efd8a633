//! `cargo judge new --listen`: takes problems from Competitive Companion.
//!
//! The extension waits only 500 ms, so each request is answered as soon as it is understood, and
//! its problem is created afterwards.

use super::import::JSON_LIMIT;
use super::import::companion::Task;
use super::name;
use crate::ui;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

/// The ports that the extension tries by itself.
const PORTS: [u16; 7] = [10043, 10045, 10042, 27121, 6174, 4244, 1327];
const HEAD_LIMIT: u64 = 64 << 10;
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// An HTTP status, and why.
struct Refusal(&'static str, String);

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Refusal("400 Bad Request", format!("it is cut off: {error}"))
    }
}

pub fn serve(port: Option<u16>) -> Result<()> {
    let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
    let addresses: Vec<_> =
        ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))).collect();
    let listener = TcpListener::bind(&addresses[..])
        .with_context(|| format!("cannot listen on port {}", ports[0]))?;
    let address = listener.local_addr()?;
    // `localhost` may mean either address.
    let twin = TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())).ok();
    let (sender, problems) = mpsc::channel();
    for listener in twin.into_iter().chain([listener]) {
        let sender = sender.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let sender = sender.clone();
                thread::spawn(move || answer(&stream, &sender));
            }
        });
    }
    ui::note(format!(
        "listening on {address}: click Competitive Companion on a problem or a contest; Ctrl-C stops"
    ));
    for (name, task) in problems {
        let add = || super::add(&Workspace::find()?, &name, &task.import()?, false);
        if let Err(error) = add() {
            ui::error(&error.context(format!("cannot add {name}")));
        }
    }
    Ok(())
}

fn answer(mut stream: &TcpStream, problems: &Sender<(String, Task)>) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(5)))?;
    let (status, body) = match receive(stream) {
        Ok(problem) => problems
            .send(problem)
            .map_or(("503 Service Unavailable", String::new()), |()| ("200 OK", String::new())),
        Err(Refusal(status, why)) => {
            ui::warning(format!("refused a request: {why}"));
            (status, why + "\n")
        }
    };
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close",
        body.len()
    );
    stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
    // Closing with a request half read would reset the connection, and lose the answer.
    stream.shutdown(std::net::Shutdown::Write)?;
    io::copy(&mut stream.take(JSON_LIMIT as u64), &mut io::sink()).map(drop)
}

fn receive(mut stream: &TcpStream) -> Result<(String, Task), Refusal> {
    let bad = |why: String| Refusal("400 Bad Request", why);
    let (mut reader, mut head) = (BufReader::new(stream).take(HEAD_LIMIT), Vec::new());
    while reader.read_until(b'\n', &mut head)? > 2 {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) {
        return Err(bad("it is not HTTP".into()));
    }
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    if let Some(origin) = header("Origin")
        .filter(|origin| !EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme)))
    {
        return Err(Refusal("403 Forbidden", format!("it comes from the web page {origin}")));
    }
    if request.method != Some("POST") {
        return Err(Refusal("405 Method Not Allowed", "only POST is served".into()));
    }
    let length = header("Content-Length").and_then(|length| length.trim().parse::<u64>().ok());
    let length = length.ok_or(Refusal("411 Length Required", "it has no Content-Length".into()))?;
    if length > JSON_LIMIT as u64 {
        return Err(Refusal(
            "413 Content Too Large",
            format!("it is larger than {} MiB", JSON_LIMIT >> 20),
        ));
    }
    if header("Expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }

    let mut body = Vec::new();
    reader.set_limit(length);
    reader.read_to_end(&mut body)?;
    let task = Task::parse(&body).map_err(|error| bad(format!("{error:#}")))?;
    let name = name::from_url(&task.url)
        .ok_or_else(|| bad(format!("{:?} is no problem's address", task.url)))?;
    Ok((name, task))
}
