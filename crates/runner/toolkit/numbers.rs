//! Finding the integers in a text.

use std::any::type_name;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::panic::Location;
use std::str::FromStr;

/// The integers in `text`, whatever stands between them.
///
/// A `-` is a sign unless it follows a letter or a digit.
///
/// ```
/// assert!(toolkit::numbers::<i32>("x=-3, 2-4").eq([-3, 2, 4]));
/// ```
///
/// # Panics
///
/// On reaching a number that does not fit in `T`, such as a negative one if `T` is unsigned.
#[inline]
#[track_caller]
pub fn numbers<T: TryFrom<i128> + FromStr>(text: &str) -> Numbers<'_, T> {
    Numbers {
        text,
        block: 0,
        starts: starts_in_block(text.as_bytes(), 0),
        caller: Location::caller(),
        item: PhantomData,
    }
}

/// The iterator that [`numbers`] returns.
#[derive(Clone, Debug)]
pub struct Numbers<'a, T> {
    text: &'a str,
    /// Where the current 64 bytes begin.
    block: usize,
    /// A bit for each of those bytes at which a number starts that is yet to be read.
    starts: u64,
    caller: &'static Location<'static>,
    item: PhantomData<T>,
}

impl<T: TryFrom<i128> + FromStr> Iterator for Numbers<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        let bytes = self.text.as_bytes();
        while self.starts == 0 {
            if self.block + 64 >= bytes.len() {
                return None;
            }
            self.block += 64;
            self.starts = starts_in_block(bytes, self.block);
        }
        let start = self.block + self.starts.trailing_zeros() as usize;
        self.starts &= self.starts - 1;
        Some(read_plainly(self.text, start, self.caller))
    }
}

impl<T: TryFrom<i128> + FromStr> FusedIterator for Numbers<'_, T> {}

fn starts_in_block(bytes: &[u8], block: usize) -> u64 {
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    (0..64)
        .map(|bit| {
            u64::from(is_digit(block + bit) && !is_digit((block + bit).wrapping_sub(1))) << bit
        })
        .sum::<u64>()
}

/// Reads any number whose digits begin at `start`, or panics.
#[cold]
fn read_plainly<T: FromStr>(text: &str, start: usize, caller: &Location) -> T {
    let digits = text[start..].bytes().take_while(u8::is_ascii_digit).count();
    let is_negative = (text[..start].strip_suffix('-'))
        .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
    let number = &text[start - usize::from(is_negative)..start + digits];
    number.parse().unwrap_or_else(|_| {
        let kind = type_name::<T>();
        panic!("{number} does not fit in {kind}, which `numbers` was asked for at {caller}")
    })
}
