//! Aligned columns, for a terminal or for Markdown.

use console::{Alignment, measure_text_width, pad_str, style};

use crate::base::terminal;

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
        let width =
            |shown: &[(usize, usize)]| shown.iter().map(|(_, width)| width + 2).sum::<usize>();
        while terminal::width().is_some_and(|room| width(&shown) > room + 2)
            && let Some(spare) =
                (shown.iter()).rposition(|&(index, _)| self.columns[index].is_optional)
        {
            shown.remove(spare);
        }
        let line = |cells: [&str; N]| {
            let padded = shown.iter().map(|&(index, width)| {
                pad_str(cells[index], width, self.columns[index].alignment, None)
            });
            padded.collect::<Vec<_>>().join("  ").trim_end().to_string()
        };
        let mut lines: Vec<String> = self.titles_and_rows().map(line).collect();
        lines[0] = style(&lines[0]).bold().to_string();
        lines.join("\n")
    }

    /// The cells are not padded, so that a new figure changes only its own line of a file.
    pub fn for_markdown(&self) -> String {
        let shown = self.filled_columns();
        let line = |cells: [&str; N]| {
            let cells: Vec<&str> = shown.iter().map(|&(index, _)| cells[index]).collect();
            format!("| {} |", cells.join(" | "))
        };
        let rule = self
            .columns
            .each_ref()
            .map(|column| match column.alignment {
                Alignment::Right => "--:",
                _ => ":--",
            });
        let mut lines: Vec<String> = self.titles_and_rows().map(line).collect();
        lines.insert(1, line(rule));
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

    fn titles_and_rows(&self) -> impl Iterator<Item = [&str; N]> {
        let titles = self.columns.each_ref().map(|column| column.title);
        let rows = self.rows.iter();
        std::iter::once(titles).chain(rows.map(|row| row.each_ref().map(String::as_str)))
    }
}
