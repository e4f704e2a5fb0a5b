//! The README's rows, and the Markdown that shows them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::base::puzzle::{Part, Puzzle};
use crate::base::table::{Column, Table};
use crate::base::words;
use crate::bench::totals::DayTimes;

/// Starts a comment that holds a row's data. The table is drawn from these comments, so the README
/// is all that another computer needs to keep it.
const DATA: &str = "<!-- aoc:row ";
const DATA_END: &str = " -->";

#[derive(Serialize, Deserialize)]
pub struct Row {
    #[serde(flatten)]
    pub puzzle: Puzzle,
    /// The path from the README to the day's source, with `/` between its parts.
    pub source: Option<String>,
    pub title: Option<String>,
    pub stars: usize,
    /// `None` until the day has been timed on the user's own input.
    pub figures: Option<Figures>,
}

#[derive(Serialize, Deserialize)]
pub struct Figures {
    #[serde(rename = "ns")]
    pub times: DayTimes,
    pub machine: String,
    pub compiler: String,
}

impl Row {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            source: None,
            title: None,
            stars: 0,
            figures: None,
        }
    }

    /// The row whose data a line holds, if it is such a line.
    pub fn from_line(line: &str) -> Option<serde_json::Result<Self>> {
        let data = line.trim().strip_prefix(DATA)?;
        Some(serde_json::from_str(data.trim_end_matches(DATA_END)))
    }

    fn to_line(&self) -> String {
        let json = serde_json::to_string(self).expect("a row is plain data");
        // Without a bare `>`, no title can end the comment or pass for a marker.
        format!("{DATA}{}{DATA_END}", json.replace('>', r"\u003e"))
    }
}

/// A table for each year, and then the data. `rows` are in order.
pub fn markdown(rows: &[Row]) -> String {
    let mut blocks = Vec::new();
    for year in rows.chunk_by(|a, b| a.puzzle.year == b.puzzle.year) {
        let mut by_machine: BTreeMap<&str, Vec<&Figures>> = BTreeMap::new();
        for figures in year.iter().flat_map(|row| &row.figures) {
            by_machine
                .entry(&figures.machine)
                .or_default()
                .push(figures);
        }
        let stars = words::count(year.iter().map(|row| row.stars).sum(), "star");
        blocks.push(format!("**{}**: {stars}", year[0].puzzle.year));
        blocks.push(table(year, by_machine.len() > 1));
        // The times of different machines are never added up.
        for (machine, days) in by_machine {
            blocks.push(total(machine, &days));
        }
    }
    let data: Vec<String> = rows.iter().map(Row::to_line).collect();
    blocks.push(format!(
        "<!-- `cargo aoc bench --readme` draws this section from the lines below. -->\n{}",
        data.join("\n")
    ));
    blocks.join("\n\n")
}

fn table(rows: &[Row], names_machines: bool) -> String {
    let mut table = Table::new([
        Column::right("Day"),
        Column::left("Title"),
        Column::left("Stars"),
        Column::right("Parse"),
        Column::right("Part 1"),
        Column::right("Part 2"),
        Column::right("Total"),
        Column::left("Machine"),
    ]);
    for row in rows {
        let figures = row.figures.as_ref();
        let times = figures.map(|figures| figures.times).unwrap_or_default();
        let cells = [
            Some(link(row)),
            row.title.as_deref().map(literal),
            Some("★".repeat(row.stars.min(Part::BOTH.len()))),
            times.parse.map(words::nanoseconds),
            times.parts[0].map(words::nanoseconds),
            times.parts[1].map(words::nanoseconds),
            times.total().map(words::nanoseconds),
            figures
                .filter(|_| names_machines)
                .map(|figures| literal(&figures.machine)),
        ];
        table.row(cells.map(Option::unwrap_or_default));
    }
    table.for_markdown()
}

fn total(machine: &str, days: &[&Figures]) -> String {
    let time: f64 = days.iter().filter_map(|day| day.times.total()).sum();
    let parts = days.iter().flat_map(|day| day.times.parts).flatten();
    let compilers = BTreeSet::from_iter(days.iter().map(|day| &day.compiler));
    format!(
        "Total: **{}** for {}, measured on {} with {}.",
        words::nanoseconds(time),
        words::count(parts.count(), "part"),
        literal(machine),
        literal(&words::commas(compilers))
    )
}

fn link(row: &Row) -> String {
    let Some(source) = &row.source else {
        return row.puzzle.day.to_string();
    };
    let address = source.bytes().map(|byte| {
        if byte.is_ascii_alphanumeric() || b"/._-".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    });
    format!("[{}]({})", row.puzzle.day, address.collect::<String>())
}

/// Markdown that shows `text` as it is, on one line.
fn literal(text: &str) -> String {
    let mut markdown = String::new();
    for c in text.chars() {
        // GitHub also makes a link of "www.".
        if r"\`*_~[]<>|&$:@#".contains(c) || c == '.' && markdown.ends_with("www") {
            markdown.push('\\');
        }
        markdown.push(if c.is_control() { ' ' } else { c });
    }
    markdown
}
