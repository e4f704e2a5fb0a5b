//! Finding the integers in a text.
//!
//! A loop over bytes spends most of its time on the CPU's wrong guesses about where a number ends.
//! So this takes a block of 64 bytes, marks where its numbers start and end, and reads them all
//! with the same few multiplications. Whatever is rare is left to [`read_plainly`].
//!
//! The arithmetic cannot overflow. It is written as wrapping so that overflow checks cost nothing.

use std::any::type_name;
use std::iter::FusedIterator;
use std::marker::PhantomData;
use std::panic::Location;
use std::str::FromStr;

/// As many bytes as a `u64` has bits.
const BLOCK: usize = 64;
/// How far before a block its reads may reach.
const MARGIN: usize = 32;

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
        offset: 0,
        next_offset: 0,
        bytes: [0; MARGIN + BLOCK],
        firsts: 0,
        lasts: 0,
        width: 0,
        caller: Location::caller(),
        item: PhantomData,
    }
}

/// The iterator that [`numbers`] returns.
#[derive(Clone, Debug)]
pub struct Numbers<'a, T> {
    text: &'a str,
    /// Where this block and the next begin in the text. Neither is inside a number.
    offset: usize,
    next_offset: usize,
    /// A margin that ends with the two bytes before the block, then the block.
    bytes: [u8; MARGIN + BLOCK],
    /// A bit for the first digit, and one for the last, of each number that is yet to be read.
    firsts: u64,
    lasts: u64,
    /// No number in the block has more digits than this.
    width: usize,
    caller: &'static Location<'static>,
    item: PhantomData<T>,
}

impl<T: TryFrom<i128> + FromStr> Iterator for Numbers<'_, T> {
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        while self.firsts == 0 {
            if self.next_offset >= self.text.len() {
                return None;
            }
            self.load_block();
        }
        let first = self.firsts.trailing_zeros() as usize;
        let last = self.lasts.trailing_zeros() as usize % BLOCK;
        self.firsts &= self.firsts - 1;
        self.lasts &= self.lasts.wrapping_sub(1);

        let quick = self
            .read(first, last)
            .and_then(|value| T::try_from(value.into()).ok());
        Some(quick.unwrap_or_else(|| read_plainly(self.text, self.offset + first, self.caller)))
    }
}

impl<T: TryFrom<i128> + FromStr> FusedIterator for Numbers<'_, T> {}

impl<T> Numbers<'_, T> {
    #[inline(always)]
    fn load_block(&mut self) {
        self.offset = self.next_offset;
        let (before, rest) = self.text.as_bytes().split_at(self.offset);
        // A sign depends on the two bytes before a number.
        for (slot, byte) in self.bytes[MARGIN - 2..MARGIN]
            .iter_mut()
            .rev()
            .zip(before.iter().rev())
        {
            *slot = *byte;
        }
        let block: &mut [u8; BLOCK] = self.bytes.last_chunk_mut().unwrap();
        let mut digits = if let Some(whole) = rest.first_chunk() {
            *block = *whole;
            digit_bits(whole)
        } else {
            block[..rest.len()].copy_from_slice(rest);
            digit_bits(block) & !(u64::MAX << rest.len())
        };

        // A number that reaches the block's end may go on, so it is left to the next block,
        // unless it fills this one.
        let unfinished = digits.leading_ones() as usize;
        if unfinished < BLOCK {
            digits &= u64::MAX >> unfinished;
            self.next_offset += BLOCK - unfinished;
        } else {
            self.next_offset += count_digits(rest);
        }
        self.firsts = digits & !(digits << 1);
        self.lasts = digits & !(digits >> 1);

        // A bit of `five` stands where five digits in a row begin, and so on.
        let longer = |runs: u64, by: u32| runs & (runs >> by);
        let five = longer(longer(longer(digits, 1), 2), 1);
        let nine = longer(five, 4);
        self.width = match (five, nine, longer(longer(nine, 8), 3)) {
            (0, ..) => 4,
            (_, 0, _) => 8,
            (.., 0) => 19,
            _ => usize::MAX,
        };
    }

    /// The number with these digits of the block, unless it is a rare case.
    #[inline(always)]
    fn read(&self, first: usize, last: usize) -> Option<i64> {
        // These bytes end with the number. The mask turns them into its digits, padded with zeros.
        let length = last.wrapping_sub(first) % MARGIN + 1;
        let (bytes, mask) = (&self.bytes[last + 1..], &MASK[length..]);
        let four = |back| {
            let word = |bytes| u32::from_le_bytes(chunk(bytes, MARGIN - back));
            four_digits(word(bytes) & word(mask))
        };
        let eight = |back| {
            let word = |bytes| u64::from_le_bytes(chunk(bytes, MARGIN - back));
            eight_digits(word(bytes) & word(mask))
        };
        let append = |high: u64, low| high.wrapping_mul(100_000_000).wrapping_add(low);
        let magnitude = if self.width == 4 {
            four(4)
        } else if self.width == 8 {
            eight(8)
        } else if self.width == 19 {
            append(append(four(20), eight(16)), eight(8))
        } else {
            return None;
        };
        let [second_last, last] = chunk(&self.bytes, MARGIN + first - 2);
        signed(magnitude.try_into().ok()?, second_last, last)
    }
}

fn count_digits(bytes: &[u8]) -> usize {
    bytes
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count()
}

/// From index `n`, the next [`MARGIN`] bytes keep the values of the last `n` digits.
const MASK: &[u8] = [[0; MARGIN], [0x0f; MARGIN]].as_flattened();

#[inline(always)]
fn chunk<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    bytes[at..at + N].try_into().unwrap()
}

/// A bit for each byte that is a digit.
#[inline(always)]
fn digit_bits(bytes: &[u8; BLOCK]) -> u64 {
    // The compiler makes vector comparisons of this, and a product gathers eight of their results.
    let flags = bytes.map(|byte| u8::from(byte.is_ascii_digit()));
    let gather =
        |at| u64::from_le_bytes(chunk(&flags, at)).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    (0..8).fold(0, |bits, eighth| bits | gather(8 * eighth) << (8 * eighth))
}

/// The number whose digits are this word's bytes. Each multiplication combines neighbouring groups
/// of digits into one number.
#[inline(always)]
fn eight_digits(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul(10_000 << 32 | 1) >> 32
}

#[inline(always)]
fn four_digits(digits: u32) -> u64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
    u64::from(pairs.wrapping_mul(100 << 16 | 1) >> 16)
}

/// Gives a number its sign, without a branch, from the two bytes before it. That is not enough
/// to go by after a character outside ASCII.
#[inline(always)]
fn signed(magnitude: i64, second_last: u8, last: u8) -> Option<i64> {
    /// -1 for the bytes after which a `-` is a sign.
    const ALLOWS_SIGN: [i8; 128] = {
        let (mut table, mut byte) = ([0; 128], 0u8);
        while byte < 128 {
            table[byte as usize] = byte.is_ascii_alphanumeric() as i8 - 1;
            byte += 1;
        }
        table
    };
    let sign = i64::from(*ALLOWS_SIGN.get(usize::from(second_last))?) & -i64::from(last == b'-');
    Some((magnitude ^ sign).wrapping_sub(sign))
}

/// Reads any number whose digits begin at `start`, or panics.
#[cold]
fn read_plainly<T: FromStr>(text: &str, start: usize, caller: &Location) -> T {
    let digits = count_digits(&text.as_bytes()[start..]);
    let is_negative = (text[..start].strip_suffix('-'))
        .is_some_and(|before| !before.ends_with(char::is_alphanumeric));
    // An unsigned type would refuse `-0`, though it fits.
    let is_zero = text[start..][..digits].bytes().all(|digit| digit == b'0');
    let number = &text[start - usize::from(is_negative && !is_zero)..start + digits];
    number.parse().unwrap_or_else(|_| {
        let kind = type_name::<T>();
        panic!("{number} does not fit in {kind}, which `numbers` was asked for at {caller}")
    })
}
