//! Turning bytes into the bits of a set.

use fearless_simd::{prelude::*, u8x64, u64x2, u64x8};

/// For each byte, the bit that its low six bits number.
static BITS: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = 1 << (byte % 64);
        byte += 1;
    }
    table
};

/// Lanes whose union has the bit `1 << (byte % 64)` for each of the `bytes`, and no others.
#[inline(always)]
pub fn bits_of<S: Simd>(simd: S, bytes: &[u8; 8]) -> u64x8<S> {
    if cfg!(target_arch = "x86_64") && S::u8s::LEN == 16 {
        // SSE cannot shift each lane by its own amount. A table is quicker than emulating that.
        let bits = bytes.iter().map(|&byte| BITS[usize::from(byte)]);
        return u64x8::splat(simd, bits.fold(0, |set, bit| set | bit));
    }
    // A shuffle gives each byte a lane of its own, filled up with the zeros from byte 8. Filling
    // the lanes with `from_fn` is simpler, but NEON would then load the bytes one by one.
    let word = u64::from_le_bytes(*bytes);
    let bytes: u8x64<S> = u64x8::block_splat(u64x2::simd_from(simd, [word, 0])).bitcast();
    let order = u8x64::from_fn(simd, |byte| if byte % 8 == 0 { byte as u8 / 8 } else { 8 });
    let lanes: u64x8<S> = (bytes & 63).swizzle_dyn_within_blocks(order).bitcast();
    u64x8::splat(simd, 1) << lanes
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::testing::{levels, seeded};

    #[test]
    fn the_lanes_have_the_bit_of_each_byte() {
        for mut rng in seeded(500) {
            let bytes = rng.u64(..).to_le_bytes();
            let expected = bytes.iter().fold(0, |set, byte| set | 1 << (byte % 64));
            for (name, level) in levels() {
                let lanes = dispatch!(level, simd => bits_of(simd, &bytes).to_array());
                let union = lanes.iter().fold(0, |set, lane| set | lane);
                assert_eq!(union, expected, "{name}, {bytes:?}");
            }
        }
    }
}
