//! Values that differ between an example and the real input.

use std::any::type_name;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::RwLock;
use std::{env, thread};

use crate::formats::variable::param_variable;

/// The names and values of the example that a test is running, if any. They are global so that a
/// solver's own threads see them.
pub(crate) static TESTED_EXAMPLE: RwLock<Option<Vec<(String, String)>>> = RwLock::new(None);

/// The parameter `name` of the current input, or `default`, which is the real input's value.
///
/// An example sets it in its answers file, as `row = 10` under `[params]`. A call costs more than
/// a constant does, so keep it out of inner loops.
///
/// ```
/// assert_eq!(toolkit::param("row", 2_000_000), 2_000_000);
/// ```
///
/// # Panics
///
/// If the parameter is set to something that is not a `T`.
#[track_caller]
pub fn param<T: FromStr<Err: Display>>(name: &str, default: T) -> T {
    let Some(text) = param_text(name) else {
        return default;
    };
    match text.parse() {
        Ok(value) => value,
        Err(cause) => panic!(
            "the parameter `{name}` is {text:?}, which is not a valid {}: {cause}",
            type_name::<T>()
        ),
    }
}

fn param_text(name: &str) -> Option<String> {
    let variable = param_variable(name);
    // The day's other tests may run meanwhile, on threads named like `tests::parses`.
    let is_other_test = || {
        thread::current()
            .name()
            .is_some_and(|name| name.contains("::"))
    };
    match &*TESTED_EXAMPLE.read().unwrap() {
        Some(params) if !is_other_test() => {
            let found = params
                .iter()
                .find(|(name, _)| param_variable(name) == variable);
            found.map(|(_, text)| text.clone())
        }
        // `cargo aoc` sets a variable for each of the input's parameters, and clears all others.
        _ => env::var(variable).ok(),
    }
}
