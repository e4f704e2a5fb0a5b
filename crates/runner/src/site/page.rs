//! What a puzzle's page says.

use super::html::{self, Element};
use crate::puzzle::Part;

pub struct Page(Element);

impl Page {
    /// `None` unless it is a puzzle's whole page.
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

    /// The text of each code block of both parts.
    pub fn code_blocks(&self) -> Vec<String> {
        let descriptions = Part::BOTH
            .into_iter()
            .filter_map(|part| self.description(part));
        descriptions
            .flat_map(|description| description.all("pre"))
            .map(Element::text)
            .collect()
    }

    pub fn accepted(&self, part: Part) -> Option<String> {
        let mut answers = self
            .0
            .all("p")
            .into_iter()
            .filter(|paragraph| paragraph.words().starts_with("Your puzzle answer was"));
        Some(answers.nth(part.index())?.first("code")?.words())
    }

    pub fn is_complete(&self) -> bool {
        self.0.all("p").iter().any(|paragraph| {
            paragraph
                .words()
                .starts_with("Both parts of this puzzle are complete")
        })
    }
}
