mod sample;

use day03::{parse, part1, part2, rules, scan};
use toolkit::InputError;
use vectors::testing::{assert_refuses, mutated, saved_forms, seeded, short_cut_agrees};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day03.txt");

fn solve(input: &str) -> Result<(u64, u64), InputError> {
    let priorities = parse(input)?;
    Ok((part1(&priorities), part2(&priorities)?))
}

#[test]
fn example_however_it_is_saved() {
    for input in saved_forms(EXAMPLE) {
        assert_eq!(solve(&input), Ok((174, 75)), "{input:?}");
    }
}

#[test]
fn blank_rows_and_spaces_change_nothing() {
    assert_eq!(solve(&EXAMPLE.replace('\n', " \n\n ")), Ok((174, 75)));
}

#[test]
fn the_worth_of_every_letter() {
    for (worth, letter) in (1..).zip(('a'..='z').chain('A'..='Z')) {
        assert_eq!(
            solve(&format!("{letter}{letter}\n").repeat(3)),
            Ok((3 * worth, worth))
        );
    }
}

#[test]
fn part_1_needs_no_groups() {
    assert_eq!(
        parse("abca\nDD").map(|priorities| part1(&priorities)),
        Ok(31)
    );
}

#[test]
fn impossible_input_is_named() {
    assert_refuses(
        solve,
        &[
            ("", "the list is empty"),
            ("aa\n1000", r#"line 2, "1000": expected only the letters"#),
            ("éé", "expected only the letters"),
            (
                "aa\naba",
                r#"line 2, "aba": expected an even number of letters, found 3"#,
            ),
            ("abcd", "one letter in both halves, found 0"),
            ("abba", "one letter in both halves, found 2"),
            (
                "aa\naa\nbb",
                r#"line 1, "aa": expected one letter in all three lines from here, found 0"#,
            ),
            ("abac\nabad\nabae", "all three lines from here, found 2"),
            (
                "aa\naa\naa\nbb",
                r#"line 4, "bb": expected three lines in the group"#,
            ),
        ],
    );
}

#[test]
fn vectors_take_tidy_lists_of_any_length() {
    for (size, mut rng) in (1..).zip(seeded(150)) {
        let input = sample::list(&mut rng, 1 + size % 4, 2..=1 + size);
        assert!(
            short_cut_agrees(scan::priorities, rules::priorities, &input),
            "{input:?}"
        );
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_lists() {
    let declined = seeded(2000).filter_map(|mut rng| {
        let input = sample::list(&mut rng, 2, 2..=40);
        let input = mutated(&mut rng, &input);
        (!short_cut_agrees(scan::priorities, rules::priorities, &input)).then_some(input)
    });
    assert!((500..2000).contains(&declined.count()));
}
