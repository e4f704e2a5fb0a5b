//! Aligned columns, for a terminal or for Markdown.

use console::{Alignment, measure_text_width, pad_str, style};

use crate::ui;

pub struct Column {
    title: &'static str,
    alignment: Alignment,
    is_optional: bool,
}

impl Column {
    pub fn left(title: &'static str) -> Self {
        Self {
            title,
            alignment: Alignment::Left,
            is_optional: false,
        }
    }

    pub fn right(title: &'static str) -> Self {
        Self {
            alignment: Alignment::Right,
            ..Self::left(title)
        }
    }

    /// Lets the column be left out where a terminal is too narrow. The rightmost goes first.
    pub fn optional(self) -> Self {
        Self {
            is_optional: true,
            ..self
        }
    }
}

/// A column with nothing in it is left out.
pub struct Table<const N: usize> {
    columns: [Column; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    pub fn new(columns: [Column; N]) -> Self {
        Self {
            columns,
            rows: Vec::new(),
        }
    }

    pub fn row(&mut self, cells: [String; N]) {
        self.rows.push(cells);
    }

    pub fn for_terminal(&self) -> String {
        let mut shown = self.filled_columns();
        while let Some(room) = ui::width()
            && shown.iter().map(|(_, width)| width + 2).sum::<usize>() > room + 2
        {
            match shown
                .iter()
                .rposition(|&(index, _)| self.columns[index].is_optional)
            {
                Some(spare) => shown.remove(spare),
                None => return self.stacked(&shown, room),
            };
        }
        let mut lines: Vec<String> = self
            .padded(&shown)
            .map(|cells| cells.join("  ").trim_end().into())
            .collect();
        lines[0] = style(&lines[0]).bold().to_string();
        lines.join("\n")
    }

    /// For a terminal too narrow for columns: shows each row as titled cells, over several lines.
    fn stacked(&self, shown: &[(usize, usize)], room: usize) -> String {
        let mut lines: Vec<String> = Vec::new();
        for row in &self.rows {
            let (first, _) = shown[0];
            lines.push(
                style(format!("{}: {}", self.columns[first].title, row[first]))
                    .bold()
                    .to_string(),
            );
            for &(index, _) in shown[1..]
                .iter()
                .filter(|(index, _)| !row[*index].is_empty())
            {
                let cell = format!(
                    "  {} {}",
                    style(format!("{}:", self.columns[index].title)).dim(),
                    row[index]
                );
                match lines
                    .last_mut()
                    .filter(|line| measure_text_width(line) + measure_text_width(&cell) <= room)
                {
                    Some(line) => line.push_str(&cell),
                    None => lines.push(cell),
                }
            }
        }
        lines.join("\n")
    }

    pub fn for_markdown(&self) -> String {
        let shown = self.filled_columns();
        let rule = shown
            .iter()
            .map(|&(index, width)| match self.columns[index].alignment {
                Alignment::Right => format!("{:->width$}", ":"),
                _ => "-".repeat(width),
            });
        let mut rows: Vec<Vec<String>> = self.padded(&shown).collect();
        rows.insert(1, rule.collect());
        let lines: Vec<String> = rows
            .iter()
            .map(|cells| format!("| {} |", cells.join(" | ")))
            .collect();
        console::strip_ansi_codes(&lines.join("\n")).into_owned()
    }

    /// The index and width of each column that holds something.
    fn filled_columns(&self) -> Vec<(usize, usize)> {
        let widest = |index: usize| {
            self.rows
                .iter()
                .map(|row| measure_text_width(&row[index]))
                .max()
                .filter(|&width| width > 0)
        };
        (0..N)
            .filter_map(|index| Some((index, widest(index)?.max(self.columns[index].title.len()))))
            .collect()
    }

    /// The titles, then the rows.
    fn padded(&self, shown: &[(usize, usize)]) -> impl Iterator<Item = Vec<String>> {
        let titles = self.columns.each_ref().map(|column| column.title);
        let rows = self
            .rows
            .iter()
            .map(|row| row.each_ref().map(String::as_str));
        std::iter::once(titles).chain(rows).map(move |row| {
            shown
                .iter()
                .map(|&(index, width)| {
                    pad_str(row[index], width, self.columns[index].alignment, None).into_owned()
                })
                .collect()
        })
    }
}
