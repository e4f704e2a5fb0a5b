//! A page as a tree, built from html5gum's tokens. Its text holds no control characters.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::base::words;

/// Deeper tags are dropped and their text kept, which bounds every walk of the tree.
const DEEPEST: usize = 100;
const WITHOUT_END: [&str; 6] = ["br", "hr", "img", "input", "link", "meta"];

pub enum Node {
    Text(String),
    Element(Element),
}

#[derive(Default)]
pub struct Element {
    pub name: String,
    pub class: String,
    pub children: Vec<Node>,
    /// The page ended before this element did.
    pub is_cut_off: bool,
}

pub fn parse(html: &str) -> Element {
    let text = |bytes: &[u8]| words::printable(&String::from_utf8_lossy(bytes));
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut open = vec![Element::default()];
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) if open.len() < DEEPEST => {
                let name = text(&tag.name);
                let class = tag
                    .attributes
                    .get(b"class".as_slice())
                    .map(|class| text(class))
                    .unwrap_or_default();
                let depth = open.len() + usize::from(!WITHOUT_END.contains(&name.as_str()));
                open.push(Element {
                    name,
                    class,
                    ..Element::default()
                });
                close_down_to(depth, &mut open);
            }
            Token::EndTag(tag) => {
                if let Some(depth) = open
                    .iter()
                    .rposition(|element| element.name.as_bytes() == tag.name.as_slice())
                {
                    close_down_to(depth, &mut open);
                }
            }
            Token::String(string) => {
                let parent = open
                    .last_mut()
                    .filter(|parent| !["script", "style"].contains(&parent.name.as_str()));
                parent
                    .into_iter()
                    .for_each(|parent| parent.children.push(Node::Text(text(&string))));
            }
            _ => {}
        }
    }
    open.iter_mut()
        .for_each(|element| element.is_cut_off = true);
    close_down_to(1, &mut open);
    open.remove(0)
}

fn close_down_to(depth: usize, open: &mut Vec<Element>) {
    for parent in (depth - 1..open.len() - 1).rev() {
        let element = open.remove(parent + 1);
        open[parent].children.push(Node::Element(element));
    }
}

/// The main text of a reply, to show when we do not understand it.
pub fn gist(html: &str) -> String {
    let document = parse(html);
    document
        .first("article")
        .or(document.first("main"))
        .unwrap_or(&document)
        .words()
}

impl Element {
    /// The elements directly inside this one.
    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Node::Element(element) => Some(element),
            Node::Text(_) => None,
        })
    }

    /// The elements of this name at any depth inside this one, in order.
    pub fn all(&self, name: &str) -> Vec<&Element> {
        let mut found = Vec::new();
        for element in self.elements() {
            found.extend((element.name == name).then_some(element));
            found.extend(element.all(name));
        }
        found
    }

    pub fn first(&self, name: &str) -> Option<&Element> {
        self.all(name).into_iter().next()
    }

    /// Whether the page went on to the end of its content.
    pub fn is_whole(&self) -> bool {
        ["main", "article", "pre"]
            .iter()
            .all(|name| self.all(name).iter().all(|element| !element.is_cut_off))
    }

    /// The articles of a page that arrived whole.
    pub fn articles(&self) -> Vec<&Element> {
        if self.is_whole() {
            self.all("article")
        } else {
            Vec::new()
        }
    }

    pub fn text(&self) -> String {
        let texts = self.children.iter().map(|child| match child {
            Node::Text(text) => text.clone(),
            Node::Element(element) if ["p", "br"].contains(&element.name.as_str()) => {
                element.text() + "\n"
            }
            Node::Element(element) => element.text(),
        });
        texts.collect()
    }

    /// The text, with single spaces.
    pub fn words(&self) -> String {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }
}
