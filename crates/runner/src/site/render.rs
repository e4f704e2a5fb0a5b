//! A puzzle's description as wrapped text.

use console::{Style, measure_text_width, style};

use super::html::{Element, Node};

const BLOCKS: [&str; 10] = [
    "p",
    "pre",
    "ul",
    "ol",
    "li",
    "h2",
    "h3",
    "div",
    "blockquote",
    "table",
];

pub struct Renderer {
    width: usize,
    /// Code blocks are numbered through both parts.
    blocks: usize,
}

impl Renderer {
    pub fn new(width: usize) -> Self {
        Self { width, blocks: 0 }
    }

    pub fn render(&mut self, description: &Element) -> String {
        self.paragraphs(description, self.width).join("\n\n")
    }

    fn paragraphs(&mut self, element: &Element, width: usize) -> Vec<String> {
        let is_block = |node: &Node| matches!(node, Node::Element(element) if BLOCKS.contains(&&*element.name));
        let mut paragraphs = Vec::new();
        for run in element
            .children
            .chunk_by(|a, b| !is_block(a) && !is_block(b))
        {
            match run {
                [node @ Node::Element(block)] if is_block(node) => {
                    paragraphs.extend(self.block(block, width))
                }
                _ => {
                    let words = one_line(run);
                    paragraphs.extend((!words.is_empty()).then(|| textwrap::fill(&words, width)));
                }
            }
        }
        paragraphs
    }

    fn block(&mut self, block: &Element, width: usize) -> Vec<String> {
        match block.name.as_str() {
            "h2" => vec![style(block.words()).green().bold().to_string()],
            "pre" => {
                self.blocks += 1;
                let label = style(format!("[block {}]", self.blocks)).dim();
                vec![format!(
                    "{label}\n{}",
                    textwrap::indent(&code_block(block), "    ")
                )]
            }
            "ul" => vec![self.list(block, width, |_| "- ".into())],
            "ol" => vec![self.list(block, width, |number| format!("{number}. "))],
            "table" => vec![table(block)],
            _ => self.paragraphs(block, width),
        }
    }

    fn list(&mut self, list: &Element, width: usize, marker: fn(usize) -> String) -> String {
        let (mut items, mut number) = (Vec::new(), 0);
        for child in list.elements() {
            // Whatever else a list holds, such as another list, continues the item before it.
            let is_item = child.name == "li";
            number += usize::from(is_item);
            let marker = marker(number);
            let text = self
                .block(child, width.saturating_sub(marker.len()))
                .join("\n");
            let text = textwrap::indent(&text, &" ".repeat(marker.len()));
            items.push(if is_item {
                marker + text.trim_start()
            } else {
                text
            });
        }
        items.join("\n")
    }
}

/// Keeps every character in its column. Without colour, carets below a line show its emphasis.
fn code_block(block: &Element) -> String {
    let mut lines = vec![(String::new(), String::new())];
    for (text, is_emphasised) in runs(block, false) {
        for (index, piece) in text.split('\n').enumerate() {
            if index > 0 {
                lines.push(Default::default());
            }
            let (line, marks) = lines.last_mut().expect("there is a first line");
            let needs_marks = is_emphasised && !console::colors_enabled();
            *marks += &if needs_marks { "^" } else { " " }.repeat(measure_text_width(piece));
            if is_emphasised && !piece.is_empty() {
                *line += &style(piece).yellow().bold().to_string();
            } else {
                *line += piece;
            }
        }
    }
    let lines = lines.iter().map(|(line, marks)| match marks.trim_end() {
        "" => format!("{line}\n"),
        marks => format!("{line}\n{marks}\n"),
    });
    lines.collect::<String>().trim_end_matches('\n').into()
}

/// The pieces of an element's text, each with whether it is emphasised.
fn runs(element: &Element, is_emphasised: bool) -> Vec<(String, bool)> {
    let pieces = element.children.iter().flat_map(|child| match child {
        Node::Text(text) => vec![(text.clone(), is_emphasised)],
        Node::Element(inner) => match inner.name.as_str() {
            "br" => vec![("\n".into(), false)],
            "sup" => vec![(script('^', &inner.words()), is_emphasised)],
            name => runs(inner, is_emphasised || name == "em"),
        },
    });
    pieces.collect()
}

fn table(table: &Element) -> String {
    let lines = table.all("tr").into_iter().map(|row| {
        let cells = row.elements().map(|cell| one_line(&cell.children));
        cells.collect::<Vec<_>>().join(" | ")
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn one_line(nodes: &[Node]) -> String {
    let text = inline(nodes, &Style::new());
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Emphasis marks what matters in a puzzle, so without colour it is shown as in Markdown.
fn inline(nodes: &[Node], look: &Style) -> String {
    let pieces = nodes.iter().map(|node| match node {
        Node::Text(text) if text.trim().is_empty() => text.clone(),
        Node::Text(text) => look.apply_to(text).to_string(),
        Node::Element(element) => {
            let (look, mark) = match element.name.as_str() {
                "em" => (look.clone().bold(), "*"),
                "code" => (look.clone().cyan(), "`"),
                "br" => return " ".into(),
                "sup" => return script('^', &inline(&element.children, look)),
                "sub" => return script('_', &inline(&element.children, look)),
                _ => (look.clone(), ""),
            };
            let mark = if console::colors_enabled() { "" } else { mark };
            format!("{mark}{}{mark}", inline(&element.children, &look))
        }
    });
    pieces.collect()
}

/// Writes a superscript or a subscript on the line: `2^31`, `2^(n-1)`, `x_1`.
fn script(sign: char, text: &str) -> String {
    if console::strip_ansi_codes(text)
        .chars()
        .all(char::is_alphanumeric)
    {
        format!("{sign}{text}")
    } else {
        format!("{sign}({text})")
    }
}
