//! `numbers` against a plain model.

use std::fmt::Debug;
use std::panic;
use std::str::FromStr;

use fastrand::Rng;
use toolkit::numbers;

/// The numbers in `text` as they are written, found one character at a time.
fn model(text: &str) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    let (mut second_last, mut last) = (' ', ' ');
    for next in text.chars() {
        if next.is_ascii_digit() {
            if !last.is_ascii_digit() {
                let is_negative = last == '-' && !second_last.is_alphanumeric();
                found.push(if is_negative { "-" } else { "" }.into());
            }
            found.last_mut().unwrap().push(next);
        }
        (second_last, last) = (last, next);
    }
    let is_zero = |number: &str| number.trim_matches(['-', '0']).is_empty();
    let unsigned_zero = |number: String| if is_zero(&number) { "0".into() } else { number };
    found.into_iter().map(unsigned_zero).collect()
}

fn random_text(random: &mut Rng, most_digits: usize) -> String {
    const GAPS: [&str; 16] = [
        "", " ", "-", "--", " -", "x-", "Z-", "é-", "→-", "=-", "\n", "/", ":", "\0", "¹º", "+",
    ];
    let mut text = String::new();
    for _ in 0..random.usize(..4) * random.usize(..12) {
        text += GAPS[random.usize(..GAPS.len())];
        let digits = random.usize(..=most_digits);
        text += &"0".repeat(random.usize(..60) / 59 * random.usize(..150));
        text.extend((0..digits).map(|_| random.digit(10)));
        text += &" ".repeat(random.usize(..40) / 39 * 130);
    }
    text
}

/// `numbers` gives what the model does, up to the first number that does not fit.
fn agrees<T: TryFrom<i128> + FromStr + PartialEq + Debug>(text: &str) {
    let written = model(text);
    let fitting: Vec<T> = written.iter().map_while(|text| text.parse().ok()).collect();
    let mut found = numbers::<T>(text);
    let start: Vec<T> = found.by_ref().take(fitting.len()).collect();
    assert_eq!(start, fitting, "{text:?}");
    let next = panic::catch_unwind(panic::AssertUnwindSafe(|| found.next()));
    match written.get(fitting.len()) {
        Some(misfit) => {
            let message = next.expect_err(text).downcast::<String>().unwrap();
            assert!(message.starts_with(&format!("{misfit} ")), "{text:?}");
        }
        None => assert_eq!(next.unwrap(), None, "{text:?}"),
    }
}

#[test]
fn random_texts_give_what_the_model_does() {
    let mut random = Rng::with_seed(13);
    for round in 0..4000 {
        let text = random_text(&mut random, [1, 4, 5, 8, 9, 19, 20, 30, 38][round % 9]);
        agrees::<i128>(&text);
        if round % 20 == 0 {
            agrees::<i64>(&text);
            agrees::<i16>(&text);
            agrees::<u64>(&text);
        }
    }
}

#[test]
fn every_type_is_read_to_its_limits_and_no_further() {
    macro_rules! limits {
        ($($kind:ty),*) => {$(
            let (min, max) = (<$kind>::MIN, <$kind>::MAX);
            assert!(numbers::<$kind>(&format!("{min} 000{max}")).eq([min, max]));
            // No limit ends in 9, so adding one changes only the last digit.
            for limit in [format!("-{}", min.abs_diff(0)), max.to_string()] {
                let mut beyond = limit.into_bytes();
                *beyond.last_mut().unwrap() += 1;
                agrees::<$kind>(str::from_utf8(&beyond).unwrap());
            }
        )*};
    }
    limits!(
        u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
    );
}

#[test]
fn a_number_that_does_not_fit_is_named_with_the_caller_s_line() {
    let (line, mut found) = (line!(), numbers::<u8>("1, -2"));
    let panic = panic::catch_unwind(move || found.nth(1)).unwrap_err();
    let message = panic.downcast::<String>().unwrap();
    assert!(message.starts_with("-2 does not fit in u8"), "{message}");
    assert!(
        message.contains(&format!("{}:{line}:", file!())),
        "{message}"
    );
}
