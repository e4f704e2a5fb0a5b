//! Plain words for the cryptic errors that aoc-runner's macros lead to.

use crate::base::error::{Error, Exit};

const FROM_MACRO: &str = "attribute macro `aoc`";
const BORROWS: &str = "a generator or solver cannot borrow from its input: return owned data, such as `String` for `&str`";

/// Each hint, with the phrases that must all occur in one of rustc's errors. The first that fits
/// is shown.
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
    (&["missing lifetime specifier", FROM_MACRO], BORROWS),
    (&["undeclared lifetime", FROM_MACRO], BORROWS),
    (
        &[FROM_MACRO, "types differ in mutability"],
        "a solver cannot take `&mut` input: take `&` and clone what it changes",
    ),
    (
        &[FROM_MACRO, "found reference `&_`"],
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
        &[FROM_MACRO, "couldn't convert the error"],
        "the error of a `Result` must convert to `Box<dyn Error>`, as `String` does",
    ),
    (
        &[FROM_MACRO, "doesn't implement `std::fmt::Display`"],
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
const RESERVED_NAMES: &[(&str, &[&str])] = &[
    ("Box", &["E0107", "defined here", " Box"]),
    ("Result", &["E0107", "defined here", " Result"]),
    ("Result", &["type alias takes 1 generic argument but 2"]),
    ("Display", &["the size for values", "dyn std::fmt::Display"]),
    ("Error", &["the size for values", "dyn std::error::Error"]),
    ("Factory", &["aoc_factory::Factory"]),
];

pub fn for_errors(errors: &str) -> Vec<String> {
    let has_error_with = |phrases: &[&str]| {
        let mut errors = errors.split("\nerror");
        errors.any(|error| phrases.iter().all(|phrase| error.contains(phrase)))
    };
    let is_clash = |phrases: &[&str]| has_error_with(&[phrases, &[FROM_MACRO]].concat());
    // A clash causes further errors, whose own hints would mislead.
    if let Some((name, _)) = RESERVED_NAMES.iter().find(|(_, phrases)| is_clash(phrases)) {
        return vec![format!(
            "the code that `#[aoc]` writes needs the name `{name}` for itself: give your `{name}` another name, or do not import it"
        )];
    }
    let found = HINTS.iter().find(|(phrases, _)| has_error_with(phrases));
    Vec::from_iter(found.map(|(_, hint)| hint.to_string()))
}

/// Explains an error from linking the launcher of the crate `name`.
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
