//! HTTP, politely: identified, spaced out, bounded, and never redirected or repeated.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use ureq::Agent;

use super::environment;
use super::token::Token;
use crate::error::{Error, Exit, FileContext, Result};
use crate::files;
use crate::ui;

const TIMEOUT: Duration = Duration::from_secs(20);
const GAP: Duration = Duration::from_secs(1);
const LARGEST_REPLY: u64 = 10 << 20;

pub struct Client {
    agent: Agent,
    base: String,
    token: Token,
    /// Locked during a request, and last written at the end of one.
    pace_file: PathBuf,
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Client {
    pub fn new(token: Token, work_dir: &Path) -> Result<Self> {
        let mock = environment::mock()?;
        // It fails only if a provider is already installed.
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum ciphers, but aws-lc is slow to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut config = Agent::config_builder()
            .user_agent(user_agent())
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false);
        if mock.is_some() {
            config = config.proxy(None);
        }
        let base = mock.unwrap_or(environment::SITE.into());
        Ok(Self {
            agent: config.build().into(),
            base,
            token,
            pace_file: work_dir.join("last-request"),
        })
    }

    pub fn token(&self) -> &Token {
        &self.token
    }

    /// A GET, or with a form a POST.
    pub fn send(&self, path: &str, form: Option<[(&str, &str); 2]>) -> Result<Response> {
        let mut pace = files::lock(&self.pace_file, "request")?;
        ui::progress(format!("Asking the site for {path}"));
        let last = pace
            .metadata()
            .ok()
            .filter(|file| file.len() > 0)
            .and_then(|file| file.modified().ok());
        thread::sleep(last.map_or(Duration::ZERO, |last| {
            GAP.saturating_sub(last.elapsed().unwrap_or_default())
        }));

        let (url, cookie) = (format!("{}{path}", self.base), self.token.cookie());
        let response = match form {
            Some(form) => self
                .agent
                .post(url)
                .header("Cookie", cookie)
                .send_form(form),
            None => self.agent.get(url).header("Cookie", cookie).call(),
        };
        let response = response
            .map_err(|cause| self.failure("cannot reach the site", &cause))
            .and_then(|mut response| {
                let body = response
                    .body_mut()
                    .with_config()
                    .limit(LARGEST_REPLY)
                    .read_to_vec();
                let body =
                    body.map_err(|cause| self.failure("the site's reply was cut off", &cause))?;
                Ok(Response {
                    status: response.status().as_u16(),
                    body,
                })
            });
        pace.write_all(b"\n").cannot("write", &self.pace_file)?;
        response
    }

    /// A reply as text that is safe to keep and to show.
    pub fn text(&self, response: &Response) -> String {
        self.token
            .hide_in(&ui::printable(&String::from_utf8_lossy(&response.body)))
    }

    fn failure(&self, what: &str, cause: &ureq::Error) -> Error {
        let message = match cause {
            ureq::Error::Timeout(_) => {
                format!("the site did not answer within {} s", TIMEOUT.as_secs())
            }
            ureq::Error::BodyExceedsLimit(_) => {
                format!("the site's reply is over {} MiB", LARGEST_REPLY >> 20)
            }
            _ => format!("{what}: {cause}"),
        };
        Error::new(Exit::Site, self.token.hide_in(&ui::printable(&message)))
    }
}

fn user_agent() -> String {
    let name = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));
    match env!("CARGO_PKG_REPOSITORY") {
        "" => name.into(),
        repository => format!("{name} (+{repository})"),
    }
}
