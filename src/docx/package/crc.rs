//! The zip checksum. rawzip's has its tables built in, and they would add 16 KB to the compressed wasm module.

use std::sync::LazyLock;

const POLYNOMIAL: u32 = 0xEDB8_8320;
/// Bytes taken at a step.
const STRIDE: usize = 8;

/// What a byte adds to the checksum when `n` more bytes follow it, for each `n`.
static TABLES: LazyLock<Box<[[u32; 256]; STRIDE]>> = LazyLock::new(|| {
    let mut tables = Box::new([[0; 256]; STRIDE]);
    for byte in 0..256 {
        let mut crc = byte as u32;
        for table in tables.iter_mut() {
            crc = (0..8).fold(crc, |crc, _| (crc >> 1) ^ ((crc & 1) * POLYNOMIAL));
            table[byte] = crc;
        }
    }
    tables
});

pub fn crc32(bytes: &[u8]) -> u32 {
    let tables = &**TABLES;
    let (steps, rest) = bytes.as_chunks::<STRIDE>();
    let mut crc = u32::MAX;
    for &step in steps {
        let bytes = u64::from_le_bytes(step) ^ u64::from(crc);
        // Written out, because a build for size would not unroll a loop.
        let at = |place: usize| tables[STRIDE - 1 - place][usize::from((bytes >> (8 * place)) as u8)];
        crc = at(0) ^ at(1) ^ at(2) ^ at(3) ^ at(4) ^ at(5) ^ at(6) ^ at(7);
    }
    !rest.iter().fold(crc, |crc, &byte| (crc >> 8) ^ tables[0][usize::from(crc as u8 ^ byte)])
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_the_standard_checksum() {
        let bytes: Vec<u8> = (0..5000_u32).map(|index| (index * index / 7) as u8).collect();
        for len in (0..50).chain([bytes.len()]) {
            assert_eq!(super::crc32(&bytes[..len]), rawzip::crc32(&bytes[..len]));
        }
    }
}
