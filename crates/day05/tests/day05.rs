mod sample;

use day05::{by_the_rules, parse, part1, part2, scan};
use itertools::Itertools;
use toolkit::InputError;
use vectors::testing::{
    Scan, assert_ignores_saving, assert_refuses, assert_takes_some, compare, every_replacement,
    mutated, seeded,
};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day05.txt");

fn solve(input: &str) -> Result<String, InputError> {
    parse(input).map(|tops| format!("{} {}", part1(&tops), part2(&tops)))
}

fn scanned(input: &str) -> Scan {
    compare(scan::tops, by_the_rules, input)
}

#[test]
fn example_however_it_is_saved() {
    assert_ignores_saving(solve, EXAMPLE);
}

#[test]
fn example_however_it_is_typed() {
    for (old, new) in [
        (" \n", "\n"),
        ("\n\n", "\n"),
        ("\n", "\n\n"),
        ("move", " MOVE\t"),
    ] {
        assert_eq!(solve(&EXAMPLE.replace(old, new)), solve(EXAMPLE), "{new:?}");
    }
}

#[test]
fn plans_that_real_inputs_lack() {
    for (moves, answers) in [
        ("", "AC AC"),
        ("move 2 from 1 to 2", "B A"),
        ("move 2 from 1 to 3", "CB CA"),
        ("move 2 from 1 to 1", "AC AC"),
        ("move 0 from 3 to 1", "AC AC"),
    ] {
        let input = format!("[A]\n[B] [C]\n 1   2   3\n\n{moves}");
        assert_eq!(solve(&input).unwrap(), answers, "{moves}");
    }
}

#[test]
fn impossible_input_is_named() {
    assert_refuses(
        solve,
        &[
            ("", "expected a drawing"),
            ("1000\n2000", r#"line 1, "1000": expected crates like"#),
            (
                "[A]\n[B]",
                r#"line 2, "[B]": expected a drawing of crates that ends in"#,
            ),
            ("[A]\n 1   3", "the stack numbers 1, 2, 3"),
            ("[A] [B]\n 1", "stack 2 has a crate but no number"),
            (
                "[A] [B]\n[C]\n 1   2",
                r#"line 1, "[A] [B]": the crate of stack 2 has nothing under it"#,
            ),
            ("[A]  [B]\n 1   2", "for stack 2, which starts at column 5"),
            (
                "[A]\n1 2\n\nmove 1 from 1",
                r#"line 4, "move 1 from 1": expected a move"#,
            ),
            (
                "[A]\n1 2\n\nmove 1 from 0 to 1",
                "there is no stack 0: expected 1 to 2",
            ),
            ("[A]\n1 2\n\nmove 1 from 1 to 3", "there is no stack 3"),
            (
                "[A]\n1 2\n\nmove 1 from 1 to 2\nmove 2 from 2 to 1",
                r#"line 5, "move 2 from 2 to 1": stack 2 is too short: it holds 1"#,
            ),
        ],
    );
}

#[test]
fn a_move_lifts_at_most_ten_thousand_crates() {
    let drawing = "[A]\n".to_owned() + &"[B]\n".repeat(10_000) + " 1   2\n\n";
    let lift = |count| solve(&format!("{drawing}move {count} from 1 to 2"));
    assert_eq!(lift(10_000).unwrap(), "BB BA");
    let refusal = r#"line 10004, "move 10001 from 1 to 2": a move may lift at most 10000 crates"#;
    assert_eq!(lift(10_001).unwrap_err().to_string(), refusal);
}

#[test]
fn any_number_of_stacks() {
    let (row, numbers) = ("[A] [B] ".repeat(500), (1..=1000).join(" "));
    let input = format!("{row}\n{numbers}\n\nmove 1 from 1000 to 1");
    let tops = format!("BB{}A", "AB".repeat(498));
    assert_eq!(solve(&input), Ok(format!("{tops} {tops}")));
}

#[test]
fn vectors_take_tidy_plans_of_up_to_nine_stacks() {
    for (stacks, mut rng) in (2..=10).cycle().zip(seeded(90)) {
        let moves = rng.usize(..300);
        let input = sample::plan(&mut rng, stacks, 11, moves);
        assert_eq!(scanned(&input) == Scan::Taken, stacks <= 9, "{input}");
    }
}

#[test]
fn vectors_take_up_to_255_crates() {
    for (crates, expected) in [(255, Scan::Taken), (256, Scan::Declined)] {
        let rows: String = ('A'..='Z')
            .cycle()
            .take(crates)
            .map(|label| format!("[{label}]\n"))
            .collect();
        let moves =
            "move 99 from 1 to 2\nmove 99 from 1 to 2\nmove 57 from 1 to 2\nmove 3 from 2 to 1";
        assert_eq!(scanned(&format!("{rows} 1   2\n\n{moves}")), expected);
    }
}

#[test]
fn vectors_decline_a_move_that_lifts_too_many_even_if_later_ones_make_up_for_it() {
    for (count, expected) in [(2, Scan::Taken), (3, Scan::Declined)] {
        let moves = format!("move {count} from 1 to 2\nmove {count} from 2 to 1");
        assert_eq!(scanned(&format!("[A]\n[B] [C]\n1 2\n\n{moves}")), expected);
    }
}

#[test]
fn vectors_follow_crates_at_any_depth() {
    assert_takes_some(seeded(200).map(|mut rng| scanned(&sample::plan(&mut rng, 5, 70, 12))));
}

#[test]
fn vectors_agree_with_the_rules_on_damaged_input() {
    assert_takes_some(seeded(500).map(|mut rng| {
        let input = sample::plan(&mut rng, 4, 9, 8);
        scanned(&mutated(&mut rng, &input))
    }));
}

#[test]
fn vectors_check_every_byte() {
    let input = &("[A]\n[B]\n[C]\n".repeat(4) + "1 2\n\nmove 11 from 1 to 2\nmove 3 from 2 to 1");
    assert_takes_some(every_replacement(input).map(|input| scanned(&input)));
}
