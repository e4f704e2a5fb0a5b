//! How a parameter travels from `cargo aoc` to a solver.

/// How the name of every parameter's environment variable starts.
pub const PARAM_PREFIX: &str = "AOC_PARAM_";

/// The environment variable that carries a parameter: `AOC_PARAM_ROW` for `row`.
pub fn param_variable(name: &str) -> String {
    PARAM_PREFIX.to_string() + &name.to_ascii_uppercase().replace('-', "_")
}
