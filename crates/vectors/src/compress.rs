//! Storing some of a vector's bytes, without gaps between them.

use fearless_simd::prelude::*;

use crate::WIDEST;

/// For each set of eight bits, the positions of those that are set, one in each byte. The second
/// table is for the upper half of a 16-byte block, so its positions count from 8.
static ORDERS: [[u64; 256]; 2] = [orders(0), orders(8)];

const fn orders(first: u64) -> [u64; 256] {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < table.len() {
        // The lowest bit comes first, and the order of the others is already in the table.
        table[bits] = table[bits & (bits - 1)] << 8 | (first + bits.trailing_zeros() as u64);
        bits += 1;
    }
    table
}

/// Writes the `bytes` that are `kept` to the start of `room`, and returns how many they are.
/// The rest of `room` may be overwritten.
#[inline(always)]
pub fn compress_into<S: Simd>(
    simd: S,
    bytes: S::u8s,
    kept: S::mask8s,
    room: &mut [u8; WIDEST],
) -> usize {
    let bits = kept.to_bitmask();
    if S::u8s::LEN == WIDEST {
        // AVX-512 has an instruction for this.
        bytes.compress(kept).store_slice(room);
    } else {
        // Elsewhere the library closes the gaps in each piece of eight bytes, and then splices the
        // pieces together. It is quicker to store each piece by itself.
        let order = S::u64s::from_fn(simd, |piece| {
            ORDERS[piece % 2][usize::from(bits.to_le_bytes()[piece])]
        });
        let pieces: S::u64s = bytes.swizzle_dyn_within_blocks(order.to_bytes()).bitcast();
        for piece in 0..S::u64s::LEN {
            let start = (bits & !(u64::MAX << (8 * piece))).count_ones() as usize;
            room[start..][..8].copy_from_slice(&pieces[piece].to_le_bytes());
        }
    }
    bits.count_ones() as usize
}
