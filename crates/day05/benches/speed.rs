//! Times the generator and both parts: `cargo bench -p day05 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

use day05::{Plan, rules::Crane};

fn main() {
    let sample = |rng: &mut _, moves| sample::plan(rng, 9, 8, moves);
    vectors::testing::benchmark("day05", 500, sample, |level, input| {
        let plan = Plan::read(level, input).unwrap();
        [Crane::OneAtATime, Crane::AllAtOnce].map(|crane| plan.tops(level, crane))
    });
}
