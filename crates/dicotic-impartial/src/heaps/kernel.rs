//! The block method, compiled for each width of vector.

#![cfg_attr(target_arch = "x86_64", expect(unsafe_code, reason = "a vector kernel, chosen at run time"))]

use dicotic_base::{Budget, Interrupted};

use super::blocks::Stretch;
use super::sparse_space::Space;

pub(super) type Kernel = fn(Stretch, &mut Space, &Budget) -> Result<(), Interrupted>;

/// The kernels that this processor can run, the fastest first and the portable one last.
pub(super) fn available() -> Vec<Kernel> {
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
    let mut kernels: Vec<Kernel> = vec![Stretch::run];
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx512f,popcnt")]
        fn avx512(stretch: Stretch, space: &mut Space, budget: &Budget) -> Result<(), Interrupted> {
            stretch.run(space, budget)
        }
        #[target_feature(enable = "avx2,popcnt")]
        fn avx2(stretch: Stretch, space: &mut Space, budget: &Budget) -> Result<(), Interrupted> {
            stretch.run(space, budget)
        }
        let has_popcnt = is_x86_feature_detected!("popcnt");
        if has_popcnt && is_x86_feature_detected!("avx2") {
            // SAFETY: the processor has the features that the function enables.
            kernels.insert(0, |stretch, space, budget| unsafe { avx2(stretch, space, budget) });
        }
        if has_popcnt && is_x86_feature_detected!("avx512f") {
            // SAFETY: as above.
            kernels.insert(0, |stretch, space, budget| unsafe { avx512(stretch, space, budget) });
        }
    }
    kernels
}
