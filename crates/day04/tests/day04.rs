mod sample;

use day04::{parse, part1, part2, rules, scan};
use itertools::Itertools;
use toolkit::InputError;
use vectors::Batch;
use vectors::testing::{assert_refuses, mutated, saved_forms, seeded, short_cut_agrees};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day04.txt");

fn solve(input: &str) -> Result<(u64, u64), InputError> {
    parse(input).map(|tally| (part1(&tally), part2(&tally)))
}

#[test]
fn example_however_it_is_saved() {
    for input in saved_forms(EXAMPLE) {
        assert_eq!(solve(&input), Ok((3, 5)), "{input:?}");
    }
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
        assert_eq!(solve(&EXAMPLE.replace(old, new)), Ok((3, 5)), "{new:?}");
    }
}

#[test]
fn every_way_that_two_ranges_can_lie_at_any_size() {
    for base in [0, 8, 98, 254, u64::MAX - 3] {
        let ranges =
            (base..=base + 3).flat_map(|first| (first..=base + 3).map(move |last| (first, last)));
        for ((a, b), (c, d)) in ranges.clone().cartesian_product(ranges) {
            let shared = (a..=b).filter(|number| (c..=d).contains(number)).count();
            let nested = shared == (a..=b).count().min((c..=d).count());
            let line = format!("{a}-{b},{c}-{d}");
            assert_eq!(
                solve(&line),
                Ok((nested.into(), (shared > 0).into())),
                "{line}"
            );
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
    for (size, mut rng) in (1..).zip(seeded(200)) {
        let input = sample::list(&mut rng, size, 99);
        assert!(
            short_cut_agrees(scan::tally, rules::tally, &input),
            "{input:?}"
        );
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_lists() {
    let declined = seeded(2000).filter_map(|mut rng| {
        let input = sample::list(&mut rng, 20, 99);
        let input = mutated(&mut rng, &input);
        (!short_cut_agrees(scan::tally, rules::tally, &input)).then_some(input)
    });
    assert!((500..2000).contains(&declined.count()));
}

#[test]
fn vectors_take_tidy_lists_across_batches() {
    for mut rng in seeded(60) {
        let (pairs, highest) = (Batch::MOST / 4 + rng.usize(..64), rng.u64(9..=99));
        let input = sample::list(&mut rng, pairs, highest);
        let taken = |input: &str| short_cut_agrees(scan::tally, rules::tally, input);
        assert!(taken(&input), "{input:?}");
        taken(&mutated(&mut rng, &input));

        let at = rng.usize(..input.len());
        for extra in ["100", "#", "\x7F", "±"] {
            assert!(!taken(&[&input[..at], extra, &input[at..]].concat()));
        }
    }
}
