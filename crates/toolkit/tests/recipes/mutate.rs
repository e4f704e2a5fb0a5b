type Input = Vec<u32>;

#[aoc_generator(day6)]
fn parse(text: &str) -> Input {
    toolkit::numbers(text).collect()
}

/// The median.
#[aoc(day6, part1)]
fn part1(input: &Input) -> u32 {
    let mut numbers = input.clone();
    numbers.sort_unstable();
    numbers[numbers.len() / 2]
}
