use rustc_hash::FxHashMap;

/// How often the commonest number occurs.
#[aoc(day3, part1)]
fn part1(text: &str) -> Option<u32> {
    let mut counts = FxHashMap::default();
    for number in toolkit::numbers::<i64>(text) {
        *counts.entry(number).or_insert(0) += 1;
    }
    counts.into_values().max()
}
