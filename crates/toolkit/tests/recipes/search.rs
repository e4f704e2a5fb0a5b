use pathfinding::prelude::{Matrix, bfs};

#[aoc_generator(day4)]
fn parse(text: &str) -> Matrix<u8> {
    text.lines().map(str::bytes).collect()
}

/// The fewest steps from the top left corner to `E`, around the walls.
#[aoc(day4, part1)]
fn part1(map: &Matrix<u8>) -> Option<usize> {
    let steps = |&from: &_| map.neighbours(from, false).filter(|&to| map[to] != b'#');
    let path = bfs(&(0, 0), steps, |&at| map[at] == b'E')?;
    Some(path.len() - 1)
}
