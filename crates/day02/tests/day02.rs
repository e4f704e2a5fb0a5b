mod sample;

use day02::{Tally, parse, part1, part2, rules};
use vectors::testing::{assert_ignores_saving, levels, mutated, seeded};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day02.txt");

/// Both totals or the error, once every vector level has agreed with the `Rules` solvers.
fn solve(input: &str) -> Result<(u64, u64), String> {
    let plain = rules::parse(input).map(|rounds| (rules::part1(&rounds), rules::part2(&rounds)));
    for (name, level) in levels() {
        let tally = Tally::read(level, input);
        assert_eq!(tally, parse(input), "{name} on {input:?}");
        let fast = tally.map(|tally| (part1(&tally), part2(&tally)));
        assert_eq!(fast, plain, "{name} on {input:?}");
    }
    plain.map_err(|error| error.to_string())
}

#[test]
fn example_however_it_is_saved() {
    assert_ignores_saving(parse, EXAMPLE);
    assert_ignores_saving(rules::parse, EXAMPLE);
}

#[test]
fn example_however_it_is_typed() {
    for input in [
        "a y\nb X\nC z",
        "A\tY\nB,X\nC;Z",
        "  A   Y \nB , X\nC; Z\t",
        "\n\nA Y\n \nB X\n\nC Z",
        "// a win, 8 points\nA Y\n  // déjà vu\nB X\nC Z\n//",
    ] {
        assert_eq!(solve(input), Ok((15, 12)), "{input:?}");
    }
}

#[test]
fn each_of_the_nine_rounds() {
    let lines = "A X,A Y,A Z,B X,B Y,B Z,C X,C Y,C Z".split(',');
    let as_shape = [4, 8, 3, 1, 5, 9, 7, 2, 6];
    let as_outcome = [3, 4, 8, 1, 5, 9, 2, 6, 7];
    for (line, scores) in lines.zip(as_shape.into_iter().zip(as_outcome)) {
        assert_eq!(solve(line), Ok(scores), "{line}");
    }
}

#[test]
fn a_bad_line_is_named() {
    let first = "expected A, B or C in the first column";
    let second = "expected X, Y or Z in the second column";
    let extra = "expected the line to end after the second column";
    for (cause, lines) in [
        (first, ["Q X", "D X", "@ X", "X A", "AX", ",A,X"]),
        (second, ["A H", "A [", "A W", "A", "A XY", "A,,X"]),
        (
            extra,
            ["A X Y", "A,X,", "A X 4", "A X;B Y", "A X //", "A X\tB Y"],
        ),
    ] {
        for line in lines {
            let expected = Err(format!("line 201, {line:?}: {cause}"));
            let before = "B Y\n".repeat(200);
            assert_eq!(solve(&format!("{before}{line}")), expected);
            assert_eq!(solve(&format!("{before}{line}\n{before}")), expected);
        }
    }
}

#[test]
fn a_guide_needs_a_round() {
    for input in ["", "\n \n", "\u{feff}", "// nothing yet"] {
        assert!(solve(input).unwrap_err().contains("no rounds"), "{input:?}");
    }
}

#[test]
fn every_length_around_the_edges_of_vectors_and_blocks() {
    for (rounds, mut rng) in (1..).zip(seeded(300)) {
        let guide = sample::guide(&mut rng, rounds);
        for cut in 0..4 {
            let valid = solve(&guide[..guide.len() - cut]).is_ok();
            assert_eq!(valid, cut < 2, "{rounds} rounds less {cut} bytes");
        }
    }
}

#[test]
fn every_character_in_every_column() {
    for column in 0..4 {
        for character in (0..=u8::MAX).map(char::from) {
            let mut guide = "B Y\n".repeat(20);
            guide.replace_range(4 + column..5 + column, &character.to_string());
            let valid = solve(&guide).is_ok();
            let blank = character.is_whitespace() && !"\r\n".contains(character);
            let allowed = ["ABCabc", ",;", "XYZxyz", "\r\n"][column].contains(character);
            assert_eq!(valid, allowed || (column == 1 && blank), "{guide:?}");
        }
    }
}

#[test]
fn counts_outgrow_sixteen_bits() {
    for rounds in [65_535, 65_536, 140_000] {
        let guide = "C Z\n".repeat(rounds as usize);
        for (name, level) in levels() {
            let tally = Tally::read(level, &guide).unwrap();
            assert_eq!(
                (part1(&tally), part2(&tally)),
                (6 * rounds, 7 * rounds),
                "{name}"
            );
        }
    }
}

#[test]
fn odd_lines_anywhere_change_nothing() {
    for mut rng in seeded(100) {
        let guide = sample::guide(&mut rng, 600);
        let mut annotated = guide.clone();
        let odd = ["\n", "  ", "// é\n", &format!("//{}\n", "é".repeat(400))];
        annotated.insert_str(4 * rng.usize(300..600), odd[rng.usize(..4)]);
        annotated.insert_str(4 * rng.usize(..300), odd[rng.usize(..4)]);
        assert_eq!(solve(&annotated), Ok(solve(&guide).unwrap()));
    }
}

#[test]
fn damaged_guides_fare_as_under_the_rules() {
    let refused = seeded(600).filter_map(|mut rng| {
        let guide = sample::guide(&mut rng, 300);
        solve(&mutated(&mut rng, &guide)).err()
    });
    assert!((300..600).contains(&refused.count()));
}
