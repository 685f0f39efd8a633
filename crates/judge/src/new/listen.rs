//! `cargo judge new --listen`: takes problems from Competitive Companion.
//!
//! The extension waits only 500 ms, so each request is answered as soon as it is understood, and
//! its problem is created afterwards. Ctrl-C waits until all that were answered are.

use super::create::{Options, create};
use super::import::companion::Task;
use super::import::{Import, JSON_LIMIT};
use super::place;
use crate::interrupt::{self, Shield};
use crate::{archive, names, ui};
use anyhow::{Context, Result};
use judge_core::problem::Workspace;
use judge_core::text;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

/// The ports that the extension tries by itself.
const PORTS: [u16; 7] = [10043, 10045, 10042, 27121, 6174, 4244, 1327];
const HEAD_LIMIT: u64 = 64 << 10;
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Takes problems, until it is emptied.
type Inbox = Mutex<Option<Box<dyn Fn(Arrival) + Send>>>;

/// A problem that has been acknowledged, and so has to be created.
pub struct Arrival(Box<Import>);

/// An HTTP status, and why.
struct Refusal(&'static str, String);

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        Refusal("400 Bad Request", format!("it is cut off: {error}"))
    }
}

pub fn serve(workspace: &Workspace, port: Option<u16>, options: Options) -> Result<()> {
    let _shield = Shield::raise();
    let (sender, arrivals) = mpsc::channel();
    let listener = Listener::open(port, move |arrival| _ = sender.send(arrival))?;
    let address = listener.address;
    interrupt::listen(move || listener.close());
    ui::note(format!(
        "listening on {address}: click Competitive Companion on a problem or a contest; Ctrl-C stops"
    ));
    let mut creator = Creator { options, ..Creator::default() };
    arrivals.into_iter().for_each(|arrival| _ = creator.create(workspace, arrival));
    Ok(())
}

pub struct Listener {
    pub address: SocketAddr,
    inbox: Arc<Inbox>,
}

impl Listener {
    pub fn open(port: Option<u16>, deliver: impl Fn(Arrival) + Send + 'static) -> Result<Self> {
        let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
        let addresses =
            Vec::from_iter(ports.iter().map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))));
        let listener = TcpListener::bind(&addresses[..])
            .with_context(|| format!("cannot listen on port {}", ports[0]))?;
        let address = listener.local_addr()?;
        // `localhost` may mean either address.
        let twin = TcpListener::bind((Ipv6Addr::LOCALHOST, address.port())).ok();
        let inbox = Arc::new(Inbox::new(Some(Box::new(deliver))));
        for listener in twin.into_iter().chain([listener]) {
            let inbox = inbox.clone();
            thread::spawn(move || {
                for stream in listener.incoming().flatten() {
                    let inbox = inbox.clone();
                    thread::spawn(move || answer(&stream, &inbox));
                }
            });
        }
        Ok(Listener { address, inbox })
    }

    /// Later requests are refused.
    pub fn close(&self) {
        drop(self.inbox.lock().map(|mut inbox| inbox.take()));
    }
}

/// Creates the problems that arrive. A contest's come one by one, and its first stays the current one.
#[derive(Default)]
pub struct Creator<'a> {
    options: Options<'a>,
    /// The last batch, and the name of its first problem.
    first_of_batch: Option<(String, String)>,
}

impl Creator<'_> {
    /// Gives the problem to work on now, or shows why this one could not be added.
    pub fn create(&mut self, workspace: &Workspace, Arrival(import): Arrival) -> Option<String> {
        let title = import.title.clone();
        self.try_to_create(workspace, *import)
            .map_err(|error| ui::error(&error.context(format!("cannot add {title:?}"))))
            .ok()
    }

    fn try_to_create(&mut self, workspace: &Workspace, import: Import) -> Result<String> {
        // The user may have changed the workspace since the last one.
        let workspace = Workspace::around(workspace.root())?;
        let name = place::name_for(&workspace, &import).context("it has no address")?;
        let workspace = archive::restore(&workspace, &name)?.unwrap_or(workspace);
        let batch = import.batch.clone();
        let first = self.first_of_batch.take().filter(|(last, _)| Some(last) == batch.as_ref());
        let options =
            Options { shows_steps: self.options.shows_steps && first.is_none(), ..self.options };
        let current = first.map_or(name.clone(), |(_, first)| first);
        self.first_of_batch = batch.map(|batch| (batch, current.clone()));
        super::make_current(&create(&workspace, &name, import, options)?, &current)?;
        Ok(current)
    }
}

fn answer(mut stream: &TcpStream, inbox: &Inbox) -> io::Result<()> {
    stream.set_read_timeout(Some(Duration::from_secs(5)))?;
    let (status, body) = match receive(stream) {
        Ok(problem) => {
            let sent = inbox.lock().ok().and_then(|inbox| {
                inbox.as_ref().map(|deliver| deliver(Arrival(Box::new(problem))))
            });
            (sent.map_or("503 Service Unavailable", |()| "200 OK"), String::new())
        }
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

fn receive(mut stream: &TcpStream) -> Result<Import, Refusal> {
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
    let import = Task::parse(&body).map_err(|error| bad(format!("{error:#}")))?.import();
    match names::from_url(&import.url, &import.title) {
        Some(_) => Ok(import),
        None => Err(bad(format!("{:?} is no problem's address", import.url))),
    }
}
