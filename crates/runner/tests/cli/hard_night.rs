//! Debugging under `start`, at a terminal, without leaving it.

use crate::night::{EXAMPLE, EXAMPLE_ANSWERS, KEYS, fetched, page, part_one, with_first_star};
use crate::support::mock::{self, Mock, RIGHT};
use crate::support::terminal::Terminal;
use crate::support::{SUM, Sandbox};

const FOR_EVER: &str = "loop { std::thread::park() }";

/// Day 7, whose example has these answers. It is `None` where there is no terminal to test in.
fn with_example(answers: &str) -> Option<(Sandbox, Mock)> {
    let (sandbox, mock) = (!Terminal::is_lacking()).then(fetched)?;
    sandbox.write(EXAMPLE, "1\n2\n");
    sandbox.write(EXAMPLE_ANSWERS, answers);
    Some((sandbox, mock))
}

fn start(sandbox: &Sandbox) -> Terminal {
    Terminal::start(sandbox.command("start -d 7"))
}

/// Makes part 2 do `fault` on the example alone.
fn part_two_with(sandbox: &Sandbox, fault: &str) {
    let body = format!("if numbers[0] == 1 {{ println!(\"at fault\"); {fault} }} 2 * part1");
    sandbox.day(7, &SUM.replace("2 * part1", &body));
}

#[test]
fn ctrl_c_stops_a_part_that_loops_on_the_example_and_e_clears_its_guess() {
    let Some((sandbox, mock)) = with_example("part1 = 3\n[guess]\npart2 = 2") else {
        return;
    };
    with_first_star(&sandbox);
    part_two_with(&sandbox, FOR_EVER);
    let mut user = start(&sandbox);
    user.until("at fault")
        .until("on inputs/2022/examples/day07.txt is still running");
    user.press("\x03").until("part 2 · stopped").until(KEYS);
    user.press("\r").until("at fault").press("\x03").until(KEYS);

    user.press("e")
        .until("is block 2, and has the guessed answer 2");
    user.until("example? (Enter keeps it):").press("\r");
    user.until("(Enter keeps it):")
        .press("-\r")
        .until("Cleared part2");
    mock.verdict(RIGHT);
    user.until("no example checked · s submit 60")
        .until(KEYS)
        .press("s");
    user.until("60 is the right answer")
        .until(KEYS)
        .press("\x03");
    assert!(!user.child.wait().unwrap().success());
    assert!(!sandbox.read(EXAMPLE_ANSWERS).contains('-'));
}

#[test]
fn a_solver_that_fails_its_example_is_sent_on_request_and_the_answer_is_dropped() {
    let Some((sandbox, mock)) = with_example("part1 = 3\npart2 = 6") else {
        return;
    };
    with_first_star(&sandbox);
    part_two_with(&sandbox, "panic!()");
    let mut user = start(&sandbox);
    user.until("example gave no answer, not 6 · s submit 60")
        .until(KEYS);
    user.press("s").until("Send 60 anyway?").press("n");
    user.until("nothing was sent").until(KEYS);
    assert!(mock.requests().is_empty());

    mock.verdict(RIGHT);
    user.press("s").until("Send 60 anyway?").press("y");
    user.until("Drop the example's answer, 6?").press("y");
    user.until("Day 7 is solved");
    sandbox.aoc("check -d 7").code(0);
}

#[test]
fn a_solved_part_holds_up_neither_the_open_one_nor_the_keys() {
    let Some((sandbox, mock)) = with_example("part1 = 3\npart2 = 6") else {
        return;
    };
    with_first_star(&sandbox);
    let waits = "while !std::path::Path::new(\"go\").exists() { std::thread::sleep(std::time::Duration::from_millis(5)) } numbers.iter()";
    let solvers = SUM.replace("numbers.iter()", waits);
    sandbox.day(
        7,
        &solvers.replace("part1(numbers) }", "numbers.iter().sum::<u64>() }"),
    );
    let mut user = start(&sandbox);
    mock.verdict(RIGHT);
    user.until("example passes · s submit 60")
        .until(KEYS)
        .press("s");
    user.until("Day 7 is solved");
    sandbox.write("go", "");
    user.until("Part 1 : 30  correct");
}

#[test]
fn an_answer_that_is_read_by_eye_is_typed_and_guarded() {
    let Some((sandbox, mock)) = with_example("") else {
        return;
    };
    sandbox.write(EXAMPLE_ANSWERS, "part1 = 'CAT'");
    part_one(&sandbox, r#""/\\_/\\\n(o.o)""#);
    let mut user = start(&sandbox);
    user.until(KEYS)
        .press("s")
        .until("a lets you type the answer");
    for (typed, reply) in [
        (mock::TOKEN, "looks like the site's token"),
        ("CAT", "Send CAT anyway?"),
    ] {
        user.until(KEYS).press("a").until("Your answer for part 1");
        user.press(&format!("{typed}\r")).until(reply);
    }
    mock.verdict(RIGHT).reply(200, &page(Some("OWL")));
    user.press("n").until(KEYS).press("a").until("Your answer");
    user.press("OW")
        .until("OW")
        .press("\x03")
        .until(KEYS)
        .press("a")
        .until("Your answer");
    user.press(" OWX\x7f\x1b[DL\r")
        .until("OWL is the right answer")
        .until("Part Two");
    assert_eq!(
        mock.requests()[0],
        "POST /2022/day/7/answer level=1&answer=OWL"
    );
    sandbox
        .aoc("-d 7")
        .code(0)
        .out("compare it by eye with OWL");
}

#[test]
fn small_examples_are_added_and_removed_with_e() {
    let Some((sandbox, _mock)) = with_example("part1 = 3") else {
        return;
    };
    sandbox.day(7, SUM);
    let mut user = start(&sandbox);
    for (pair, state) in [
        (r#""5" = 5"#, "2 examples pass"),
        (r#""4\n4" = 8"#, "3 examples pass"),
        (r#""6" = 7"#, r#""6" gave 6, not 7"#),
        (r#""6" = -"#, "3 examples pass"),
    ] {
        user.until(KEYS).press("e").until("(Enter keeps it):");
        user.press(&format!("{pair}\r"))
            .until("changed")
            .until(state);
    }
    let small: toml::Table = sandbox
        .read("inputs/2022/examples/day07.small.toml")
        .parse()
        .unwrap();
    assert_eq!(
        small,
        "part1 = { 5 = '5', \"4\\n4\" = '8' }".parse().unwrap()
    );
}

#[test]
fn the_line_of_keys_outlasts_heavy_prints_and_x_leaves_the_input_out() {
    let Some((sandbox, mock)) = with_example("part1 = 1") else {
        return;
    };
    sandbox.package("crates/day07", "day07", "toolkit.workspace = true");
    let chatty = "let unused = 0; for _ in 0..100 { println!(\"{numbers:?}\") } numbers.iter()";
    let solvers = SUM
        .replace("numbers.iter()", chatty)
        .replace("2 * part1(numbers)", "todo!(\"{numbers:?}\")");
    sandbox.day(7, &solvers);
    let mut user = start(&sandbox);
    user.until("(example) : 3  wrong: expected 1\r")
        .until("warning: unused variable: `unused` at crates/day07/src/lib.rs:")
        .until("toolkit::param");
    user.until("part 1 · example gave 3, not 1 · s submit 30")
        .until(KEYS);

    user.press("x")
        .until("the examples alone")
        .until("x with input")
        .until(KEYS);
    user.press("s")
        .until("x goes back to your input")
        .until(KEYS);
    let text = user.text();
    assert_eq!(text.matches("Part 1 : 30").count(), 1);
    assert_eq!(text.matches("toolkit::param").count(), 1);
    assert!(!text.contains("unsolved") && mock.requests().is_empty());
    user.press("x").until("s submit 30");
}
