//! What a puzzle's page says.

use super::html::{self, Element};
use crate::base::puzzle::Part;

pub struct Page(Element);

impl Page {
    /// Returns `None` unless this is a puzzle's whole page.
    pub fn parse(html: &str) -> Option<Self> {
        Some(Self(html::parse(html))).filter(|page| page.description(Part::One).is_some())
    }

    /// Part 2 is there only once part 1 is solved.
    pub fn description(&self, part: Part) -> Option<&Element> {
        self.0
            .articles()
            .into_iter()
            .filter(|article| article.class.contains("day-desc"))
            .nth(part.index())
    }

    /// The puzzle's name, from the heading `--- Day 7: NAME ---`.
    pub fn title(&self) -> Option<String> {
        let heading = self.description(Part::One)?.first("h2")?.words();
        let (_, title) = heading.strip_suffix(" ---")?.split_once(": ")?;
        Some(title.into())
    }

    pub fn accepted(&self, part: Part) -> Option<String> {
        let mut answers = self
            .0
            .all("p")
            .into_iter()
            .filter(|paragraph| paragraph.words().starts_with("Your puzzle answer was"));
        Some(answers.nth(part.index())?.first("code")?.words())
    }

    /// Whether a year's last day says that its star cannot be claimed yet.
    pub fn lacks_stars(&self) -> bool {
        let words = self.0.words().replace('’', "'");
        self.accepted(Part::One).is_some() && words.contains("You don't have enough stars")
    }

    pub fn is_complete(&self) -> bool {
        self.0.all("p").iter().any(|paragraph| {
            paragraph
                .words()
                .starts_with("Both parts of this puzzle are complete")
        })
    }
}
