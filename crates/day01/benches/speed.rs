//! Times the generator and both parts: `cargo bench -p day01 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    vectors::testing::benchmark("day01", 250, sample::list, |level, input| {
        let leaders = day01::scan::totals(level, input).unwrap();
        (day01::part1(&leaders), day01::part2(&leaders).unwrap())
    });
}
