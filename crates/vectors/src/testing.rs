//! What the days' tests and benchmarks share.

use std::fmt::Debug;
use std::hint::black_box;

use criterion::{Criterion, Throughput};
pub use fastrand::Rng;
use fearless_simd::Level;
use toolkit::InputError;

/// Every vector level this machine can run, by name, the widest first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    let levels = [
        #[cfg(target_arch = "x86_64")]
        ("avx512", best.as_avx512().map(Level::Avx512)),
        #[cfg(target_arch = "x86_64")]
        ("avx2", best.as_avx2().map(Level::Avx2)),
        #[cfg(target_arch = "x86_64")]
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        #[cfg(not(target_arch = "x86_64"))]
        ("native", Some(best)),
        ("baseline", Some(Level::baseline())),
    ];
    let supported = levels.map(|(name, level)| Some((name, level?)));
    supported.into_iter().flatten().collect()
}

/// One seeded generator for each of `cases` cases, so that every run tests the same inputs.
pub fn seeded(cases: u64) -> impl Iterator<Item = Rng> {
    (0..cases).map(Rng::with_seed)
}

/// The same input as various editors would save it.
fn saved_forms(input: &str) -> [String; 7] {
    let text = input.trim_end_matches('\n');
    let windows = text.replace('\n', "\r\n");
    [
        text.to_owned(),
        format!("{text}\n"),
        format!("{text}\n\n \n"),
        format!("\u{feff}{text}\n"),
        format!("{windows}\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{windows}\r\n\r\n"),
    ]
}

/// `text` with one character dropped, added or replaced. The new character is often one that a
/// sloppy check would let through: another from the text, or one a single bit or step away.
pub fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    let at = rng.usize(..chars.len());
    let new = match rng.u8(..5) {
        0 => chars[rng.usize(..chars.len())],
        1 => char::from(chars[at] as u8 ^ 1 << rng.u8(..8)),
        2 => char::from((chars[at] as u8).wrapping_add_signed(rng.i8(-2..=2))),
        3 => ['\n', '\r', ' ', '\0'][rng.usize(..4)],
        _ => char::from(rng.u8(..)),
    };
    match rng.u8(..4) {
        0 => drop(chars.remove(at)),
        1 => chars.insert(at, new),
        _ => chars[at] = new,
    }
    chars.into_iter().collect()
}

/// `text`, which is ASCII, with each of its characters replaced by each ASCII character in turn.
pub fn every_replacement(text: &str) -> impl Iterator<Item = String> {
    (0..text.len()).flat_map(move |at| {
        ('\0'..='\x7F').map(move |new| format!("{}{new}{}", &text[..at], &text[at + 1..]))
    })
}

/// Asserts that `solve` gives a result for `input`, and the same one however that is saved.
#[track_caller]
pub fn assert_ignores_saving<T: Debug + PartialEq>(
    solve: impl Fn(&str) -> Result<T, InputError>,
    input: &str,
) {
    let clean = Ok(solve(input).unwrap());
    for saved in saved_forms(input) {
        assert_eq!(solve(&saved), clean, "{saved:?}");
    }
}

/// Asserts that `solve` refuses each input, with a message that holds the text beside it.
#[track_caller]
pub fn assert_refuses<T: Debug>(
    solve: impl Fn(&str) -> Result<T, InputError>,
    cases: &[(&str, &str)],
) {
    for (input, expected) in cases {
        let message = solve(input).expect_err(input).to_string();
        assert!(message.contains(expected), "{input:?} gave: {message}");
    }
}

/// Whether the vectors took an input, or left it to the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "vectors that decline everything agree with any rules"]
pub enum Scan {
    Taken,
    Declined,
}

/// Asserts that `scan` either declines `input` or gives what `rules` gives, and that it does the
/// same at every vector level.
#[track_caller]
pub fn compare<T: Debug + PartialEq>(
    scan: impl Fn(Level, &str) -> Option<T>,
    rules: impl Fn(&str) -> Result<T, InputError>,
    input: &str,
) -> Scan {
    let result = scan(Level::new(), input);
    for (name, level) in &levels()[1..] {
        assert_eq!(scan(*level, input), result, "{name} on {input:?}");
    }
    match result {
        Some(result) => {
            assert_eq!(Ok(result), rules(input), "{input:?}");
            Scan::Taken
        }
        None => Scan::Declined,
    }
}

/// Asserts that the vectors took some of the inputs and declined others.
#[track_caller]
pub fn assert_takes_some(scans: impl Iterator<Item = Scan>) {
    let scans: Vec<_> = scans.collect();
    assert!(scans.contains(&Scan::Taken), "all were declined");
    assert!(scans.contains(&Scan::Declined), "all were taken");
}

/// Times `solve` on inputs of the `usual` size at each vector level, then on one of about 100 MB.
/// `sample` generates an input of a given size.
pub fn benchmark<T>(
    day: &str,
    usual: usize,
    sample: impl Fn(&mut Rng, usize) -> String,
    solve: impl Fn(Level, &str) -> T,
) {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group(day);

    // With a single input, the CPU would learn all its branches and the time would be too good.
    let inputs: Vec<_> = seeded(64).map(|mut rng| sample(&mut rng, usual)).collect();
    let mean_bytes = inputs.iter().map(String::len).sum::<usize>() / inputs.len();
    group.throughput(Throughput::Bytes(mean_bytes as u64));
    for (name, level) in levels() {
        let mut turns = inputs.iter().cycle();
        group.bench_function(name, |bencher| {
            bencher.iter(|| turns.next().map(|input| solve(level, black_box(input))));
        });
    }

    // `cargo test --all-targets` runs this function in a debug build, where 100 MB takes minutes.
    if !cfg!(debug_assertions) {
        let huge = sample(&mut Rng::with_seed(0), 100_000_000 / mean_bytes * usual);
        group.throughput(Throughput::Bytes(huge.len() as u64));
        group.sample_size(10).bench_function("100MB", |bencher| {
            bencher.iter(|| solve(Level::new(), black_box(&huge)));
        });
    }
    group.finish();
}
