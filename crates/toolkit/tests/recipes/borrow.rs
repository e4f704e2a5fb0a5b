fn parse(text: &str) -> Vec<(&str, &str)> {
    text.lines()
        .map(|line| line.split_once(" -> ").unwrap())
        .collect()
}

/// Where the link from `start` leads.
#[aoc(day5, part1)]
fn part1(text: &str) -> Option<String> {
    let (_, to) = parse(text).into_iter().find(|&(from, _)| from == "start")?;
    Some(to.to_string())
}
