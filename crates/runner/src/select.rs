//! Choosing among solvers.

use crate::puzzle::{Day, Part, Year};

/// The solvers that the user asks for. Whatever is absent is left to a default.
#[derive(Clone, Default)]
pub struct Query {
    pub year: Option<Year>,
    pub day: Option<Day>,
    pub part: Option<Part>,
    pub variant: Option<String>,
}
