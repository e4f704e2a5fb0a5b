//! Times the generator and both parts: `cargo bench -p day05 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    let sample = |rng: &mut _, moves| sample::plan(rng, 9, 8, moves);
    vectors::testing::benchmark("day05", 500, sample, |level, input| {
        let tops = day05::scan::tops(level, input).unwrap();
        (day05::part1(&tops), day05::part2(&tops))
    });
}
