//! A puzzle's description as wrapped text.

use console::{Style, style};

use super::html::{Element, Node};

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
        let is_block = |node: &Node| matches!(node, Node::Element(element) if ["p", "pre", "ul", "ol", "li", "h2", "div", "blockquote"].contains(&element.name.as_str()));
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
                    let words = inline(run, &Style::new())
                        .split_whitespace()
                        .collect::<Vec<_>>()
                        .join(" ");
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
                    textwrap::indent(block.text().trim_end_matches('\n'), "    ")
                )]
            }
            "ul" | "ol" => vec![self.paragraphs(block, width).join("\n")],
            "li" => {
                let item = textwrap::indent(
                    &self.paragraphs(block, width.saturating_sub(2)).join("\n"),
                    "  ",
                );
                vec![format!("- {}", item.trim_start())]
            }
            _ => self.paragraphs(block, width),
        }
    }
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
                _ => (look.clone(), ""),
            };
            let mark = if console::colors_enabled() { "" } else { mark };
            format!("{mark}{}{mark}", inline(&element.children, &look))
        }
    });
    pieces.collect()
}
