//! Times the generator and both parts: `cargo bench -p day02 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    vectors::testing::benchmark("day02", 2500, sample::guide, |level, input| {
        let tally = day02::Tally::read(level, input).unwrap();
        (day02::part1(&tally), day02::part2(&tally))
    });
}
