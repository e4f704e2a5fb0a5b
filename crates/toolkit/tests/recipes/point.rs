use glam::IVec2;

/// How far a walk such as `R2, L3` ends from its start.
#[aoc(day2, part1)]
fn part1(text: &str) -> u32 {
    let (mut place, mut heading) = (IVec2::ZERO, IVec2::Y);
    for (step, length) in text.split(", ").zip(toolkit::numbers::<i32>(text)) {
        heading = if step.starts_with('L') {
            heading.perp()
        } else {
            -heading.perp()
        };
        place += heading * length;
    }
    place.manhattan_distance(IVec2::ZERO)
}
