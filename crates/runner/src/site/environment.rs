//! The site's address, the clock and the pace of requests, all of which a mock may replace.

use std::env;
use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::{Duration, Instant, UNIX_EPOCH};

use ureq::http::Uri;

use crate::base::error::{Error, Result};
use crate::base::puzzle::UnixTime;

pub const SITE: &str = "https://adventofcode.com";

/// The mock's address, if `AOC_BASE_URL` names one. The token goes there, so it must be on this
/// computer.
pub fn mock() -> Result<Option<String>> {
    let Some(address) = env::var_os("AOC_BASE_URL") else {
        return Ok(None);
    };
    match address.to_str().filter(|address| is_loopback(address)) {
        Some(address) => Ok(Some(address.trim_end_matches('/').into())),
        None => Err(Error::setup(
            "AOC_BASE_URL must be a loopback address, such as http://127.0.0.1:8080",
        )
        .hint("unset it to use the real site")),
    }
}

fn is_loopback(address: &str) -> bool {
    let Ok(uri) = address.parse::<Uri>() else {
        return false;
    };
    let host = uri.host().unwrap_or_default();
    matches!(uri.scheme_str(), Some("http" | "https"))
        && !address.contains(['@', '?', '#'])
        && (host == "localhost"
            || host
                .trim_matches(['[', ']'])
                .parse::<IpAddr>()
                .is_ok_and(|ip| ip.is_loopback()))
}

/// The least time between two requests.
pub fn request_gap() -> Duration {
    Duration::from_millis(mock_setting("AOC_GAP_MS").unwrap_or(1000))
}

/// The most time that one request may take.
pub fn request_timeout() -> Duration {
    Duration::from_millis(mock_setting("AOC_TIMEOUT_MS").unwrap_or(20_000))
}

/// Reads a number from a variable that counts only when there is a mock.
fn mock_setting(variable: &str) -> Option<u64> {
    mock().ok()??;
    env::var(variable).ok()?.parse().ok()
}

/// With a mock, `AOC_NOW` sets the clock, which runs on from there.
pub fn now() -> UnixTime {
    static SET: LazyLock<Option<(UnixTime, Instant)>> =
        LazyLock::new(|| Some((mock_setting("AOC_NOW")?, Instant::now())));
    match *SET {
        Some((time, since)) => time + since.elapsed().as_secs(),
        None => UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_computer_may_stand_in_for_the_site() {
        for address in [
            "http://127.0.0.1:8080",
            "http://127.9.9.9/",
            "http://localhost:1",
            "https://[::1]:2",
        ] {
            assert!(is_loopback(address), "{address}");
        }
        for address in [
            "",
            "127.0.0.1:80",
            "ftp://127.0.0.1",
            "http://192.0.2.1",
            "http://0.0.0.0",
            "http://localhost.example.invalid",
            "http://127.0.0.1.example.invalid",
            "http://127.0.0.1@example.invalid",
            "http://example.invalid/127.0.0.1",
            "http://example.invalid#@127.0.0.1",
        ] {
            assert!(!is_loopback(address), "{address}");
        }
    }
}
