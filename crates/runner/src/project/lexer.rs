//! Just enough of Rust's syntax to tell code from comments and strings. Unlike a parser, it
//! accepts a file in the middle of an edit: a comment or string that never ends counts as code.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme<'a> {
    /// An identifier, keyword or number.
    Word(&'a str),
    /// What stands between a string's quotes.
    Text(&'a str),
    Mark(char),
}

/// The tokens of `source`, each with its offset.
pub fn tokens(source: &str) -> Vec<(usize, Lexeme<'_>)> {
    let mut tokens = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let (length, token) = if first.is_whitespace() {
            (first.len_utf8(), None)
        } else if rest.starts_with("//") {
            (rest.find('\n').unwrap_or(rest.len()), None)
        } else if let Some(length) = block_comment(rest) {
            (length, None)
        } else if let Some((length, text)) = string(rest) {
            (length, Some(Lexeme::Text(text)))
        } else if let Some(length) = character(rest) {
            (length, None)
        } else if is_word(first) {
            let length = rest.find(|c| !is_word(c)).unwrap_or(rest.len());
            (length, Some(Lexeme::Word(&rest[..length])))
        } else {
            (first.len_utf8(), Some(Lexeme::Mark(first)))
        };
        tokens.extend(token.map(|token| (source.len() - rest.len(), token)));
        rest = &rest[length..];
    }
    tokens
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of the comment that starts `source`, if one does. Comments nest.
fn block_comment(source: &str) -> Option<usize> {
    let (mut depth, mut length) = source.starts_with("/*").then_some((1, 2))?;
    while depth > 0 {
        match source.as_bytes()[length..] {
            [] => return None,
            [b'/', b'*', ..] => (depth, length) = (depth + 1, length + 2),
            [b'*', b'/', ..] => (depth, length) = (depth - 1, length + 2),
            _ => length += 1,
        }
    }
    Some(length)
}

/// The length and contents of the string that starts `source`, if one does.
fn string(source: &str) -> Option<(usize, &str)> {
    let unprefixed = source.strip_prefix(['b', 'c']).unwrap_or(source);
    let raw = unprefixed.strip_prefix('r');
    let quoted = raw.map_or(unprefixed, |raw| raw.trim_start_matches('#'));
    let body = quoted.strip_prefix('"')?;
    let closing = format!(
        "\"{}",
        raw.map_or("", |raw| &raw[..raw.len() - quoted.len()])
    );
    let mut end = 0;
    while !body.as_bytes().get(end..)?.starts_with(closing.as_bytes()) {
        end += if raw.is_none() && body.as_bytes().get(end) == Some(&b'\\') {
            2
        } else {
            1
        };
    }
    Some((
        source.len() - body.len() + end + closing.len(),
        &body[..end],
    ))
}

/// The length of the character literal that starts `source`, if it is not a lifetime.
fn character(source: &str) -> Option<usize> {
    let body = source.strip_prefix('\'')?;
    let length = match body.chars().next()? {
        '\\' => 2 + body.get(2..)?.find('\'')?,
        plain => plain.len_utf8(),
    };
    body[length..].starts_with('\'').then_some(length + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pieces of source, each with the tokens that it holds.
    const PIECES: &[(&str, &[Lexeme])] = &[
        ("day2", &[Lexeme::Word("day2")]),
        ("// day3 \"\n", &[]),
        ("/* é /* day4 */ day5 */", &[]),
        (r#""a\"//""#, &[Lexeme::Text(r#"a\"//"#)]),
        (r###"br#"\"é\"#"###, &[Lexeme::Text(r#"\"é\"#)]),
        ("'\"'", &[]),
        (r"'\''", &[]),
        (
            "&'a",
            &[Lexeme::Mark('&'), Lexeme::Mark('\''), Lexeme::Word("a")],
        ),
    ];

    #[test]
    fn any_sequence_of_pieces_gives_their_tokens_and_no_cut_panics() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let pieces: Vec<_> = (0..6)
                .map(|_| PIECES[random.usize(..PIECES.len())])
                .collect();
            let source = pieces
                .iter()
                .map(|piece| piece.0)
                .collect::<Vec<_>>()
                .join(" ");
            let found: Vec<Lexeme> = tokens(&source)
                .into_iter()
                .map(|(_, token)| token)
                .collect();
            assert_eq!(
                found,
                pieces
                    .iter()
                    .flat_map(|piece| piece.1.to_vec())
                    .collect::<Vec<_>>(),
                "{source}"
            );
            for (cut, _) in source.char_indices() {
                assert!(
                    tokens(&source[..cut])
                        .iter()
                        .all(|&(offset, _)| offset < cut)
                );
            }
        }
    }
}
