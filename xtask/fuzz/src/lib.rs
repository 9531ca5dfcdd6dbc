//! What the targets share.

/// Enough for small work, so that an input which ignores its limits shows as a timeout.
pub fn budget() -> dicotic_base::Budget {
    dicotic_base::Budget::new().with_timeout(std::time::Duration::from_millis(20))
}
