//! A stand-in for the site on a loopback port, and invented pages for it to serve.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::Sandbox;

pub const TOKEN: &str = "00c0ffee00c0ffee00c0ffee00c0ffee00c0ffee00c0ffee00c0ffee0000beef";
/// When 2022 day 1 opens.
pub const OPENING: u64 = 1_669_870_800;
pub const DAY: u64 = 86_400;

#[derive(Default)]
struct State {
    /// Raw replies. An empty one is never sent, and its connection stays open.
    replies: VecDeque<String>,
    requests: Vec<String>,
    headers: String,
    held: Vec<Box<dyn Send>>,
}

pub struct Mock(Arc<Mutex<State>>, SocketAddr);

impl Mock {
    /// Points the sandbox at a new mock, logged in.
    pub fn serve(sandbox: &mut Sandbox) -> Self {
        Self::serve_through(sandbox, "http", |stream| stream)
    }

    /// The same, with `wrap` turning each connection into one that speaks `scheme`.
    pub fn serve_through<S: Read + Write + Send + 'static>(
        sandbox: &mut Sandbox,
        scheme: &str,
        wrap: impl Fn(TcpStream) -> S + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        sandbox
            .set("AOC_BASE_URL", format!("{scheme}://{address}"))
            .set("AOC_SESSION", TOKEN)
            .set("AOC_GAP_MS", 0);
        let state = Arc::new(Mutex::new(State::default()));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            listener
                .incoming()
                .for_each(|stream| answer(wrap(stream.unwrap()), &shared))
        });
        Self(state, address)
    }

    pub fn address(&self) -> SocketAddr {
        self.1
    }

    /// A workspace for commands that build nothing. It has a target folder of its own, so that it
    /// never waits for another test's locks.
    pub fn with_workspace() -> (Sandbox, Self) {
        let mut sandbox = Sandbox::workspace();
        sandbox.unset("CARGO_TARGET_DIR");
        let mock = Self::serve(&mut sandbox);
        (sandbox, mock)
    }

    pub fn reply(&self, status: u16, body: &str) -> &Self {
        let location = if status == 302 {
            "Location: /2022/day/1\r\n"
        } else {
            ""
        };
        self.raw(&format!(
            "HTTP/1.1 {status} Reply\r\n{location}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    pub fn raw(&self, reply: &str) -> &Self {
        self.0.lock().unwrap().replies.push_back(reply.into());
        self
    }

    pub fn verdict(&self, text: &str) -> &Self {
        self.reply(200, &document(&format!("<article><p>{text}</p></article>")))
    }

    /// The requests since the last call, each as `METHOD PATH [BODY]`.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap().requests)
    }

    /// Waits until a command that is still running has made a request.
    pub fn await_request(&self) {
        for _ in 0..30_000 {
            if !self.0.lock().unwrap().requests.is_empty() {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("no request came");
    }

    pub fn last_headers(&self) -> String {
        self.0.lock().unwrap().headers.clone()
    }
}

fn answer(mut stream: impl Read + Write + Send + 'static, state: &Mutex<State>) {
    let mut reader = BufReader::new(&mut stream);
    let head: Vec<String> = (&mut reader)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    if head.is_empty() {
        return;
    }
    let headers = head[1..].join("\n").to_lowercase();
    let length = headers
        .lines()
        .find_map(|line| line.strip_prefix("content-length: "))
        .map_or(0, |length| length.parse().unwrap());
    let mut body = String::new();
    reader.take(length).read_to_string(&mut body).unwrap();

    let mut state = state.lock().unwrap();
    state.requests.push(
        format!("{} {body}", head[0].trim_end_matches(" HTTP/1.1"))
            .trim()
            .into(),
    );
    state.headers = headers;
    match state
        .replies
        .pop_front()
        .unwrap_or("HTTP/1.1 418 Unexpected\r\nContent-Length: 0\r\n\r\n".into())
    {
        silence if silence.is_empty() => state.held.push(Box::new(stream)),
        reply => drop(
            stream
                .write_all(reply.as_bytes())
                .and_then(|()| stream.flush()),
        ),
    }
}

pub fn document(main: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html><head><script>if (1 < 2) {{}}</script></head><body><main>{main}</main></body></html>"
    )
}

/// The page of an invented puzzle, with the answers accepted so far.
pub fn page(accepted: &[&str]) -> String {
    let mut main = format!(
        "<article class=\"day-desc\"><h2>--- Day 7: Pebble Heaps ---</h2>\
         <p>Each heap of pebbles is written on a line.\n{}What is the <em>total</em>?&#27;[2J\x1b[2J</p>\
         <pre><code>a &gt; b\n</code></pre><ul><li>Count <code>1</code>.</li><li>Go on.</li></ul>\
         <pre><code>1\n<em>2</em>\n</code></pre></article>",
        "This sentence makes the paragraph long. ".repeat(4)
    );
    let answer = |answer: &&str| format!("<p>Your puzzle answer was <code>{answer}</code>.</p>");
    if let Some(first) = accepted.first().map(answer) {
        main += &format!(
            "{first}<article class=\"day-desc\"><h2>--- Part Two ---</h2><p>Now double it.</p><pre><code>5\n</code></pre></article>"
        );
    }
    main.extend(accepted.get(1).map(answer));
    document(&main)
}

pub const RIGHT: &str = "That's the right answer!";
pub const WRONG: &str = "That's not the right answer.  Please wait one minute before trying again.";
