//! adventofcode.com: inputs, puzzle pages and answers.

mod client;
mod environment;
mod html;
mod page;
pub mod render;
mod reply;
pub mod token;

use self::client::{Client, Response};
pub use self::environment::now;
pub use self::page::Page;
pub use self::reply::Reply;
use self::token::Token;
use crate::error::{Error, Exit, Result};
use crate::project::Project;
use crate::puzzle::{Part, Puzzle};
use crate::store::text;
use crate::ui;

pub struct Site {
    client: Client,
}

impl Site {
    /// `None` without a token.
    pub fn if_logged_in(project: &Project) -> Result<Option<Self>> {
        Token::find()?
            .map(|token| {
                Ok(Self {
                    client: Client::new(token, &project.work_dir)?,
                })
            })
            .transpose()
    }

    pub fn new(project: &Project) -> Result<Self> {
        Self::if_logged_in(project)?.ok_or_else(token::missing)
    }

    pub fn input(&self, puzzle: Puzzle) -> Result<Vec<u8>> {
        let response = self.request(puzzle, "/input", None)?;
        if response.body.trim_ascii().is_empty() || text::is_from_site_but_no_input(&response.body)
        {
            return Err(self.unexpected("no input", &response));
        }
        Ok(response.body)
    }

    /// The page, and its HTML to keep.
    pub fn page(&self, puzzle: Puzzle) -> Result<(Page, String)> {
        let response = self.request(puzzle, "", None)?;
        let html = self.client.text(&response);
        Ok((
            Page::parse(&html).ok_or_else(|| self.unexpected("no whole puzzle", &response))?,
            html,
        ))
    }

    /// Sends an answer, once.
    pub fn submit(&self, puzzle: Puzzle, part: Part, answer: &str) -> Result<Reply> {
        let response = self.request(
            puzzle,
            "/answer",
            Some([("level", &part.to_string()), ("answer", answer)]),
        )?;
        Reply::parse(&self.client.text(&response))
            .ok_or_else(|| self.unexpected("no verdict", &response))
    }

    /// Returns only a whole 200 reply to a user who is logged in.
    fn request(
        &self,
        puzzle: Puzzle,
        page: &str,
        form: Option<[(&str, &str); 2]>,
    ) -> Result<Response> {
        ensure_open(puzzle)?;
        let response = self
            .client
            .send(&format!("/{}/day/{}{page}", puzzle.year, puzzle.day), form)?;
        let text = self.client.text(&response);
        let is_logged_out = [
            "Puzzle inputs differ by user",
            "To play, please identify yourself",
            "/auth/login\"",
        ];
        let token = self.client.token();
        let refused = || {
            Error::new(
                Exit::Site,
                format!(
                    "the site refused the token from {} (HTTP {})",
                    token.source(),
                    response.status
                ),
            )
        };
        match response.status {
            400 | 401 | 403 => Err(refused().hint(token.renewal())),
            200 if is_logged_out.iter().any(|marker| text.contains(marker)) => {
                Err(refused().hint(token.renewal()))
            }
            200 => Ok(response),
            404 if text.contains("before it unlocks") => Err(Error::new(
                Exit::Site,
                format!("the site says that {puzzle} is still locked"),
            )
            .hint("check this computer's clock")),
            status @ (300..400 | 500) => {
                let what = if status == 500 {
                    "an error"
                } else {
                    "a redirect"
                };
                let doubt = format!(
                    "that usually means the token from {} has expired or is garbled",
                    token.source()
                );
                Err(self
                    .unexpected(what, &response)
                    .hint(doubt)
                    .hint(token.renewal()))
            }
            _ => Err(self.unexpected("an error", &response)),
        }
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

/// Refuses a puzzle that does not exist or is still locked: the site asks not to be polled.
pub fn ensure_open(puzzle: Puzzle) -> Result<()> {
    match Puzzle::real(puzzle.year, puzzle.day)?
        .opens_at()
        .saturating_sub(now())
    {
        0 => Ok(()),
        wait => Err(
            Error::setup(format!("{puzzle} is locked for another {}", ui::wait(wait))).hint(
                format!(
                    "`cargo aoc input -y {} -d {} --wait` counts down to it",
                    puzzle.year, puzzle.day
                ),
            ),
        ),
    }
}
