//! Plain words for the cryptic errors that aoc-runner's macros lead to.

const BORROWS: &str =
    "a generator cannot borrow from its input: return owned data, such as `String` for `&str`";
const ORDER: &str = "a generator must stand above the solvers that use it";

/// Each hint, with the phrases that must all occur in one of rustc's errors.
const HINTS: &[(&[&str], &str)] = &[
    (
        &["unresolved import", "crate::Factory"],
        "end the library's root file with `aoc_lib! { year = YEAR }`",
    ),
    (&["Generators must be defined before solutions"], ORDER),
    (
        &["failed to borrow shared map"],
        "`aoc_lib!` must come last, below every solver and `mod` line",
    ),
    (
        &["A solution is already defined"],
        "two solvers claim one part: name one, as in `#[aoc(day1, part1, Fast)]`",
    ),
    (&["missing lifetime specifier", "#[aoc("], BORROWS),
    (&["undeclared lifetime", "#[aoc("], BORROWS),
    (&["#[aoc(", "expected mutable reference"], MUTABLE),
    (&["#[aoc(", "types differ in mutability"], MUTABLE),
    (
        &["ArcStr: Borrow<"],
        "this solver has no generator, so it is given the text: its generator must stand above it, \
         for the same day, and not be limited to the other part or another name",
    ),
];
const MUTABLE: &str = "a solver cannot take `&mut` input: take `&` and clone what it changes";

pub fn for_errors(errors: &str) -> Vec<String> {
    let mut hints: Vec<String> = Vec::new();
    for error in errors.split("\nerror") {
        let found = HINTS
            .iter()
            .find(|(phrases, _)| phrases.iter().all(|phrase| error.contains(phrase)));
        hints.extend(
            found
                .map(|(_, hint)| hint.to_string())
                .filter(|hint| !hints.contains(hint)),
        );
    }
    hints
}
