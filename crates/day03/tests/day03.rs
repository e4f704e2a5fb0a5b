mod sample;

use day03::{by_the_rules, parse, part1, part2, scan};
use toolkit::InputError;
use vectors::testing::{
    Scan, assert_ignores_saving, assert_refuses, assert_takes_some, compare, every_replacement,
    mutated, seeded,
};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day03.txt");

fn solve(input: &str) -> Result<(u64, u64), InputError> {
    let priorities = parse(input)?;
    Ok((part1(&priorities), part2(&priorities)?))
}

fn scanned(input: &str) -> Scan {
    compare(scan::priorities, by_the_rules, input)
}

#[test]
fn example_however_it_is_saved() {
    assert_ignores_saving(solve, EXAMPLE);
}

#[test]
fn blank_rows_and_spaces_change_nothing() {
    assert_eq!(solve(&EXAMPLE.replace('\n', " \n\n ")), solve(EXAMPLE));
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
        assert_eq!(scanned(&input), Scan::Taken, "{input:?}");
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_input() {
    assert_takes_some(seeded(500).map(|mut rng| {
        let input = sample::list(&mut rng, 2, 2..=40);
        scanned(&mutated(&mut rng, &input))
    }));
}

#[test]
fn vectors_check_every_byte() {
    let input = "abcdea\nafghia\naa";
    assert_takes_some(every_replacement(input).map(|input| scanned(&input)));
}
