//! The minimum excludant.

/// The least natural number that is not among `values`, which it reorders.
///
/// ```
/// assert_eq!(dicotic_base::mex(&mut [3u32, 0, 1, 0]), 2);
/// ```
pub fn mex<T: Copy + Ord + From<bool> + std::ops::Add<Output = T>>(values: &mut [T]) -> T {
    values.sort_unstable();
    values.iter().fold(false.into(), |least, &value| least + (value == least).into())
}
