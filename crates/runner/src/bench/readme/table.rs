//! The README's rows, and the Markdown that shows them.

use serde::{Deserialize, Serialize};

use crate::base::puzzle::{Day, Part, Puzzle, Year};
use crate::base::table::{Column, Table};
use crate::base::words;
use crate::bench::totals::{self, DayTimes};

/// Starts a comment that holds a row's data. The table is drawn from these comments, so the README
/// is all that another computer needs to keep it.
const DATA: &str = "<!-- aoc:row ";
const DATA_END: &str = " -->";

#[derive(Serialize, Deserialize)]
pub struct Row {
    year: Year,
    day: Day,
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
    pub fn new(Puzzle { year, day }: Puzzle) -> Self {
        Self {
            year,
            day,
            source: None,
            title: None,
            stars: 0,
            figures: None,
        }
    }

    pub fn puzzle(&self) -> Puzzle {
        Puzzle {
            year: self.year,
            day: self.day,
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

    fn times(&self) -> DayTimes {
        self.figures
            .as_ref()
            .map(|figures| figures.times)
            .unwrap_or_default()
    }

    fn machine(&self) -> Option<&str> {
        Some(&self.figures.as_ref()?.machine)
    }
}

/// A table for each year, and then the data. `rows` are in order.
pub fn markdown(rows: &[Row]) -> String {
    let mut blocks = Vec::new();
    for year in rows.chunk_by(|a, b| a.year == b.year) {
        let machines = distinct(year.iter().filter_map(Row::machine));
        let stars = year.iter().map(|row| row.stars).sum();
        blocks.push(format!(
            "**{}**: {}",
            year[0].year,
            words::count(stars, "star")
        ));
        blocks.push(table(year, &machines));
        blocks.extend(
            machines
                .iter()
                .map(|machine| total(year, machine, &machines)),
        );
    }
    let data: Vec<String> = rows.iter().map(Row::to_line).collect();
    blocks.push(format!(
        "<!-- `cargo aoc bench --readme` draws this section from the lines below. -->\n{}",
        data.join("\n")
    ));
    blocks.join("\n\n")
}

fn table(rows: &[Row], machines: &[&str]) -> String {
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
        let times = row.times();
        let cells = [
            Some(link(row)),
            row.title.as_deref().map(literal),
            Some("★".repeat(row.stars.min(Part::BOTH.len()))),
            times.parse.map(words::nanoseconds),
            times.parts[0].map(words::nanoseconds),
            times.parts[1].map(words::nanoseconds),
            times.total().map(words::nanoseconds),
            row.machine().and_then(|machine| label(machine, machines)),
        ];
        table.row(cells.map(Option::unwrap_or_default));
    }
    table.for_markdown()
}

/// The sum of a year's times on one machine. Those of different machines are never added up.
fn total(year: &[Row], machine: &str, machines: &[&str]) -> String {
    let own = year.iter().filter(|row| row.machine() == Some(machine));
    let time = totals::sum(own.clone().map(|row| row.times().total()));
    let compilers = own
        .clone()
        .filter_map(|row| Some(row.figures.as_ref()?.compiler.as_str()));
    let mut name = String::from("Total");
    if let Some(label) = label(machine, machines) {
        name += &format!(" on machine {label}");
    }
    let parts = |row: &Row| {
        Part::BOTH
            .into_iter()
            .filter(|&part| row.puzzle().has(part))
            .count()
    };
    let timed: usize = own
        .map(|row| row.times().parts.iter().flatten().count())
        .sum();
    let all: usize = year.iter().map(parts).sum();
    let share = if timed < all {
        format!(" for {timed} of these {all} parts")
    } else {
        String::new()
    };
    format!(
        "{name}: **{}**{share}, measured on {} with {}.",
        words::nanoseconds(time.unwrap_or_default()),
        literal(machine),
        literal(&distinct(compilers).join(" and "))
    )
}

/// The letter that tells a machine from the others, if there are others.
fn label(machine: &str, machines: &[&str]) -> Option<String> {
    let mut letters = ('A'..).zip(machines).filter(|_| machines.len() > 1);
    let (letter, _) = letters.find(|(_, other)| **other == machine)?;
    Some(letter.into())
}

fn distinct<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = Vec::new();
    for text in texts {
        if !seen.contains(&text) {
            seen.push(text);
        }
    }
    seen
}

fn link(row: &Row) -> String {
    let Some(source) = &row.source else {
        return row.day.to_string();
    };
    let address = source.bytes().map(|byte| {
        if byte.is_ascii_alphanumeric() || b"/._-".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    });
    format!("[{}]({})", row.day, address.collect::<String>())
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
