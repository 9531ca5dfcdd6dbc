//! The keys of the table: positions written out whole, in a few words.

/// Takes the bits of a position, for [`Ruleset::spell`](crate::Ruleset::spell).
#[derive(Debug, Default)]
pub struct Spelling {
    /// One more than a key has, so that the last bits that fit need no care.
    words: [u64; WORDS + 1],
    length: u32,
}

const WORDS: usize = 3;

pub(super) type Words = [u64; WORDS];

impl Spelling {
    /// Adds `count` bits, up to 64. No higher bit of `bits` may be set.
    #[inline(always)]
    pub fn push(&mut self, bits: u64, count: u32) {
        debug_assert_eq!(bits.unbounded_shr(count), 0);
        let word = (self.length / 64) as usize;
        if word < WORDS {
            let shifted = u128::from(bits) << (self.length % 64);
            self.words[word] |= shifted as u64;
            self.words[word + 1] = (shifted >> 64) as u64;
        }
        self.length += count;
    }

    /// Adds a number above 0, in fewer bits the smaller it is.
    #[inline(always)]
    pub(super) fn push_positive(&mut self, number: u32) {
        let length = number.ilog2() + 1;
        self.push(u64::from(number) << 6 | u64::from(length), 6 + length);
    }

    /// The key, if it all fitted.
    #[inline(always)]
    pub(super) fn finish(self) -> Option<Words> {
        let [first, second, third, _] = self.words;
        (self.length as usize <= 64 * WORDS).then_some([first, second, third])
    }
}
