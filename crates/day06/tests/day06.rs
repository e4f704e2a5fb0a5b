mod sample;

use day06::{part1, part2, rules, scan};
use toolkit::InputError;
use vectors::testing::{
    Scan, assert_ignores_saving, assert_refuses, assert_takes_some, compare, levels, mutated,
    seeded,
};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day06.txt");

fn solve(input: &str) -> Result<(usize, usize), InputError> {
    Ok((part1(input.as_bytes())?, part2(input.as_bytes())?))
}

/// Where the vectors find the marker, once every level has found it in the same place.
fn marker_end<const LENGTH: usize>(input: &str) -> Option<usize> {
    let ends = levels()
        .into_iter()
        .map(|(_, level)| scan::marker_end::<LENGTH>(level, input.as_bytes()));
    let ends: Vec<_> = ends.collect();
    assert!(
        ends.iter().all(|end| *end == ends[0]),
        "{ends:?} on {input:?}"
    );
    ends[0]
}

fn scanned(input: &str) -> Scan {
    let vectors = |level, input: &str| {
        let input = input.as_bytes();
        scan::marker_end::<4>(level, input).zip(scan::marker_end::<14>(level, input))
    };
    let rules = |input: &str| {
        Ok((
            rules::part1(input.as_bytes())?,
            rules::part2(input.as_bytes())?,
        ))
    };
    compare(vectors, rules, input)
}

#[test]
fn example_however_it_is_saved() {
    assert_ignores_saving(solve, EXAMPLE);
}

#[test]
fn example_in_capitals() {
    assert_eq!(solve(&EXAMPLE.to_uppercase()), solve(EXAMPLE));
}

#[test]
fn a_marker_at_every_place_from_the_very_start_to_the_very_end() {
    for before in 0..200 {
        let lead = "a".repeat(before);
        for after in ["", &"n".repeat(100)] {
            assert_eq!(
                marker_end::<4>(&format!("{lead}abcn{after}")),
                Some(before + 4)
            );
            assert_eq!(
                marker_end::<14>(&format!("{lead}abcdefghijklmn{after}")),
                Some(before + 14)
            );
        }
        assert_eq!(marker_end::<4>(&format!("{lead}abc")), None);
        assert_eq!(marker_end::<14>(&format!("{lead}abcdefghijklm")), None);
    }
}

#[test]
fn impossible_input_is_named() {
    assert_refuses(
        solve,
        &[
            ("", "no marker"),
            (
                "abcabc",
                r#"line 1, "abcabc": no marker: expected 4 different letters"#,
            ),
            ("abcdefghijklm", "no marker: expected 14"),
            (
                "abcdefghijklmn\nop",
                r#"line 2, "op": expected all the letters on one line"#,
            ),
            ("abcdefghijklmn0", "character 15 is not one"),
            ("abcdefghijklmnO", "character 15 is not one"),
            ("abcdefghijklmné", "character 15 is not one"),
        ],
    );
}

#[test]
fn vectors_take_random_streams() {
    for mut rng in seeded(300) {
        let input = sample::stream(&mut rng, 400);
        assert_eq!(scanned(&input), Scan::Taken, "{input}");
    }
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_input() {
    assert_takes_some(seeded(500).map(|mut rng| {
        let input = sample::stream(&mut rng, 200);
        scanned(&mutated(&mut rng, &input))
    }));
}

#[test]
fn vectors_check_every_byte() {
    for len in [63, 64, 65, 150] {
        let stream: String = ('a'..='z').cycle().take(len).collect();
        for at in 0..len {
            for other in ["`", "{", "A"] {
                let input = [&stream[..at], other, &stream[at + 1..]].concat();
                assert_eq!(scanned(&input), Scan::Declined, "{input}");
            }
        }
    }
}
