mod sample;

use day06::{part1, part2, rules};
use toolkit::InputError;
use vectors::testing::{assert_refuses, levels, mutated, saved_forms, seeded};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day06.txt");

fn solve(input: &str) -> Result<(usize, usize), InputError> {
    Ok((part1(input.as_bytes())?, part2(input.as_bytes())?))
}

/// Where the marker ends, once every vector level has agreed with the rules.
fn marker_end<const LENGTH: usize>(input: &str) -> Option<usize> {
    let input = input.as_bytes();
    let expected = rules::stream(input)
        .ok()
        .and_then(|stream| rules::marker_end(stream, LENGTH));
    for (name, level) in levels() {
        let fast = day06::solve::<LENGTH>(level, input).ok();
        assert_eq!(fast, expected, "{name} on {}", input.escape_ascii());
    }
    expected
}

#[test]
fn example_however_it_is_saved() {
    for input in saved_forms(EXAMPLE) {
        assert_eq!(solve(&input), Ok((11, 42)), "{input:?}");
    }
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
fn random_and_damaged_streams_fare_as_under_the_rules() {
    for mut rng in seeded(300) {
        let stream = sample::stream(&mut rng, 200);
        assert!(marker_end::<4>(&stream) < marker_end::<14>(&stream));
        let damaged = mutated(&mut rng, &stream);
        marker_end::<4>(&damaged);
        marker_end::<14>(&damaged);
    }
}
