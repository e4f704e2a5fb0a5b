mod sample;

use day04::{by_the_rules, parse, part1, part2, scan};
use itertools::Itertools;
use toolkit::InputError;
use vectors::testing::{
    Scan, assert_ignores_saving, assert_refuses, assert_takes_some, compare, every_replacement,
    mutated, seeded,
};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day04.txt");

fn solve(input: &str) -> Result<(usize, usize), InputError> {
    parse(input).map(|tally| (part1(&tally), part2(&tally)))
}

fn scanned(input: &str) -> Scan {
    compare(scan::tally, by_the_rules, input)
}

#[test]
fn example_however_it_is_saved() {
    assert_ignores_saving(solve, EXAMPLE);
}

#[test]
fn example_however_it_is_typed() {
    for (old, new) in [
        (",", ";"),
        (",", "\t"),
        (",", ", "),
        ("-", " - "),
        ("\n", "\n\n"),
    ] {
        assert_eq!(solve(&EXAMPLE.replace(old, new)), solve(EXAMPLE), "{new:?}");
    }
}

#[test]
fn every_way_that_two_ranges_can_lie_at_any_size() {
    for base in [0, 8, 96, 98, 254, u64::MAX - 3] {
        let ranges =
            (base..=base + 3).flat_map(|first| (first..=base + 3).map(move |last| (first, last)));
        for ((a, b), (c, d)) in ranges.clone().cartesian_product(ranges) {
            let shared = (a..=b).filter(|number| (c..=d).contains(number)).count();
            let nested = shared == (a..=b).count().min((c..=d).count());
            // One line alone is too short for the vectors.
            let input = format!("{a}-{b},{c}-{d}\n").repeat(3);
            let expected = (3 * usize::from(nested), 3 * usize::from(shared > 0));
            assert_eq!(solve(&input), Ok(expected), "{input}");
            assert_eq!(scanned(&input) == Scan::Taken, b.max(d) < 100, "{input}");
        }
    }
}

#[test]
fn impossible_input_is_named() {
    assert_refuses(
        solve,
        &[
            ("", "the list is empty"),
            ("1-2,3-4\n1000", r#"line 2, "1000": expected two ranges"#),
            ("1-2,3-", "expected two ranges"),
            ("1-2,3-4,5-6", "expected two ranges"),
            ("1,2-3,4", "expected two ranges"),
            (
                "1-2,3-4\n1-2,4-3",
                r#"line 2, "1-2,4-3": a range runs backwards"#,
            ),
            ("10-9,3-4", "a range runs backwards"),
            ("1-2,3-18446744073709551616", "does not fit in 64 bits"),
        ],
    );
}

#[test]
fn vectors_take_tidy_lists_of_any_length() {
    for (pairs, mut rng) in (3..).zip(seeded(100)) {
        let input = sample::list(&mut rng, pairs, 99);
        assert_eq!(scanned(&input), Scan::Taken, "{input:?}");
    }
}

#[test]
fn vectors_take_tidy_lists_across_batches_and_decline_faults_anywhere() {
    for mut rng in seeded(30) {
        let (pairs, highest) = (scan::BATCH / 4 + rng.usize(..64), rng.u64(9..=99));
        let input = sample::list(&mut rng, pairs, highest);
        assert_eq!(scanned(&input), Scan::Taken, "{input:?}");

        let at = rng.usize(..input.len());
        for extra in ["100", "#", "\x7F", "±"] {
            let damaged = [&input[..at], extra, &input[at..]].concat();
            assert_eq!(scanned(&damaged), Scan::Declined, "{extra} at {at}");
        }
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_input() {
    assert_takes_some(seeded(500).map(|mut rng| {
        let input = sample::list(&mut rng, 20, 99);
        scanned(&mutated(&mut rng, &input))
    }));
}

#[test]
fn vectors_check_every_byte() {
    let input = "1-23,45-67\n8-9,0-10";
    assert_takes_some(every_replacement(input).map(|input| scanned(&input)));
}
