mod sample;

use day01::{Leaders, parse, part1, part2, rules, scan};
use toolkit::InputError;
use vectors::Batch;
use vectors::testing::{assert_refuses, mutated, saved_forms, seeded, short_cut_agrees};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day01.txt");

fn solve(input: &str) -> Result<(u64, u64), InputError> {
    let leaders = parse(input)?;
    Ok((part1(&leaders), part2(&leaders)?))
}

#[test]
fn example_however_it_is_saved() {
    for input in saved_forms(EXAMPLE) {
        assert_eq!(solve(&input), Ok((10_050, 25_490)), "{input:?}");
    }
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
    let totals = |input| parse(input).map(|leaders| (leaders.totals, leaders.groups));
    assert_eq!(totals("\n\n1\n\n\n\n 2 \n \n3"), Ok(([3, 2, 1], 3)));
    assert_eq!(totals("\n1\n\n\n2"), Ok(([2, 1, 0], 2)));
}

#[test]
fn a_group_may_outgrow_32_bits() {
    let input = "999999\n".repeat(5000) + "\n1";
    assert!(short_cut_agrees(
        scan::totals::<Vec<u64>>,
        rules::totals,
        &input
    ));
    assert_eq!(rules::totals(&input), Ok(vec![4_999_995_000, 1]));
}

#[test]
fn the_parts_pick_what_sorting_would() {
    for mut rng in seeded(200) {
        let mut totals: Vec<_> = (0..rng.usize(3..12)).map(|_| rng.u64(..10)).collect();
        let mut leaders = Leaders::default();
        totals
            .chunks(4)
            .for_each(|batch| leaders.extend(batch.iter().copied()));
        let answers = (part1(&leaders), part2(&leaders));
        totals.sort_by(|a, b| b.cmp(a));
        assert_eq!(answers, (totals[0], Ok(totals[..3].iter().sum())));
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
        ],
    );
}

#[test]
fn vectors_take_tidy_lists_of_any_length() {
    for (size, mut rng) in (1..).zip(seeded(150)) {
        let input = sample::list(&mut rng, size);
        assert!(
            short_cut_agrees(scan::totals::<Vec<u64>>, rules::totals, &input),
            "{input:?}"
        );
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_lists() {
    let declined = seeded(2000).filter_map(|mut rng| {
        let input = sample::list(&mut rng, 4);
        let input = mutated(&mut rng, &input);
        (!short_cut_agrees(scan::totals::<Vec<u64>>, rules::totals, &input)).then_some(input)
    });
    assert!((500..2000).contains(&declined.count()));
}

#[test]
fn vectors_take_numbers_of_up_to_six_digits_across_batches() {
    for mut rng in seeded(60) {
        let mut input = String::new();
        while input.len() < 2 * Batch::MOST + 100 {
            let digits = rng.usize(1..=6);
            let number = rng.u32(1..10u32.pow(digits as u32));
            input += &format!("{number:0digits$}{}", ["\n", "\n\n"][rng.usize(..2)]);
        }
        let taken = |input: &str| short_cut_agrees(scan::totals::<Vec<u64>>, rules::totals, input);
        assert!(taken(&input), "{input:?}");
        taken(&mutated(&mut rng, &input));

        let at = rng.usize(..input.len());
        let with = |text| [&input[..at], text, &input[at..]].concat();
        taken(&with("\n\n\n"));
        assert!(!taken(&with("1000000")));
        assert!(!taken(&with("100000001")));
    }
}

#[test]
fn a_batch_may_be_all_blank_lines_or_all_large_numbers() {
    for line in ["\n", "1\n\n", "999999\n"] {
        let input = format!("1\n{}1", line.repeat(2 * Batch::MOST));
        short_cut_agrees(scan::totals::<Vec<u64>>, rules::totals, &input);
    }
}
