//! HTTP requests. Each names this program, waits a while after the last one, is limited in
//! time and size, and is never redirected or repeated.

use std::fs::File;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy, SendBody, http};

use super::environment;
use super::token::Token;
use super::{RequestError, user_agent};
use crate::base::error::{Error, Exit, Result};
use crate::base::{files, terminal, words};
use crate::project::Project;

const LARGEST_REPLY: u64 = 10 << 20;

pub struct Client {
    agent: Agent,
    base: String,
    token: Token,
    /// This file is locked during a request, and its time is that of the last one's end.
    pace_file: PathBuf,
}

pub struct Response {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Response {
    pub fn is_redirect(&self) -> bool {
        (300..400).contains(&self.status)
    }
}

impl Client {
    pub fn new(token: Token, project: &Project) -> Result<Self> {
        let mock = environment::mock()?;
        // It fails only if a provider is already installed.
        #[allow(
            deprecated,
            reason = "ring lacks post-quantum ciphers, but aws-lc is slow to build"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
        let mut config = Agent::config_builder()
            .user_agent(user_agent::header(project.repository()))
            .timeout_global(Some(environment::request_timeout()))
            .tls_config(tls.build())
            .max_redirects(0)
            .max_idle_connections(0)
            .http_status_as_error(false);
        // A proxy could read the token in a request that is not encrypted.
        if mock.as_ref().is_some_and(|mock| !mock.starts_with("https")) {
            config = config.proxy(None);
        } else {
            ensure_proxies_are_usable()?;
        }
        let base = mock.unwrap_or(environment::SITE.into());
        Ok(Self {
            agent: config.build().into(),
            base,
            token,
            pace_file: project.work_dir.join("last-request"),
        })
    }

    pub fn token(&self) -> &Token {
        &self.token
    }

    pub fn get(&self, path: &str) -> Result<Response> {
        self.exchange(path, |url, cookie| {
            self.agent.get(url).header("Cookie", cookie).call()
        })
    }

    pub fn post(&self, path: &str, form: &[(&str, &str)]) -> Result<Response, RequestError> {
        let body = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(form)
            .finish();
        let mut unsent = body.as_bytes();
        let response = self.exchange(path, |url, cookie| {
            self.agent
                .post(url)
                .header("Cookie", cookie)
                .header("Content-Length", body.len())
                .content_type("application/x-www-form-urlencoded")
                .send(SendBody::from_reader(&mut unsent))
        });
        // Whatever went wrong, a form that was never read did not leave this computer.
        if unsent.len() == body.len() {
            response.map_err(RequestError::not_delivered)
        } else {
            Ok(response?)
        }
    }

    /// Waits until a request is allowed, calls `send` with the URL and the cookie, and reads the
    /// whole reply.
    fn exchange(
        &self,
        path: &str,
        send: impl FnOnce(String, String) -> Result<http::Response<Body>, ureq::Error>,
    ) -> Result<Response> {
        let lock = files::lock(&self.pace_file, "request")?;
        terminal::progress(format!("Asking the site for {path}"));
        if let Some(since) = time_since_last_request(&lock) {
            thread::sleep(environment::request_gap().saturating_sub(since));
        }
        let response = send(format!("{}{path}", self.base), self.token.cookie())
            .map_err(|cause| self.failure("cannot reach the site", &cause))
            .and_then(|response| self.read(response));
        // The reply may be a verdict, which must not be lost because this fails.
        let _ = lock
            .set_len(1)
            .and_then(|()| lock.set_modified(SystemTime::now()));
        response
    }

    fn read(&self, mut response: http::Response<Body>) -> Result<Response> {
        let body = response.body_mut().with_config().limit(LARGEST_REPLY);
        let body = body
            .read_to_vec()
            .map_err(|cause| self.failure("the site's reply was cut off", &cause))?;
        let status = response.status().as_u16();
        Ok(Response { status, body })
    }

    /// Returns a reply as text that is safe to keep and to show.
    pub fn text(&self, response: &Response) -> String {
        self.token
            .hide_in(&words::printable(&String::from_utf8_lossy(&response.body)))
    }

    fn failure(&self, what: &str, cause: &ureq::Error) -> Error {
        let message = match cause {
            ureq::Error::Timeout(_) => "the site did not answer in time".into(),
            _ => format!("{what}: {cause}"),
        };
        Error::new(Exit::Site, self.token.hide_in(&words::printable(&message)))
    }
}

/// ureq skips a proxy that it cannot understand, and would go past it without a word.
fn ensure_proxies_are_usable() -> Result<()> {
    let names = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy"];
    let is_unusable = |name: &&str| {
        env::var(name).is_ok_and(|address| !address.is_empty() && Proxy::new(&address).is_err())
    };
    match names.into_iter().find(is_unusable) {
        None => Ok(()),
        Some(name) => Err(
            Error::setup(format!("{name} does not hold a proxy that we can use")).hint(
                "it takes an address that starts with http://, https://, socks5:// or socks5h://",
            ),
        ),
    }
}

/// The file is empty until the first request has been made.
fn time_since_last_request(pace_file: &File) -> Option<Duration> {
    let file = pace_file.metadata().ok().filter(|file| file.len() > 0)?;
    Some(file.modified().ok()?.elapsed().unwrap_or_default())
}
