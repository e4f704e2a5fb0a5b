use toolkit::InputError;

type Input = Vec<u64>;

#[aoc_generator(day8)]
fn parse(text: &str) -> Result<Input, InputError> {
    let number = |line: &str| {
        line.parse()
            .map_err(|cause| InputError::at(text, line, cause))
    };
    text.lines().map(number).collect()
}

#[aoc(day8, part1)]
fn part1(input: &Input) -> u64 {
    input.iter().sum()
}
