//! Runs bit-counting code with the processor's own instructions, where it has them.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "a kernel that is chosen at run time"))]

/// Runs `work`, which is compiled a second time, with all that it inlines, for processors that can count bits.
#[inline(always)]
pub(super) fn counting_bits<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "popcnt,bmi1,bmi2,lzcnt")]
        fn natively<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
        {
            // SAFETY: the processor has the features that the function enables.
            return unsafe { natively(work) };
        }
    }
    work()
}

#[test]
fn both_compilations_count_alike() {
    let counts = |word: u64| [word.count_ones(), word.leading_zeros(), word.trailing_zeros()];
    for word in (0..200).map(|n| 0x9e37_79b9_7f4a_7c15_u64.wrapping_mul(n) >> (n % 64)) {
        assert_eq!(counting_bits(|| counts(std::hint::black_box(word))), counts(word));
    }
}
