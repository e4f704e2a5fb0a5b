//! The toolkit's `test_examples!`. A procedural macro needs a crate of its own.

use std::fs;

use proc_macro::TokenTree::{Group, Ident};
use proc_macro::{Delimiter, Span, TokenStream, TokenTree};

/// Makes a test for each `#[aoc]` solver in this file, named variants included.
///
/// The test runs the generator and the solver on each of the day's examples that has an answer
/// for the part, and compares as `cargo aoc check` does.
#[proc_macro]
pub fn test_examples(_: TokenStream) -> TokenStream {
    // An editor may expand the macro without saying where.
    let Some(file) = Span::call_site().local_file() else {
        return TokenStream::new();
    };
    let source = fs::read_to_string(file).expect("cannot read this file");
    let tokens: TokenStream = source.parse().expect("cannot read this file as Rust");
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();

    // A word such as `fn` ends the attributes of an item.
    let tests: String = tokens
        .split(|token| matches!(token, Ident(_)))
        .flat_map(tests_of_item)
        .collect();
    assert!(
        !tests.is_empty(),
        "this file has no `#[aoc]` solver to test"
    );
    format!("mod example_tests {{ {tests} }}").parse().unwrap()
}

fn tests_of_item(attributes: &[TokenTree]) -> Vec<String> {
    let named = |name| {
        attributes
            .iter()
            .filter_map(move |token| arguments(token, name))
    };
    let conditions: String = named("cfg").map(|cfg| format!("#[cfg({cfg})]")).collect();
    named("aoc")
        .filter_map(test_of_solver)
        .map(|test| format!("{conditions} {test}"))
        .collect()
}

/// The `..` of `[name(..)]` or `[path::name(..)]`.
fn arguments(token: &TokenTree, name: &str) -> Option<TokenStream> {
    let Group(brackets) = token else { return None };
    let inside: Vec<TokenTree> = brackets.stream().into_iter().collect();
    match (brackets.delimiter(), &inside[..]) {
        (Delimiter::Bracket, [.., Ident(word), Group(arguments)]) if word.to_string() == name => {
            Some(arguments.stream())
        }
        _ => None,
    }
}

/// The test for `day12, part1` or `day12, part1, Name`. It calls what `aoc_lib!` makes of them.
fn test_of_solver(arguments: TokenStream) -> Option<String> {
    let arguments = arguments.to_string();
    let mut words = arguments.split(',').map(str::trim);
    let day: u8 = words.next()?.strip_prefix("day")?.parse().ok()?;
    let part: u8 = words.next()?.strip_prefix("part")?.parse().ok()?;
    let variant = words.next().unwrap_or_default();

    let interface = format!("Day{day}Part{part}{}", variant.to_uppercase());
    let mut function = format!("day{day}_part{part}");
    if !variant.is_empty() {
        function = format!("{function}_{}", variant.to_lowercase());
    }
    let made = "crate::aoc_factory";
    Some(format!(
        r#"#[test]
        fn {function}() {{
            ::toolkit::examples::test(env!("CARGO_MANIFEST_DIR"), {made}::YEAR, {day}, {part}, |text| {{
                let input = ::aoc_runner::ArcStr::from(text);
                let runner = <{made}::Factory as {made}::{interface}>::{function}(input)?;
                Ok(runner.try_run()?.to_string())
            }});
        }}"#
    ))
}
