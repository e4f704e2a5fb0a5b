mod sample;

use day05::rules::{self, Crane};
use day05::{Plan, parse, part1, part2};
use toolkit::InputError;
use vectors::Batch;
use vectors::testing::{assert_refuses, levels, mutated, saved_forms, seeded};

const EXAMPLE: &str = include_str!("../../../inputs/2022/examples/day05.txt");

/// Both answers, once every vector level has agreed with the rules.
fn solve(input: &str) -> Result<String, InputError> {
    for crane in [Crane::OneAtATime, Crane::AllAtOnce] {
        let expected = rules::tops(input, crane);
        for (name, level) in levels() {
            let fast = Plan::read(level, input).map(|plan| plan.tops(level, crane));
            assert_eq!(fast, expected, "{name}, {crane:?} on {input:?}");
        }
    }
    parse(input).map(|plan| format!("{} {}", part1(&plan), part2(&plan)))
}

#[test]
fn example_however_it_is_saved() {
    for input in saved_forms(EXAMPLE) {
        assert_eq!(solve(&input), Ok("OTBU BULT".into()), "{input:?}");
    }
}

#[test]
fn example_however_it_is_typed() {
    for (old, new) in [
        (" \n", "\n"),
        ("\n\n", "\n"),
        ("\n", "\n\n"),
        ("move", " MOVE\t"),
    ] {
        assert_eq!(
            solve(&EXAMPLE.replace(old, new)).unwrap(),
            "OTBU BULT",
            "{new:?}"
        );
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
fn any_number_and_height_of_stacks() {
    for (stacks, mut rng) in (1..).zip(seeded(40)) {
        for (tallest, moves) in [(3, 150), (120, 10)] {
            assert!(solve(&sample::plan(&mut rng, stacks, tallest, moves)).is_ok());
        }
    }
}

#[test]
fn damaged_plans_fare_as_under_the_rules() {
    let refused = seeded(1000).filter_map(|mut rng| {
        let plan = sample::plan(&mut rng, 4, 5, 8);
        solve(&mutated(&mut rng, &plan)).err()
    });
    assert!((500..1000).contains(&refused.count()));
}

#[test]
fn moves_across_batches() {
    for mut rng in seeded(20) {
        let moves = Batch::MOST / 8 + rng.usize(..64);
        let plan = sample::plan(&mut rng, 12, 8, moves);
        assert!(solve(&plan).is_ok());
        solve(&mutated(&mut rng, &plan)).ok();
    }
}
