//! Plain words for the cryptic errors that aoc-runner's macros lead to.

use crate::base::error::{Error, Exit};

const BORROWS: &str = "a generator or solver cannot borrow from its input: return owned data, such as `String` for `&str`";

/// Each hint, with the phrases that must all occur in one of rustc's errors.
const HINTS: &[(&[&str], &str)] = &[
    (
        &["no `Factory` in the root"],
        "end the library's root file with `aoc_lib! { year = YEAR }`",
    ),
    (
        &["Generators must be defined before solutions"],
        "a generator must stand above the solvers that use it",
    ),
    (
        &["failed to borrow shared map"],
        "`aoc_lib!` must come last, below every solver and `mod` line",
    ),
    (
        &["A solution is already defined"],
        "two solvers claim one part: name one, as in `#[aoc(day1, part1, Fast)]`",
    ),
    (
        &["missing lifetime specifier", "attribute macro `aoc`"],
        BORROWS,
    ),
    (&["undeclared lifetime", "attribute macro `aoc`"], BORROWS),
    (
        &["attribute macro `aoc`", "types differ in mutability"],
        "a solver cannot take `&mut` input: take `&` and clone what it changes",
    ),
    (
        &["attribute macro `aoc`", "found reference `&_`"],
        "a solver or generator takes its input by reference: add `&` to the type",
    ),
    (
        &["`impl Trait` is not allowed", "#[aoc("],
        "a generator or solver must name its return type: `impl Trait` will not do",
    ),
    (
        &["custom attribute panicked", "explicit panic"],
        "a solver must return its answer",
    ),
    (
        &["attribute macro `aoc`", "couldn't convert the error"],
        "the error of a `Result` must convert to `Box<dyn Error>`, as `String` does",
    ),
    (
        &[
            "attribute macro `aoc`",
            "doesn't implement `std::fmt::Display`",
        ],
        "an answer must implement `Display`, and a `Result` or `Option` around it must go by that name, not an alias",
    ),
    (
        &["ArcStr: Borrow<"],
        "no generator was found for this solver. It must stand above the solver, name the same day, \
         and not be limited to the other part or to another variant",
    ),
];

/// The code that `#[aoc]` writes uses these names, so they cannot mean something of the user's
/// too. Each comes with the phrases that show the clash in one of rustc's errors.
const CAPTURED: &[(&str, &[&str])] = &[
    ("Box", &["E0107", "defined here", " Box"]),
    ("Result", &["E0107", "defined here", " Result"]),
    ("Result", &["type alias takes 1 generic argument but 2"]),
    (
        "Borrow",
        &["missing generics for trait `std::borrow::Borrow`"],
    ),
    (
        "PhantomData",
        &["missing generics for struct `std::marker::PhantomData`"],
    ),
    (
        "Display",
        &["the size for values of type", "dyn std::fmt::Display"],
    ),
    (
        "Error",
        &["the size for values of type", "dyn std::error::Error"],
    ),
    (
        "Runner",
        &["the size for values of type", "dyn aoc_runner::Runner"],
    ),
    ("Factory", &["aoc_factory::Factory"]),
];

pub fn for_errors(errors: &str) -> Vec<String> {
    let from_macro = || {
        errors
            .split("\nerror")
            .filter(|error| error.contains("attribute macro `aoc`"))
    };
    let is_clash = |phrases: &[&str]| {
        from_macro().any(|error| phrases.iter().all(|phrase| error.contains(phrase)))
    };
    // A clash causes further errors, whose own hints would mislead.
    if let Some((name, _)) = CAPTURED.iter().find(|(_, phrases)| is_clash(phrases)) {
        return vec![format!(
            "the code that `#[aoc]` writes needs the name `{name}` for itself: give your `{name}` another name, or do not import it"
        )];
    }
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

/// Words an error from linking the launcher of the crate `name`.
pub fn for_launcher(name: &str, error: Error) -> Error {
    if error.exit != Exit::Build {
        error
    } else if error.output.contains("solutions::Factory") {
        // rustc's message is about a file that the user never wrote.
        Error::new(
            Exit::Build,
            format!(
                "{name} has an item called `Factory`, which hides the one that `aoc_lib!` makes"
            ),
        )
        .hint("give your `Factory` another name, or make it `pub`")
    } else {
        Error {
            message: format!("{name} does not link"),
            ..error
        }
    }
}
