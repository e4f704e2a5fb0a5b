#[global_allocator]
pub static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[aoc(day7, part1)]
fn part1(text: &str) -> usize {
    let answer = text.repeat(1 << 20).len();
    eprintln!("the heap peaked at {:.1} MB", HEAP.peak_usage_as_mb());
    answer
}
