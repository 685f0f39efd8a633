//! The HTTP server that Competitive Companion posts its tasks to.
//!
//! The extension waits only 500 ms, so each request is answered as soon as it is in the inbox, and
//! its problem is created afterwards.

use super::inbox;
use crate::import::{JSON_LIMIT, companion};
use crate::lookup::names;
use crate::terminal::ui;
use anyhow::{Context, Result};
use itertools::Itertools;
use judge_core::run::crew::lock;
use judge_core::text;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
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

pub struct Listener {
    pub address: SocketAddr,
    root: PathBuf,
    /// This is called after each task is saved. It is `None` once the listener is closed.
    notify: Mutex<Option<Box<dyn Fn() + Send>>>,
}

impl Listener {
    pub fn open(
        root: &Path,
        port: Option<u16>,
        notify: impl Fn() + Send + 'static,
    ) -> Result<Arc<Self>> {
        let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
        let bound = ports.iter().map(|&port| bind(port)).find_or_first(Result::is_ok);
        let sockets = bound
            .context("no port")?
            .with_context(|| format!("cannot listen on port {}", ports[0]))?;
        let listener = Arc::new(Listener {
            address: sockets[0].local_addr()?,
            root: root.into(),
            notify: Mutex::new(Some(Box::new(notify))),
        });
        for socket in sockets {
            let listener = listener.clone();
            thread::spawn(move || {
                for stream in socket.incoming().flatten() {
                    let listener = listener.clone();
                    thread::spawn(move || answer(&stream, &listener));
                }
            });
        }
        Ok(listener)
    }

    /// Later requests are refused. A note says why the tool does not end at once.
    pub fn close(&self) {
        let was_open = lock(&self.notify).take().is_some();
        let left = inbox::waiting(&self.root).len();
        if was_open && left > 0 {
            ui::note(format!("stopping after {} that came before", ui::count(left, "task")));
        }
    }

    fn deliver(&self, json: &[u8]) -> Result<(), Refusal> {
        let Some(notify) = &*lock(&self.notify) else {
            return Err(Refusal("503 Service Unavailable", "the tool is stopping".into()));
        };
        inbox::save(&self.root, json)
            .map_err(|error| Refusal("500 Internal Server Error", format!("{error:#}")))?;
        notify();
        Ok(())
    }
}

/// `localhost` may mean either address, so a port is taken if it is on one. A system may lack IPv6.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, listener.local_addr()?.port())) {
        Ok(twin) => Ok(vec![listener, twin]),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => Err(error),
        Err(_) => Ok(vec![listener]),
    }
}

fn answer(mut stream: &TcpStream, listener: &Listener) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(5)))?;
    let (status, body) = match receive(stream).and_then(|json| listener.deliver(&json)) {
        Ok(()) => ("200 OK", String::new()),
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

/// The body of a request, if it is a task.
fn receive(mut stream: &TcpStream) -> Result<Vec<u8>, Refusal> {
    let bad = |why: String| Refusal("400 Bad Request", why);
    let mut reader = BufReader::new(stream).take(HEAD_LIMIT);
    let mut head = Vec::new();
    while reader.read_until(b'\n', &mut head)? > 2 {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) {
        return Err(bad("it is not HTTP".into()));
    }
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| text::decode(header.value))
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
    let import = companion::read(&body).map_err(|error| bad(format!("{error:#}")))?;
    match names::from_url(&import.url, &import.title) {
        Some(_) => Ok(body),
        None => Err(bad(format!("{:?} is no problem's address", import.url))),
    }
}
