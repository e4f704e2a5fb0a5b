//! What a puzzle's page suggests about its examples. Nothing on the page labels them, so this
//! goes by the puzzles' habits: an example looks like the input, the sentence before it calls it
//! one, and its answer is the last emphasised value before the next example.

use std::collections::BTreeSet;

use super::Page;
use super::html::Element;
use crate::base::puzzle::Part;

/// A block counts as resembling the input if its score is this close to the best block's.
const CLOSE_ENOUGH: f64 = 0.8;
/// Words that introduce the final example, whose answer ends the text.
const FINAL_EXAMPLE: [&str; 3] = ["larger example", "bigger example", "complex example"];
/// Words that introduce a block about an example that was shown before.
const LOOKING_BACK: [&str; 9] = [
    "above",
    "again",
    "before",
    "earlier",
    "first example",
    "previous",
    "same",
    "the example",
    "this example",
];
/// Words that show a sentence to be about the real input.
const REAL_INPUT: [&str; 4] = [
    "your puzzle input",
    "your input",
    "your actual",
    "real input",
];

pub struct Clues {
    pub blocks: Vec<Block>,
    values: Vec<Value>,
}

pub struct Block {
    /// As `read` numbers it: from 1, through both parts.
    pub number: usize,
    pub part: Part,
    /// With one final line end.
    pub text: String,
    /// The paragraph before it, in lower case.
    introduction: String,
    is_like_input: bool,
}

struct Value {
    part: Part,
    text: String,
    /// The number of blocks before it.
    position: usize,
}

impl Block {
    /// Whether a file's text is this block, however an editor saved it.
    pub fn holds(&self, text: &str) -> bool {
        self.text.trim_end().lines().eq(text.trim_end().lines())
    }

    fn is_introduced_with(&self, phrases: &[&str]) -> bool {
        phrases
            .iter()
            .any(|phrase| self.introduction.contains(phrase))
    }

    fn is_new_example(&self) -> bool {
        let is_called_one = self.is_introduced_with(&["example"]);
        self.is_like_input
            && (self.is_introduced_with(&FINAL_EXAMPLE)
                || is_called_one && !self.is_introduced_with(&LOOKING_BACK))
    }
}

impl Clues {
    /// `input` is the user's own, if it is here.
    pub fn new(page: &Page, input: Option<&str>) -> Self {
        let mut clues = Self {
            blocks: Vec::new(),
            values: Vec::new(),
        };
        for part in Part::BOTH {
            if let Some(description) = page.description(part) {
                clues.read(part, description);
            }
        }
        if let Some(input) = input.map(kinds_of_character) {
            let likeness = |block: &Block| overlap(&kinds_of_character(&block.text), &input);
            let first_part = clues.blocks.iter().filter(|block| block.part == Part::One);
            let best = first_part.map(likeness).fold(0.0, f64::max);
            for block in &mut clues.blocks {
                block.is_like_input = likeness(block) >= CLOSE_ENOUGH * best;
            }
        }
        clues
    }

    fn read(&mut self, part: Part, description: &Element) {
        let mut introduction = String::new();
        let closing_question = description
            .elements()
            .filter(|element| !element.words().is_empty())
            .last();
        let closing_question =
            closing_question.filter(|last| last.name == "p" && last.words().contains('?'));
        for element in description.elements() {
            let is_block = element.name == "pre";
            for block in is_block
                .then_some(element)
                .into_iter()
                .chain(element.all("pre"))
            {
                self.blocks.push(Block {
                    number: self.blocks.len() + 1,
                    part,
                    text: format!("{}\n", block.text().trim_end_matches('\n')),
                    introduction: introduction.to_lowercase(),
                    is_like_input: true,
                });
            }
            introduction = if is_block {
                String::new()
            } else {
                element.words()
            };
            let position = self.blocks.len();
            if closing_question.is_some_and(|closing| std::ptr::eq(closing, element)) {
                break;
            }
            let values = self.emphasised(element).into_iter();
            self.values.extend(
                values
                    .filter(|text| !is_about_real_input(text, &introduction))
                    .map(|text| Value {
                        part,
                        text,
                        position,
                    }),
            );
        }
    }

    /// The example that a part brings. Part 2 seldom has one of its own.
    pub fn likely_block(&self, part: Part) -> Option<&Block> {
        let is_repeat = |block: &Block| {
            let mut earlier = self.blocks.iter().filter(|other| other.part < block.part);
            earlier.any(|other| other.text == block.text)
        };
        let candidates = || {
            self.blocks
                .iter()
                .filter(|block| block.part == part && block.is_like_input && !is_repeat(block))
        };
        candidates()
            .find(|block| block.is_introduced_with(&FINAL_EXAMPLE))
            .or_else(|| candidates().find(|block| block.is_new_example()))
            .or_else(|| candidates().find(|_| part == Part::One))
    }

    /// The value that a part's text gives as the answer for a block.
    pub fn likely_answer(&self, block: &Block, part: Part) -> Option<&str> {
        let is_next_example = |other: &&Block| {
            other.part == part
                && other.number > block.number
                && other.text != block.text
                && other.is_new_example()
        };
        let next = self.blocks.iter().find(is_next_example);
        let about_it = |end: usize| {
            let mut values = self.values.iter().filter(|value| value.part == part);
            values.rfind(|value| (block.number..end).contains(&value.position))
        };
        let value = match next {
            // If no answer comes before the next example, that one may only be an illustration.
            Some(next) if block.part == part => about_it(next.number).or(about_it(usize::MAX)),
            Some(next) => about_it(next.number),
            None => about_it(usize::MAX),
        };
        value.map(|value| value.text.as_str())
    }

    pub fn block_with(&self, text: &str) -> Option<&Block> {
        self.blocks.iter().find(|block| block.holds(text))
    }

    /// The emphasised pieces of code, in either nesting, and the emphasised numbers.
    fn emphasised(&self, element: &Element) -> Vec<String> {
        let (words, code) = (element.words(), element.first("code"));
        match element.name.as_str() {
            "pre" => Vec::new(),
            "li" if code.is_some_and(|code| self.is_input_of_its_own(code, element)) => Vec::new(),
            // Of a piece of code, the whole must be emphasised, or a whole side of an equation.
            "code" => {
                let is_whole = |value: &String| {
                    *value == words || words.split('=').any(|side| side.trim() == value)
                };
                let values = element.all("em").into_iter().map(Element::words);
                values
                    .filter(|value| !value.is_empty() && is_whole(value))
                    .collect()
            }
            "em" if code.is_some_and(|code| code.words() == words)
                || words.parse::<i128>().is_ok() =>
            {
                vec![words]
            }
            _ => element
                .elements()
                .flat_map(|child| self.emphasised(child))
                .collect(),
        }
    }

    /// Whether the first piece of code in a list item is neither a value nor quoted from a block.
    fn is_input_of_its_own(&self, code: &Element, item: &Element) -> bool {
        let text = code.words();
        let is_emphasised =
            code.first("em").is_some() || item.all("em").iter().any(|em| em.words() == text);
        !is_emphasised && !self.blocks.iter().any(|block| block.text.contains(&text))
    }
}

/// Whether a value appears only in questions, and in other sentences about the real input.
fn is_about_real_input(value: &str, paragraph: &str) -> bool {
    let is_about_it = |sentence: &str| {
        let sentence = sentence.to_lowercase();
        sentence.trim_end().ends_with('?')
            || REAL_INPUT.iter().any(|words| sentence.contains(words))
    };
    let paragraph = paragraph.replace(". ", ".\n").replace("? ", "?\n");
    paragraph
        .lines()
        .filter(|sentence| sentence.contains(value))
        .all(is_about_it)
}

/// A text's characters, with one standing for all digits and one for the letters of each case.
/// A blank line counts as a character of its own.
fn kinds_of_character(text: &str) -> BTreeSet<char> {
    let text = text.trim_end().replace('\r', "").replace("\n\n", "\n¶");
    let kind = |character| match character {
        '0'..='9' => '0',
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        other => other,
    };
    text.chars().map(kind).collect()
}

/// From 0 for sets that share nothing to 1 for equal ones.
fn overlap(a: &BTreeSet<char>, b: &BTreeSet<char>) -> f64 {
    a.intersection(b).count() as f64 / a.union(b).count().max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each part's likely block and answer. `[..]` stands for a block, and `*..*` for a value.
    fn guesses(parts: &[&str], input: Option<&str>) -> Vec<(usize, String)> {
        let article = |text: &&str| {
            let text = text
                .replace('[', "</p><pre><code>")
                .replace(']', "</code></pre><p>");
            let text = text
                .replace(" *", " <code><em>")
                .replace('*', "</em></code>");
            format!("<article class=\"day-desc\"><p>{text}</p></article>")
        };
        let html: String = parts.iter().map(article).collect();
        let clues = Clues::new(
            &Page::parse(&format!("<main>{html}</main>")).unwrap(),
            input,
        );
        let guess = |&part: &Part| {
            let block = clues
                .likely_block(part)
                .or(clues.likely_block(Part::One))
                .unwrap();
            (
                block.number,
                clues.likely_answer(block, part).unwrap_or("none").into(),
            )
        };
        Part::BOTH[..parts.len()].iter().map(guess).collect()
    }

    #[test]
    fn the_example_is_the_block_that_looks_like_the_input() {
        let text = "A kite, for example:[ /\\\n \\/]Your list:[3,4\n5,6]It adds up to *18*.";
        assert_eq!(guesses(&[text], Some("10,2\n7,81\n")), [(2, "18".into())]);
        assert_eq!(guesses(&[text], None)[0].0, 1);
    }

    #[test]
    fn an_answer_belongs_to_the_example_before_it() {
        let two = "For example:[1\n2]That is *3*. Another example:[4\n5]That is *9*.";
        assert_eq!(guesses(&[two], None), [(1, "3".into())]);
        let larger = two.replace("Another", "A larger");
        assert_eq!(guesses(&[&larger], None), [(2, "9".into())]);
        let steps = "For example:[1\n2]First *1*. The example becomes:[3\n0]So it is *3*.";
        assert_eq!(guesses(&[steps], None), [(1, "3".into())]);
    }

    #[test]
    fn values_are_told_from_other_emphasis() {
        let answer = |text: &str| guesses(&[&format!("[1]{text}")], None).remove(0).1;
        assert_eq!(
            answer("It is <em><code>a,b</code></em>, <em>twice</em>."),
            "a,b"
        );
        assert_eq!(answer("So <code>2 + 3 = <em>5</em></code>."), "5");
        assert_eq!(
            answer("It is <em>-7</em>.</p><p>What is it in row *2000*?"),
            "-7"
        );
        assert_eq!(answer("Count <code>1</code>."), "none");
    }

    #[test]
    fn values_that_are_about_something_else_are_passed_over() {
        for later in [
            "<ul><li><code>7,8</code> would give *15*.</li></ul>",
            "<p>It ends in <code>10<em>5</em></code> or <code><em>1</em>,2</code>.</p>",
            "<p>In your puzzle input, there are *900* rows.</p><p>Go on.</p>",
            "<p>Is it *5*? Go on.</p><p>Or not.</p>",
            "<p>Use *2000* rows. What is the sum?</p>",
        ] {
            let text = format!("For example:[1,2]It is *3*.</p>{later}<p>");
            assert_eq!(guesses(&[&text], None)[0].1, "3", "{later}");
        }
        let steps = "For example:[1,2]</p><ul><li><code>1,2</code> gives *3*.</li></ul><p>";
        assert_eq!(guesses(&[steps], None)[0].1, "3");
    }

    #[test]
    fn part_2_keeps_the_example_unless_it_brings_its_own() {
        let first = "For example:[1\n2]That is *3*.";
        let second = |text| guesses(&[first, text], Some("7\n8")).remove(1);
        assert_eq!(second("Now it is *6*."), (1, "6".into()));
        assert_eq!(second("For example:[1\n2]Now *6*."), (1, "6".into()));
        assert_eq!(
            second("The example above gives:[2\n4]So *6*."),
            (1, "6".into())
        );
        assert_eq!(second("For example:[1 -> 2]So *6*."), (1, "6".into()));
        assert_eq!(second("For example:[5\n5]That is *20*."), (2, "20".into()));
    }
}
