//! The README's rows, and the Markdown that shows them.

use serde::{Deserialize, Serialize};

use crate::bench::totals::{self, DayTimes};
use crate::puzzle::{Day, Part, Puzzle, Year};
use crate::ui;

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
            ui::count(stars, "star")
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

/// The cells are not padded, so that a new figure changes only its own line.
fn table(rows: &[Row], machines: &[&str]) -> String {
    const LEFT: &str = ":--";
    const RIGHT: &str = "--:";
    let column = |title: &str, rule: &str, cell: &dyn Fn(&Row) -> Option<String>| {
        let cells = rows.iter().map(|row| cell(row).unwrap_or_default());
        [title.into(), rule.into()]
            .into_iter()
            .chain(cells)
            .collect::<Vec<String>>()
    };
    let mut columns = vec![
        column("Day", RIGHT, &|row| Some(link(row))),
        column("Title", LEFT, &|row| row.title.as_deref().map(literal)),
        column("Stars", LEFT, &|row| {
            Some("★".repeat(row.stars.min(Part::BOTH.len())))
        }),
        column("Parse", RIGHT, &|row| {
            row.times().parse.map(ui::nanoseconds)
        }),
        column("Part 1", RIGHT, &|row| {
            row.times().parts[0].map(ui::nanoseconds)
        }),
        column("Part 2", RIGHT, &|row| {
            row.times().parts[1].map(ui::nanoseconds)
        }),
        column("Total", RIGHT, &|row| {
            row.times().total().map(ui::nanoseconds)
        }),
        column("Machine", LEFT, &|row| label(row.machine()?, machines)),
    ];
    columns.retain(|column| column[2..].iter().any(|cell| !cell.is_empty()));
    let lines = (0..rows.len() + 2).map(|line| {
        let cells: Vec<&str> = columns.iter().map(|column| column[line].as_str()).collect();
        format!("| {} |", cells.join(" | "))
    });
    lines.collect::<Vec<_>>().join("\n")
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
        ui::nanoseconds(time.unwrap_or_default()),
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
