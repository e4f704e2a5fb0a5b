//! Values that differ between an example and the real input.

use std::any::type_name;
use std::fmt::Display;
use std::str::FromStr;

#[cfg(feature = "examples")]
use crate::examples::param_text;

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

/// `cargo aoc` sets a variable for each of the input's parameters, and clears all others.
#[cfg(not(feature = "examples"))]
fn param_text(name: &str) -> Option<String> {
    std::env::var(crate::variable::param_variable(name)).ok()
}
