//! Times the generator and both parts: `cargo bench -p day01 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    vectors::testing::benchmark("day01", 250, sample::list, |level, input| {
        let totals = day01::scan::largest_totals(level, input).unwrap();
        (day01::part1(&totals), day01::part2(&totals).unwrap())
    });
}
