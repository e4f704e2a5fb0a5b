//! The site: requests for inputs, pages and verdicts, what its replies mean, and keeping them.

mod board;
mod calendar;
mod client;
pub mod download;
mod environment;
pub mod examples;
pub mod guess;
mod html;
pub mod leaderboard;
mod page;
pub mod render;
mod reply;
mod request_error;
pub mod token;
pub mod unlock;
mod user_agent;

use std::collections::BTreeMap;

pub use self::board::{Board, Member};
use self::client::{Client, Response};
pub use self::environment::now;
pub use self::page::Page;
pub use self::reply::{Rejection, Reply};
pub use self::request_error::{Cause, RequestError};
use self::token::Token;
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{Day, Part, Puzzle, Year};
use crate::base::{files, words};
use crate::project::Project;
use crate::store::text;

/// Only a visitor who is not logged in is sent any of these.
const LOGGED_OUT: [&str; 3] = [
    "Puzzle inputs differ by user",
    "To play, please identify yourself",
    "/auth/login\"",
];

pub struct Site {
    client: Client,
}

impl Site {
    /// Returns `None` if there is no token.
    pub fn if_logged_in(project: &Project) -> Result<Option<Self>> {
        let Some(token) = Token::find()? else {
            return Ok(None);
        };
        let client = Client::new(token, project)?;
        Ok(Some(Self { client }))
    }

    pub fn new(project: &Project) -> Result<Self> {
        Self::if_logged_in(project)?.ok_or_else(token::missing)
    }

    /// Finds out, with one request, whether the site still accepts the token.
    pub fn check_token(&self) -> Result<(), RequestError> {
        let response = self.client.get("/settings")?;
        if response.is_redirect() {
            let (cause, error) = (Cause::TokenRefused, self.token_refused(&response));
            return Err(RequestError { cause, error });
        }
        self.successful(response).map(drop)
    }

    pub fn input(&self, puzzle: Puzzle) -> Result<Vec<u8>, RequestError> {
        let response = self.successful(self.client.get(&address(puzzle, "/input")?)?)?;
        if response.body.trim_ascii().is_empty() || text::is_from_site_but_no_input(&response.body)
        {
            return Err(self.unexpected("no input", &response).into());
        }
        Ok(response.body)
    }

    /// Returns the puzzle's page, both parsed and as HTML.
    pub fn page(&self, puzzle: Puzzle) -> Result<(Page, String), RequestError> {
        let response = self.successful(self.client.get(&address(puzzle, "")?)?)?;
        let html = self.client.text(&response);
        let page =
            Page::parse(&html).ok_or_else(|| self.unexpected("no whole puzzle", &response))?;
        Ok((page, html))
    }

    /// Sends an answer, once.
    pub fn submit(&self, puzzle: Puzzle, part: Part, answer: &str) -> Result<Reply, RequestError> {
        let address = address(puzzle, "/answer").map_err(RequestError::not_delivered)?;
        let form = [("level", &*part.to_string()), ("answer", answer)];
        let response = self.successful(self.client.post(&address, &form)?)?;
        let reply = Reply::parse(&self.client.text(&response));
        Ok(reply.ok_or_else(|| self.unexpected("no verdict", &response))?)
    }

    /// The stars of each open day, from the year's calendar.
    pub fn stars(&self, year: Year) -> Result<BTreeMap<Day, usize>> {
        ensure_begun(year)?;
        let response = self.successful(self.client.get(&format!("/{year}"))?)?;
        calendar::stars(&self.client.text(&response), year)
            .ok_or_else(|| self.unexpected("no whole calendar", &response))
    }

    pub fn leaderboard(&self, year: Year, id: u64) -> Result<Board> {
        let response = self
            .client
            .get(&format!("/{year}/leaderboard/private/view/{id}.json"))?;
        if response.is_redirect() {
            let token = self.client.token();
            let message =
                format!("leaderboard {id} does not exist, or this account may not see it");
            return Err(Error::new(Exit::Site, message)
                .hint("the ID is the number at the end of the leaderboard's address")
                .hint(format!(
                    "if it is right, the token from {} may have expired",
                    token.source()
                ))
                .hint(token.renewal()));
        }
        // A member's name could look like a sign of being logged out, so the data is tried first.
        match serde_json::from_str(&self.client.text(&response)) {
            Ok(board) if response.status == 200 => Ok(board),
            _ => Err(self.unexpected("no leaderboard", &self.successful(response)?)),
        }
    }

    /// Tells tokens apart without giving one away.
    pub fn token_digest(&self) -> String {
        files::digest(self.client.token().cookie())
    }

    /// Passes on a 200 reply to a user who is logged in, and explains any other.
    fn successful(&self, response: Response) -> Result<Response, RequestError> {
        let text = self.client.text(&response);
        let is_logged_out = LOGGED_OUT.iter().any(|marker| text.contains(marker));
        let token = self.client.token();
        let with_token_hint = |what| {
            let likely_cause = format!(
                "that usually means the token from {} has expired or is garbled",
                token.source()
            );
            let error = self.unexpected(what, &response);
            error.hint(likely_cause).hint(token.renewal())
        };
        let (cause, error) = match response.status {
            200 | 400 if is_logged_out => (Cause::TokenRefused, self.token_refused(&response)),
            200 => return Ok(response),
            404 if text.contains("before it unlocks") => (
                Cause::StillLocked,
                Error::new(Exit::Site, "the site says that the puzzle is still locked")
                    .hint("check this computer's clock"),
            ),
            _ if response.is_redirect() => (Cause::TokenRefused, with_token_hint("a redirect")),
            400 => (Cause::TokenRefused, with_token_hint("an error")),
            403 => (
                Cause::NotDelivered,
                self.unexpected("a refusal", &response)
                    .hint("a proxy or a filter on this network may be blocking the site"),
            ),
            401..500 => (Cause::NotDelivered, self.unexpected("an error", &response)),
            500 => (Cause::Other, with_token_hint("an error")),
            _ => (Cause::Other, self.unexpected("an error", &response)),
        };
        Err(RequestError { cause, error })
    }

    fn token_refused(&self, response: &Response) -> Error {
        let token = self.client.token();
        let message = format!(
            "the site refused the token from {} (HTTP {})",
            token.source(),
            response.status
        );
        Error::new(Exit::Site, message).hint(token.renewal())
    }

    fn unexpected(&self, what: &str, response: &Response) -> Error {
        // Entities are decoded first, so that none can spell out the token.
        let words = self
            .client
            .token()
            .hide_in(&html::gist(&self.client.text(response)));
        let words: String = words.chars().take(500).collect();
        let said = if words.is_empty() {
            String::new()
        } else {
            format!(": {words}")
        };
        Error::new(
            Exit::Site,
            format!("the site sent {what} (HTTP {}){said}", response.status),
        )
    }
}

/// The path of one of a puzzle's pages, if the puzzle is open.
fn address(puzzle: Puzzle, page: &str) -> Result<String> {
    ensure_open(puzzle)?;
    Ok(format!("/{}/day/{}{page}", puzzle.year, puzzle.day))
}

/// Refuses a year whose first puzzle is still locked.
pub fn ensure_begun(year: Year) -> Result<()> {
    ensure_open(Puzzle::real(year, Day::FIRST)?)
}

/// Refuses a puzzle that does not exist or is still locked: the site asks not to be polled.
pub fn ensure_open(puzzle: Puzzle) -> Result<()> {
    match Puzzle::real(puzzle.year, puzzle.day)?
        .opens_at()
        .saturating_sub(now())
    {
        0 => Ok(()),
        wait => Err(Error::setup(format!(
            "{puzzle} is locked for another {}",
            words::wait(wait)
        ))
        .hint(format!(
            "`cargo aoc input -y {} -d {} --wait` counts down to it",
            puzzle.year, puzzle.day
        ))),
    }
}
