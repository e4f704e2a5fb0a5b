use grid::Grid;

type Input = Grid<u8>;

#[aoc_generator(day1)]
fn parse(text: &str) -> Input {
    let rows: Vec<Vec<u8>> = text.lines().map(Vec::from).collect();
    Grid::from(rows)
}

/// Counts the walls that have a wall below them. `get` gives `None` outside the grid.
#[aoc(day1, part1)]
fn part1(map: &Input) -> usize {
    let walls = map.indexed_iter().filter(|(_, cell)| **cell == b'#');
    walls
        .filter(|((y, x), _)| map.get(y + 1, *x) == Some(&b'#'))
        .count()
}
