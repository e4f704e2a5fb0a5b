//! Times both parts: `cargo bench -p day06 --bench speed`.

#[path = "../tests/sample/mod.rs"]
mod sample;

fn main() {
    vectors::testing::benchmark("day06", 4096, sample::stream, |level, input| {
        (
            day06::scan::marker_end::<4>(level, input.as_bytes()).unwrap(),
            day06::scan::marker_end::<14>(level, input.as_bytes()).unwrap(),
        )
    });
}
