mod sample;

use day01::{parse, part1, part2, rules, scan};
use fearless_simd::Level;
use itertools::Itertools;
use toolkit::InputError;
use vectors::testing::{
    Scan, assert_ignores_saving, assert_refuses, assert_takes_some, compare, every_replacement,
    mutated, seeded,
};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day01.txt");

fn solve(input: &str) -> Result<(u64, u64), InputError> {
    let totals = parse(input)?;
    Ok((part1(&totals), part2(&totals)?))
}

/// Compares the total of every group with what the rules give.
fn scanned(input: &str) -> Scan {
    let totals = |level, input: &str| {
        let mut totals = Vec::new();
        scan::for_each_total(level, input, |total| totals.push(total))?;
        Some(totals)
    };
    compare(totals, rules::parse, input)
}

#[test]
fn example_however_it_is_saved() {
    assert_ignores_saving(solve, EXAMPLE);
}

#[test]
fn groups_that_real_inputs_lack() {
    assert_eq!(solve("5\n\n2\n3\n\n5\n\n5"), Ok((5, 15)));
    assert_eq!(solve("0\n\n0\n\n007"), Ok((7, 7)));
    assert_eq!(solve("999999\n\n1234567\n\n1"), Ok((1_234_567, 2_234_567)));
    assert_eq!(
        solve("18446744073709551615\n\n0\n\n0"),
        Ok((u64::MAX, u64::MAX))
    );
    assert_eq!(solve("0000\n\n0000\n\n0007\n0001"), Ok((8, 8)));
    assert_eq!(parse("\n\n1\n\n\n\n 2 \n \n3"), Ok(vec![1, 2, 3]));
}

#[test]
fn a_group_may_outgrow_32_bits() {
    let input = "99999\n".repeat(50_000) + "\n1000\n\n2000";
    assert_eq!(scanned(&input), Scan::Taken);
    assert_eq!(solve(&input), Ok((4_999_950_000, 4_999_953_000)));
}

#[test]
fn the_largest_totals_are_those_that_sorting_finds() {
    for mut rng in seeded(200) {
        let mut totals = (0..rng.usize(3..12))
            .map(|_| rng.u64(1000..1010))
            .collect_vec();
        let largest = scan::largest_totals(Level::new(), &totals.iter().join("\n\n"));
        totals.sort_by(|a, b| b.cmp(a));
        assert_eq!(largest.unwrap(), totals[..3]);
    }
}

#[test]
fn impossible_input_is_named() {
    assert_refuses(
        solve,
        &[
            ("", "the list is empty"),
            ("1\n\nA Y", r#"line 3, "A Y": expected a whole number"#),
            ("1\n-2", r#"line 2, "-2": expected a whole number"#),
            ("1,000", r#"line 1, "1,000": expected a whole number"#),
            ("18446744073709551616", "a number does not fit in 64 bits"),
            (
                "18446744073709551615\n1",
                r#"line 2, "1": the group's sum does not fit"#,
            ),
            (
                "18446744073709551615\n\n1\n\n0",
                "the three largest groups does not fit",
            ),
            ("1\n\n2", "at least three groups, found 2"),
            ("1000\n2000\n\n3000\n4000", "at least three groups, found 2"),
        ],
    );
}

#[test]
fn vectors_take_tidy_lists_of_any_length() {
    for (groups, mut rng) in (3..).step_by(3).zip(seeded(80)) {
        let input = sample::list(&mut rng, groups);
        assert_eq!(scanned(&input), Scan::Taken, "{input:?}");
    }
}

#[test]
fn vectors_take_batches_full_of_blank_lines_or_of_large_numbers() {
    for line in ["1000\n\n", "99999\n\n", "99999\n"] {
        assert_eq!(scanned(&line.repeat(scan::BATCH)), Scan::Taken, "{line:?}");
    }
}

#[test]
fn vectors_decline_other_numbers_and_double_blanks_anywhere() {
    for before in (0..20).chain(scan::BATCH / 5 - 5..scan::BATCH / 5 + 5) {
        for odd in ["1", "12", "123", "123456", "1234567", "1000\n\n\n1000"] {
            let input = format!(
                "{}{odd}\n{}",
                "1000\n".repeat(before),
                "1000\n".repeat(20 - before % 21)
            );
            assert_eq!(
                scanned(&input),
                Scan::Declined,
                "{odd:?} after {before} lines"
            );
        }
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_input() {
    assert_takes_some(seeded(500).map(|mut rng| {
        let input = sample::list(&mut rng, 4);
        scanned(&mutated(&mut rng, &input))
    }));
}

#[test]
fn vectors_check_every_byte() {
    let input = "1234\n56789\n\n4321\n9999";
    assert_takes_some(every_replacement(input).map(|input| scanned(&input)));
}
