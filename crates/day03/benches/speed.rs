//! Times the generator and both parts: `cargo bench -p day03 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    let sample = |rng: &mut _, groups| sample::list(rng, groups, 8..=24);
    vectors::testing::benchmark("day03", 100, sample, |level, input| {
        let priorities = day03::scan::priorities(level, input).unwrap();
        (
            day03::part1(&priorities),
            day03::part2(&priorities).unwrap(),
        )
    });
}
