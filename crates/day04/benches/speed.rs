//! Times the generator and both parts: `cargo bench -p day04 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    let sample = |rng: &mut _, pairs| sample::list(rng, pairs, 99);
    vectors::testing::benchmark("day04", 1000, sample, |level, input| {
        let tally = day04::scan::tally(level, input).unwrap();
        (day04::part1(&tally), day04::part2(&tally))
    });
}
