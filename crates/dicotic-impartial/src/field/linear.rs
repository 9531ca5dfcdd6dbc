//! Linear maps over GF(2), by table.

/// A linear map on words, as the image of each value of each byte.
pub(super) struct Linear([[u64; 256]; 8]);

impl Linear {
    pub(super) fn new(image_of_bit: impl Fn(usize) -> u64) -> Linear {
        let mut table = [[0; 256]; 8];
        for (byte, bit) in (0..8).flat_map(|byte| (0..8).map(move |bit| (byte, bit))) {
            let image = image_of_bit(8 * byte + bit);
            (0..1 << bit).for_each(|lower| table[byte][1 << bit | lower] = image ^ table[byte][lower]);
        }
        Linear(table)
    }

    #[inline(always)]
    pub(super) fn apply(&self, word: u64) -> u64 {
        (0..8).fold(0, |image, byte| image ^ self.0[byte][usize::from((word >> (8 * byte)) as u8)])
    }
}
