//! Checking and counting tidy lines, such as `"B Z\n"`, many at a time.
//!
//! A tidy line is one 32-bit word. Subtracting `"A X\n"` leaves 0, 1 or 2 in each half of the
//! word, and those two bits are flags: B and C in the low half, Y and Z in the high half. Eight
//! lines' flags fit in one word, so a block of eight vectors packs into one:
//!
//! ```text
//!  line:  7  6  5  4  3  2  1  0    7  6  5  4  3  2  1  0
//!  flag: ZY ZY ZY ZY ZY ZY ZY ZY | CB CB CB CB CB CB CB CB
//! ```
//!
//! Counting rounds is then counting bits: a `B Z` is a line with both its B and its Z set. A and X
//! have no flag, and are whatever remains.

use fearless_simd::{Level, dispatch, prelude::*};

use crate::tally::Table;

const LINE: usize = 4;
const VECTORS_PER_BLOCK: usize = 8;
/// The bytes in a block of the widest vectors.
pub const LARGEST_BLOCK: usize = 64 * VECTORS_PER_BLOCK;
/// The most bytes whose lines can be counted in 16 bits.
const BATCH: usize = u16::MAX as usize * LINE / LARGEST_BLOCK * LARGEST_BLOCK;

const NO_FLAGS: [u8; LINE] = *b"A X\n";
const FLAGS_OF_ONE_LINE: u32 = 0x0003_0003;
const B_AND_Y: u32 = 0x5555_5555;
const B_AND_Z: u32 = 0xAAAA_5555;

/// Adds the tidy lines at the start of `text` to `counts`, and returns their length in bytes.
/// It stops at the first block that holds anything else.
pub fn count_tidy_lines(level: Level, text: &[u8], counts: &mut Table) -> usize {
    let mut done = 0;
    for batch in text.chunks(BATCH) {
        let tidy = dispatch!(level, simd => count_batch(simd, batch, counts));
        done += tidy;
        if tidy < batch.len() {
            break;
        }
    }
    done
}

#[inline(always)]
fn count_batch<S: Simd>(simd: S, text: &[u8], counts: &mut Table) -> usize {
    let block_len = S::u8s::LEN * VECTORS_PER_BLOCK;
    let (blocks, tail) = text.split_at(text.len() - text.len() % block_len);

    // The padding sets no flag, and supplies the newline that the last line may lack.
    let mut padded = [NO_FLAGS; LARGEST_BLOCK / LINE];
    let padded = &mut padded.as_flattened_mut()[..block_len];
    padded[..tail.len()].copy_from_slice(tail);

    let mut sums = [S::u16s::splat(simd, 0); 4];
    let mut done = 0;
    for block in blocks.chunks_exact(block_len) {
        let Some(flags) = pack(simd, block) else {
            break;
        };
        count_flags::<S>(flags, &mut sums);
        done += block_len;
    }
    // It must not supply a missing letter, though.
    let ends_whole = matches!(tail.len() % LINE, 0 | 3);
    if done == blocks.len()
        && ends_whole
        && let Some(flags) = pack(simd, padded)
    {
        count_flags::<S>(flags, &mut sums);
        done = text.len();
    }
    add_rounds::<S>(sums, done.div_ceil(LINE) as u64, counts);
    done
}

/// The flags of all lines in `block`, if every byte of it is as it should be.
#[inline(always)]
fn pack<S: Simd>(simd: S, block: &[u8]) -> Option<S::u32s> {
    let mut flags = S::u32s::splat(simd, 0);
    let mut seen = flags;
    for (place, vector) in (0u32..).zip(block.chunks_exact(S::u8s::LEN)) {
        let words: S::u32s = S::u8s::from_slice(simd, vector).bitcast();
        let lines = words - u32::from_le_bytes(NO_FLAGS);
        seen |= lines;
        flags |= lines << (2 * place);
    }
    // A wrong byte sets a bit that is no flag, or else (`D` and `[`) both flags of a column.
    let faults = (seen & !FLAGS_OF_ONE_LINE) | (flags & (flags >> 1) & B_AND_Y);
    faults.simd_eq(0).all_true().then_some(flags)
}

/// Adds eight counts to `sums`, one in each half of each word.
#[inline(always)]
fn count_flags<S: Simd>(flags: S::u32s, sums: &mut [S::u16s; 4]) {
    // Rotations line up the other column's flags: Y with B and Z with C, then Z with B and C with Y.
    let straight = (flags >> 16) | (flags << 16);
    let crossed = (flags >> 17) | (flags << 15);
    let chosen = [
        flags,
        flags & B_AND_Y,
        flags & straight & B_AND_Z,
        flags & crossed & B_AND_Y,
    ];
    for (sum, bits) in sums.iter_mut().zip(chosen) {
        *sum += bits.bitcast::<S::u16s>().count_ones();
    }
}

/// Works out the nine rounds from the eight counts of [`count_flags`] and the number of lines.
#[inline(always)]
fn add_rounds<S: Simd>(sums: [S::u16s; 4], lines: u64, counts: &mut Table) {
    let mut halves = [(0, 0); 4];
    for (halves, sum) in halves.iter_mut().zip(sums) {
        let both = u64::from(sum.bitcast::<S::u32s>().reduce_sum());
        *halves = (both & 0xFFFF, both >> 16);
    }
    let [(b_or_c, y_or_z), (b, y), (by, cz), (bz, cy)] = halves;
    let (ay, az) = (y - by - cy, y_or_z - y - bz - cz);
    let rounds = [
        [lines - b_or_c - ay - az, ay, az],
        [b - by - bz, by, bz],
        [b_or_c - b - cy - cz, cy, cz],
    ];
    for (count, more) in counts
        .as_flattened_mut()
        .iter_mut()
        .zip(rounds.as_flattened())
    {
        *count += more;
    }
}
